"""The preview of an import: what will change, and the choice to replace, copy or skip."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from starguild_desktop.errors import Refusal
from starguild_desktop.services.records import noun
from starguild_desktop.services.sharing import importing, spreadsheet
from starguild_desktop.services.sharing.importing import Action, Arrival, ImportPlan
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.panels.task_panel import TaskPanel
from starguild_desktop.ui.widgets.buttons import ENTER, Choices
from starguild_desktop.ui.widgets.fields import Combo
from starguild_desktop.ui.widgets.labels import Label, remark
from starguild_desktop.ui.widgets.layout import column, holding, row
from starguild_desktop.ui.widgets.lists import Item, ItemList
from starguild_desktop.ui.widgets.problems import attempt

_TONES = {Action.ADD: "good", Action.REPLACE: "dazed", Action.COPY: "social", Action.SKIP: "plain"}
_FOR_ALL = (Action.REPLACE, Action.COPY, Action.SKIP)


def _item(plan: ImportPlan, number: int, arrival: Arrival) -> Item:
    document = arrival.document
    action = plan.action(arrival)
    state = "the same as the one here" if arrival.here else document.summary()[:200] or "new"
    if arrival.differences:
        state = f"differs from the one here in {', '.join(arrival.differences)}"
    elif arrival.trashed:
        state = "a different version is in the trash"
    below = f"{noun(document.kind, capital=True)} · {' '.join(state.split())}"
    return Item(str(number), document.name or "Unnamed", (below,), action.capitalize(), _TONES[action])


class ImportPanel(TaskPanel):
    """A panel that previews an import, and then carries it out."""

    def __init__(self, shell: Shell, path: Path, waiting: tuple[Path, ...] = ()) -> None:
        """`waiting` are the other files that were dropped with it."""
        super().__init__(shell, "Import", 52, 40)
        self._path = path
        self._waiting = waiting
        self.plan: ImportPlan | None = None
        self.title.setText(f"Import {path.name}")
        self.where = remark()
        self.outcome = Label(bold=True, wrap=True)
        self.encoding = Combo(
            "Encoding",
            (("Encoding: automatic", ""), *((words, key) for key, words in spreadsheet.ENCODINGS.items())),
            self._read,
        )
        self.encoding.setMinimumContentsLength(16)
        self.for_all = Choices(self._choose_all)
        self._clashes = holding(row(Label("What is here already:", "muted"), (self.for_all, 1)))
        self.list = ItemList("What will change", opened=self._cycle)
        self.go = self.accept_button("Import")
        top = row((self.title, 1), self.encoding)
        foot = row((self.outcome, 1), self.close_button("Cancel"), self.go)
        self.setLayout(
            column(
                top, self.where, self.problem, self._clashes, (self.list, 1), self.progress, foot, margin=14
            )
        )
        self.encoding.setVisible(path.suffix.casefold() in (*importing.SPREADSHEETS, ".md") or path.is_dir())
        self.list.installEventFilter(self)
        self.setFocusProxy(self.list)
        self._read()

    def _read(self, encoding: str = "") -> None:
        self.plan = None
        self._show("Reading…")
        self.work(importing.preview(self.workspace, self._path, encoding), self._planned)

    def refresh(self) -> None:
        if not self.busy:
            self._read(self.encoding.value)

    def _planned(self, plan: ImportPlan) -> None:
        self.plan = plan
        self._show()

    def _show(self, waiting: str = "") -> None:
        plan = self.plan
        self.go.setEnabled(not waiting)
        self.go.say("Import" if plan or waiting else "Read it again")
        self._clashes.setVisible(bool(plan and any(each.here for each in plan.arrivals)))
        if plan is None:
            self.where.say("")
            self.outcome.setText(waiting)
            self.list.show_items([])
            return
        place = f"The campaign {plan.home_name}" if plan.campaign else f"Into {plan.home_name}"
        how = "Space or a double click changes what happens to a row. Undo takes the whole import back."
        self.where.say(" ".join((f"{place} ({plan.bundle.game.title}).", *plan.bundle.remarks, how)))
        clashes = [each for each in plan.arrivals if each.here and not plan.follows(each)]
        differing = [each for each in clashes if each.differences]
        chosen = {each.action for each in differing or clashes}
        offered = [each.capitalize() for each in _FOR_ALL if differing or each is not Action.REPLACE]
        self.for_all.offer(offered, *(each.capitalize() for each in chosen if len(chosen) == 1))
        gone = (
            Item(each.id, each.name or "Unnamed", ("Not in the file",), "Trash", "harm")
            for each in plan.removed
        )
        items = [*(_item(plan, *each) for each in enumerate(plan.arrivals)), *gone]
        self.list.show_items(items, self.list.current_id or "0")
        ending = ", so nothing changes." if plan.idle else "."
        self.outcome.setText(waiting or plan.forecast() + ending)

    def _choose_all(self, word: str) -> None:
        if self.plan and not self.busy:
            self.plan.choose(Action(word.lower()))
        self._show()

    def _cycle(self, _row: str = "") -> None:
        plan = self.plan
        number = self.list.currentIndex().row()
        if plan is None or self.busy or number < 0:
            return
        if (
            number >= len(plan.arrivals)
            or plan.action(plan.arrivals[number]) is not plan.arrivals[number].action
        ):
            raise Refusal("This goes with its campaign. Change the campaign’s row, at the top.")
        arrival = plan.arrivals[number]
        arrival.action = arrival.choices[(arrival.choices.index(arrival.action) + 1) % len(arrival.choices)]
        self._show()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Space:
                attempt(self, self._cycle)
                return True
            if event.key() in ENTER:
                attempt(self, self.accept)
                return True
        return False

    def accept(self) -> None:
        if self.plan is None:
            self.refresh()
        elif not self.busy:
            self.work(importing.carry_out(self.workspace, self.plan), partial(self._finished, self.plan))
            self._show("Importing…")

    def _finished(self, plan: ImportPlan, said: str) -> None:
        shell = self.shell
        waiting = self._waiting
        self.done.emit()
        first = plan.arrivals[0]
        if not plan.campaign and plan.action(first) in (Action.ADD, Action.REPLACE):
            shell.show_document(first.document)
        shell.tell(said)
        if waiting:
            shell.float_over(ImportPanel(shell, waiting[0], waiting[1:]))

    def failed(self, refusal: Refusal) -> None:
        self._show()
        self.outcome.setText("Nothing was imported.")
        super().failed(refusal)
