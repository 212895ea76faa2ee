"""How a chase or drama ends from here, if the same people roll in the same place and spend no conviction.

Against one pursuer the answer is exact. Each further pursuer multiplies the states by about a hundred, so
against several it is estimated by playing the same model out.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from math import lcm
from typing import TypeVar

from starguild_desktop.rules.games.starguild import chase as chases
from starguild_desktop.rules.games.starguild.chances import beats, check_totals, save_odds
from starguild_desktop.rules.games.starguild.lanes import lane_bonus, lane_help
from starguild_desktop.rules.games.starguild.scenes import Chase, Lane
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.games.starguild.tracks import Outcome

T = TypeVar("T")
State = tuple[frozenset[int], bool]  # the lane's boxes, and whether its driver is Dazed
_OUT: State = (frozenset({3}), False)
_SAVE_WAYS = 400  # a chase save and a damage save


@dataclass(frozen=True)
class Runner:
    """A lane's numbers. Each save is given as (clear-headed, Dazed)."""

    bonus: int
    helpers: tuple[int, ...]
    tn: int
    save: tuple[int, int]
    damage: tuple[tuple[int, tuple[int, int]], ...]  # the TN and save for a Collision, then a Crash


@dataclass(frozen=True)
class Position:
    """How a chase stands, as far as its odds depend on it."""

    goal: int
    quarry: Runner
    quarry_state: State
    pursuers: tuple[tuple[Runner, State, int, int], ...]  # with its wins and losses


def _runner(table: StarguildTable[Chase], lane: Lane) -> tuple[Runner, State]:
    chase = table.scene
    driver = table.actor(lane.driver)
    clear, dazed = (replace(driver, condition=driver.condition.but(dazed=flag)) for flag in (False, True))
    tn = chase.environment.tn
    dangers = chases.dangers(chase, lane)
    track = chase.damage
    hurt = (clear.save(track).value, dazed.save(track).value) if track else None
    runner = Runner(
        lane_bonus(table, lane).value,
        lane_help(table, lane),
        tn,
        (clear.save(chase.track, *dangers).value, dazed.save(chase.track, *dangers).value),
        ((tn, hurt), (tn + table.house.crash_extra, hurt)) if hurt else (),
    )
    return runner, (frozenset(lane.boxes), driver.condition.dazed)


def position(table: StarguildTable[Chase]) -> Position:
    """For a chase that has two sides and has not ended."""
    pursuers = chases.pursuing(table.scene, table.house)
    return Position(
        chases.goal(table.scene, table.house),
        *_runner(table, table.scene.lanes[0]),
        tuple((*_runner(table, lane), lane.wins, lane.losses) for lane in pursuers),
    )


@lru_cache(maxsize=1024)
def _after_losing(runner: Runner, state: State) -> tuple[tuple[State, Fraction], ...]:
    boxes, dazed = state
    states: defaultdict[State, Fraction] = defaultdict(Fraction)
    for outcome, chance in save_odds(runner.save[dazed], runner.tn, boxes).items():
        if outcome is Outcome.THIRD:
            states[_OUT] += chance
        elif outcome.marks:
            shaken = Fraction()
            if runner.damage:
                tn, save = runner.damage[outcome - 1]
                shaken = save_odds(save[dazed], tn)[Outcome.DAZED]
            states[boxes | {outcome.value}, True] += chance * shaken
            states[boxes | {outcome.value}, False] += chance * (1 - shaken)
        else:
            states[boxes, outcome is Outcome.DAZED] += chance
    return tuple((each, chance) for each, chance in states.items() if chance)


@lru_cache(maxsize=8)
def _solver(goal: int, quarry: Runner, pursuer: Runner) -> Callable[[State, State, int, int], Fraction]:
    """Kept between rounds, which then cost nothing. It counts in whole numbers, as fractions are slow."""
    ours, theirs = (check_totals(each.bonus, each.helpers) for each in (quarry, pursuer))
    chances = beats(ours, theirs), beats(theirs, ours)
    throws = lcm(*(chance.denominator for chance in chances))
    ahead, behind = (int(chance * throws) for chance in chances)
    per_round = (ahead + behind) * _SAVE_WAYS * throws
    certain: list[int] = [per_round**rounds for rounds in range(2 * goal + 1)]  # by rounds left to win

    @cache
    def losing(lane: int, state: State) -> list[tuple[State, int]]:
        return [(each, int(p * _SAVE_WAYS)) for each, p in _after_losing((quarry, pursuer)[lane], state)]

    @cache
    def escape(fleeing: State, following: State, wins: int, losses: int) -> int:
        if fleeing == _OUT or wins >= goal:
            return 0
        if following == _OUT or losses >= goal:
            return certain[2 * goal - wins - losses]
        calm, calm_too = (fleeing[0], False), (following[0], False)
        won = sum(ways * escape(calm, state, wins, losses + 1) for state, ways in losing(1, following))
        lost = sum(ways * escape(state, calm_too, wins + 1, losses) for state, ways in losing(0, fleeing))
        decided = ahead * won + behind * lost
        # A tie changes nothing but Dazed, which it clears.
        if (calm, calm_too) == (fleeing, following):
            return decided * throws
        after_tie = escape(calm, calm_too, wins, losses) // throws
        return decided * (ahead + behind) + (throws - ahead - behind) * after_tie

    return lambda fleeing, following, wins, losses: Fraction(
        escape(fleeing, following, wins, losses), certain[2 * goal - wins - losses]
    )


def escape_chance(start: Position) -> Fraction:
    """Exact, against a single pursuer."""
    ((pursuer, state, wins, losses),) = start.pursuers
    return _solver(start.goal, start.quarry, pursuer)(start.quarry_state, state, wins, losses)


def escapes(start: Position, draw: Callable[[], float]) -> Iterator[bool]:
    """Play it out again and again. `draw` gives numbers from 0 up to 1."""

    def sampler(chances: Iterable[tuple[T, Fraction]]) -> Callable[[], T]:
        values, weights = zip(*chances, strict=True)
        edges = [float(edge) for edge in accumulate(weights)][:-1]
        return lambda: values[bisect(edges, draw())]

    runners = [start.quarry, *(runner for runner, *_ in start.pursuers)]
    checks = [sampler(check_totals(runner.bonus, runner.helpers).items()) for runner in runners]

    @cache
    def loses(lane: int, state: State) -> Callable[[], State]:
        return sampler(_after_losing(runners[lane], state))

    while True:
        quarry = start.quarry_state
        caught = False
        left = [(lane, *each[1:]) for lane, each in enumerate(start.pursuers, 1)]
        while left and not caught:
            total = checks[0]()
            pressed = False
            still = []
            for lane, state, wins, losses in left:
                lead = total - checks[lane]()
                pressed |= lead < 0
                state = loses(lane, state)() if lead > 0 else (state[0], False)
                wins, losses = wins + (lead < 0), losses + (lead > 0)
                caught |= wins >= start.goal
                if state != _OUT and losses < start.goal:
                    still.append((lane, state, wins, losses))
            quarry = loses(0, quarry)() if pressed else (quarry[0], False)
            left = still
            caught = caught or quarry == _OUT
        yield not caught
