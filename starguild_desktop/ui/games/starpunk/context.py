"""Where rolls happen: an open scene, or the time between scenes."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, Protocol

from starguild_desktop.rules.documents import Change
from starguild_desktop.rules.games.starpunk.people import Npc
from starguild_desktop.rules.games.starpunk.scenes import Scene
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.services.games.starpunk.play import Play
from starguild_desktop.ui.page import Shell

P = ParamSpec("P")
GUEST = "guest"


class Changer(Protocol):
    """Changes some fields of one thing, as an undo step with that label."""

    def __call__(self, label: str, merge: str = "", **changes: object) -> None: ...


class StarpunkContext:
    def __init__(self, shell: Shell) -> None:
        self.shell, self.play = shell, Play(shell.workspace)
        self.scene_id = ""  # empty between scenes
        self.guest: Npc | None = None  # a library NPC, whose copy rolls between scenes

    def table(self) -> StarpunkTable:
        table = self.play.table(self.shell.workspace.find(Scene, self.scene_id) or self.play.downtime)
        if self.guest and not table.scene.steps:
            table.put(self.guest.but(id=GUEST))
        return table

    def act(
        self, verb: Callable[Concatenate[StarpunkTable, P], Change], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self.shell.workspace.commit(verb(self.table(), *args, **kwargs))

    def changer(self, edit: Callable[..., Change], *key: str) -> Changer:
        """For one of the roster's edits."""
        return lambda label, merge="", **changes: self.act(edit, *key, label, merge, **changes)
