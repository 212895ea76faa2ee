"""An NPC's level, which runs from 0 to 9 in every game."""

from typing import Annotated

from pydantic import Field

from starguild_desktop.errors import Refusal

LEVELS = range(10)
RANKS = ("Novice", "Experienced", "Veteran", "Elite", "Legendary")  # each takes two levels
AS_WRITTEN = 3  # the level of a card, in a game whose own text has none
Level = Annotated[int, Field(ge=LEVELS[0], le=LEVELS[-1])]


def rank_of(level: int) -> str:
    return RANKS[level // 2]


def steps(level: int, every: int = 1) -> int:
    """Return how far a number has moved at that level, if it changes once in `every` levels.

    The count is above or below the card as written.
    """
    return int((level - AS_WRITTEN) / every)


def words(level: int) -> str:
    return f"Level {level} · {rank_of(level)}"


def require(level: int | None) -> None:
    if level is not None and level not in LEVELS:
        raise Refusal(f"Levels run from {LEVELS[0]} to {LEVELS[-1]}.")


def clamped(level: int) -> int:
    return min(max(level, LEVELS[0]), LEVELS[-1])


def as_written(stored: dict[str, object]) -> dict[str, object]:
    """Upgrade one of the cast from format 1, which stored a level of 0 in games that had no levels."""
    return stored | {"level": stored.get("level") or AS_WRITTEN}
