"""The forecast against fights played through the real scene rules, and the exact odds at their largest."""

import sys
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from starguild_desktop.rules.games.starguild import chances, chase_odds, forecast, lanes, task_odds
from starguild_desktop.rules.games.starguild.content import Environment
from starguild_desktop.rules.games.starguild.npc import LEVELS
from starguild_desktop.rules.games.starguild.scenes import Chase, Task
from tests.rules.games.starguild.tabletop import Tabletop, play_fights, posse_fight

PLAYED = 30  # fights at each level through the real rules


def timed(work):
    """The seconds taken with nothing remembered from earlier work, and the result."""
    for module in (chances, chase_odds, forecast, task_odds):
        for value in vars(module).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def forecast_lines():
    fighters = forecast.fighters_of(posse_fight(0).table)

    def at(level):
        results = forecast.play(forecast.at_level(fighters, level), Random(1).random)
        return next(each for each in results if each.fights >= forecast.FIGHTS)

    fast, quick = timed(lambda: [at(level) for level in LEVELS])
    slow, played = timed(
        lambda: [each for level in LEVELS for each in play_fights(posse_fight(level), PLAYED)]
    )
    fights = sum(each.fights for each in quick)
    wins = sum(each.wins for each in quick) / fights, sum(each.wins for each in played) / len(played)
    return [
        f"Forecast, four a side, {forecast.FIGHTS:,} fights at each of ten levels: {fast:.2f} s (target 2 s)",
        f"Real scene rules in memory, {len(played)} of the same fights: {slow:.2f} s",
        f"The forecast is {slow / len(played) / (fast / fights):.0f} times as fast (target 20)",
        f"The party wins {wins[0]:.1%} of the forecast's fights and {wins[1]:.1%} of those played",
    ]


def crewed(scene, sides):
    """Unequal sides, each with an assistant and an inspirer, which makes the most totals."""
    top = Tabletop(scene)
    for side in range(sides):
        top.add(level=3 + side, count=3, together=True)
        lane = top.scene.lanes[side]
        top.act(lanes.edit_lane, lane.id, helper=lane.riders[1], inspirer=lane.riders[2])
    return top.table


def odds_lines():
    yard = Chase(id="chase", name="Chase", wins=8, environment=Environment(name="Yard", tn=20))
    duel, hunt, task = (
        crewed(yard, 2),
        crewed(yard, 5),
        crewed(Task(id="t", name="T", dc=15), lanes.TASK_SIDES),
    )
    jobs = {
        "Exact chase odds, eight rounds to win": lambda: chase_odds.escape_chance(chase_odds.position(duel)),
        "Exact odds of a four-sided task": lambda: task_odds.finishing(task),
        "1,000 simulated chases, four pursuers": lambda: sum(
            islice(chase_odds.escapes(chase_odds.position(hunt), Random(1).random), 1000)
        ),
    }
    return [
        f"{name}, with helpers: {median(timed(job)[0] for _ in range(5)) * 1000:.0f} ms (cold, median of 5)"
        for name, job in jobs.items()
    ]


def run() -> list[str]:
    return [*forecast_lines(), *odds_lines()]


if __name__ == "__main__":
    print("\n".join(run()))
