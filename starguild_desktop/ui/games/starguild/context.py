"""Starguild’s scene context: who is at the table, in a scene or between scenes."""

from collections.abc import Callable
from typing import Concatenate

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starguild.actions import roster
from starguild_desktop.rules.games.starguild.house_rules import HouseRules
from starguild_desktop.rules.games.starguild.offers.people import numbered
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.people.content import Content
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.rules.games.starguild.scene_kinds import Freeplay, StarguildScene
from starguild_desktop.rules.games.starguild.skills import Skill
from starguild_desktop.rules.games.starguild.table import AnyStarguildTable, S, StarguildTable, at, is_at
from starguild_desktop.ui.play.context import P, SceneContext

SKILLS = [(skill.label, skill) for skill in sorted(Skill)]  # for a drop-down list


class StarguildContext(SceneContext[AnyStarguildTable, HouseRules, Content]):
    """Starguild's scene context. It also lists the people whom a digit can choose."""

    def seat_guest(self, table: AnyStarguildTable) -> None:
        if isinstance(npc := self.find(), Npc) and npc.game_wide and is_at(table, Freeplay):
            roster.bring_in(table, npc, self.level)

    def table_at(self, kind: type[S]) -> StarguildTable[S]:
        return at(self.table(), kind)

    def act_at(
        self,
        kind: type[S],
        verb: Callable[Concatenate[StarguildTable[S], P], str],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Carry out a verb that is only for that kind of scene."""
        self.act(lambda table: verb(at(table, kind), *args, **kwargs))

    def roller(self) -> str:
        """Return the id that whoever is on show has at the table."""
        shown = self.person
        return roster.guest_id(shown) if shown.game_wide else self.who

    @property
    def scene(self) -> StarguildScene | None:
        return self.workspace.find(StarguildScene, self.scene_id)

    def people(self) -> list[Actor]:
        """List the people here in the order of their digits."""
        return numbered(self.table(), [self.who])

    def someone(self) -> list[Actor]:
        if not (people := self.people()):
            raise Refusal("Nobody is here yet. Add someone first.")
        return people
