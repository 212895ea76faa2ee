"""Starpunk’s scene context."""

from collections.abc import Callable

from starguild_desktop.rules.games.starpunk.house_rules import HouseRules
from starguild_desktop.rules.games.starpunk.people.content import Content
from starguild_desktop.rules.games.starpunk.people.persons import Npc
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.ui.play.context import SceneContext
from starguild_desktop.ui.widgets.boxes.binder import Changer

GUEST = "guest"


class StarpunkContext(SceneContext[StarpunkTable, HouseRules, Content]):
    """Starpunk's scene context. A library NPC rolls between scenes as a copy."""

    def seat_guest(self, table: StarpunkTable) -> None:
        if isinstance(npc := self.find(), Npc) and npc.game_wide and not table.scene.steps:
            table.put(npc.but(id=GUEST, level=self.level))

    def changer(self, edit: Callable[..., str], *key: str) -> Changer:
        """Return a `Changer` that carries out one of the roster's edits."""
        return lambda label, merge="", **changes: self.act(edit, *key, label, merge, **changes)
