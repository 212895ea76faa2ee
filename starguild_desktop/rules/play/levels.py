"""An NPC's level, which runs from 0 to 9 in every game."""

from typing import Annotated

from pydantic import Field

LEVELS = range(10)
RANKS = ("Novice", "Experienced", "Veteran", "Elite", "Legendary")  # each takes two levels
AS_WRITTEN = 3  # the level of a card, in a game whose own text has none
Level = Annotated[int, Field(ge=LEVELS[0], le=LEVELS[-1])]


def rank_of(level: int) -> str:
    return RANKS[level // 2]


def steps(level: int, every: int = 1) -> int:
    """How far a number moves that changes once in that many levels, above or below the card as written."""
    return int((level - AS_WRITTEN) / every)
