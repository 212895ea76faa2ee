"""The party's chance in a chase or a task, as one figure for the running order."""

from collections.abc import Callable, Iterator
from itertools import islice

from starguild_desktop.rules.games.starguild.odds import chase_odds, task_odds
from starguild_desktop.rules.games.starguild.scene_kinds import Chase, Contest, Task
from starguild_desktop.rules.games.starguild.scenes import lanes
from starguild_desktop.rules.games.starguild.table import StarguildTable, is_at
from starguild_desktop.rules.play.odds.estimates import error_words, estimate
from starguild_desktop.rules.play.parts.story_rules import Outlook

_CHASES = 4000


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
    yield Outlook(estimate(ahead, _CHASES), f"The party comes out ahead ({error_words(ahead, _CHASES)})")


def outlook(table: StarguildTable[Contest], draw: Callable[[], float]) -> Iterator[Outlook | None]:
    ours = next((lane for lane in table.scene.lanes if any(map(table.character, lane.riders))), None)
    if ours and is_at(table, Task):
        lanes.rewind(table)
        yield Outlook(float(task_odds.finishing(table)[ours.id]), "The party succeeds (exact)")
    elif ours and is_at(table, Chase) and len(table.scene.lanes) > 1:
        yield from _chase(table, draw)
