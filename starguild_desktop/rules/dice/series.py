"""Exact generating functions, in which the coefficient of x^t is the chance of the total t.

Multiplying two adds their dice. An acing die has no highest total, but its series is a ratio of polynomials,
so it is held whole and expanded only as far as a question needs.
"""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import lcm, prod
from operator import add, sub
from typing import NamedTuple

from starguild_desktop.errors import Refusal

# About a second's arithmetic. Counted rather than timed, so that every computer refuses the same rolls.
MAX_EFFORT = 1_500_000_000


class Effort:
    """A budget of arithmetic, which stops one question about odds from taking too long."""

    def __init__(self) -> None:
        self._left = MAX_EFFORT

    def spend(self, products: int, bits: int = 0, other_bits: int = 0) -> None:
        """Pay in advance for multiplying numbers of these sizes so many times."""
        self._left -= products * (80 + (bits // 30 + 1) * (other_bits // 30 + 3))
        if self._left < 0:
            raise Refusal("Exact odds for this roll would take too long: try fewer or smaller dice.")


class Pole(NamedTuple):
    """The divisor (base − x^step): an endless tail, running upwards if step is positive."""

    base: int
    step: int


@dataclass(frozen=True)
class Series:
    """A distribution as a power series: Σ weights[i]·x^(low + i), divided by scale and by each pole."""

    effort: Effort
    weights: tuple[int, ...] = ()
    low: int = 0
    scale: int = 1
    poles: tuple[Pole, ...] = ()

    def __add__(self, other: "Series") -> "Series":
        if not self.weights or not other.weights:
            return self if self.weights else other
        poles = Counter(self.poles) | Counter(other.poles)
        scale = lcm(self.scale, other.scale)
        first, second = self._widened(poles, scale), other._widened(poles, scale)
        low = min(first.low, second.low)
        high = max(first.high, second.high)
        self.effort.spend(high - low, max(first.bits, second.bits))
        weights = map(add, first.between(low, high), second.between(low, high))
        return replace(first, weights=tuple(weights), low=low)

    def __mul__(self, other: "Series") -> "Series":
        sparse, dense = sorted((self, other), key=lambda series: len(series.terms))
        length = len(dense.weights)
        self.effort.spend(len(sparse.terms) * length, dense.bits, sparse.bits)
        weights = [0] * (len(sparse.weights) + length - 1)
        for at, factor in sparse.terms:
            weights[at : at + length] = map(
                add, weights[at : at + length], map(factor.__mul__, dense.weights)
            )
        low = self.low + other.low
        scale = self.scale * other.scale
        return Series(self.effort, tuple(weights), low, scale, self.poles + other.poles)

    @property
    def high(self) -> int:
        return self.low + len(self.weights) - 1

    @cached_property
    def bits(self) -> int:
        return max(map(int.bit_length, self.weights), default=0)

    @cached_property
    def terms(self) -> list[tuple[int, int]]:
        return [(at, weight) for at, weight in enumerate(self.weights) if weight]

    def between(self, low: int, high: int) -> tuple[int, ...]:
        """Return the weights of x^low to x^high, with zeros where there are none."""
        before = min(max(self.low - low, 0), high - low + 1)
        inside = self.weights[max(low - self.low, 0) : max(high - self.low + 1, 0)]
        return (0,) * before + inside + (0,) * (high - low + 1 - before - len(inside))

    def times(self, factor: int = 1, shift: int = 0) -> "Series":
        """Return the series multiplied by factor·x^shift."""
        if factor == 1:
            return replace(self, low=self.low + shift)
        self.effort.spend(len(self.weights), self.bits, factor.bit_length())
        return replace(self, weights=tuple(map(factor.__mul__, self.weights)), low=self.low + shift)

    def times_run(self, length: int) -> "Series":
        """Return the series multiplied by x + x² + … + x^length, in one pass of running sums."""
        self.effort.spend(len(self.weights) + length, self.bits)
        sums = list(accumulate(self.weights + (0,) * (length - 1)))
        return replace(self, weights=tuple(map(sub, sums, [0] * length + sums)), low=self.low + 1)

    def over(self, *poles: Pole, scale: int = 1) -> "Series":
        return replace(self, scale=self.scale * scale, poles=self.poles + poles)

    def mirrored(self) -> "Series":
        """Return the series with every total negated."""
        poles = tuple(Pole(base, -step) for base, step in self.poles)
        return replace(self, weights=self.weights[::-1], low=-self.high, poles=poles)

    def stretched(self, times: int) -> "Series":
        """Return the series with every total multiplied by `times`."""
        length = (len(self.weights) - 1) * times + 1
        # Charged well over the cost of making it, since all later work pays for its length too.
        self.effort.spend(50 * (length + sum(abs(step) * times for _, step in self.poles)))
        weights = [0] * length
        weights[::times] = self.weights
        poles = tuple(Pole(base, step * times) for base, step in self.poles)
        return replace(self, weights=tuple(weights), low=self.low * times, poles=poles)

    def mass(self) -> Fraction:
        """Return the sum of all the coefficients, tails included."""
        return Fraction(sum(self.weights), self.scale * prod(base - 1 for base, _ in self.poles))

    def mean(self) -> Fraction:
        """Return the average total, which is the derivative of the series' logarithm at x = 1."""
        finite = Fraction(sum(at * weight for at, weight in self.terms), sum(self.weights))
        return self.low + finite + sum(Fraction(step, base - 1) for base, step in self.poles)

    def up_to(self, high: int) -> "Series":
        """Return the terms as far as x^high, written out. Every pole must run upwards."""
        span = high - self.low
        if span < 0 or not self.poles:
            return replace(self, weights=self.weights[: max(span + 1, 0)], poles=())
        # Scale up first, by enough that every division below is exact.
        bases = {step: lcm(*(base for base, other in self.poles if other == step)) for _, step in self.poles}
        bits = sum(base.bit_length() * (span // step) for step, base in bases.items())
        bits += self.bits + sum(base.bit_length() for base, _ in self.poles)
        for base, _ in self.poles:
            self.effort.spend(2 * span, bits, base.bit_length())
        self.effort.spend(min(span, len(self.weights)), bits, self.bits)
        extra = prod(base ** (span // step) for step, base in bases.items())
        extra *= prod(base for base, _ in self.poles)
        weights = [weight * extra for weight in self.between(self.low, high)]
        for base, step in self.poles:
            for at, weight in enumerate(weights):
                weights[at] = (weight + weights[at - step] if at >= step else weight) // base
        return Series(self.effort, tuple(weights), self.low, self.scale * extra)

    def split(self) -> tuple["Series", "Series"]:
        """Split the series by partial fractions into two that sum to it.

        The first has only upward poles, and the second only downward poles.
        """
        ups = tuple(pole for pole in self.poles if pole.step > 0)
        downs = tuple(pole for pole in self.poles if pole.step < 0)
        nothing = Series(self.effort)
        if not ups or not downs:
            return (nothing, self) if downs else (self, nothing)
        # row[j] is the part still to be divided by ups[i:] and downs[j:]. Each step sheds one or the other.
        row = [replace(self, poles=())] + [nothing] * (len(downs) - 1)
        rising = nothing
        for i, up in enumerate(ups):
            carried = nothing
            for j, down in enumerate(downs):
                part = row[j] + carried
                over_up, over_down = _apart(self.effort, up, down)
                carried, row[j] = part * over_up, part * over_down
            rising += carried.over(*ups[i:])
        return rising, sum((part.over(*downs[j:]) for j, part in enumerate(row)), nothing)

    def _widened(self, poles: Counter[Pole], scale: int) -> "Series":
        """Return the same series, written over a larger denominator."""
        wide = self.times(scale // self.scale)
        for base, step in (poles - Counter(self.poles)).elements():
            divisor = Series(self.effort, (base, *[0] * (abs(step) - 1), -1))
            wide *= divisor if step > 0 else divisor.mirrored()
        return replace(wide, scale=scale, poles=tuple(poles.elements()))


def _apart(effort: Effort, up: Pole, down: Pole) -> tuple[Series, Series]:
    """Return U and D such that 1 / (up·down) = U / up + D / down.

    With n a common multiple of the steps, up divides A − x^n and down divides B − x^−n for whole A and B, and
    B·(A − x^n) + x^n·(B − x^−n) is the plain number AB − 1.
    """
    n = lcm(up.step, down.step)
    effort.spend(2 * n)
    a, b = (base ** (n // abs(step)) for base, step in (up, down))

    def quotient(pole: Pole) -> Series:
        step = abs(pole.step)
        weights = [0] * (n - step + 1)
        weights[::step] = [pole.base**power for power in reversed(range(n // step))]
        return Series(effort, tuple(weights), scale=a * b - 1)

    return quotient(down).mirrored().times(shift=n), quotient(up).times(b)
