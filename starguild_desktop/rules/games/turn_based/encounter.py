"""A scene in which people take turns."""

from collections.abc import Container, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Frozen, Ref, Short
from starguild_desktop.rules.games.turn_based.people import Person
from starguild_desktop.rules.play.scene import Participant, Scene

MOST_MEMBERS = 200
SIDES = {"party": "Party", "foes": "Foe", "neutral": "Neutral"}


Side = Literal["party", "foes", "neutral"]


class Member(Participant):
    """Someone in a scene. A stock NPC is a copy, which lives here. Anyone else is referred to by `id`."""

    side: Side = "party"
    rank: tuple[int, ...] = ()  # what set their place in the order; higher goes first
    npc: Person | None = None


class Encounter(Scene):
    """People in an order, who each take a turn a round."""

    kind = "scene"
    plain_title = "Encounter"
    fleeting = ("dodged",)

    members: tuple[Member, ...] = ()
    turn: Ref = ""
    acted: tuple[Ref, ...] = ()  # this round; so reordering cannot skip or repeat anyone
    dodged: tuple[Ref, ...] = ()  # this round, once for each time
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
        return super().duplicated(new_id, name).but(members=members)

    def copy_names(self) -> dict[str, str]:
        return {member.id: member.npc.name for member in self.members if member.npc}

    def needs(self) -> tuple[str, ...]:
        return tuple(member.id for member in self.members if member.npc is None)

    def copy_pictures(self) -> tuple[str, ...]:
        return tuple(key for member in self.members if member.npc for key in member.npc.pictures())

    def for_another_party(self, party: Container[str]) -> Self:
        members = [
            each.but(delaying=False, npc=each.npc.unharmed() if each.npc and self.begun else each.npc)
            for each in self.members
            if each.id not in party
        ]
        played = ("turn", "acted", "dodged", "shown_round", "shown_turn", "ended")
        return self._unplayed(*played, members=members)


class Lane(Frozen):
    """Those who keep together in a chase. A pursuer's lane has the tally against the quarry."""

    id: str
    side: Side
    riders: Annotated[tuple[Ref, ...], Field(min_length=1)]  # the first rolls
    skill: Short = ""  # empty on foot
    wins: Annotated[int, Field(ge=0)] = 0
    losses: Annotated[int, Field(ge=0)] = 0
    margin: int | None = None  # of this round's roll, once it is made

    @property
    def driver(self) -> str:
        return self.riders[0]


class Chase(Encounter):
    """A quarry and its pursuers, who roll against each other round by round."""

    kind = "chase"
    plain_title = "Chase"
    has_turns = False

    quarry: Literal["party", "foes"] = "party"
    skill: Short = ""  # that of a lane which joins
    lanes: tuple[Lane, ...] = ()  # the quarry's is first
    rolling: bool = False  # a round is under way
    called: Short = ""  # the ending that the referee has declared
    outcome: Short = ""  # set once it is over

    @property
    def over(self) -> bool:
        return self.ended or bool(self.outcome)

    def status(self) -> str:
        return self.outcome or super().status()

    def lane(self, key: str) -> Lane:
        for each in self.lanes:
            if each.id == key:
                return each
        raise Refusal("That side is no longer in the chase.")

    def lane_of(self, who: str) -> Lane | None:
        return next((each for each in self.lanes if who in each.riders), None)

    def with_lane(self, key: str, **changes: object) -> Self:
        changed = self.lane(key).but(**changes)
        return self.but(lanes=[changed if each.id == key else each for each in self.lanes])

    def duplicated(self, new_id: str, name: str) -> Self:
        return super().duplicated(new_id, name).but(rolling=False)

    def for_another_party(self, party: Container[str]) -> Self:
        lanes = [
            Lane(id=each.id, side=each.side, riders=riders, skill=each.skill)
            for each in self.lanes
            if (riders := tuple(who for who in each.riders if who not in party))
        ]
        return super().for_another_party(party)._unplayed("rolling", "called", "outcome", lanes=lanes)


class NoScene(Encounter):
    """The stand-in between scenes. It is never stored: a due roll is kept with whoever owes it."""

    kind = "no scene"
    listed_as = ""
