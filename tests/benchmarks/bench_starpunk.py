"""The text's four wound tables, against icepool, from cold caches."""

from time import perf_counter

import icepool

from starguild_desktop.rules.games.starpunk import acing, damage, stats
from starguild_desktop.rules.games.starpunk.odds.lab import Lab, presets
from starguild_desktop.rules.games.starpunk.traits import TraitRoll

TARGET = 100


def _icepool_table(lab):
    """One sum for each weapon, exploded just deep enough to be exact for that table."""
    columns = []
    for gun in lab.guns:
        dice = stats.read_damage(gun.damage).dice
        needed = [stats.read_toughness(hull.toughness).against(gun.ap) + 4 for hull in lab.hulls]
        total = len(dice) @ icepool.d(dice[0]).explode(depth=(max(needed) - len(dice)) // dice[0])
        columns.append([total.probability(">=", each) for each in needed])
    return [list(row) for row in zip(*columns, strict=True)]


def _burst() -> str:
    hit = damage.Hit(stats.read_damage("3d8"), 2, stats.Toughness(30, 5), shields=200)
    start = perf_counter()
    damage.attack_odds((TraitRoll(8, wild=True, shots=4), hit))
    return f"Odds of a 4-shot burst against 200 shields: {(perf_counter() - start) * 1000:.0f} ms"


def run() -> list[str]:
    labs = [Lab(id="bench", **dict(each)) for each in presets()]
    acing.forget()
    stats.read_damage.cache_clear()
    stats.read_toughness.cache_clear()
    start = perf_counter()
    ours = [lab.chances() for lab in labs]
    middle = perf_counter()
    theirs = [_icepool_table(lab) for lab in labs]
    own, baseline = middle - start, perf_counter() - middle
    assert ours == theirs, "the two disagree"
    cells = sum(len(row) for table in ours for row in table)
    return [
        f"Starpunk's four wound tables, {cells} cells: {own * 1000:.1f} ms, icepool {icepool.__version__} "
        f"{baseline * 1000:.0f} ms, {baseline / own:.0f}× faster (target {TARGET}×)",
        _burst(),
    ]
