"""What the players may see of a scene."""

from collections.abc import Iterable
from typing import Any

from starguild_desktop.rules.documents import Entry
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.starguild import chase, tasks
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.checks import TASK_GOAL
from starguild_desktop.rules.games.starguild.scenes import Chase, Fight, Lane, Task
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.play.public import PublicRow, PublicView


def _name(actor: Actor) -> str:
    return actor.alias or actor.name


def _fight(table: StarguildTable[Fight]) -> tuple[str, list[PublicRow]]:
    fight = table.scene
    acting = () if fight.ended else fight.sharing(fight.shown_turn)
    rows = [
        PublicRow(_name(actor), member.side.label, member.side, member in acting, actor.condition.words())
        for member, actor in zip(fight.members, table.actors(), strict=True)
        if not member.hidden
    ]
    return "Ended" if fight.ended else f"Round {fight.shown_round}" if fight.shown_round else "", rows


def _seen(table: StarguildTable[Any], lane: Lane) -> list[Actor]:
    return [actor for actor in map(table.actor, lane.riders) if not actor.hidden]


def _chase(table: StarguildTable[Chase]) -> tuple[str, list[PublicRow]]:
    scene, rows = table.scene, []
    # The quarry's lead is counted against the pursuers on show, so that it cannot betray a hidden one.
    shown = scene.but(lanes=[*scene.lanes[:1], *(lane for lane in scene.lanes[1:] if _seen(table, lane))])
    for index, lane in enumerate(shown.lanes):
        if seen := _seen(table, lane):
            marks = (
                *((scene.track.box(box), "harm") for box in lane.boxes),
                *seen[0].condition.words(),
                *(
                    (f"{_name(each)}: {word}", tone)
                    for each in seen[1:]
                    for word, tone in each.condition.words()
                ),
            )
            tone = scene.member(seen[0].id).side
            name = _name(seen[0]) + f", with {len(seen) - 1} more" * (len(seen) > 1)
            role = chase.roles(scene)[bool(index)]
            rows.append(PublicRow(name, role, tone, False, marks, *chase.steps(shown, lane, table.house)))
    how = chase.ending(scene, table.house)
    return chase.ending_words(scene, how) if how else scene.environment.name, rows


def _task(table: StarguildTable[Task]) -> tuple[str, list[PublicRow]]:
    task, rows = table.scene, []
    cells = (*map(str, range(1, TASK_GOAL)), "Done")
    for lane in task.lanes:
        if seen := _seen(table, lane):
            failures = ((counted(lane.losses, "failure"), "harm"),) if lane.losses else ()
            tone = task.member(seen[0].id).side
            rows.append(
                PublicRow(_name(seen[0]), task.skill(lane).label, tone, False, failures, cells, lane.wins)
            )
    words = tasks.ending_words(table)
    named = (part if isinstance(part, str) else "Someone" if part.hidden else _name(part) for part in words)
    return "".join(named), rows


def public_view(
    table: StarguildTable[Any], title: str, party: Iterable[str], log: Iterable[Entry]
) -> PublicView:
    """`log` is newest first. With no scene open, the party is shown under `title`."""
    rolls = tuple((entry.text(public=True), entry.detail) for entry in log if entry.ref and not entry.secret)
    scene = table.scene
    if isinstance(scene, Fight | Chase | Task):
        status, rows = (
            _fight if isinstance(scene, Fight) else _chase if isinstance(scene, Chase) else _task
        )(table)
        return PublicView(scene.name, status, tuple(rows), rolls)
    people = (
        PublicRow(actor.name, "", "party", False, actor.condition.words())
        for actor in map(table.actor, party)
    )
    return PublicView(title, "", tuple(people), rolls)
