"""The Story page's left side: the tree of all that the campaign holds, and a search of it."""

import json
from collections.abc import Callable, Iterator

from PySide6.QtCore import QModelIndex, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QStyle, QStyleOptionViewItem, QWidget

from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.names import sort_key
from starguild_desktop.rules.play.ruleset import Outlook
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.services import finding, search
from starguild_desktop.services.records import noun, summarise
from starguild_desktop.services.story import outline, running_order
from starguild_desktop.services.story.outline import Branch, Outline
from starguild_desktop.services.workspace import Summary
from starguild_desktop.ui import theme
from starguild_desktop.ui.models.roles import Index, Role
from starguild_desktop.ui.models.rows import RowsModel
from starguild_desktop.ui.page import Page
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.buttons import ACROSS, ENTER
from starguild_desktop.ui.widgets.filter_box import FilterBox
from starguild_desktop.ui.widgets.layout import column, row
from starguild_desktop.ui.widgets.lists import ITEM_ROLES, Item, ItemList
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.row_delegate import RowDelegate
from starguild_desktop.ui.widgets.time_sliced_task import TimeSlicedTask

_FOUND = 100  # names; more letters reach the rest
_ODDS_KEPT = 40  # scenes on show that get their odds


class _BranchDelegate(RowDelegate):
    """One line: its fold or mark, its name, and a note at the right."""

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(0, theme.em(2.05))

    def draw(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        branch: Branch = index.data(Role.LINE)
        rect = QRectF(option.rect)
        if QStyle.StateFlag.State_Selected in option.state:
            paint.highlight(painter, rect)
        elif QStyle.StateFlag.State_MouseOver in option.state:
            paint.plate(painter, rect, theme.colour("raised"))
        if QStyle.StateFlag.State_HasFocus in option.state:
            paint.plate(painter, rect, None, theme.colour("box"))
        rect.adjust(theme.em(0.6 + 0.9 * max(0, branch.depth - 1)), 0, -theme.em(0.4), 0)
        if branch.tone:
            rect.setRight(rect.right() - paint.chip_width(branch.note))
            paint.chip(painter, rect.right(), rect.center().y(), branch.note, branch.tone)
        elif branch.note:
            paint.words(painter, rect, branch.note, "muted", theme.SMALL, align=paint.RIGHT)
            rect.setRight(rect.right() - paint.width(branch.note, theme.SMALL))
        rect.setRight(rect.right() - 4)
        heading = branch.unfolded is not None and not branch.depth
        tone = "muted" if heading or branch.faint else "text"
        mark = branch.mark or {True: "▾", False: "▸", None: ""}[branch.unfolded]
        paint.words(painter, rect, mark, tone)
        if mark or branch.depth:
            rect.setLeft(rect.left() + theme.em(1.2))
        if heading:
            paint.words(painter, rect, branch.name.upper(), tone, theme.SMALL, True)
        else:
            paint.words(painter, rect, branch.name, tone, bold=not branch.depth)


class _Branches(ItemList):
    """The rows. Each `Item` is drawn from the `Branch` that has its id."""

    delegate_type = _BranchDelegate

    def __init__(self, chosen: Callable[[str], object], opened: Callable[[str], object]) -> None:
        self.branches: dict[str, Branch] = {}
        roles = {**ITEM_ROLES, Role.LINE: lambda item: self.branches[item.id]}
        super().__init__("The story", chosen, opened, store=RowsModel(roles))
        self.empty = "Nothing matches."
        paint.make_opaque(self.viewport())

    def paintEvent(self, event: QPaintEvent) -> None:
        paint.clear(self.viewport(), event.rect())
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ACROSS:
            event.ignore()  # they fold and unfold
        else:
            super().keyPressEvent(event)


class StoryTree(QFrame):
    """The tree under its search box. `chosen` and `opened` are given a row's key."""

    def __init__(
        self, page: Page, chosen: Callable[[str], object], opened: Callable[[str], object], new: QWidget
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFixedWidth(theme.em(21.5))
        self._page = page
        self._workspace = page.workspace
        self._chosen = chosen
        self._opened = opened
        self._toggled = set(json.loads(page.recall("toggled", "[]")))
        self._revealed: set[str] = set()  # unfolded only while they hold what is on show
        self.outline = Outline(outline.contents(self._workspace))
        self._edition = self._workspace.edition
        self.odds: dict[str, Outlook | None] = {}  # by scene
        self._odds_for: dict[str, list[Document | None]] = {}  # what each was worked out from
        self._branches: list[Branch] | None = None
        self._searched: tuple[list[Summary], list[str]] | None = None
        self._in_texts: list[Branch] = []
        self._scenes: list[str] = []  # the rows on show that may have odds
        self.list = _Branches(chosen, self._open)
        self.list.clicked.connect(self._clicked)
        self.search = FilterBox("Search the story", self.list, self._typed)
        self._reader = TimeSlicedTask(self, self._show_found)
        self._forecaster = TimeSlicedTask(self, lambda: None)
        TimeSlicedTask(self, lambda: None).run(self._warm_up(), after=100)
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._read_texts)
        self.setLayout(column(row((self.search, 1), new, gap=6), self.list, gap=6, margin=10))

    @property
    def current(self) -> Branch | None:
        return self.list.branches.get(self.list.current_id)

    def neighbours(self) -> Iterator[str]:
        """The subjects around the chosen row, for when its own has gone."""
        rows = self.list.rows
        place = self.list.currentIndex().row()
        for item in (*rows[place + 1 : place + 2], *reversed(rows[: max(0, place)])):
            yield self.list.branches[item.id].subject

    def _catch_up(self) -> None:
        changed = self._edition != self._workspace.edition
        self._edition = self._workspace.edition
        if changed and (found := outline.contents(self._workspace)) != self.outline.found:
            self.outline = Outline(found)
            self._branches = None
            self._searched = None

    def _warm_up(self) -> Iterator[None]:
        """So that the first search, and the first look into a large folder, are as quick as the rest."""
        for name in self._names()[1]:
            search.folded(name)
            sort_key(name)
            yield

    def refresh(self, key: str) -> None:
        self._catch_up()
        if self.search.text().strip():
            self._show_found(key)
        else:
            self._show_tree(key)

    def _show(self, branches: list[Branch], key: str | None) -> None:
        shown = {each.key: each for each in branches}
        self.list.branches |= shown  # the old rows are drawn until the model has changed
        items = [Item(each.key, each.name, chip=each.note, tip=each.name) for each in shown.values()]
        self.list.show_items(items, key)
        self.list.branches = shown
        self.list.viewport().update()

    def _show_tree(self, key: str | None) -> None:
        if self._branches is None:
            self._branches = self.outline.branches(self._toggled ^ self._revealed)
            self._scenes = [
                each.subject for each in self._branches if each.tone in ("plain", "dazed") and not each.faint
            ]
            self._show(list(map(self._with_odds, self._branches)), key)
        else:
            self.list.show_items(self.list.rows, key)
        self._forecaster.run(self._forecasts() if self._scenes else None, after=40)

    # Odds

    def _with_odds(self, branch: Branch) -> Branch:
        odds = self.odds.get(branch.subject) if branch.tone == "plain" and not branch.faint else None
        return branch._replace(note=f"{branch.note} {percent(odds.chance)}") if odds else branch

    def _forecasts(self) -> Iterator[None]:
        workspace = self._workspace
        for key in self._scenes[:_ODDS_KEPT]:
            scene = workspace.find(Scene, key)
            if scene is None:
                continue
            party = (
                workspace.active_ids(workspace.game.rules.character) if scene.party_place is not None else ()
            )
            grounds = [scene, *(workspace.find(Document, each) for each in (*scene.needs(), *party))]
            grounds.append(dict(workspace.campaign)["house"])
            if grounds != self._odds_for.get(key):
                odds = None
                for odds in running_order.outlook(workspace, scene):  # noqa: B007 (the last one stands)
                    yield
                self._odds_for[key] = grounds
                self.odds[key] = odds
                if self._branches and not self.search.text().strip():
                    self._show(list(map(self._with_odds, self._branches)), None)
                if key == self._page.subject:
                    QTimer.singleShot(0, self, self._page.refresh)
            yield

    # Folding

    def _fold(self, keys: set[str], current: str) -> None:
        self._toggled ^= self._revealed ^ keys
        self._revealed = set()
        self._page.remember("toggled", json.dumps(sorted(self._toggled)))
        self._branches = None
        self._show_tree(current)

    def reveal(self, subject: str) -> str:
        """Drop the search, and unfold whatever hides it. Returns the key of its row."""
        if self.search.text():
            self.search.clear()
            self._branches = None
        self._catch_up()
        groups, key = self.outline.way_to(subject)
        folded = {each for each in groups if not self.outline.is_open(each, self._toggled)}
        if folded != self._revealed:
            self._revealed = folded
            self._branches = None
        return key

    def _open(self, key: str) -> None:
        branch = self.list.branches[key]
        if branch.unfolded is None:
            self._opened(key)
        else:
            self._fold({key}, key)

    def _clicked(self, _index: QModelIndex) -> None:
        """An adventure is also a page to read, so a click only ever unfolds it."""
        branch = self.current
        if branch and branch.unfolded is not None and (":" in branch.key or not branch.unfolded):
            self._fold({branch.key}, branch.key)

    def _across(self, step: int) -> None:
        branch = self.current
        if branch and branch.unfolded is (step < 0):
            self._fold({branch.key}, branch.key)
        elif branch and step < 0:
            above = range(self.list.currentIndex().row() - 1, -1, -1)
            rows = self.list.rows
            self.list.go_to(
                next((n for n in above if self.list.branches[rows[n].id].depth < branch.depth), 0)
            )

    # Searching

    def _names(self) -> tuple[list[Summary], list[str]]:
        if self._searched is None:
            workspace = self._workspace
            adventures = (
                summarise(each, workspace.game.key, workspace.campaign_id)
                for each in self.outline.found.adventures
            )
            every = [*adventures, *self.outline.everything()]
            self._searched = (every, [each.name for each in every])
        return self._searched

    def _show_found(self, key: str | None = None) -> None:
        query = self.search.text().strip()
        if not query:
            return
        every, names = self._names()
        hits = (every[place] for place, _ in search.ranked(query, names, _FOUND, loosely=False))
        found = [Branch(each.id, each.name or "Unnamed", 1, noun(each.kind, capital=True)) for each in hits]
        named = {each.key for each in found}
        found += [each for each in self._in_texts if each.key not in named]
        self._show(found, key or self.list.current_id or (found[0].key if found else ""))

    def _typed(self) -> None:
        self._in_texts = []
        self._reader.run(None)
        self._branches = None
        if self.search.text().strip():
            self.list.go_to(-1)
            self._show_found()
            self.list.scrollToTop()
            self._pause.start()
        else:
            self._page.open(self._page.subject)

    def _read_texts(self) -> None:
        def reading(query: str) -> Iterator[None]:
            for found in finding.Index(self._workspace, story=True).in_texts(query):
                if found:
                    self._in_texts.append(Branch(found.subject, found.name, 1, "In its text"))
                yield

        self._reader.run(reading(self.search.text().strip()[: finding.LONGEST_QUERY]))

    def _choose_found(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._read_texts()
        if not self.list.rows:
            self._reader.finish()
        if self.list.current_id:
            self._page.open(self.list.current_id)
            self.list.setFocus()

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self.list.setFocus()  # not a focus proxy, which would make Tab skip the search box

    def keyPressEvent(self, event: QKeyEvent) -> None:
        searching = self.search.text() or self.search.hasFocus()
        if self.search.hasFocus() and event.key() in ENTER:
            attempt(self, self._choose_found)
        elif searching and event.key() == Qt.Key.Key_Escape:
            self._page.open(self._page.subject)
            self.list.setFocus()
        elif self.list.hasFocus() and event.key() in ACROSS:
            self._across(ACROSS[event.key()])
        else:
            event.ignore()
