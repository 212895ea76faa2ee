"""The exact chance that each side finishes a task, with the same people rolling and no conviction."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, product
from math import prod

from starguild_desktop.rules.starguild import tasks
from starguild_desktop.rules.starguild.chances import check_totals
from starguild_desktop.rules.starguild.checks import TASK_GOAL, task_progress
from starguild_desktop.rules.starguild.lanes import lane_bonus, lane_help
from starguild_desktop.rules.starguild.scenes import Task
from starguild_desktop.rules.starguild.table import Table

Checker = tuple[int, tuple[int, ...]]  # a bonus, and the helpers' bonuses


def _skill_task(checker: Checker, dc: int, successes: int, failures: int) -> Fraction:
    steps = [(task_progress(total - dc), chance) for total, chance in check_totals(*checker).items()]

    @cache
    def chance_from(won: int, lost: int) -> Fraction:
        if won >= TASK_GOAL or lost >= TASK_GOAL:
            return Fraction(won >= TASK_GOAL)
        return sum((chance * chance_from(won + up, lost + down) for (up, down), chance in steps), Fraction())

    return chance_from(successes, failures)


@lru_cache(maxsize=1024)
def _opposed(checkers: tuple[Checker, ...], dc: int, tallies: tuple[int, ...]) -> tuple[Fraction, ...]:
    """Sides level at four are in a tie-break. The chances fall short of 1 if nobody can win."""
    sides = range(len(checkers))
    # Whole numbers of ways, out of `scale` for each side, are much quicker here than fractions.
    scale = 20 ** (1 + max(len(helpers) for _, helpers in checkers))
    results = [
        {
            (tally + task_progress(total - dc)[0], total): int(p * scale)
            for total, p in check_totals(*each).items()
        }
        for each, tally in zip(checkers, tallies, strict=True)
    ]
    leads: dict[tuple[int, ...], int] = {}
    for best in {result for side in results for result in side if result[0] >= TASK_GOAL}:
        behind = [sum(ways for result, ways in side.items() if result < best) for side in results]
        able = [side for side in sides if best in results[side]]
        for leaders in (group for size in sides for group in combinations(able, size + 1)):
            ways = prod(results[side][best] if side in leaders else behind[side] for side in sides)
            leads[leaders] = leads.get(leaders, 0) + ways
    moves = [(leaders, (TASK_GOAL,) * len(leaders), ways) for leaders, ways in leads.items()]
    short = [
        [sum(w for (won, _), w in side.items() if won == count) for count in range(TASK_GOAL)]
        for side in results
    ]
    for counts in product(range(TASK_GOAL), repeat=len(checkers)):
        moves.append((tuple(sides), counts, prod(short[side][counts[side]] for side in sides)))

    chances, moving = [Fraction() for _ in sides], scale ** len(checkers)
    for left, counts, ways in moves:
        if len(left) == len(checkers) and counts == tallies:
            moving -= ways
        elif ways:
            onward: tuple[Fraction, ...] = (
                _opposed(tuple(checkers[side] for side in left), dc, counts)
                if len(left) > 1
                else (Fraction(1),)
            )
            for side, chance in zip(left, onward, strict=True):
                chances[side] += ways * chance
    return tuple(chance / moving if moving else chance for chance in chances)


def finishing(table: Table[Task]) -> dict[str, Fraction]:
    """By lane id: the chance to succeed at a skill task, or to win an opposed one."""
    task = table.scene
    chances = {lane.id: Fraction(lane.id == tasks.ending(task)) for lane in task.lanes}
    if tasks.ending(task) or not task.lanes:
        return chances
    lanes = tasks.contenders(task)
    checkers = tuple((lane_bonus(table, lane).value, lane_help(table, lane)) for lane in lanes)
    if len(lanes) == 1:
        return {lanes[0].id: _skill_task(checkers[0], task.dc, lanes[0].wins, lanes[0].losses)}
    winning = _opposed(checkers, task.dc, tuple(min(lane.wins, TASK_GOAL) for lane in lanes))
    return chances | {lane.id: chance for lane, chance in zip(lanes, winning, strict=True)}
