"""Starpunk’s scene context, and the type of function through which its editors make changes."""

from collections.abc import Callable
from typing import Protocol

from starguild_desktop.rules.games.starpunk.content import Content
from starguild_desktop.rules.games.starpunk.house_rules import HouseRules
from starguild_desktop.rules.games.starpunk.people import Npc
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.ui.play.context import SceneContext

GUEST = "guest"


class Changer(Protocol):
    """A function that changes some fields of one thing, as an undo step with that label."""

    def __call__(self, label: str, merge: str = "", **changes: object) -> None: ...


class StarpunkContext(SceneContext[StarpunkTable, HouseRules, Content]):
    """Starpunk's scene context. A library NPC rolls between scenes as a copy."""

    def seat_guest(self, table: StarpunkTable) -> None:
        if isinstance(npc := self.find(), Npc) and npc.game_wide and not table.scene.steps:
            table.put(npc.but(id=GUEST, level=self.level))

    def change(self, label: str, merge: str = "", **changes: object) -> None:
        """A `Changer` for the document on show."""
        self.edit(label, self.person.but(**changes), merge)

    def changer(self, edit: Callable[..., str], *key: str) -> Changer:
        """For one of the roster's edits."""
        return lambda label, merge="", **changes: self.act(edit, *key, label, merge, **changes)
