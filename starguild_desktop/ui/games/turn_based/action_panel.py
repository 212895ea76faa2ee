"""A turn-based game's part in the action panel: what has been rolled in this turn."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from starguild_desktop.rules.games.turn_based.table import AnyTurnTable
from starguild_desktop.rules.play.prompt import Prompt
from starguild_desktop.ui.games.turn_based.adapter import PersonContext
from starguild_desktop.ui.panels.log import entry_item
from starguild_desktop.ui.play.action_panel import ActionPanel
from starguild_desktop.ui.widgets.lists import Feed


class TurnPanel(ActionPanel[PersonContext]):
    """An action panel that keeps the last action's result beside all else, until the turn passes."""

    def __init__(self, context: PersonContext, home: QWidget, *tools: QWidget) -> None:
        rolled = Feed("Last result")
        rolled.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        super().__init__(context, home, *tools, results=rolled, aside=True)
        self.rolled = rolled

    def show_results(self, table: AnyTurnTable, prompt: Prompt | None) -> None:
        super().show_results(table, prompt)
        last = self.this_turns(table)
        entries = [each for each in last.entries if each.ref] if last else []
        self.rolled.show_items([entry_item(str(place), each) for place, each in enumerate(entries)])
