"""An action panel for any game, which shows what the last action wrote in the log."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from starguild_desktop.rules.play.rolling.prompt import Prompt
from starguild_desktop.rules.play.table import AnyTable
from starguild_desktop.ui import theme
from starguild_desktop.ui.panels.log import entry_item
from starguild_desktop.ui.play.actions.action_panel import ActionPanel
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.widgets.views.lists import Feed


class ResultsPanel(ActionPanel[X]):
    """An action panel that keeps the last action's result beside all else, until the turn passes."""

    def __init__(self, context: X, home: QWidget, *tools: QWidget, alone: bool = False) -> None:
        """Build the panel.

        If it is `alone`, with nothing at home, the result takes all the room that it needs.
        """
        self._alone = alone
        rolled = Feed("Last result")
        rolled.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        super().__init__(context, home, *tools, results=rolled, aside=True)
        self.rolled = rolled

    def show_results(self, table: AnyTable, prompt: Prompt | None) -> None:
        super().show_results(table, prompt)
        last = self.this_turns(table)
        entries = (
            [each for each in last.entries if each.ref or (self._alone and each.is_outcome)] if last else []
        )
        self.rolled.show_items([entry_item(str(place), each) for place, each in enumerate(entries)])
        if self._alone:
            self.rolls.setStretch(0, 5 if prompt else 0)
            self.rolled.setMinimumHeight(theme.em(3.7) * min(len(entries), 4))
        self.rolled.scrollToBottom()
