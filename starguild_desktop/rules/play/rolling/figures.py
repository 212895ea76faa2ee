"""The percentages printed on a bar of odds, which add up to 100, and the total that matters most."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starguild_desktop.rules.dice.percent import apportion, whole_points
from starguild_desktop.rules.play.rolling.prompt import Share

# What a share means is told by its colour.
_SUCCESSES = ("best", "good")
_MARKS = ("first", "second", "harm", "past")


class Figures(NamedTuple):
    """A bar in words."""

    each: tuple[str, ...] = ()  # for every share, in order
    total: str = ""  # such as "Success 65%"; empty unless several shares count towards it


def _counted(shares: Sequence[Share]) -> tuple[str, Sequence[Share]]:
    """Return the name of the total, and the shares that make it up."""
    if not any(letter.isalpha() for share in shares for letter in share.name):
        return "", ()  # bands of a number, such as damage
    if any(share.fill in _SUCCESSES for share in shares):
        # A third degree of success takes the neutral colour.
        return "Success", [share for share in shares if share.fill in (*_SUCCESSES, "neutral")]
    if shares[0].fill != "calm" and shares[0].name != "No harm":
        return "", ()  # a table of results, in no order of harm
    harms = [share for share in shares if share.fill in _MARKS]
    if len(harms) < 2:
        harms = [share for share in shares if share.fill in ("dazed", *_MARKS)]
    return (f"{harms[0].name} or worse", harms) if harms else ("", ())


def _figure(points: int, chance: Fraction, whole: Fraction) -> str:
    if points == 0 and chance > 0:
        return "<1%"
    if points == 100 and chance < whole:
        return ">99%"
    return f"{points}%"


def figures(shares: Sequence[Share]) -> Figures:
    """Work out the percentages to show for the shares.

    In their sum, “<1%” stands for 0 and “>99%” for 100.
    """
    name, counted = _counted(shares)
    chances = [Fraction(share.chance) for share in shares]
    whole = sum(chances, Fraction())
    total = sum((Fraction(share.chance) for share in counted), Fraction())
    # The total is rounded first, so that it is both the nearest figure and the sum of its parts.
    points = whole_points(total)
    inside = iter(apportion([Fraction(share.chance) for share in counted], points))
    others = [Fraction(share.chance) for share in shares if share not in counted]
    outside = iter(apportion(others, whole_points(whole) - points))
    each = tuple(
        _figure(next(inside if share in counted else outside), chance, whole)
        for share, chance in zip(shares, chances, strict=True)
    )
    return Figures(each, f"{name} {_figure(points, total, whole)}" if len(counted) > 1 and whole else "")
