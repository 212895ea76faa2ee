"""How a chase ends from here, by following every way that each round can go."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from starguild_desktop.rules.games.turn_based import chances, chase
from starguild_desktop.rules.games.turn_based.encounter import Lane
from starguild_desktop.rules.games.turn_based.parts import Pace
from starguild_desktop.rules.games.turn_based.rolls import Margins
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable

ASSUMED = "Exact, with fair dice, if the same people roll to the end and nobody is attacked."
_NEGLIGIBLE = 1e-12  # a chase can tie for ever, so ways that are this unlikely are followed no further
_LONGEST = 500  # rounds
Tallies = tuple[tuple[int, int] | None, ...]
"""For each pursuer, their wins and losses. None for one who has fallen."""


class Position(NamedTuple):
    """All that the ending depends on."""

    tallies: Tallies
    paces: tuple[tuple[Pace, ...], ...]  # the quarry's first. Each goes on with its last.
    goal: int


def _paces(table: AnyTurnTable, lane: Lane) -> tuple[Pace, ...]:
    """Return the lane’s pace round by round, as timed effects end and the runner tires, until nothing more
    changes.
    """
    running = chase.running(table)
    person = table.person(lane.driver)
    timed = table.scene.effects_on(lane.driver)
    found: list[Pace] = []
    while len(found) < _LONGEST:
        rolls = [table.rules.adjusted(each, 0, timed) for each in running.rolls(table, person, lane.skill)]
        after, falls = (person, Fraction(0)) if lane.skill else running.after_running(table, person)
        found.append(Pace(chances.margins(table, rolls), falls))
        if falls == 1 or (after == person and not timed):
            break
        person = after
        timed = [each for each in timed if each.round >= table.scene.round_now + len(found)]
    return tuple(found)


def position(table: AnyTurnTable) -> Position:
    lanes = chase.CHASE.in_the_round(table)
    tallies = tuple((each.wins, each.losses) for each in lanes[1:])
    return Position(tallies, tuple(_paces(table, each) for each in lanes), chase.CHASE.goal(table))


def _results(quarry: Margins, pursuers: Sequence[Margins]) -> dict[tuple[tuple[int, int], ...], float]:
    """Return the chance of each set of additions that a round makes to the pursuers’ tallies."""
    found: dict[tuple[tuple[int, int], ...], float] = defaultdict(float)
    rough = [[(margin, float(chance)) for margin, chance in each.items()] for each in pursuers]
    for fleeing, chance in quarry.items():
        ways = [
            (
                ((1, 0), sum(share for margin, share in each if margin > fleeing)),
                ((0, 1), sum(share for margin, share in each if margin < fleeing)),
                ((0, 0), sum(share for margin, share in each if margin == fleeing)),
            )
            for each in rough
        ]
        for case in product(*ways):
            found[tuple(added for added, _ in case)] += float(chance) * prod(share for _, share in case)
    return found


def escaping(position: Position) -> Iterator[float | None]:
    """Work out the chance that the quarry escapes.

    The work is long, so it goes in steps and yields the chance last.
    """
    goal = position.goal
    beaten = (0, goal)
    states: dict[Tallies, float] = {position.tallies: 1.0}
    escaped = 0.0
    known: dict[tuple[int, ...], dict[tuple[tuple[int, int], ...], float]] = {}
    for played in range(_LONGEST):
        places = tuple(min(played, len(each) - 1) for each in position.paces)
        quarry, *pursuers = (each[place] for each, place in zip(position.paces, places, strict=True))
        if places not in known:
            known[places] = _results(quarry.margins, [each.margins for each in pursuers])
        after: dict[Tallies, float] = defaultdict(float)
        for tallies, chance in states.items():
            yield None
            for additions, share in known[places].items():
                new = tuple(
                    was if was in (None, beaten) else _added(was, added, goal)
                    for was, added in zip(tallies, additions, strict=True)
                )
                if all(each == beaten for each in new):
                    escaped += chance * share
                elif not any(each and each[0] >= goal for each in new):
                    after[new] += chance * share * float(1 - quarry.falls)
        for place, pace in enumerate(pursuers):
            after = _after_falls(after, place, float(pace.falls), beaten)
        escaped += sum(after.pop(each) for each in list(after) if set(each) <= {None, beaten})
        states = {each: chance for each, chance in after.items() if chance > _NEGLIGIBLE}
        if not states:
            break
    yield min(escaped, 1.0)


def _added(was: tuple[int, int] | None, added: tuple[int, int], goal: int) -> tuple[int, int]:
    assert was
    return (0, goal) if was[1] + added[1] >= goal else (was[0] + added[0], was[1] + added[1])


def _after_falls(
    states: dict[Tallies, float], place: int, falls: float, beaten: tuple[int, int]
) -> dict[Tallies, float]:
    if not falls:
        return states
    after: dict[Tallies, float] = defaultdict(float)
    for tallies, chance in states.items():
        fallen = tallies if tallies[place] == beaten else (*tallies[:place], None, *tallies[place + 1 :])
        after[fallen] += chance * falls
        after[tallies] += chance * (1 - falls)
    return after
