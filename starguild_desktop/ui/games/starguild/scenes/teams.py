"""The sides of a chase, drama or task, as the shared lanes show them."""

from starguild_desktop.rules.documents.sheet import Box
from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starguild.checks import TASK_GOAL
from starguild_desktop.rules.games.starguild.people.content import Mode
from starguild_desktop.rules.games.starguild.scene_kinds import Chase, Contest, Drama, Lane
from starguild_desktop.rules.games.starguild.scenes import chase, lanes
from starguild_desktop.rules.games.starguild.sheets.cards import condition_notes
from starguild_desktop.rules.games.starguild.table import StarguildTable, is_at
from starguild_desktop.rules.games.starguild.tracks import BOXES
from starguild_desktop.ui.play.board.aboard import Rider, Tally, Team


def _rider(table: StarguildTable[Contest], who: str) -> Rider:
    scene = table.scene
    actor = table.actor(who)
    place = scene.members.index(scene.member(who)) + 1
    idle = "rides" if isinstance(scene, Chase) and scene.damage and scene.mode is not Mode.FOOT else ""
    return Rider(
        who,
        actor.name,
        str(place % 10) if place <= 10 else "",
        ", ".join(lanes.doings(scene, who)) or idle,
        (*actor.condition.words(), *table.notices(who)),
        actor.condition.out,
        "\n".join(condition_notes(actor.condition, table.house)),
    )


def _team(table: StarguildTable[Contest], lane: Lane) -> Team:
    scene = table.scene
    place = scene.lanes.index(lane) + 1
    return Team(
        lane.id,
        tuple(_rider(table, who) for who in lane.riders),
        scene.member(lane.driver).side,
        title=lane.vehicle,
        about=f"{scene.skill(lane).label} {signed(lanes.lane_bonus(table, lane).value)}",
        key=f"Alt+{place}" if place < 10 else "",
    )


def _marks(scene: Chase, lane: Lane) -> tuple[Box, ...]:
    return tuple(Box(scene.track.box(box), box in lane.boxes) for box in BOXES)


def leader(table: StarguildTable[Contest]) -> Team | None:
    """Return the quarry, or the side making the attempt. A task has none."""
    scene = table.scene
    if not (isinstance(scene, Chase) and scene.lanes):
        return None
    lane = scene.lanes[0]
    team = _team(table, lane)
    protection = chase.protection(scene, lane, table.house)
    first = team.riders[0].name
    return team._replace(
        role=chase.roles(scene)[0],
        title=lane.vehicle or (f"{first}’s side" if team.riders[1:] else first),
        about=f"{team.about} · protects {signed(protection)}" if protection else team.about,
        boxes=_marks(scene, lane),
        box_tips=tuple(map(scene.drama.meaning, BOXES)) if isinstance(scene, Drama) else (),
    )


def headings(scene: Contest) -> tuple[str, str, str]:
    if not isinstance(scene, Chase):
        return "Side", "Successes", "Failures"
    first, other = chase.roles(scene)
    return other, f"The {first.lower()}’s rounds", "Their rounds"


def in_lanes(table: StarguildTable[Contest]) -> list[Team]:
    _, first, second = headings(table.scene)
    found = []
    if not is_at(table, Chase):
        for lane in table.scene.lanes:
            fails = "Fails" if len(table.scene.lanes) == 1 else ""
            tallies = (
                Tally(first, lane.wins, TASK_GOAL, "good", "Done"),
                Tally(second, lane.losses, TASK_GOAL, "harm", fails),
            )
            found.append(_team(table, lane)._replace(tallies=tallies))
        return found
    scene = table.scene
    goal = chase.CHASE.goal(table)
    for lane in scene.lanes[1:]:
        team = _team(table, lane)
        ours = Tally(first, lane.losses, goal, scene.member(scene.lanes[0].driver).side)
        beaten = lane not in chase.CHASE.pursuing(table)
        tallies = (ours, Tally(second, lane.wins, goal, team.tone))
        found.append(team._replace(tallies=tallies, boxes=_marks(scene, lane), beaten=beaten))
    return found
