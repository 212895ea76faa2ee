"""The lanes of a chase, drama or task, how it is likely to end, and the next round's dice."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice
from random import Random

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.documents.totals import counted, signed
from starguild_desktop.rules.games.starguild import (
    chances,
    chase,
    chase_odds,
    resolve,
    shares,
    task_odds,
    tasks,
)
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.checks import TASK_GOAL, task_progress
from starguild_desktop.rules.games.starguild.forecast import margin_of_error
from starguild_desktop.rules.games.starguild.lanes import lane_bonus, lane_help
from starguild_desktop.rules.games.starguild.ruleset import AnyStarguildTable
from starguild_desktop.rules.games.starguild.scenes import Chase, Drama, Lane, Task
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.games.starguild.tracks import BOXES
from starguild_desktop.rules.play.prompt import Share
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.widgets.buttons import ENTER, Button
from starguild_desktop.ui.widgets.charts import Chevrons, OddsBar
from starguild_desktop.ui.widgets.fields import FaceBox, Tick
from starguild_desktop.ui.widgets.labels import Chip, Label, explain, heading
from starguild_desktop.ui.widgets.layout import Flow, column, holding, refill, row
from starguild_desktop.ui.widgets.problems import Problem, attempt
from starguild_desktop.ui.widgets.time_sliced_task import TimeSlicedTask

PLAYED_OUT = 20_000
_ASSUMED = "Assumes the same people roll at the same numbers, and spend no conviction."
_COUNT = tuple(map(str, range(1, TASK_GOAL)))


def _marks(riders: list[Actor]) -> str:
    """Who is hurt or hidden, and how."""
    found = []
    for rider in riders:
        words = [word for word, _ in rider.condition.words()]
        if rider.hidden:
            words.append("hidden")
        if words:
            found.append(f"{rider.name}: {', '.join(words)}")
    return "   ".join(found)


class LaneView(QFrame):
    """One side of a contest: its people, its progress and its harm."""

    def __init__(
        self, context: StarguildContext, lane_id: str, number: int, arrange: Callable[[], object]
    ) -> None:
        super().__init__()
        self.role = Chip()
        self.name = Label(size=theme.LARGE, bold=True)
        self.marks = Label(tone="harm", size=theme.SMALL, wrap=True)

        def toggle(box: int, _marked: bool) -> None:
            context.act(chase.toggle_lane_box, lane_id, box)

        def tally(field: str, count: int) -> None:
            if isinstance(context.scene, Task):
                context.act(tasks.set_tally, lane_id, field, count)
            else:
                context.act(chase.set_wins, lane_id, count)

        self.boxes = [Tick("", partial(toggle, box)) for box in BOXES]
        self.wins = Chevrons("Rounds won", partial(tally, "wins"))
        self.losses = Chevrons("Failures", partial(tally, "losses"))
        self.arrange = Button("Arrange", arrange, f"Alt+{number}" if number < 10 else "", "quiet")
        self.behind = Label(tone="muted", size=theme.SMALL)
        self.aside = Label(tone="harm", size=theme.SMALL)
        for tick in self.boxes:
            tick.setObjectName("harm")
        top = row(self.role, self.name, self.arrange, self.behind, self.aside, None, *self.boxes)
        self.setLayout(column(top, row((self.wins, 3), (self.losses, 2), gap=16), self.marks, gap=4))

    def show_lane(self, table: AnyStarguildTable, lane: Lane) -> None:
        scene = table.scene
        riders = [table.actor(who) for who in lane.riders]
        side = scene.member(lane.driver).side
        more = f", with {len(riders) - 1} more" if len(riders) > 1 else ""
        self.name.say(riders[0].name + more, side)
        explain(self.name, ", ".join(each.name for each in riders))
        marks = _marks(riders)
        crowded = len(scene.lanes) > 2
        self.marks.say("" if crowded else marks)
        self.aside.say(marks.removeprefix(f"{riders[0].name}: ") if crowded else "")
        self.losses.setVisible(isinstance(scene, Task))
        for lane_of_steps in (self.wins, self.losses):
            lane_of_steps.setFixedHeight(theme.em(1.3 if crowded else 2.9))
        for box, tick in zip(BOXES, self.boxes, strict=True):
            tick.setVisible(isinstance(scene, Chase))
            if isinstance(scene, Chase):
                tick.setText(scene.track.box(box))
                tick.setAccessibleName(scene.track.box(box))
                tick.setChecked(box in lane.boxes)
                explain(
                    tick,
                    scene.drama.meaning(box) if isinstance(scene, Drama) and lane is scene.lanes[0] else "",
                )
        if isinstance(scene, Chase):
            first = lane is scene.lanes[0]
            left_behind = not first and lane not in chase.pursuing(scene, table.house)
            self.role.setText("Beaten" if left_behind else chase.roles(scene)[0 if first else 1])
            beaten = f"Beaten {lane.losses} of {chase.goal(scene, table.house)}"
            self.behind.say(beaten if crowded and not first else "")
            self.wins.show_steps(*chase.steps(scene, lane, table.house), side)
        else:
            self.role.setText(side.label)
            self.wins.show_steps((*_COUNT, "Succeeds"), lane.wins, "good")
            self.losses.show_steps(
                (*_COUNT, "Fails" if len(scene.lanes) == 1 else str(TASK_GOAL)), lane.losses, "harm"
            )


class Ending(QFrame):
    """An odds bar for how the contest will end from here."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = heading()
        self.bar = OddsBar("How it ends")
        self.assumed = Label(_ASSUMED, "muted", theme.SMALL)
        self.task = TimeSlicedTask(self, self._show_simulated)
        self._position: chase_odds.Position | None = None
        self._names = ("", "")
        self._escaped = 0
        self._played = 0
        self.setLayout(column(row(self.heading, None, self.assumed), self.bar, gap=4))

    def _split(self, chance: Fraction | float) -> list[Share]:
        return [Share(self._names[0], chance, "good"), Share(self._names[1], 1 - chance, "foes")]

    def show_table(self, table: AnyStarguildTable) -> None:
        scene = table.scene
        over = tasks.ending(scene) if isinstance(scene, Task) else chase.ending(scene, table.house)
        fewest = 2 if isinstance(scene, Chase) else 1
        self.setVisible(not over and len(scene.lanes) >= fewest)
        if self.isHidden():
            return
        if scene.awaiting:
            self.heading.setText("How it stood before this round")
            return
        self.heading.setText("How it ends from here (exact)")
        if isinstance(scene, Task):
            self._position = None
            self.task.run(None)
            self._show_task(table)
            return
        self._names = (chase.ending_words(scene, chase.ESCAPED), chase.ending_words(scene, chase.CAUGHT))
        before = self._position
        position = chase_odds.position(table)
        self._position = position
        if len(position.pursuers) == 1:
            self.task.run(None)
            self._played = 0
            self.bar.show_shares(self._split(chase_odds.escape_chance(position)), basis=_ASSUMED)
            return
        if position != before:
            self._escaped = self._played = 0
            self.bar.show_shares([share._replace(chance=0) for share in self._split(0)])
            self.task.run(self._play_out(position))
        self.heading.setText("How it ends from here (simulated)")
        self._show_simulated()

    def _show_task(self, table: StarguildTable[Task]) -> None:
        odds = task_odds.finishing(table)
        fills = ("party", "foes", "neutral", "past")
        self._names = ("The task succeeds", "The task fails")
        sides = [
            Share(f"{table.actor(lane.driver).name} wins", odds[lane.id], fill)
            for lane, fill in zip(table.scene.lanes, fills, strict=False)
        ]
        self.bar.show_shares(sides if len(sides) > 1 else self._split(sides[0].chance), basis=_ASSUMED)

    def _play_out(self, position: chase_odds.Position) -> Iterator[None]:
        for escaped in islice(chase_odds.escapes(position, Random(1).random), PLAYED_OUT):
            self._played += 1
            if escaped:
                self._escaped += 1
            yield

    def _show_simulated(self) -> None:
        if self._played and self._position:
            error = max(1, round(100 * margin_of_error(self._escaped, self._played)))
            self.heading.setText(f"How it ends from here (simulated, ±{error})")
            chance = min(max(self._escaped / self._played, 0.001), 0.999)
            self.bar.show_shares(self._split(chance), basis=f"From {self._played:,} chases. {_ASSUMED}")


