"""What chases, dramas and tasks share: who rides in which lane, and each lane's check."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents.totals import Total
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.exchange import Roll
from starguild_desktop.rules.games.starguild.rolls import Rolls, helpers
from starguild_desktop.rules.games.starguild.scenes import Chase, Contest, Lane, Task
from starguild_desktop.rules.games.starguild.table import S, StarguildTable
from starguild_desktop.rules.games.starguild.turns import require_settled

C = TypeVar("C", bound=Contest)
TASK_SIDES = 4


def lane_bonus(table: StarguildTable[C], lane: Lane) -> Total:
    scene = table.scene
    hasty = -table.house.hasty_penalty if isinstance(scene, Task) and scene.hasty else 0
    bonus = table.actor(lane.driver).check(scene.skill(lane), lane.specialty)
    return bonus.plus((hasty, "hasty"), (lane.modifier, "circumstance"))


def lane_help(table: StarguildTable[C], lane: Lane) -> tuple[int, ...]:
    """The bonus of each person who helps."""
    helping = helpers(table, table.scene.skill(lane), lane.specialty, lane.helper, lane.inspirer)
    return tuple(bonus.value for _, _, bonus in helping)


def lane_check(
    rolls: Rolls[C], lane: Lane, judge: Callable[[Actor, Roll], tuple[str, str]], **fields: object
) -> Roll:
    skill = rolls.table.scene.skill(lane)
    actor = rolls.table.actor(lane.driver)
    bonus = lane_bonus(rolls.table, lane).plus(*rolls.help(skill, lane.specialty, lane.helper, lane.inspirer))
    return rolls.d20(
        f"check:{lane.id}", actor, f"{skill.label} check", bonus, lambda r: judge(actor, r), **fields
    )


def _without(lane: Lane, who: str) -> Lane | None:
    riders = tuple(rider for rider in lane.riders if rider != who)
    if not riders:
        return None
    helping = {role: getattr(lane, role) for role in ("helper", "inspirer")}
    return lane.but(
        riders=riders, **{role: "" for role, rider in helping.items() if rider in (who, riders[0])}
    )


def unseat(table: StarguildTable[C], who: str) -> None:
    scene = table.scene
    table.scene = scene.but(lanes=[left for lane in scene.lanes if (left := _without(lane, who))])
    if scene.lanes and scene.lanes[0].riders == (who,):
        _start_tallies(table)


def _start_tallies(table: StarguildTable[C]) -> None:
    """A chase's tallies are kept against the quarry, so with a new quarry they start again."""
    if isinstance(table.scene, Chase):
        table.scene = table.scene.but(lanes=[lane.but(wins=0, losses=0) for lane in table.scene.lanes])


def seat(table: StarguildTable[C], riders: Sequence[str], lane_id: str = "") -> None:
    """Put them in that lane, or in a new one whose best rider rolls."""
    scene = table.scene
    if lane_id:
        lane = scene.lane(lane_id)
        table.scene = scene.with_lane(lane.but(riders=(*lane.riders, *riders)))
        return
    if isinstance(scene, Task) and len(scene.lanes) == TASK_SIDES:
        raise Refusal(f"An opposed task has at most {TASK_SIDES} sides.")
    lane = Lane(id=table.new_id(), riders=tuple(riders))
    table.scene = scene.but(lanes=(*scene.lanes, lane))
    best_drives(table, lane)


def best_drives(table: StarguildTable[C], lane: Lane) -> None:
    actors = map(table.actor, lane.riders)
    skill = table.scene.skill(lane)
    best = max(actors, key=lambda actor: (not actor.condition.out, actor.check(skill).value))
    table.scene = table.scene.with_lane(_driven_by(lane, best.id))


def _driven_by(lane: Lane, who: str) -> Lane:
    return lane.but(
        riders=(who, *(rider for rider in lane.riders if rider != who)),
        helper="" if lane.helper == who else lane.helper,
        inspirer="" if lane.inspirer == who else lane.inspirer,
    )


def rearranged(table: StarguildTable[S]) -> None:
    """The last round was judged between other lanes, so conviction can no longer amend it."""
    require_settled(table.scene)
    table.scene = table.scene.but(exchange=None)


def change_lane(table: StarguildTable[C], who: str, lane_id: str) -> str:
    """Move someone aboard another lane, or with no id, into a new one."""
    rearranged(table)
    if not (lane_id and who in table.scene.lane(lane_id).riders):
        unseat(table, who)
        seat(table, [who], lane_id)
    return f"move {table.actor(who).name}"


def set_driver(table: StarguildTable[C], lane_id: str, who: str) -> str:
    rearranged(table)
    table.scene = table.scene.with_lane(_driven_by(table.scene.lane(lane_id), who))
    return f"{table.actor(who).name} rolls"


def edit_lane(table: StarguildTable[C], lane_id: str, /, **changes: object) -> str:
    """Change its skill, specialty, modifier, helper or inspirer."""
    rearranged(table)
    table.scene = table.scene.with_lane(table.scene.lane(lane_id).but(**changes))
    return f"change {next(iter(changes))}"


def lead_with(table: StarguildTable[C], lane_id: str) -> str:
    """Make that lane the quarry."""
    if table.scene.lane(lane_id) is table.scene.lanes[0]:
        raise Refusal("That side leads already.")
    rearranged(table)
    lanes = sorted(table.scene.lanes, key=lambda lane: lane.id != lane_id)
    table.scene = table.scene.but(lanes=lanes, called="")
    _start_tallies(table)
    return "change the quarry"
