"""What the Crew and Hangar pages share: a shelf, the chosen sheet, and its editor."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import NAME_LIMIT, Document
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.starpunk import roster
from starguild_desktop.rules.games.starpunk.craft import Craft
from starguild_desktop.rules.games.starpunk.people import Person
from starguild_desktop.rules.games.starpunk.scenes import Scene
from starguild_desktop.services.games.starpunk.play import Play
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starpunk.details import mark, mend
from starguild_desktop.ui.games.starpunk.editors import Editor
from starguild_desktop.ui.games.starpunk.scene_forms import usual_side
from starguild_desktop.ui.games.starpunk.scenes import BattlePage, ChasePage, TrackPage
from starguild_desktop.ui.library.library_list import LibraryList
from starguild_desktop.ui.page import Command, Page, Shell
from starguild_desktop.ui.play.scene_page import teaching
from starguild_desktop.ui.widgets.buttons import Button, MenuButton
from starguild_desktop.ui.widgets.fields import Spin
from starguild_desktop.ui.widgets.labels import Chip, Label, heading, remark, title
from starguild_desktop.ui.widgets.layout import Stack, card, column, divider, holding, row, scrolling
from starguild_desktop.ui.widgets.lines import LinesView
from starguild_desktop.ui.widgets.problems import attempt


def reinforce(shell: Shell, title: str, source: Person | Craft, number: int = 1) -> None:
    """Into that page's scene; or a new one, if it has none still to play."""
    page = shell.page(title)
    assert isinstance(page, TrackPage)
    scene, play = page.document(), page.context.play
    if not isinstance(scene, Scene) or scene.outcome:
        scene = page.blank()
        if scene.find(source.id):
            shell.workspace.put(f"new {page.noun}", scene)
            shell.go(title, scene.id)
            return
    play.act(scene, roster.add, source, usual_side(source.kind), number)
    page.open(scene.id)
    shell.tell(f"Added {f'{number} × ' * (number > 1)}{source.name} to {scene.name}.")


class SheetView(QFrame):
    def __init__(self, *titles: str) -> None:
        super().__init__()
        self.columns = [LinesView(f"Column {place}") for place in (1, 2, 3)]
        self.sections = {name: LinesView(name) for name in titles}
        self.notes = Label(wrap=True)
        inner: dict[str, QWidget] = {**self.sections, "Notes": self.notes}
        self._blocks = {
            name: holding(column(divider(), heading(name), each, gap=6)) for name, each in inner.items()
        }
        columns = row(*((column(view, None), 1) for view in self.columns), gap=theme.em(0.8))
        self.setLayout(column(columns, *self._blocks.values(), None, gap=10))

    def show_sheet(self, sheet: Sheet, *without: str) -> None:
        for view, lines in zip(self.columns, sheet.columns, strict=True):
            view.setAccessibleName(lines[0].label)
            view.show_lines(lines)
        for name, view in self.sections.items():
            view.show_lines(sheet.section(name).lines)
        self.notes.setText(sheet.section("Notes").text)
        for name, block in self._blocks.items():
            block.setVisible(
                name not in without and bool(sheet.section(name).lines or sheet.section(name).text)
            )