class RoundPanel(QFrame):
    """The next round of a contest: a box for each side's die, over the round's odds."""

    def __init__(self, context: StarguildContext) -> None:
        super().__init__()
        self._context = context
        self.faces: dict[str, FaceBox] = {}
        self._labels: dict[str, Label] = {}
        self._cells: dict[str, QWidget] = {}
        self._typist = ""
        self._flow = Flow(gap=theme.em(1.2))
        self.problem = Problem()
        self.odds = OddsBar("This round")
        self.button = Button("Resolve", self.resolve, "Enter", "primary")
        self.setLayout(column(row((self._flow, 1), self.button), self.problem, self.odds, gap=4))

    @property
    def keys_to(self) -> QWidget:
        focused = next((box for box in self.faces.values() if box.hasFocus()), None)
        return focused or self.faces.get(self._typist) or self.button

    def show_round(self, table: AnyStarguildTable, lanes: tuple[Lane, ...]) -> None:
        if list(self.faces) != [lane.id for lane in lanes]:
            self.faces = {lane.id: FaceBox() for lane in lanes}
            self._labels = {lane.id: Label(bold=True) for lane in lanes}
            self._cells = {
                key: holding(column(self._labels[key], row(box, None), gap=3))
                for key, box in self.faces.items()
            }
            refill(self._flow, self._cells.values())
        scene = table.scene
        house = table.house
        totals = [
            chances.check_totals(lane_bonus(table, lane).value, lane_help(table, lane)) for lane in lanes
        ]
        self._typist = next((lane.id for lane in lanes if table.actor(lane.driver).player), lanes[0].id)
        for lane in lanes:
            actor = table.actor(lane.driver)
            bonus = lane_bonus(table, lane)
            helped = ", with help" if lane_help(table, lane) else ""
            words = f"{actor.name}  {scene.skill(lane).label} {signed(bonus.value)}{helped}"
            self._labels[lane.id].say(words, scene.member(lane.driver).side)
            typed = house.players_type if actor.player else house.referee_types
            self.faces[lane.id].setPlaceholderText("d20 face" if typed else "rolled for you")
            self._cells[lane.id].setVisible(typed or len(lanes) < 4 or lane.id == self._typist)
            self.faces[lane.id].setAccessibleName(f"{actor.name}’s d20 face")
            for widget in (self._labels[lane.id], self.faces[lane.id]):
                explain(widget, bonus.explained())
        place = [lane.id for lane in lanes].index(self._typist)
        lane = lanes[place]
        actor = table.actor(lanes[place].driver)
        if isinstance(scene, Task):
            self.odds.show_shares(
                _progress(totals[place], scene.dc), f"{actor.name}, against DC {scene.dc}", shares.EXACT
            )
            return
        rivals = totals[1:] if place == 0 else totals[:1]
        save = actor.save(scene.track, *chase.dangers(scene, lane))
        tn = scene.environment.tn
        caption = (
            f"{actor.name} wins the round {percent(chances.beats(totals[place], *rivals))} of the time. "
            f"On a loss: {scene.track} save {signed(save.value)} against TN {tn}"
        )
        odds = shares.save_shares(chances.save_odds(save.value, tn, lane.boxes), scene.track)
        self.odds.show_shares(odds, caption, f"{save.explained()}. {shares.EXACT}")

    def resolve(self) -> None:
        """Enter in an empty box rolls that die. Other empty boxes follow the house rules on real dice."""
        focused = self.window().focusWidget()
        faces = {key: box.face() for key, box in self.faces.items() if box.text().strip() or box is focused}
        boxes = list(self.faces.values())
        self._context.act(resolve.play_round, faces)
        for box in boxes:
            box.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            attempt(self, self.resolve)
        else:
            event.ignore()


def _progress(totals: dict[int, Fraction], dc: int) -> list[Share]:
    steps: dict[tuple[int, int], Fraction] = {}
    for total, chance in sorted(totals.items(), reverse=True):
        step = task_progress(total - dc)
        steps[step] = steps.get(step, Fraction()) + chance
    return [
        Share(counted(won, "success", "successes"), chance, "good" if won % 2 else "best")
        if won
        else Share(counted(lost, "failure"), chance, "second" if lost % 2 else "harm")
        for (won, lost), chance in steps.items()
    ]
