"""The party's chance, what it costs, and the grid of other fights."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.play.forecast_grid import DIFFICULTIES, Grid
from starguild_desktop.rules.play.odds.estimates import error_words
from starguild_desktop.rules.play.odds.forecast import LEFT_OUT, PARTY_COUNTED, Forecaster, Steps
from starguild_desktop.rules.play.table import T
from starguild_desktop.rules.play.tuning import Fight
from starguild_desktop.ui import theme
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import About, Handler, rare
from starguild_desktop.ui.forecast.grid_view import GridView
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import Label, explain, heading, remark, title
from starguild_desktop.ui.widgets.layout import Flow, column, holding, row
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.time_sliced_task import TimeSlicedTask

Source = Callable[[], Grid | Steps[Grid]]


def finding_commands(find: Callable[[str], object], *, keyed: bool = False) -> list[Handler]:
    """List one for each difficulty. With `keyed`, that for an even fight has its key."""
    commands = {
        word: rare(f"Find {'a' if word == 'deadly' else 'an'} {word} fight", About.FORECAST)
        for word in DIFFICULTIES
    }
    commands["even"] = catalogue.EVEN_FIGHT.keyed_if(keyed)
    return [command.does(partial(find, word)) for word, command in commands.items()]


class ForecastPanel(QFrame):
    """One forecast, which is played out between key presses."""

    def __init__(
        self, forecaster: Forecaster[T], pick: Callable[[Fight], object], *more: QWidget, wide: bool = False
    ) -> None:
        """Set up the panel.

        A `wide` panel is a scene's, where the arrows only look, since a pick changes the scene.
        """
        super().__init__()
        self.grid: Grid | None = None
        self.task = TimeSlicedTask(self, self._draw)
        self._dying = forecaster.dying
        self._pick = pick
        self._named = 3 if wide else 2
        self._grounds: Sequence[object] = ()
        self._source: Source | None = None
        self._chosen: Fight | None = None
        self._why_not = ""
        self._finding = ""
        self._found: Callable[[], object] | None = None

        self.heading = heading()
        self.chance = title()
        self.margin = Label(tone="muted")
        self.cost = Label(size=theme.SMALL)
        self.why_not = remark()
        tactics = remark(forecaster.tactics, theme.SMALL)
        explain(tactics, LEFT_OUT)
        self.view = GridView(self.choose if wide else pick, pick, self._story)
        finders = [
            Button(word.capitalize(), partial(self.find_fight, word), look="chip") for word in DIFFICULTIES
        ]
        find = Flow(Label("Make it", "muted"), *finders)
        figures = column(self.heading, row(self.chance, (self.margin, 1)), self.cost, gap=1)
        if wide:
            words = column(figures, find, *more, tactics, None, gap=4)
            sides = row((column((self.view, 9), None, gap=0), 1), gap=16)
            self._body = holding(sides)
            sides.insertLayout(0, words, 1)  # after the grid in the order of Tab, which comes in there
        else:
            self._body = holding(column(figures, (self.view, 9), find, tactics, None, gap=4))
        self.setLayout(column(self.why_not, (self._body, 9), None, gap=0))
        self.setFocusProxy(self.view)

    def show_forecast(self, grounds: Sequence[object], source: Source, chosen: Fight | None = None) -> None:
        """Show a forecast, starting afresh only on new grounds.

        With nothing chosen, the fight is as it stands.
        """
        if grounds != self._grounds:
            self._grounds = grounds
            self._source = source
            self._chosen = chosen
            self.grid = None
            self._start()
        elif chosen:
            self.choose(chosen)

    def keep_for(self, grounds: Sequence[object], chosen: Fight) -> None:
        """Keep the grid on new grounds, when the scene has become another of the grid's fights."""
        self._grounds = grounds
        self.choose(chosen)

    def choose(self, fight: Fight) -> None:
        if fight != self._chosen:
            self._chosen = fight
            self._start()

    def find_fight(self, difficulty: str) -> None:
        """Search for a fight of that difficulty, and pick it as soon as it is known."""
        if self._why_not:
            raise Refusal(self._why_not)
        self._start(difficulty)

    def _start(self, difficulty: str = "") -> None:
        self._found = None
        self._finding = difficulty
        if self.grid and self._chosen:
            self.grid.chosen = self._chosen
        self.task.run(self._work(difficulty))
        self._draw()

    def _work(self, difficulty: str) -> Steps[None]:
        try:
            if self.grid is None and self._source:
                made = self._source()
                self.grid = made if isinstance(made, Grid) else (yield from made)
                self.grid.chosen = self._chosen = self._chosen or self.grid.chosen
            if self.grid:
                if self._why_not or not self.grid.tally(self.grid.chosen):
                    yield from self.grid.sketch_chosen()
                    self._why_not = ""
                    self._draw()  # the first figure does not wait for the next report
                yield from self._find(self.grid, difficulty) if difficulty else self.grid.work()
        except Refusal as refusal:
            self._why_not = str(refusal)

    def _find(self, grid: Grid, difficulty: str) -> Steps[None]:
        fight = yield from grid.find(difficulty)
        self._found = partial(self._settle_on, grid, fight, difficulty)

    def _settle_on(self, grid: Grid, fight: Fight, difficulty: str) -> None:
        self._start()
        grid.require_near(fight, difficulty)  # first, so that a search that fails changes nothing
        self._pick(fight)

    def _story(self, fight: Fight) -> str:
        tally = self.grid and self.grid.tally(fight)
        if not (self.grid and tally):
            return ""
        chance = f"{percent(tally.chance)} ({error_words(tally.wins, tally.fights)})"
        told = f"Against {self.grid.tuning.words(fight)}, the {tally.lineup.winning}: {chance}."
        return "\n".join((told, *tally.cost(self._dying)))

    def _draw(self) -> None:
        grid = self.grid
        self.why_not.say(self._why_not)
        self._body.setVisible(not self._why_not)
        tally = grid and grid.tally(grid.chosen)
        self.chance.setText(percent(tally.chance) if tally else "…")
        self.cost.setText("\n".join(tally.cost(self._dying, self._named)) if tally else "\n")
        self.margin.setText(
            f"{tally.lineup.winning} ({error_words(tally.wins, tally.fights)})" if tally else ""
        )
        if grid is None:
            self.view.show_points(self.view.numbers, {}, self.view.chosen)
            return
        self.heading.setText(
            f"Making it {self._finding}…" if self._finding else grid.tuning.words(grid.chosen)
        )
        if tally and not self.task.busy:
            explain(self.cost, "\n".join(tally.cost(self._dying, PARTY_COUNTED)))
            explain(self.margin, f"From {tally.fights:,} fights; the margin is in points, at 95% confidence.")
        self.view.setAccessibleDescription(f"{self.heading.text()}: {self.chance.text()}")
        self.view.show_points(
            grid.tuning.numbers if grid.tuning.free else (), grid.points(), grid.chosen, grid.rough()
        )
        if found := self._found:
            self._found = None
            attempt(self, found)
