"""What forms for a roll share: options, people, odds and a box for real dice."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.calls import Call
from starguild_desktop.ui import theme
from starguild_desktop.ui.play.action_form import ActionForm
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.widgets.buttons import ACROSS, DOWN, Choices
from starguild_desktop.ui.widgets.charts import OddsBars
from starguild_desktop.ui.widgets.fields import Entry, FaceBox, Spin, Tick
from starguild_desktop.ui.widgets.labels import Label, remark
from starguild_desktop.ui.widgets.layout import Flow, Part, column, holding, row
from starguild_desktop.ui.widgets.problems import attempt

_MORE = {"-": -1, "+": 1, "=": 1}


def _beside(options: Sequence[str], now: str, step: int) -> str:
    return options[(options.index(now) + step) % len(options)] if now in options else options[0]


class Declaration(ActionForm[X]):
    """A form that declares a roll, with its odds in sight.

    ← and → choose one of its `options`. ↑, ↓ or a digit choose among its `people`.
    """

    most_modifier = 20
    modifier_step = 1  # what one press of + adds

    def __init__(self, context: X, verb: str, option: str = "") -> None:
        super().__init__(context)
        self.option = option
        self.chosen: list[str] = []
        self._people: dict[str, str] = {}
        self.options = Choices(self.choose)
        self.people = Choices(lambda label: self.point_at(self._people[label]))
        self.modifier = Spin("Modifier", -self.most_modifier, self.most_modifier, self.redraw)
        self.face = FaceBox("Faces")
        self.face.setFixedWidth(theme.em(15))
        self.chips = Choices(self.toggle)
        self.chips.hide()
        self.ruled: dict[str, bool] = {}  # the circumstances that the referee has changed
        self.working = remark()
        self.odds = OddsBars()
        self._dice = ""
        self.face.installEventFilter(self)
        self.face.textEdited.connect(lambda _text: attempt(self, self.refresh))
        self.barred = Label(tone="harm", wrap=True)
        self.allow = Tick("Allow it (Y)", self.redraw)
        self.go = self.accept_button(verb)
        self.buttons = Flow(self.face, self.go, self.close_button("Cancel", "quiet"))

    def lay_out(self, *fields: Spin | Entry, narrow: bool = False) -> None:
        captioned = (holding(row(Label(each.accessibleName(), "muted"), each)) for each in fields)
        head: Part = (
            column(self.title, Flow(*captioned)) if narrow else row((self.title, 1), *captioned, gap=14)
        )
        left = column(
            self.options,
            self.people,
            self.chips,
            row((self.barred, 1), self.allow),
            self.buttons,
            self.problem,
            None,
            gap=7,
        )
        right = column(self.odds, self.working, None, gap=4)
        self.setLayout(
            column(head, column(left, right, None) if narrow else row((left, 1), (right, 1), gap=16), None)
        )
        self.tab_through(self, self.face, *fields, self.allow, self.go)

    def redraw(self, *_value: object) -> None:
        self.refresh()

    def choose(self, option: str) -> None:
        self.option = option
        self.refresh()

    def point_at(self, key: str) -> bool:
        if key not in self._people.values():
            raise Refusal("That one cannot be chosen here.")
        self.chosen = [key]
        self.refresh()
        return True

    def show_options(self, options: Sequence[str]) -> None:
        self.option = self.option if self.option in options else options[0]
        self.options.offer(options, self.option)

    def show_people(self, people: dict[str, str]) -> None:
        """Their ids by their labels."""
        self._people = people
        self.chosen = [key for key in self.chosen if key in people.values()]
        self.people.offer(list(people), *(label for label, key in people.items() if key in self.chosen))
        self.people.setVisible(bool(people))

    def toggle(self, name: str) -> None:
        self.ruled[name] = self.chips.buttons[name].isChecked()
        self.refresh()

    def show_circumstances(self, usual: Mapping[str, bool]) -> None:
        """Each with whether the rules would have it hold."""
        self.ruled = {name: holds for name, holds in self.ruled.items() if name in usual}
        self.chips.offer(list(usual), *(name for name, holds in {**usual, **self.ruled}.items() if holds))
        self.chips.setVisible(bool(usual))

    def show_roll(self, dice: str, working: str, bars: Sequence[str]) -> None:
        """`dice` is what to type, if anything is rolled. `bars` are the rules' reasons against it."""
        self.working.setText(working)
        self._dice = dice
        self._hint_faces()
        self.face.setVisible(bool(dice))
        self.barred.say(" ".join(bars))
        self.allow.setVisible(bool(bars))

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._hint_faces()
        return False

    def _hint_faces(self) -> None:
        """Outside the box a digit chooses a target, so it must not look ready for dice."""
        self.face.setPlaceholderText(self._dice if self.face.hasFocus() else "Tab for real dice")

    def faces(self) -> Call | None:
        """Enter in the empty box rolls at once. Anywhere else, a player is asked for their dice."""
        wanted = self.face.isVisible() and (self.face.text() or self.face.hasFocus())
        return self.face.call(several=True) if wanted else None

    def waive(self) -> None:
        if self.allow.isHidden():
            raise Refusal("The rules allow this already.")
        self.allow.click()

    def step_person(self, step: int) -> None:
        if self._people:
            self.chosen = [_beside(list(self._people.values()), (self.chosen or [""])[-1], step)]
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ACROSS and self.options.buttons:
            attempt(self, partial(self.choose, _beside(list(self.options.buttons), self.option, ACROSS[key])))
        elif key in DOWN:
            attempt(self, partial(self.step_person, DOWN[key]))
        elif event.text() in _MORE and self.modifier.isVisible():
            self.modifier.stepBy(_MORE[event.text()] * self.modifier_step)
        elif key == Qt.Key.Key_Y:
            attempt(self, self.waive)
        else:
            super().keyPressEvent(event)
