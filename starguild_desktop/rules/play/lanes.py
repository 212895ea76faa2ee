"""Scenes whose people are in lanes, and all roll at once: chases, and whatever is run like one."""

from collections.abc import Sequence
from typing import Annotated, Final, Literal, Protocol, Self, TypeVar

from pydantic import Field

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Frozen, Ref
from starguild_desktop.rules.play.scene import Scene

ESCAPED: Final = "escaped"
CAUGHT: Final = "caught"
Ending = Literal["", "escaped", "caught"]
"""What became of the quarry. Empty while the chase is on."""
ENDING_WORDS = {ESCAPED: "The quarry escapes", CAUGHT: "The quarry is caught"}


class Lane(Frozen):
    """Those who keep together. A pursuer's lane has the tally against the quarry."""

    id: str
    riders: Annotated[tuple[Ref, ...], Field(min_length=1)]  # the first rolls
    wins: Annotated[int, Field(ge=0)] = 0  # rounds won, or a task's successes
    losses: Annotated[int, Field(ge=0)] = 0  # rounds lost to the quarry, or a task's failures

    @property
    def driver(self) -> str:
        return self.riders[0]

    def driven_by(self, who: str) -> Self:
        return self.but(riders=tuple(dict.fromkeys((who, *self.riders))))


L_co = TypeVar("L_co", bound=Lane, covariant=True)


class _Lanes(Protocol[L_co]):
    """A scene, as far as finding a lane goes. It lets each game get back its own kind of lane."""

    @property
    def name(self) -> str: ...

    @property
    def lanes(self) -> Sequence[L_co]: ...


class LaneScene(Scene):
    """Sides that roll against each other, round after round. In a chase, the first lane is the quarry."""

    has_turns = False

    lanes: tuple[Lane, ...] = ()
    called: Ending = ""  # by the referee
    outcome: Ending = ""  # once it is called, or reached by the rules

    @property
    def over(self) -> bool:
        return bool(self.outcome)

    def lane(self: _Lanes[L_co], lane_id: str) -> L_co:
        for each in self.lanes:
            if each.id == lane_id:
                return each
        raise Refusal(f"That side is no longer in {self.name}.")

    def lane_of(self: _Lanes[L_co], who: str) -> L_co | None:
        return next((each for each in self.lanes if who in each.riders), None)

    def with_lane(self, lane: Lane) -> Self:
        return self.but(lanes=tuple(lane if each.id == lane.id else each for each in self.lanes))

    def ending_words(self, how: Ending) -> str:
        return ENDING_WORDS.get(how, "")
