"""A turn-based game's chase, as the lanes show it."""

from starguild_desktop.rules.documents.totals import number
from starguild_desktop.rules.games.turn_based import chase
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable
from starguild_desktop.rules.games.turn_based.views import gauge_words
from starguild_desktop.ui.play.board.aboard import Rider, Tally, Team


def _rider(table: AnyTurnTable, who: str, place: int) -> Rider:
    person = table.person(who)
    gauges = [each for each in table.rules.gauges(person, table.campaign) if each.most]
    chips = (*table.rules.conditions(person, table.campaign), *table.notices(who))
    worn = " · ".join(f"{each.label} {number(each.value)}" for each in gauges if each.value != each.most)
    digit = str((place + 1) % 10) if place < 10 else ""
    return Rider(
        who, person.name, digit, worn, chips, table.rules.is_out(person), " · ".join(map(gauge_words, gauges))
    )


def teams(table: AnyTurnTable) -> list[Team]:
    scene = chase.scene_of(table)
    goal = chase.CHASE.goal(table)
    places = {each.id: place for place, each in enumerate(table.present())}
    found = []
    for place, lane in enumerate(scene.lanes, 1):
        tallies = (
            Tally("Rounds won by the quarry", lane.losses, goal, scene.quarry, "Lost"),
            Tally("Rounds won", lane.wins, goal, lane.side, "Won"),
        )
        riders = tuple(_rider(table, who, places[who]) for who in lane.riders if who in places)
        if riders:
            role = "Quarry" if lane.side == scene.quarry else "Pursuer"
            about = lane.skill or chase.ON_FOOT
            found.append(
                Team(
                    lane.id,
                    riders,
                    lane.side,
                    role,
                    "",
                    about,
                    f"Alt+{place}",
                    tallies,
                    beaten=lane.losses >= goal,
                )
            )
    return found
