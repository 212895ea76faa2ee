"""A chance in words."""

from fractions import Fraction
from functools import lru_cache
from math import floor


@lru_cache(maxsize=1024)  # charts draw the same few again and again
def percent(chance: Fraction | float) -> str:
    """A whole percentage that never passes off the unlikely as impossible, or the likely as certain."""
    hundredths = Fraction(chance) * 100
    if 0 < hundredths < 1:
        return "<1%"
    if 99 < hundredths < 100:
        return ">99%"
    return f"{floor(hundredths + Fraction(1, 2))}%"
