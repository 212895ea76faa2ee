"""Exact odds for dice expressions."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor, gcd, isqrt

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import Expression, Pool, Term
from starguild_desktop.rules.dice.keep_highest import kept_series
from starguild_desktop.rules.dice.series import Effort, Pole, Series

MAX_DICE = 100
MAX_SIDES = 100
MAX_THRESHOLD = 2_000
# Python will not print a number of more than 4,300 digits.
MAX_DENOMINATOR = 10**4_000

# A chart shows every total if there are this few. Otherwise it leaves off less than TAIL at each end.
WHOLE_CHART = 120
TAIL = Fraction(1, 2_000)
WIDEST_CHART = 10_000


@dataclass(frozen=True)
class Chart:
    """The chance of each total from low up, and of all those left off below and above."""

    low: int
    chances: tuple[Fraction, ...]
    below: Fraction
    above: Fraction
    mean: Fraction | None
    step: int = 1  # from one total to the next, as in 1d6 × 10

    @property
    def totals(self) -> range:
        return range(self.low, self.low + len(self.chances) * self.step, self.step)


def at_least(expression: Expression, n: int) -> Fraction:
    _check_threshold(expression, n)
    return 1 - _under(expression, n)


def at_most(expression: Expression, n: int) -> Fraction:
    _check_threshold(expression, n)
    return _under(expression, n + 1)


def chart(expression: Expression) -> Chart:
    inner, step, offset = _factored(expression)
    drawn = _chart(inner)
    mean = None if drawn.mean is None else drawn.mean * step + offset
    return replace(drawn, low=drawn.low * step + offset, mean=mean, step=step)


def furthest_total(expression: Expression) -> int:
    """Return the largest total, either side of 0, whose odds can be asked for."""
    return MAX_THRESHOLD * max(term.times for term in expression.terms)


def _factored(expression: Expression) -> tuple[Expression, int, int]:
    """Factor the expression as inner × step + offset, so that 3d6 × 1000 costs no more than 3d6."""
    pools = [term for term in expression.terms if isinstance(term.value, Pool)]
    step = gcd(*(term.times for term in pools))
    if step <= 1:
        return expression, 1, 0
    inner = Expression(tuple(replace(term, times=term.times // step) for term in pools))
    return inner, step, expression.modifier


def _chart(expression: Expression) -> Chart:
    series = _series(expression)
    mean = series.mean()
    if not series.poles and len(series.weights) <= WHOLE_CHART:
        return Chart(series.low, _chances(series, series.low, series.high), Fraction(0), Fraction(0), mean)
    halves = series.split()
    reach = 2 * isqrt(sum(map(_spread, expression.terms)))
    if reach > WIDEST_CHART:
        raise Refusal("This roll has too many totals to chart.")
    while True:
        low, high = floor(mean) - reach, ceil(mean) + reach
        below, body = _window(*halves, low, high)
        weights = body.between(low, high)
        above = 1 - below - Fraction(sum(weights), body.scale)
        if max(below, above) < TAIL:
            break
        reach *= 2
    start = bisect_left(list(accumulate(weights)), ceil((TAIL - below) * body.scale))
    end = len(weights) - bisect_left(list(accumulate(weights[::-1])), ceil((TAIL - above) * body.scale))
    below += Fraction(sum(weights[:start]), body.scale)
    above += Fraction(sum(weights[end:]), body.scale)
    return Chart(low + start, _chances(body, low + start, low + end - 1), below, above, mean)


def _spread(term: Term) -> int:
    """Return a rough measure of the term's variance."""
    if isinstance(term.value, int):
        return 0
    return term.value.kept * (term.value.sides * term.times) ** 2


def _check_threshold(expression: Expression, n: int) -> None:
    furthest = furthest_total(expression)
    if abs(n) > furthest:
        raise Refusal(f"Odds are worked out only for totals from −{furthest:,} to {furthest:,}.")


def _under(expression: Expression, n: int) -> Fraction:
    inner, step, offset = _factored(expression)
    n = ceil(Fraction(n - offset, step))
    chance, _ = _window(*_series(inner).split(), n, n - 1)
    if chance.denominator > MAX_DENOMINATOR:
        raise Refusal("The exact chance of this roll is a fraction too long to write out.")
    return chance


def _series(expression: Expression) -> Series:
    if sum(pool.count for pool in expression.pools) > MAX_DICE:
        raise Refusal(f"Odds are worked out for at most {MAX_DICE} dice.")
    if any(pool.sides > MAX_SIDES for pool in expression.pools):
        raise Refusal(f"Odds are worked out for dice of at most {MAX_SIDES} sides.")
    series = Series(Effort(), (1,))
    # Keep pools go first: they need a full multiplication, which is cheap only while the series is short.
    for term in sorted(expression.terms, key=lambda term: not _drops_dice(term.value)):
        if term.sign > 0:
            series = _plus(series, term.value, term.times)
        else:
            series = _plus(series.mirrored(), term.value, term.times).mirrored()
    return series


def _drops_dice(value: Pool | int) -> bool:
    return isinstance(value, Pool) and value.kept < value.count


def _plus(series: Series, value: Pool | int, times: int = 1) -> Series:
    if isinstance(value, int):
        return series.times(shift=value)
    if times > 1:
        return series * _plus(Series(series.effort, (1,)), value).stretched(times)
    if _drops_dice(value):
        return series * kept_series(series.effort, value)
    for _ in range(value.count):
        if value.aces:
            series = series.times_run(value.sides - 1).over(Pole(value.sides, value.sides))
        else:
            series = series.times_run(value.sides).over(scale=value.sides)
    return series


def _window(rising: Series, falling: Series, low: int, high: int) -> tuple[Fraction, Series]:
    """Return the chance of a total under `low`, and a written-out series that is right from `low`
    to `high`.
    """
    fallen = falling.mirrored().up_to(-low).mirrored()
    risen = rising.up_to(high)
    return risen.up_to(low - 1).mass() + falling.mass() - fallen.mass(), risen + fallen


def _chances(series: Series, low: int, high: int) -> tuple[Fraction, ...]:
    bits = series.scale.bit_length()
    series.effort.spend(2 * (high - low), bits, bits)
    return tuple(Fraction(weight, series.scale) for weight in series.between(low, high))
