"""The party's chance in a scene, as one figure for the running order."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from starguild_desktop.rules.games.starguild import chase_odds, forecast, lanes, task_odds
from starguild_desktop.rules.games.starguild.scenes import Chase, Fight
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.play.estimates import margin_of_error
from starguild_desktop.rules.play.ruleset import Outlook

_CHASES = 4000


def _simulated(hits: int, trials: int, what: str) -> Outlook:
    error = max(1, round(100 * margin_of_error(hits, trials)))
    return Outlook(min(max(hits / trials, 0.001), 0.999), f"{what} (simulated, ±{error})")


def _fight(table: StarguildTable[Fight], draw: Callable[[], float]) -> Iterator[Outlook | None]:
    fighters = forecast.fighters_of(table)
    if len({each.party for each in fighters}) < 2:
        return
    for result in forecast.play(fighters, draw, max(1, 80 // len(fighters))):
        if result.fights >= forecast.FIGHTS:
            yield _simulated(result.wins, result.fights, "The party wins")
            return
        yield None


def _chase(table: StarguildTable[Chase], draw: Callable[[], float]) -> Iterator[Outlook | None]:
    fleeing = chase_odds.watched_lane(table).id == table.scene.lanes[0].id
    position = chase_odds.position(table)
    if position.exact:
        chance = chase_odds.escape_chance(position)
        yield Outlook(float(chance if fleeing else 1 - chance), "The party comes out ahead (exact)")
        return
    ahead = 0
    for escaped in islice(chase_odds.escapes(position, draw), _CHASES):
        ahead += escaped == fleeing
        yield None
    yield _simulated(ahead, _CHASES, "The party comes out ahead")


def outlook(table: StarguildTable[Any], draw: Callable[[], float]) -> Iterator[Outlook | None]:
    scene = table.scene
    if isinstance(scene, Fight):
        yield from _fight(table, draw)
    elif not any(table.character(who) for lane in scene.lanes for who in lane.riders):
        return
    elif isinstance(scene, Chase):
        yield from _chase(table, draw) if len(scene.lanes) > 1 else ()
    else:
        lanes.rewind(table)
        ours = next(lane for lane in scene.lanes if any(map(table.character, lane.riders)))
        yield Outlook(float(task_odds.finishing(table)[ours.id]), "The party succeeds (exact)")
