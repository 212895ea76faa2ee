"""A box for every die of a round."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.calls import Call
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets.boxes.fields import FaceBox
from starguild_desktop.ui.widgets.labels import Label, explain
from starguild_desktop.ui.widgets.layout import column, row

_FEWEST, _MOST = 4, 6  # columns


class Die(NamedTuple):
    """A roll that the round will ask for."""

    key: str
    name: str  # who rolls
    about: str  # such as "Drive +8"
    tone: str
    typed: bool  # whether the app waits for it, if its box is left empty
    tip: str = ""


class _Cell(QFrame):
    """One die's box, under who rolls it."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.name = Label(size=theme.SMALL, bold=True)
        self.about = Label(tone="muted", size=theme.SMALL)
        self.about.setSizePolicy(
            QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred
        )  # names are cut last
        self.box = FaceBox()
        self.box.setMinimumWidth(theme.em(5))
        self.box.setMaximumWidth(theme.em(40))
        self.box.textEdited.connect(lambda: changed())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(row(self.name, (self.about, 1), gap=3), self.box, gap=2))

    def show_die(self, die: Die, faces: str, *, narrow: bool) -> None:
        self.name.say(die.name, die.tone)
        bonus = die.about.rpartition(" ")[2]
        self.about.setText(bonus if narrow and bonus.startswith(("+", "−")) else die.about)
        self.box.setPlaceholderText(faces if die.typed else "rolled for you")
        self.box.setAccessibleName(f"{die.name}’s {faces}")
        explain(self, f"{die.name}: {die.tip or die.about}")
        self.box.setAccessibleDescription(self.accessibleDescription())


class DieBoxes(QFrame):
    """Rows of die boxes. What is typed in one stays while others come and go.

    `faces` names what is typed, such as "d20 face". `changed` is called at each keystroke.
    """

    def __init__(self, faces: str, changed: Callable[[], object], *, several: bool = False) -> None:
        super().__init__()
        self._several = several
        self._faces = faces
        self._changed = changed
        self._cells: dict[str, _Cell] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(4)

    @property
    def boxes(self) -> dict[str, FaceBox]:
        return {key: cell.box for key, cell in self._cells.items()}

    def show_dice(self, dice: Sequence[Die]) -> None:
        keys = [die.key for die in dice]
        if keys != list(self._cells):
            self._lay_out(keys)
        for die in dice:
            self._cells[die.key].show_die(die, self._faces, narrow=len(dice) > _FEWEST)

    def _lay_out(self, keys: list[str]) -> None:
        for key, old in self._cells.items():
            self._grid.removeWidget(old)
            if key not in keys:
                old.hide()
                old.deleteLater()
        self._cells = {key: self._cells.get(key) or _Cell(self._changed) for key in keys}
        across = min(max(len(keys), _FEWEST // 2 if self._several else _FEWEST), _MOST)
        for place in range(_MOST):
            self._grid.setColumnStretch(place, int(place < across))
        for place, cell in enumerate(self._cells.values()):
            self._grid.addWidget(cell, *divmod(place, across))
            cell.show()  # at once, so that it can take the keyboard
        for first, second in pairwise(self.boxes.values()):
            QWidget.setTabOrder(first, second)

    def calls(self) -> dict[str, Call]:
        """Read what was typed, by key.

        The box with the keyboard counts even if empty, which asks for a roll.
        """
        focused = self.window().focusWidget()
        calls = {}
        for key, cell in self._cells.items():
            if cell.box.text().strip() or cell.box is focused:
                try:
                    calls[key] = cell.box.call(several=self._several)
                except Refusal as refusal:
                    cell.box.setFocus()
                    raise Refusal(f"{cell.name.text()}: {refusal}") from refusal
        return calls

    def clear(self) -> None:
        for box in self.boxes.values():
            box.clear()
