"""The Chase page and the Tasks page. Chases, dramas and tasks all run in lanes."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starguild import chase, lanes, roster, tasks
from starguild_desktop.rules.games.starguild.checks import DIFFICULTIES
from starguild_desktop.rules.games.starguild.content import DramaKind, Mode
from starguild_desktop.rules.games.starguild.offers.passenger import offer_passenger
from starguild_desktop.rules.games.starguild.ruleset import AnyStarguildTable
from starguild_desktop.rules.games.starguild.scenes import Chase, Drama, Task
from starguild_desktop.rules.games.starguild.skills import Skill
from starguild_desktop.rules.play.lanes import CAUGHT, ESCAPED, Ending
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui import theme
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import About, Handler, rare
from starguild_desktop.ui.games.starguild.action_panel import StarguildPanel
from starguild_desktop.ui.games.starguild.contest_forms import (
    LaneForm,
    SetupForm,
    approach,
    environments,
    rider_items,
)
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.member_forms import StarguildAddForm
from starguild_desktop.ui.games.starguild.scene_page import StarguildScenePage
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.play.lane_page import LanePage
from starguild_desktop.ui.widgets.buttons import Button, MenuButton, MenuItem
from starguild_desktop.ui.widgets.layout import Flow, column, holding, refill

if TYPE_CHECKING:
    from starguild_desktop.ui.games.starguild.round_panel import StarguildRound


class ContestPage(StarguildScenePage, LanePage[StarguildContext]):
    """A page for sides that roll against each other, round after round, each in its lane."""

    round: "StarguildRound"

    def __init__(self, shell: Shell) -> None:
        # Imported when first shown, to start up sooner.
        from starguild_desktop.ui.games.starguild.ending import ContestEnding
        from starguild_desktop.ui.games.starguild.round_panel import StarguildRound
        from starguild_desktop.ui.play.aboard import LaneActions
        from starguild_desktop.ui.play.lanes import LaneBoard

        super().__init__(shell)
        self._aside = Flow()
        self._standing: list[str] = []
        self.ending = ContestEnding()
        self.round = StarguildRound(self.context)
        self.setup = Button("Set up", partial(self.form, SetupForm), catalogue.SET_UP.key, "quiet")
        self.setting = MenuButton("", self._settings)
        self.setting.key = catalogue.TERRAIN.key
        self.fight = Button("Turn into a fight", self._fight)
        home = holding(column(self.round, self.outcome))
        tools = (self.setup, self.button(catalogue.ATTACK, "Attack, help or treat"))
        self.action_panel = StarguildPanel(self.context, home, *tools, beside=True)
        self.action_panel.home_title = "This round"
        actions = LaneActions(self.pick, self.details, self.open_lane, self._set_tally, self._toggle_box)
        self.board = LaneBoard(actions, self.setting, holding(self._aside))
        self.lay_out(self.card_sheet(), self.board, self.ending, buttons=[self.fight])

    def chosen(self) -> list[str]:
        """Whoever is selected; or else the player who rolls, if there is one."""
        people = self.context.someone()
        drivers = [lane.driver for lane in self.context.table().scene.lanes]
        return self.selected() or [min(people, key=lambda each: (each.id not in drivers, not each.player)).id]

    def numbered(self) -> Sequence[str]:
        return [each.id for each in self.context.people()]

    def _set_tally(self, lane_id: str, which: int, count: int) -> None:
        if isinstance(self.context.scene, Task):
            self.context.act(tasks.set_tally, lane_id, ("wins", "losses")[which], count)
        else:
            self.context.act(chase.CHASE.set_tally, lane_id, "wins" if which else "losses", count)

    def _toggle_box(self, lane_id: str, box: int) -> None:
        self.context.act(chase.toggle_lane_box, lane_id, box)

    def open_lane(self, lane_id: str) -> None:
        self.action_panel.open(LaneForm(self.action_panel, lane_id))

    def _passenger(self) -> None:
        """Whoever is selected; or else the first, on the players' side, who has nothing to do yet."""
        scene = self.context.table().scene
        first = self.chosen()[0]
        lane = scene.lane_of(first)
        riders = lane.riders if lane and not self.selected() else ()
        idle = next((who for who in riders if not lanes.doings(scene, who)), first)
        self.action_panel.offer(partial(offer_passenger, idle))

    def new(self, kind: str = "") -> None:
        super().new(kind)
        self.form(SetupForm)

    def _settings(self) -> list[MenuItem]:
        scene = self.context.table().scene
        act = self.context.act
        items: list[MenuItem]
        if isinstance(scene, Task):
            items = [(f"{words}: DC {dc}", partial(self._set_dc, dc)) for dc, words in DIFFICULTIES]
        elif isinstance(scene, Drama):
            items = [
                (
                    f"{name}: {wins} rounds to win, peril TN {tn}",
                    partial(act, chase.set_environment, approach(name, tn), wins),
                )
                for name, wins, tn in chase.APPROACHES
            ]
        else:
            places = environments(self.context.play.content, scene.mode)
            items = [(words, partial(act, chase.set_environment, place)) for words, place in places]
        return [*items, None, ("Something else…", partial(self.form, SetupForm))]

    def _set_dc(self, dc: int) -> None:
        self.context.act(roster.edit_scene, "change the DC", dc=dc)

    def _fight(self) -> None:
        self.context.act(roster.into_fight)

    def draw(self) -> None:
        from starguild_desktop.ui.games.starguild import teams

        table = self.context.table()
        scene = table.scene
        self.board.show_teams(teams.leader(table), teams.in_lanes(table), teams.headings(scene), self.picked)
        aside = [each for each in table.actors() if not any(each.id in lane.riders for lane in scene.lanes)]
        if self._standing != (standing := [each.id + each.name for each in aside]):
            self._standing = standing
            refill(
                self._aside,
                [
                    MenuButton(
                        f"Left behind: {a.name}", partial(rider_items, self.action_panel, a.id), "chip"
                    )
                    for a in aside
                ],
            )
        self.action_panel.spare = theme.em(min(14 + 3.7 * len(scene.lanes), 30))
        self.ending.show_table(self.context.table())
        self.fight.setVisible(isinstance(scene, Chase))
        if isinstance(scene, Task):
            words = [scene.task_skill.label]
            if scene.hazardous:
                words.append("hazardous")
            if scene.hasty:
                words.append("hasty")
            self.setup.say(" · ".join(words))
            self.setting.say(f"DC {scene.dc} ▾")
        else:
            self.setup.say(
                scene.drama.name
                if isinstance(scene, Drama)
                else f"{scene.mode.label} · {scene.mode.skill.label}"
            )
            self.setting.say(f"{scene.environment.name} · TN {scene.environment.tn} ▾")
        if self.show_outcome(self._outcome(table)):
            self.round.show_round(
                table,
                tuple(map(scene.lane, (tasks if isinstance(scene, Task) else chase).next_round(table).lanes)),
            )

    def _outcome(self, table: AnyStarguildTable) -> str:
        """Why no round can be played; empty if one can."""
        scene = table.scene
        if isinstance(scene, Task):
            words = "".join(
                part if isinstance(part, str) else part.name for part in tasks.ending_words(table)
            )
            return words if scene.lanes else "Press J to add who works on it."
        if how := chase.CHASE.ending(table):
            chase_words: str = scene.ending_words(how)
            return chase_words
        return (
            ""
            if len(scene.lanes) > 1
            else f"Press J to add the {chase.roles(scene)[len(scene.lanes)].lower()}."
        )

    def _call(self, how: Ending) -> None:
        if not isinstance(self.context.scene, Chase):
            raise Refusal("To end a task by hand, click its last success or failure.")
        self.context.act(chase.CHASE.call, how)

    def _swap(self) -> None:
        found = self.context.table().scene.lanes
        if len(found) < 2:
            raise Refusal("There is only one side. J adds another.")
        self.context.act(lanes.lead_with, found[1].id)

    def own_commands(self) -> Sequence[Handler]:
        passenger = catalogue.ATTACK.does(self._passenger, "Attack, help or treat…")
        calls: dict[str, Ending] = {
            "Call it: the first side wins": ESCAPED,
            "Call it: the first side loses": CAUGHT,
            "Take back the call": "",
        }
        return (
            *self.action_panel.commands(lambda: self.chosen()[0], self.chosen, passenger),
            catalogue.DETAILS.does(lambda: self.details(self.chosen()[0])),
            catalogue.TERRAIN.does(self.setting.click, "Environment, approach or DC"),
            catalogue.SET_UP.does(partial(self.form, SetupForm)),
            *self.lane_commands(),
            rare("Swap the first two sides", About.SIDE).does(self._swap),
            *(
                rare(words, About.SIDE).does(
                    partial(self._call, how), when=lambda: isinstance(self.context.scene, Chase)
                )
                for words, how in calls.items()
            ),
            self.pause_command(),
            catalogue.CONVERT.does(
                self._fight, "Turn into a fight", lambda: isinstance(self.context.scene, Chase)
            ),
        )


