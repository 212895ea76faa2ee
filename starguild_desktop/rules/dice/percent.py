"""A chance in words."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import floor


@lru_cache(maxsize=1024)  # charts draw the same few again and again
def percent(chance: Fraction | float) -> str:
    """Format a chance as a whole percentage.

    The unlikely is never passed off as impossible, nor the likely as certain.
    """
    hundredths = Fraction(chance) * 100
    if 0 < hundredths < 1:
        return "<1%"
    if 99 < hundredths < 100:
        return ">99%"
    return f"{whole_points(chance)}%"


def whole_points(chance: Fraction | float) -> int:
    return floor(Fraction(chance) * 100 + Fraction(1, 2))


def apportion(chances: Sequence[Fraction], points: int) -> list[int]:
    """Return whole percentages that add up to `points`.

    All are rounded down, and then those that lost most go up by one.
    """
    exact = [chance * 100 for chance in chances]
    given = [floor(each) for each in exact]
    by_loss = sorted(range(len(exact)), key=lambda index: given[index] - exact[index])
    for index in by_loss[: points - sum(given)]:
        given[index] += 1
    return given
