"""A scene in which people take turns."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, Frozen, Name, Short, Text
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.turn_based.people import Person

MOST_MEMBERS = 200
SIDES = {"party": "Party", "foes": "Foe", "neutral": "Neutral"}


class Member(Frozen):
    """A character is referred to by `id`. An NPC is a copy, which lives here."""

    id: Name
    side: Literal["party", "foes", "neutral"] = "party"
    hidden: bool = False
    alias: Short = ""
    rank: tuple[int, ...] = ()  # what set their place in the order; higher goes first
    npc: Person | None = None


class Encounter(Document):
    kind = "scene"
    listed_as = "scene"

    notes: Text = ""
    members: tuple[Member, ...] = ()
    labels_used: tuple[str, ...] = ()  # so that a newcomer never takes the label of one who left
    round: Annotated[int, Field(ge=0)] = 0
    turn: str = ""
    acted: tuple[str, ...] = ()  # this round; so reordering cannot skip or repeat anyone
    shown_round: Annotated[int, Field(ge=0)] = 0  # the players' view stands still on a hidden turn
    shown_turn: str = ""
    ended: bool = False

    @model_validator(mode="after")
    def _members_agree(self) -> Self:
        if len({member.id for member in self.members}) < len(self.members):
            raise ValueError("someone is in the scene twice")
        if any(member.npc and member.npc.id != member.id for member in self.members):
            raise ValueError("an NPC's id differs from that of its place in the scene")
        return self

    def find(self, who: str) -> Member | None:
        return next((member for member in self.members if member.id == who), None)

    def member(self, who: str) -> Member:
        if member := self.find(who):
            return member
        raise Refusal("That person is not in the scene.")

    def with_member(self, who: str, **changes: object) -> Self:
        changed = self.member(who).but(**changes)
        return self.but(members=[changed if each.id == who else each for each in self.members])

    @property
    def status(self) -> str:
        return "Ended" if self.ended else f"Round {self.round}" if self.round else "Prepared"

    def summary(self) -> str:
        return f"{self.status} · {counted(len(self.members), 'person', 'people')}"

    def labels(self) -> tuple[str, ...]:
        return ("Ended",) * self.ended

    def needs(self) -> tuple[str, ...]:
        return tuple(member.id for member in self.members if member.npc is None)

    def pictures(self) -> tuple[str, ...]:
        return tuple(key for member in self.members if member.npc for key in member.npc.pictures())
