"""Starpunk’s part in the action panel: the turn’s rolls."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from starguild_desktop.rules.games.starpunk.scene_kinds import Shown
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.play.rolling.prompt import Prompt
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.play.actions.action_panel import ActionPanel
from starguild_desktop.ui.widgets.styled_text import Run
from starguild_desktop.ui.widgets.views.lists import Feed, Item


def _item(place: int, shown: Shown) -> Item:
    head = (Run(f"{shown.total}  ", bold=True, size=theme.LARGE), Run(shown.result, shown.tone, chip=True))
    return Item(
        str(place),
        (*head, Run(f"  {shown.name}: {shown.title}", "muted")),
        tip=f"{shown.name}: {shown.working}",
    )


class StarpunkPanel(ActionPanel[StarpunkContext]):
    """Starpunk's action panel, which keeps the turn's rolls in a list beside all else."""

    def __init__(
        self, context: StarpunkContext, home: QWidget, *tools: QWidget, narrow: bool = False
    ) -> None:
        rolled = Feed("Latest rolls")
        if not narrow:
            rolled.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        super().__init__(context, home, *tools, results=rolled, narrow=narrow, aside=True)
        self.rolled = rolled

    def show_results(self, table: StarpunkTable, prompt: Prompt | None) -> None:
        super().show_results(table, prompt)
        self.rolled.setVisible(bool(table.scene.shown) or not self._narrow)
        self.rolled.show_items([_item(*each) for each in reversed(list(enumerate(table.scene.shown)))])
