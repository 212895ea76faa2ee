"""The exact chance that each side finishes a task, with the same people rolling and no conviction."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import product
from math import prod

from starguild_desktop.rules.games.starguild.checks import TASK_GOAL, task_progress
from starguild_desktop.rules.games.starguild.odds.chances import check_totals
from starguild_desktop.rules.games.starguild.scene_kinds import Task
from starguild_desktop.rules.games.starguild.scenes import tasks
from starguild_desktop.rules.games.starguild.scenes.lanes import lane_bonus, lane_help
from starguild_desktop.rules.games.starguild.table import StarguildTable

Checker = tuple[int, tuple[int, ...]]  # a bonus, and the helpers' bonuses
Result = tuple[int, int]  # successes, then the last total: the higher pair wins
Sides = tuple[int, ...]


def _skill_task(checker: Checker, dc: int, successes: int, failures: int) -> Fraction:
    steps = [(task_progress(total - dc), chance) for total, chance in check_totals(*checker).items()]

    @cache
    def chance_from(won: int, lost: int) -> Fraction:
        if won >= TASK_GOAL or lost >= TASK_GOAL:
            return Fraction(won >= TASK_GOAL)
        return sum((chance * chance_from(won + up, lost + down) for (up, down), chance in steps), Fraction())

    return chance_from(successes, failures)


def _ways(checker: Checker) -> dict[int, int]:
    """Count the ways to make each total. Whole numbers are much quicker here than fractions."""
    return {total: int(p * 20 ** (1 + len(checker[1]))) for total, p in check_totals(*checker).items()}


def _leaders(
    results: Sequence[Mapping[Result, int]], behind: Sequence[Callable[[Result], int]]
) -> Counter[Sides]:
    """Count the ways for each set of sides to be level in the lead with one of these results."""
    leads: Counter[Sides] = Counter()
    for best in set().union(*results):
        groups: list[tuple[Sides, int]] = [((), 1)]
        for side, own in enumerate(results):
            lower = behind[side](best)
            level = own.get(best)
            joined = [((*group, side), ways * level) for group, ways in groups] if level else []
            groups = [(group, ways * lower) for group, ways in groups if lower] + joined
        for group, ways in groups:
            leads[group] += ways
    del leads[()]
    return leads


def _shared(checkers: tuple[Checker, ...], leads: Counter[Sides], out_of: int) -> tuple[Fraction, ...]:
    chances = [Fraction() for _ in checkers]
    for group, ways in leads.items():
        for side, chance in zip(group, _tie_break(tuple(checkers[each] for each in group)), strict=True):
            chances[side] += ways * chance
    return tuple(chance / out_of for chance in chances)


@lru_cache(maxsize=256)
def _tie_break(checkers: tuple[Checker, ...]) -> tuple[Fraction, ...]:
    """Return the chance that each side wins when they are level on successes.

    The highest total wins, and those who share it roll again.
    """
    if len(checkers) == 1:
        return (Fraction(1),)
    results = [{(0, total): ways for total, ways in _ways(each).items()} for each in checkers]

    def behind(own: Mapping[Result, int], best: Result) -> int:
        return sum(ways for result, ways in own.items() if result < best)

    leads = _leaders(results, [partial(behind, own) for own in results])
    del leads[tuple(range(len(checkers)))]
    return _shared(checkers, leads, leads.total())


@lru_cache(maxsize=64)
def _opposed(checkers: tuple[Checker, ...], dc: int, tallies: tuple[int, ...]) -> tuple[Fraction, ...]:
    """Return each side’s chance to win an opposed task. All the chances are 0 if nobody can ever succeed."""
    if min(tallies) >= TASK_GOAL:
        return _tie_break(checkers)
    gains = [[(task_progress(t - dc)[0], t, ways) for t, ways in _ways(each).items()] for each in checkers]

    @cache
    def short(side: int, tally: int) -> list[tuple[int, int]]:
        """List the tallies under four that one round can bring, with the ways to reach each."""
        reached = (
            (n, sum(w for up, _, w in gains[side] if tally + up == n)) for n in range(tally, TASK_GOAL)
        )
        return [each for each in reached if each[1]]

    @cache
    def finishes(side: int, tally: int) -> dict[Result, int]:
        return {(tally + up, total): ways for up, total, ways in gains[side] if tally + up >= TASK_GOAL}

    @cache
    def behind(side: int, tally: int, best: Result) -> int:
        return sum(ways for up, total, ways in gains[side] if (tally + up, total) < best)

    # A round in which everyone fails changes nothing, so only the other rounds are counted.
    moving = prod(sum(w for *_, w in side) for side in gains)
    moving -= prod(sum(w for up, _, w in side if not up) for side in gains)
    if not moving:
        return (Fraction(),) * len(checkers)
    certain = moving ** (TASK_GOAL * len(tallies) - sum(tallies))
    arrivals = Counter({tallies: certain})
    leads = Counter[Sides]()
    for state in product(*(range(tally, TASK_GOAL) for tally in tallies)):
        if not (weight := arrivals[state] // moving):
            continue
        onward: list[tuple[tuple[int, ...], int]] = [((), weight)]
        for side, tally in enumerate(state):
            onward = [((*counts, n), ways * w) for counts, ways in onward for n, w in short(side, tally)]
        for counts, ways in onward:
            arrivals[counts] += ways
        results = [finishes(side, tally) for side, tally in enumerate(state)]
        ended = _leaders(results, [partial(behind, side, tally) for side, tally in enumerate(state)])
        for group, ways in ended.items():
            leads[group] += weight * ways
    return _shared(checkers, leads, certain)


def finishing(table: StarguildTable[Task]) -> dict[str, Fraction]:
    """Return, by lane id, the chance to succeed at a skill task or to win an opposed one."""
    task = table.scene
    chances = {lane.id: Fraction(lane.id == tasks.ending(task)) for lane in task.lanes}
    if task.over or not task.lanes:
        return chances
    lanes = task.contenders()
    checkers = tuple((lane_bonus(table, lane).value, lane_help(table, lane)) for lane in lanes)
    if len(lanes) == 1:
        return {lanes[0].id: _skill_task(checkers[0], task.dc, lanes[0].wins, lanes[0].losses)}
    winning = _opposed(checkers, task.dc, tuple(min(lane.wins, TASK_GOAL) for lane in lanes))
    return chances | {lane.id: chance for lane, chance in zip(lanes, winning, strict=True)}
