"""Exact odds of checks, saves and attacks. Each face is put through the function that judges real rolls."""

from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod

from starguild_desktop.rules.games.starguild.checks import D20, Verdict, assistance, group_passes, judge_check
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.people.stats import Attack
from starguild_desktop.rules.games.starguild.tracks import Outcome, judge_save


@lru_cache(maxsize=256)
def help_given(helpers: tuple[int, ...]) -> dict[int, Fraction]:
    """Return the chance of each sum that helpers with these bonuses add."""
    sums = Counter(map(sum, product(*([assistance(face + bonus) for face in D20] for bonus in helpers))))
    return {added: Fraction(ways, 20 ** len(helpers)) for added, ways in sums.items()}


@lru_cache(maxsize=256)
def check_totals(bonus: int, helpers: tuple[int, ...] = ()) -> dict[int, Fraction]:
    totals: dict[int, Fraction] = {}
    for added, chance in help_given(helpers).items():
        for face in D20:
            totals[face + bonus + added] = totals.get(face + bonus + added, Fraction()) + chance / 20
    return totals


def check_odds(
    bonus: int, dc: int, *, hazardous: bool = False, helpers: tuple[int, ...] = ()
) -> dict[Verdict, Fraction]:
    odds = dict.fromkeys(Verdict, Fraction())
    for total, chance in check_totals(bonus, helpers).items():
        odds[judge_check(total - dc, hazardous=hazardous)] += chance
    return odds


def passing(bonus: int, dc: int) -> Fraction:
    return Fraction(sum(judge_check(face + bonus - dc).passed for face in D20), 20)


def group_odds(bonuses: Sequence[int], dc: int, helpers: tuple[int, ...] = ()) -> Fraction:
    """Return the chance that at least half of a group succeed. Help is rolled once and given to each."""
    total = none = Fraction()
    for added, chance in help_given(helpers).items():
        counts = [Fraction(1)]
        for each in (passing(bonus + added, dc) for bonus in bonuses):
            counts = [
                a * (1 - each) + b * each for a, b in zip([*counts, none], [none, *counts], strict=True)
            ]
        total += chance * sum(p for passed, p in enumerate(counts) if group_passes(passed, len(bonuses)))
    return total


@lru_cache(maxsize=1024)
def _save_ways(lead: int, marked: frozenset[int], dazes: bool = True) -> Counter[Outcome]:
    """Count the faces of a d20 that give each outcome of a save. `lead` is the bonus less the TN."""
    return Counter(judge_save(face + lead, marked, dazes=dazes) for face in D20)


@lru_cache(maxsize=256)
def _check_ways(lead: int) -> Counter[Verdict]:
    return Counter(judge_check(face + lead) for face in D20)


def save_odds(
    bonus: int, tn: int, marked: Collection[int] = (), *, dazes: bool = True
) -> dict[Outcome, Fraction]:
    ways = _save_ways(bonus - tn, frozenset(marked), dazes)
    return {outcome: Fraction(ways[outcome], 20) for outcome in Outcome}


def attack_odds(
    attacker: Actor,
    attack: Attack,
    target: Actor,
    *,
    dc: int | None = None,
    modifier: int = 0,
    helpers: tuple[int, ...] = (),
) -> dict[Outcome, Fraction]:
    """Return the chance of each outcome of an attack, with present marks and no conviction.

    A miss counts as Unaffected. `dc` is the final DC.
    """
    needed = (target.dc(attack).value if dc is None else dc) - attacker.attack_bonus(attack).value - modifier
    save = target.save_against(attack).value
    marked = target.condition.boxes(attack.track)
    throws = 20 ** len(helpers)
    ways: Counter[Outcome] = Counter()
    for added, chance in help_given(helpers).items():
        for verdict, faces in _check_ways(added - needed).items():
            checks = faces * int(chance * throws)
            if not verdict.passed:
                ways[Outcome.UNAFFECTED] += checks * 20
                continue
            tn = attacker.tn(attack, critical=verdict is Verdict.CRITICAL).value
            for outcome, saves in _save_ways(save - tn, marked).items():
                ways[outcome] += checks * saves
    return {outcome: Fraction(ways[outcome], 400 * throws) for outcome in Outcome}


def beats(ours: dict[int, Fraction], *theirs: dict[int, Fraction]) -> Fraction:
    """Return the chance that our total is higher than all of theirs."""
    return sum(
        (
            chance
            * prod(sum((p for other, p in each.items() if other < total), Fraction()) for each in theirs)
            for total, chance in ours.items()
        ),
        Fraction(),
    )
