"""Exact chances for sums of acing dice, for every total at once."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

_STRIDE = 32  # spreads are made this much too long at most, so that nearby questions share one


@dataclass(frozen=True)
class Spread:
    """The odds of some acing dice: `reaching[n] / scale` is the chance of n or more."""

    reaching: tuple[int, ...]
    scale: int

    def at_least(self, total: int) -> Fraction:
        return Fraction(self.reaching[max(total, 0)], self.scale)


def spread(dice: tuple[int, ...], top: int) -> Spread:
    """Return the spread of totals for acing dice with these sides, correct for totals up to `top`."""
    return _spread(tuple(sorted(dice)), max(top, 0) // _STRIDE * _STRIDE + _STRIDE)


@lru_cache(maxsize=512)
def _spread(dice: tuple[int, ...], length: int) -> Spread:
    # Below `length`, dice of s sides ace at most length // s times between them, so every weight is whole.
    scale = 1
    for sides in set(dice):
        scale *= sides ** (dice.count(sides) + length // sides)
    weights = [scale] + [0] * (length - 1)
    for sides in dice:
        # One acing die multiplies the series by (x + … + x^(s−1)) / (s − x^s).
        sums = [0] * sides + list(accumulate(weights))
        weights = [0] * sides
        for total in range(length):
            weights.append((sums[total + sides - 1] - sums[total] + weights[total]) // sides)
        del weights[:sides]
    return Spread(tuple(scale - below for below in accumulate(weights, initial=0)), scale)


def forget() -> None:
    """Empty the cache, to time a cold start."""
    _spread.cache_clear()
