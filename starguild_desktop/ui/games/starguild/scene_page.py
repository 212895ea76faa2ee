"""What the Combat, Chase and Tasks pages share."""

from collections.abc import Callable

from starguild_desktop.rules.games.starguild import roster
from starguild_desktop.ui.games.starguild.action_panel import StarguildPanel
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.member_forms import DetailsForm, StarguildAddForm
from starguild_desktop.ui.page import Command
from starguild_desktop.ui.play.action_panel import ActionForm
from starguild_desktop.ui.play.scene_page import ScenePage


class StarguildScenePage(ScenePage[StarguildContext]):
    """A page for a Starguild scene, which can be paused, and which NPCs join at a level."""

    context_type = StarguildContext
    action_panel: StarguildPanel

    def add_form(self) -> StarguildAddForm:
        return StarguildAddForm(self.context)

    def form(self, make: Callable[[StarguildContext], ActionForm[StarguildContext]]) -> None:
        self.action_panel.open(make(self.context))

    def details(self, who: str) -> None:
        self.action_panel.open(DetailsForm(self.action_panel, who))

    def pause_command(self) -> Command:
        def pause() -> None:
            paused = not self.context.table().scene.paused
            self.context.act(roster.edit_scene, "pause" if paused else "resume", paused=paused)

        return Command("Pause or resume", pause, "P")
