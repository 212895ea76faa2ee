"""The next round of a chase or the like: its dice, and its odds."""

from abc import abstractmethod
from typing import Generic

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.rules.dice.calls import Call
from starguild_desktop.ui.play.board.die_boxes import DieBoxes
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.widgets.buttons import ENTER
from starguild_desktop.ui.widgets.layout import column
from starguild_desktop.ui.widgets.problems import Problem, attempt


class RoundPanel(QFrame, Generic[X]):
    """A box for every die of the round, over its odds. Enter resolves it."""

    def __init__(self, context: X, faces: str, odds: QWidget, *, several: bool = False) -> None:
        """Build the panel.

        `faces` names what is typed in a box, and `several` says that it is more than one die.
        """
        super().__init__()
        self.context = context
        self.first = ""  # the key of the box that is offered first
        self.dice = DieBoxes(faces, self._typed, several=several)
        self.problem = Problem()
        self.setLayout(column(self.dice, self.problem, odds, gap=4))

    @abstractmethod
    def show_odds(self) -> None:
        """Show the round's odds, with the modifiers typed so far."""

    @abstractmethod
    def play(self, calls: dict[str, Call]) -> None: ...

    @property
    def keys_to(self) -> QWidget:
        boxes = self.dice.boxes
        return next((box for box in boxes.values() if box.hasFocus()), None) or boxes[self.first]

    def _typed(self) -> None:
        self.problem.say("")
        self.show_odds()

    def resolve(self) -> None:
        """Enter in an empty box rolls that die. Other empty boxes follow the house rules on real dice."""
        self.play(self.dice.calls())
        self.dice.clear()
        for box in self.dice.boxes.values():
            box.clearFocus()  # the next die called is a player's, whichever box was typed in last
        self.context.shell.current.redraw()
        self.context.shell.current.take_keys()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            attempt(self, self.resolve)
        elif event.key() == Qt.Key.Key_Escape and any(box.text() for box in self.dice.boxes.values()):
            self.dice.clear()
            self._typed()
        else:
            event.ignore()
