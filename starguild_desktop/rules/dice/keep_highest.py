"""The series of a pool that keeps only its highest or lowest dice."""

from itertools import accumulate
from math import comb

from starguild_desktop.rules.dice import Pool
from starguild_desktop.rules.dice.series import Effort, Pole, Series


def kept_series(effort: Effort, pool: Pool) -> Series:
    highest = pool.keep is not None and pool.keep.end == "h"
    if pool.aces:
        return (_acing_highest if highest else _acing_lowest)(effort, pool.count, pool.sides, pool.kept)
    ways = (_ways_highest if highest else _ways_lowest)(effort, pool.count, pool.sides, pool.kept)
    return ways.over(scale=pool.sides**pool.count)


def _ways_highest(effort: Effort, count: int, sides: int, kept: int) -> Series:
    """Count the rolls that give each total, by the worst face kept and how many dice beat that face.

    Each better die adds x·(1 − x^(sides − worst)) / (1 − x). The numerators are sparse, and dividing by 1 − x
    is a running sum that every worst face can share.
    """
    effort.spend(sides * kept * (2 * kept + 2 * count), count * sides.bit_length())
    weights = [0] * (kept * (sides - 1) + 1)
    for better in reversed(range(kept)):
        rest = count - better
        signed = [(-1) ** index * comb(better, index) for index in range(better + 1)]
        # Only the dropped dice can be below the worst face kept.
        by_below = [comb(count, better) * comb(rest, below) for below in reversed(range(count - kept + 1))]
        weights = list(accumulate(weights))
        for worst in range(1, sides + 1 if better == 0 else sides):
            ways = 0
            for choices in by_below:
                ways = ways * (worst - 1) + choices
            places = range(kept * (worst - 1) + better, len(weights), sides - worst or 1)
            for at, factor in zip(places, signed, strict=False):
                weights[at] += ways * factor
    return Series(effort, tuple(weights), kept)


def _ways_lowest(effort: Effort, count: int, sides: int, kept: int) -> Series:
    return _ways_highest(effort, count, sides, kept).mirrored().times(shift=kept * (sides + 1))


# Both acing cases split on how many dice ace their first roll. Those beat all the others and then start
# afresh, so they form a smaller pool of the same kind. When all ace it is the same pool: hence a pole.


def _acing_highest(effort: Effort, count: int, sides: int, kept: int) -> Series:
    ace = Pole(sides, sides)
    all_kept = Series(effort, (1,))
    for _ in range(kept):
        all_kept = all_kept.times_run(sides - 1).over(ace)
    pools = {kept: all_kept}
    for size in range(kept + 1, count + 1):
        total = Series(effort)
        for aced in reversed(range(kept)):
            if total.weights:
                total = total.times_run(sides - 1).times(shift=sides).over(ace)
            total += _ways_highest(effort, size - aced, sides - 1, kept - aced).times(comb(size, aced))
        for aced in range(kept, size):
            total += pools[aced].times(comb(size, aced) * (sides - 1) ** (size - aced), sides * kept)
        pools[size] = total.over(Pole(sides**size, sides * kept))
    return pools[count]


def _acing_lowest(effort: Effort, count: int, sides: int, kept: int) -> Series:
    pools: dict[int, Series] = {}
    for wanted in range(1, kept + 1):
        size = count - kept + wanted
        total = Series(effort)
        for plain in reversed(range(1, wanted)):
            total += pools[wanted - plain].times(comb(size, plain), sides * (wanted - plain))
            total = total.times_run(sides - 1)
        enough = Series(effort)
        for plain in range(wanted, size + 1):
            enough += _ways_lowest(effort, plain, sides - 1, wanted).times(comb(size, plain))
        pools[wanted] = (total + enough).over(Pole(sides**size, sides * wanted))
    return pools[kept]
