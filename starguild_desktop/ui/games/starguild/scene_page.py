"""What the Combat, Chase and Tasks pages share."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.documents import Change, Document
from starguild_desktop.rules.games.starguild import roster
from starguild_desktop.rules.games.starguild.scenes import Scene
from starguild_desktop.ui.games.starguild.action_panel import ActionPanel
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.member_forms import AddForm, DetailsForm, NotesForm
from starguild_desktop.ui.games.starguild.roll_form import ActionForm
from starguild_desktop.ui.page import Command, Shell
from starguild_desktop.ui.play.scene_page import ScenePage
from starguild_desktop.ui.widgets.problems import Problem

PARTY_JOINS = 8  # a larger party is added by hand


class StarguildScenePage(ScenePage):
    action_panel: ActionPanel
    body: QWidget

    def __init__(self, shell: Shell) -> None:
        self.context = StarguildContext(shell)
        super().__init__(shell)

    def show_scene(self, scene: Document | None) -> None:
        if self.context.scene_id != (wanted := scene.id if scene else ""):
            self.context.scene_id = wanted
            self.action_panel.discard()
        self.stack.present(self.body if scene else self.empty)
        if isinstance(scene, Scene):
            self.status.say(scene.status(), "dazed" if scene.paused else "plain")
            self.public = scene.begun or scene.awaiting
            self.draw()
            self.action_panel.refresh()

    def draw(self) -> None:
        """Show the open scene."""

    def resting_place(self) -> QWidget:
        """Where the keyboard goes when the desk does not want it."""
        return self

    def take_keys(self) -> None:
        ((self.action_panel.keys_to or self.resting_place()) if self.context.scene else self.empty).setFocus()

    def problem_label(self) -> Problem | None:
        return self.action_panel.problem if self.context.scene else None

    @abstractmethod
    def blank(self) -> Scene:
        """A new scene of this page's usual kind."""

    def with_party(self, scene: Scene) -> Change:
        """A new scene, with the party in it."""
        table, party = self.context.play.table(scene), self.context.play.party_ids()
        if 0 < len(party) <= PARTY_JOINS:
            roster.add_characters(table, party)
        return Change(f"new {scene.kind}", (table.scene,))

    def copied(self, scene: Document, key: str, name: str) -> Document:
        return scene.but(id=key, name=name, exchange=None)

    def form(self, make: Callable[[StarguildContext], ActionForm]) -> None:
        self.action_panel.open(make(self.context))

    def details(self, who: str) -> None:
        self.action_panel.open(DetailsForm(self.action_panel, who))

    def _pause(self) -> None:
        paused = not self.context.table().scene.paused
        self.context.act(roster.edit_scene, "pause" if paused else "resume", paused=paused)

    def in_scene(self, *commands: Command | None) -> list[Command | None]:
        """Those commands, refused while no scene is open; then what every scene offers."""

        def guarded(run: Callable[[], object]) -> None:
            self.required()
            run()

        shared = (
            Command("Add someone…", partial(self.form, AddForm), "J"),
            Command("Scene notes", partial(self.form, NotesForm), "Shift+L"),
            Command("Pause or resume", self._pause, "P"),
        )
        own = [each and each._replace(run=partial(guarded, each.run)) for each in (*commands, None, *shared)]
        return [*own, *self.scene_commands()]
