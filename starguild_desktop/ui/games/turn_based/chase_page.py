"""The Chase page of a turn-based game."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.turn_based import chase
from starguild_desktop.rules.games.turn_based.encounter import Chase
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable
from starguild_desktop.rules.play.lanes import CAUGHT, ESCAPED
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui import theme
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import About, Handler, rare
from starguild_desktop.ui.games.turn_based.adapter import PersonContext
from starguild_desktop.ui.games.turn_based.people_scene_page import PeopleScenePage
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.play.lane_page import LanePage
from starguild_desktop.ui.widgets.buttons import MenuButton, MenuItem, popup
from starguild_desktop.ui.widgets.labels import remark
from starguild_desktop.ui.widgets.layout import column, holding

if TYPE_CHECKING:
    from starguild_desktop.ui.games.turn_based.chase_parts import ChaseRound


class ChasePage(PeopleScenePage, LanePage[PersonContext]):
    """The page for a chase: the quarry, over a lane for each side that pursues it."""

    title = "Chase"
    icon = "chevrons"
    kinds = (Chase.kind,)
    noun = "chase"
    lesson = "A chase runs round by round, until the quarry escapes or is caught."
    round: "ChaseRound"

    def __init__(self, shell: Shell) -> None:
        # Imported when first shown, to start up sooner.
        from starguild_desktop.ui.games.turn_based.chase_parts import ChaseEnding, ChaseRound
        from starguild_desktop.ui.play.aboard import LaneActions
        from starguild_desktop.ui.play.lanes import LaneBoard

        super().__init__(shell)
        self.round = ChaseRound(self.context)
        self.ending = ChaseEnding()
        self.how = MenuButton("", lambda: self._ways(""))
        self.how.key = catalogue.TERRAIN.key
        self.aside = remark()
        self.use_panel(holding(column(self.round, self.outcome)), self.button(catalogue.ATTACK))
        self.action_panel.home_title = "This round"
        actions = LaneActions(self.pick, self.details, self.open_lane, self._set_tally, lambda *_box: None)
        self.board = LaneBoard(actions, self.how, self.aside)
        self.lay_out(
            self.sheet, self.board, self.ending, buttons=[self.button(catalogue.CONVERT, "Turn into a fight")]
        )

    def blank(self) -> Chase:
        return chase.running(self.context.table()).scene(id=new_id(), name=self.fresh_name("Chase"))

    def chosen(self) -> list[str]:
        """Whoever is selected; or else the player who rolls, if there is one."""
        table = self.context.table()
        here = [each.id for each in table.present()]
        if not here:
            raise Refusal("Nobody is here yet. J adds someone.")
        drivers = [lane.driver for lane in chase.scene_of(table).lanes]
        return self.selected() or [min(here, key=lambda who: (who not in drivers, not table.is_players(who)))]

    def draw(self) -> None:
        from starguild_desktop.ui.games.turn_based.teams import teams

        table = self.context.table()
        scene = chase.scene_of(table)
        self.follow_chosen()
        found = teams(table)
        quarry = found.pop(0) if scene.lanes and scene.lanes[0].side == scene.quarry else None
        self.board.show_teams(quarry, found, ("Pursuer", "The quarry pulls away", "They gain"), self.picked)
        aside = [each.name for each in table.present() if not scene.lane_of(each.id)]
        self.aside.say(f"On neither side: {', '.join(aside)}" if aside else "")
        self.how.say(f"{scene.skill or chase.ON_FOOT} ▾")
        self.action_panel.spare = theme.em(min(14 + 3.7 * len(scene.lanes), 30))
        playable = self.show_outcome(self._stopped(table))
        self.ending.setVisible(playable)
        if playable:
            self.round.show_round(table)
            self.ending.show_table(table)

    def _stopped(self, table: AnyTurnTable) -> str:
        scene = chase.scene_of(table)
        if scene.over:
            return (
                scene.ending_words(scene.outcome)
                or "The chase has ended. Turn it into a fight, or take back the ending."
            )
        if not (chase.CHASE.pursuing(table)):
            has_quarry = any(each.side == scene.quarry for each in scene.lanes)
            return f"Press J to add the {'pursuers' if has_quarry else 'quarry'}."
        return ""

    def _set_tally(self, lane_id: str, which: int, count: int) -> None:
        self.context.act(chase.CHASE.set_tally, lane_id, "wins" if which else "losses", count)

    def _ways(self, lane_id: str) -> list[MenuItem]:
        from starguild_desktop.ui.games.turn_based.chase_parts import ways_to_go

        act = self.context.act
        ways = ways_to_go(self.context.table())
        return [(words, partial(act, chase.set_skill, lane_id, skill)) for words, skill in ways]

    def open_lane(self, lane_id: str) -> None:
        table = self.context.table()
        lane = chase.scene_of(table).lane(lane_id)
        act = self.context.act
        items: list[MenuItem] = [
            (f"{table.name(x)} rolls", partial(act, chase.CHASE.lead, x)) for x in lane.riders[1:]
        ]
        if lane.side != chase.scene_of(table).quarry:
            way = "splits off" if lane.riders[1:] else "rejoins the others"
            items += [(f"{table.name(x)} {way}", partial(act, chase.split_off, x)) for x in lane.riders]
        popup(self.how, [*items, None, *self._ways(lane_id)])

    def _swap(self) -> None:
        scene = chase.scene_of(self.context.table())
        self.context.act(chase.into_chase, scene.quarry.other, scene.skill)

    def own_commands(self) -> Sequence[Handler]:
        act = self.context.act
        return [
            *self.adapter.commands(),
            catalogue.DETAILS.does(lambda: self.details(self.chosen()[0])),
            rare("They roll for their side", About.PERSON).does(
                lambda: act(chase.CHASE.lead, self.chosen()[0])
            ),
            rare("Split off, or rejoin", About.PERSON).does(lambda: act(chase.split_off, self.chosen()[0])),
            *self.side_commands(),
            catalogue.TERRAIN.does(self.how.click, "On foot, or by a skill"),
            *self.lane_commands(),
            rare("Swap the quarry and the pursuers", About.SIDE).does(self._swap),
            rare("Call it: the quarry escapes", About.SIDE).does(partial(act, chase.CHASE.call, ESCAPED)),
            rare("Call it: the quarry is caught", About.SIDE).does(partial(act, chase.CHASE.call, CAUGHT)),
            rare("Take back the ending", About.SIDE).does(partial(act, chase.CHASE.call, "")),
            catalogue.CONVERT.does(partial(act, chase.into_fight), "Turn into a fight"),
        ]
