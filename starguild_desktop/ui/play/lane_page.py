"""A scene whose people are in lanes, and all roll at once."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.ui import theme
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import Handler
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.play.scene_page import ScenePage
from starguild_desktop.ui.widgets.labels import Label
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.typed_number import TypedNumber

if TYPE_CHECKING:
    from starguild_desktop.ui.play.round_panel import RoundPanel


class LanePage(ScenePage[X]):
    """A scene page with lanes for its board, in which a digit or a click selects one person."""

    round: "RoundPanel[X]"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.picked = ""
        self._number = TypedNumber()
        self.outcome = Label(tone="accent", size=theme.LARGE, bold=True, wrap=True)

    @abstractmethod
    def open_lane(self, lane_id: str) -> None:
        """Offer the ways to arrange that side."""

    def take_step(self) -> None:
        self.round.resolve()

    def select_under(self, widget: QWidget | None) -> bool:
        from starguild_desktop.ui.play.aboard import RiderCell

        if not isinstance(widget, RiderCell):
            return False
        self.picked = widget.rider.id
        self.refresh()
        return True

    def selected(self) -> list[str]:
        return [self.picked] if self.context.table().scene.holds(self.picked) else []

    def pick(self, who: str) -> None:
        form = self.action_panel.form
        if not (form and form.point_at(who)):
            self.picked = "" if who == self.picked else who
            self.refresh()
        self.take_keys()

    def show_outcome(self, words: str) -> bool:
        """`words` say why no round can be played. True if one can."""
        self.outcome.say(words)
        self.round.setVisible(not words)
        self.next.say("Resolve", "Enter")
        self.next.setEnabled(not words)
        return not words

    def resting_place(self) -> QWidget:
        return self.round.keys_to if self.round.isVisibleTo(self) else self

    def lane_commands(self) -> list[Handler]:
        lanes = getattr(self.context.table().scene, "lanes", ())
        arranging = enumerate(catalogue.ARRANGE[: len(lanes)], 1)
        return [command.does(partial(self._arrange, place)) for place, command in arranging]

    def _arrange(self, place: int) -> None:
        lanes = self.context.table().scene.lanes
        if place > len(lanes):
            raise Refusal(f"There is no side {place}. J adds one.")
        self.open_lane(lanes[place - 1].id)

    def numbered(self) -> Sequence[str]:
        """Those whom the digits choose."""
        return self.rules.order.listed(self.context.table())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        people = self.numbered() if self.context.scene_id else ()
        place = self._number.read(event, len(people))
        if place is not None and place < len(people):
            attempt(self, partial(self.pick, people[place]))
            return
        if event.key() == Qt.Key.Key_Escape and self.picked:
            self.pick(self.picked)
        event.ignore()