class ShelfPage(Page):
    own: ClassVar[type[Person] | type[Craft]]  # the campaign's, which keep their wounds
    stock: ClassVar[type[Person] | type[Craft]]  # the game's, which scenes copy
    noun = lesson = ""
    lacking = ""  # what to do while the campaign has none of its own
    keys = (("↑ ↓", "Another sheet"),)

    def __init__(self, shell: Shell, view: SheetView, editor: Editor) -> None:
        super().__init__(shell)
        self.play, self._editing = Play(shell.workspace), ""
        self.shown: Person | Craft | None = None
        self.view, self.editor = view, editor
        condition = view.sections["Condition"]
        condition.boxed = lambda line, box: mark(self.change, self.required(), line, box)
        condition.chosen = lambda line: mend(self.change, self.required(), line)
        self._areas = [scrolling(column(each)) for each in (view, editor)]
        makers = MenuButton("+ New", lambda: [(each.label, each.run) for each in self.makers()], "quiet")
        self.shelf = LibraryList(self.noun, self.open, makers)
        self.name, self.rank, self.description = title(), Chip(), remark()
        self.edit = Button("Edit", self._edit, "E")
        self.middle, self.stack = Stack(), Stack()
        first = self.makers()[0]
        self.empty = teaching(self.lesson, Button(first.label, first.run, look="primary"))
        self.setLayout(row(self.shelf, (self.stack, 1), gap=10))

    def lay_out(self, side: QWidget, *before: QWidget) -> None:
        more = MenuButton(
            "More", lambda: [each and (f"{each.label}\t{each.key}", each.run) for each in self.commands()]
        )
        words = column(row(self.name, self.rank, None, self.edit, more, gap=6), self.description, gap=2)
        adders = (
            Button(f"Add to the {page.noun}", partial(self.add_to, page.title))
            for page in (ChasePage, BattlePage)
        )
        self.side = side
        side.setFixedWidth(theme.em(25))
        self._first_step = card(
            row((remark(self.lacking), 1), Button(self.starter().label, self.starter().run, look="primary"))
        )
        sheet = column(
            self._first_step,
            card(row(*before, (words, 1), gap=12)),
            (card(self.middle, row(None, *adders)), 1),
            gap=10,
        )
        self.body = holding(row((sheet, 1), side, gap=10))

    def makers(self) -> Sequence[Command]:
        return ()

    def starter(self) -> Command:
        """Makes the first of the campaign's own."""
        return self.makers()[0]

    def draw(self, shown: Person | Craft) -> None:
        """Show what stands beside the sheet."""

    @property
    def subject(self) -> str:
        return self.shown.id if self.shown else ""

    @property
    def editing(self) -> bool:
        return bool(self.shown) and self._editing == self.subject

    def required(self) -> Person | Craft:
        if self.shown is None:
            raise Refusal("There is no sheet yet. Ctrl+N makes one.")
        return self.shown

    def open(self, subject: str) -> None:
        self._settle_typing()
        super().open(subject)
        self.shelf.reveal(subject)

    def refresh(self) -> None:
        mine = {each.id for each in self.workspace.summaries(self.stock)}
        tags = {self.own.kind: "Crew"}
        every = [
            each._replace(
                tags=f"{each.tags}\n{'Mine' if each.id in mine else tags.get(each.kind, '')}".strip()
            )
            for each in self.play.listing(self.own, self.stock)
        ]
        found = map(self.play.source, (self.recall("subject"), *(each.id for each in every)))
        shown = self.shown = next((each for each in found if isinstance(each, self.own | self.stock)), None)
        self.shelf.show_all(every, self.subject)
        self.stack.present(self.body if shown else self.empty)
        if shown is None:
            return
        sheet = self.workspace.game.sheet(self.workspace, shown, 0)
        assert sheet
        self.name.setText(sheet.title)
        self.rank.setText(sheet.subtitle)
        self.description.say(sheet.description[:400])
        self.edit.say("Done" if self.editing else "Edit")
        self.side.setVisible(not self.editing)
        self._first_step.setVisible(not (self.editing or self.workspace.summaries(self.own)))
        if self.editing:
            self.editor.show_subject(shown)
        else:
            self.view.show_sheet(sheet, *["Condition"] * (not isinstance(shown, self.own)))
        self.middle.present(self._areas[self.editing])  # once it is up to date, since it may take the keys
        self.draw(shown)

    def change(self, label: str, merge: str = "", **changes: object) -> None:
        self.workspace.put(label, self.required().but(**changes), merge=merge)

    def keep(self, label: str, made: Document, *, edit: bool = True) -> None:
        self.workspace.put(label, made)
        self._editing = made.id * edit
        self.open(made.id)
        self.take_keys()

    def _settle_typing(self) -> None:
        """A number that is being typed lands on the sheet that it was typed in."""
        if isinstance(focused := self.editor.focusWidget(), Spin):
            focused.interpretText()

    def _edit(self) -> None:
        self._settle_typing()
        shown = self.required()
        if not self.workspace.find(Document, shown.id):
            self.keep(f"copy {shown.name}", shown.but(id=new_id()))
            self.shell.tell("This is your own copy. The pack’s stays as it was.")
            return
        self._editing = "" if self.editing else shown.id
        self.open(shown.id)
        self.shelf.list.scrollTo(self.shelf.list.currentIndex())  # a new name may have moved it
        self.take_keys()

    def _duplicate(self) -> None:
        self._settle_typing()
        shown = self.required()
        self.keep(
            f"duplicate {shown.name}", shown.but(id=new_id(), name=f"{shown.name[: NAME_LIMIT - 5]} copy")
        )

    def _delete(self) -> None:
        shown = self.required()
        if not self.workspace.find(Document, shown.id):
            raise Refusal(f"{shown.name} belongs to a pack, and goes only when the pack is switched off.")
        self.play.delete(shown)
        self.shell.tell(f"Deleted {shown.name}. Undo brings it back.")

    def add_to(self, page: str) -> None:
        reinforce(self.shell, page, self.required())

    def take_keys(self) -> None:
        (self.editor if self.editing else self.shelf).setFocus(Qt.FocusReason.TabFocusReason)

    def commands(self) -> Sequence[Command | None]:
        return [
            Command(
                "Search", lambda: self.shelf.search.setFocus(Qt.FocusReason.ShortcutFocusReason), "Ctrl+F"
            ),
            *self.makers(),
            Command("Edit this sheet", self._edit, "E"),
            Command("Duplicate this sheet", self._duplicate, "Ctrl+D"),
            Command("Delete this sheet", self._delete, "Del"),
            None,
            Command("Add to the chase", partial(self.add_to, ChasePage.title), "C"),
            Command("Add to the battle", partial(self.add_to, BattlePage.title), "A"),
            None,
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.editing:
            attempt(self, self._edit)
        else:
            event.ignore()
