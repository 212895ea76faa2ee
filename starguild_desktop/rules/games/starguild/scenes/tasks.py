"""Skill tasks and opposed tasks: four successes, and the degree of victory."""

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.documents.totals import Total, counted
from starguild_desktop.rules.games.starguild.checks import (
    DEGREES,
    TASK_GOAL,
    Verdict,
    degree,
    judge_check,
    task_progress,
)
from starguild_desktop.rules.games.starguild.exchange import Effect, Roll, Round
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.rolls.procedures import verdict_span
from starguild_desktop.rules.games.starguild.rolls.roller import Rolls
from starguild_desktop.rules.games.starguild.scene_kinds import Lane, Task
from starguild_desktop.rules.games.starguild.scenes.lanes import lane_check, rearranged, renew_actions
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.play import effects

FAILED = "failed"
_DROPPED = -999  # the last total of a side that lost a tie-break, and so is behind from then on


def ending(task: Task) -> str:
    """Return the winning lane’s id, or `FAILED`, or an empty string while the task goes on."""
    if not task.over:
        return ""
    leader = task.contenders()[0]
    return leader.id if leader.wins >= TASK_GOAL else FAILED


def ending_words(table: StarguildTable[Task]) -> tuple[str | Actor, ...]:
    task = table.scene
    how = ending(table.scene)
    if not how:
        return ()
    if len(task.lanes) == 1:
        margin = degree(task.lanes[0].wins, task.lanes[0].losses)
        return (f"The task {'fails' if how == FAILED else 'succeeds'} {DEGREES[margin]} (degree {margin})",)
    winner = task.lane(how)
    margin = degree(winner.wins, max(lane.wins for lane in task.lanes if lane is not winner))
    return table.actor(winner.driver), f" wins {DEGREES[margin]} (degree {margin})"


def next_round(table: StarguildTable[Task]) -> Round:
    if not table.scene.lanes:
        raise Refusal("Nobody is working on this task. Add someone first.")
    if ending(table.scene):
        raise Refusal("This task is over.")
    return Round(lanes=tuple(lane.id for lane in table.scene.contenders()))


def run_round(rolls: Rolls[Task], declared: Round) -> None:
    table = rolls.table
    renew_actions(table)
    task = table.scene
    for lane in task.lanes:

        def judge(actor: Actor, roll: Roll, lane: Lane = lane) -> tuple[str, str]:
            successes, failures = task_progress(roll.margin)
            rolls.do(
                Effect(kind="wins" if successes else "losses", holder=lane.id, amount=successes or failures)
            )
            rolls.do(Effect(kind="last_total", holder=lane.id, amount=roll.total - lane.last_total))
            words = counted(successes, "success", "successes") if successes else counted(failures, "failure")
            result = Span(text=words, tone="good" if successes else "harm")
            verdict = judge_check(roll.margin, hazardous=task.hazardous)
            disaster = (": ", verdict_span(verdict)) if verdict is Verdict.DISASTER else ()
            rolls.report(roll, actor, " gains ", result, *disaster)
            return words + (" and a disaster" if disaster else ""), result.tone

        if lane.id in declared.lanes:
            lane_check(rolls, lane, judge, target=Total.sum((task.dc, "base")), hazardous=task.hazardous)
        elif lane.last_total != _DROPPED:
            rolls.do(Effect(kind="last_total", holder=lane.id, amount=_DROPPED - lane.last_total))
    effects.after_round(table)
    if table.scene.over:
        rolls.say(*ending_words(table))


def set_tally(table: StarguildTable[Task], lane_id: str, field: str, count: int) -> str:
    """Set a lane's `wins` or `losses` by hand."""
    rearranged(table)
    table.scene = table.scene.with_lane(table.scene.lane(lane_id).but(**{field: count}))
    label = f"set {'successes' if field == 'wins' else 'failures'} to {count}"
    table.say(f"{label.capitalize()} ", Span(text="By hand", tone="plain"), secret=True)
    return label
