"""Where rolls happen: an open scene, or the time between scenes."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Change
from starguild_desktop.rules.games.starguild import roster
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.npc import Npc
from starguild_desktop.rules.games.starguild.scenes import Scene, Side
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.services.games.starguild.play import Play
from starguild_desktop.ui.page import Shell

P = ParamSpec("P")
PARTY_SHOWN = 12  # how many characters are offered as targets outside a scene


class StarguildContext:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.play = Play(shell.workspace)
        self.scene_id = ""  # empty between scenes
        self.guest: tuple[Npc, int] | None = None  # a library NPC, at a level, who rolls between scenes
        self.star = ""  # a character who is offered even in a very large party

    @property
    def scene(self) -> Scene | None:
        return self.shell.workspace.find(Scene, self.scene_id)

    def table(self) -> StarguildTable[Any]:
        if scene := self.scene:
            return self.play.table(scene)
        table = self.play.table(self.play.freeplay)
        if self.guest:
            roster.bring_in(table, *self.guest)
        return table

    def act(
        self, verb: Callable[Concatenate[StarguildTable[Any], P], Change], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self.shell.workspace.commit(verb(self.table(), *args, **kwargs))

    def people(self) -> list[Actor]:
        """In the order of their digits."""
        table = self.table()
        if self.scene:
            return list(table.actors())
        ids = [
            *self.play.party_ids()[:PARTY_SHOWN],
            self.star,
            *(each.id for each in table.scene.members[-4:]),
        ]
        return [table.actor(who) for who in table.present(dict.fromkeys(ids))]

    def someone(self) -> list[Actor]:
        if not (people := self.people()):
            raise Refusal("Nobody is here yet. Add someone first.")
        return people

    def side(self, actor: Actor) -> Side:
        member = self.scene.find(actor.id) if self.scene else None
        return member.side if member else Side.PARTY if actor.player else Side.FOES
