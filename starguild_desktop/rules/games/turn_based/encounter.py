"""A scene in which people take turns."""

from collections.abc import Container, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from starguild_desktop.rules.documents import Ref
from starguild_desktop.rules.games.turn_based.people import Person
from starguild_desktop.rules.play.scene import Participant, Scene

MOST_MEMBERS = 200
SIDES = {"party": "Party", "foes": "Foe", "neutral": "Neutral"}


class Member(Participant):
    """Someone in a scene. A stock NPC is a copy, which lives here. Anyone else is referred to by `id`."""

    side: Literal["party", "foes", "neutral"] = "party"
    rank: tuple[int, ...] = ()  # what set their place in the order; higher goes first
    npc: Person | None = None


class Encounter(Scene):
    """People in an order, who each take a turn a round."""

    kind = "scene"

    members: tuple[Member, ...] = ()
    turn: Ref = ""
    acted: tuple[Ref, ...] = ()  # this round; so reordering cannot skip or repeat anyone
    shown_round: Annotated[int, Field(ge=0)] = 0  # the players' view stands still on a hidden turn
    shown_turn: Ref = ""
    ended: bool = False

    @model_validator(mode="after")
    def _members_agree(self) -> Self:
        if len({member.id for member in self.members}) < len(self.members):
            raise ValueError("someone is in the scene twice")
        if any(member.npc and member.npc.id != member.id for member in self.members):
            raise ValueError("an NPC's id differs from that of its place in the scene")
        return self

    @property
    def participants(self) -> Sequence[Member]:
        return self.members

    def member(self, who: str) -> Member:
        return self.participant(who)

    @property
    def over(self) -> bool:
        return self.ended

    def duplicated(self, new_id: str, name: str) -> Self:
        members = [each.but(npc=each.npc.but(due=())) if each.npc else each for each in self.members]
        return self.but(id=new_id, name=name, members=members)

    def copy_names(self) -> dict[str, str]:
        return {member.id: member.npc.name for member in self.members if member.npc}

    def needs(self) -> tuple[str, ...]:
        return tuple(member.id for member in self.members if member.npc is None)

    def pictures(self) -> tuple[str, ...]:
        return tuple(key for member in self.members if member.npc for key in member.npc.pictures())

    def for_another_party(self, party: Container[str]) -> Self:
        members = [
            each.but(delaying=False, npc=each.npc.unharmed() if each.npc and self.begun else each.npc)
            for each in self.members
            if each.id not in party
        ]
        return self._unplayed("turn", "acted", "shown_round", "shown_turn", "ended", members=members)


class NoScene(Encounter):
    """The stand-in between scenes. It is never stored: a due roll is kept with whoever owes it."""

    kind = "no scene"
    listed_as = ""