class ChasePage(ContestPage):
    """The page for chases."""

    title = "Chase"
    icon = "chevrons"
    kinds = (Chase.kind,)
    noun = "chase"
    lesson = "A chase runs round by round, until the quarry escapes or is caught."

    def blank(self) -> Chase:
        place = environments(self.context.play.content, Mode.FOOT)[0][1]
        return Chase(id=new_id(), name=self.fresh_name("Chase"), environment=place)


class TasksPage(ContestPage):
    """The page for extended tasks and dramas."""

    title = "Tasks"
    icon = "tally"
    kinds = (Task.kind, Drama.kind)
    noun = "task or drama"
    lesson = "A task takes four successes. A drama, such as a hack or a manhunt, has an opponent and a peril."

    def blank(self) -> Task:
        return Task(id=new_id(), name=self.fresh_name("Task"))

    def blank_of(self, kind: str) -> Task | Drama:
        return self._drama(None) if kind == Drama.kind else self.blank()

    def _drama(self, kind: DramaKind | None) -> Drama:
        plain = DramaKind(name="Drama", skill=Skill.SEARCH, opposed_by=Skill.SNEAK)
        name, wins, tn = chase.APPROACHES[1]
        return Drama(
            id=new_id(),
            name=self.fresh_name(kind.name[:110] if kind else "Drama"),
            drama=kind or (*self.context.play.content.dramas, plain)[0],
            environment=approach(name, tn),
            wins=wins,
        )

    def new_drama(self, kind: DramaKind) -> None:
        self.begin(self._drama(kind))
        self.form(StarguildAddForm)
