"""The party's chances at every NPC level, refined while the referee works."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random

from PySide6.QtWidgets import QFrame

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.games.starguild import forecast
from starguild_desktop.rules.games.starguild.forecast import FIGHTS, Fighter, Forecast
from starguild_desktop.rules.games.starguild.npc import LEVELS
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.charts import Column, Columns
from starguild_desktop.ui.widgets.labels import Label, explain, heading, remark, title
from starguild_desktop.ui.widgets.layout import Flow, column, row
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.time_sliced_task import TimeSlicedTask

AS_IT_STANDS = len(LEVELS)  # the place of the forecast for foes of mixed levels
_NEAR = 0.1  # a chance this close to the one asked for will do
_SHORT = "Strongest weapon, random target, no conviction."


@lru_cache(maxsize=256)  # each step of the slider draws the same columns again
def _estimate(hits: int, trials: int) -> str:
    """A simulation cannot show that anything is certain."""
    return percent(min(max(hits / trials, 0.001), 0.999))


class ForecastPanel(QFrame):
    """A chart of the party's chance to win at each NPC level, simulated between key presses."""

    def __init__(self, choose: Callable[[int], object], *, wide: bool = False) -> None:
        super().__init__()
        self._choose = choose
        self._level = 0
        self._fighters: Sequence[Fighter] = ()
        self._wanted: tuple[str, float] | None = None
        self.results: list[Forecast] = []
        self.task = TimeSlicedTask(self, self._draw)
        self.heading = heading()
        self.chance = title()
        self.margin = Label(tone="muted")
        self.cost = Label()
        self.basis = remark(_SHORT, theme.SMALL)
        explain(self.basis, forecast.TACTICS)
        self.chart = Columns("Party’s chance by NPC level", choose)
        self.finders = [
            Button(word.capitalize(), partial(self.find_level, word), look="chip")
            for word, _ in forecast.DIFFICULTIES
        ]
        find = Flow(Label("Find the level:", "muted"), *self.finders)
        top = column(self.heading, row(self.chance, (self.margin, 1)), self.cost, gap=2)
        if wide:
            self.setLayout(row((column(top, find, self.basis, None, gap=6), 1), (self.chart, 1), gap=16))
        else:
            self.setLayout(column(top, (self.chart, 1), find, self.basis, gap=6))

    def show_fight(self, fighters: Sequence[Fighter], level: int | None, caption: str) -> None:
        """With no level, the foes are taken as they stand."""
        self.heading.setText(caption)
        self._level = AS_IT_STANDS if level is None else level
        if fighters != self._fighters or self._level >= len(self.results):
            self._fighters = fighters
            self._wanted = None
            two_sides = len({fighter.party for fighter in fighters}) == 2
            places = len(LEVELS) + 1 if level is None else len(LEVELS)
            self.results = [Forecast()] * places if two_sides else []
            self.task.run(self._refine(fighters, self.results))
        self._draw()

    def _refine(self, fighters: Sequence[Fighter], results: list[Forecast]) -> Iterator[None]:
        # Seeded, so that the same fight always gives the same figures.
        runs = [
            forecast.play(
                forecast.at_level(fighters, each) if each in LEVELS else fighters,
                Random(1).random,
                max(1, 80 // len(fighters)),
            )
            for each in range(len(results))
        ]
        while behind := [each for each, result in enumerate(results) if result.fights < FIGHTS]:
            level = min(behind, key=lambda each: results[each].fights / (4 if each == self._level else 1))
            results[level] = next(runs[level])
            yield

    def find_level(self, word: str) -> None:
        """It is chosen as soon as the forecast is complete."""
        self._wanted = (word, dict(forecast.DIFFICULTIES)[word])
        self._draw()

    def _story(self, result: Forecast) -> str:
        dying = _estimate(result.dying, result.fights)
        return f"About {result.rounds / result.fights:.1f} rounds\nOne of the party ends Dying: {dying}"

    def _column(self, level: int) -> Column:
        result = self.results[level]
        if not result.fights:
            return Column(str(level), 0, "", "")
        chance = _estimate(result.wins, result.fights)
        tip = f"Level {level}: the party wins {chance} ±{result.error * 100:.0f}. {self._story(result)}"
        return Column(str(level), result.chance, chance.rstrip("%"), tip, level == self._level)

    def _draw(self) -> None:
        result = self.results[self._level] if self.results else Forecast()
        self.chart.show_columns([self._column(level) for level in LEVELS if self.results], self._level)
        for button in self.finders:
            button.setEnabled(bool(self.results))
        if not result.fights:
            self.chance.setText("…" if self.results else "")
            self.margin.setText("")
            self.cost.setText(
                "Playing it out\n" if self.results else "A forecast needs a party\nand at least one foe."
            )
            return
        self.chance.setText(_estimate(result.wins, result.fights))
        self.margin.setText(f"party wins (simulated, ±{max(1, round(result.error * 100))})")
        explain(self.margin, f"From {result.fights:,} fights; the margin is in points, at 95% confidence.")
        self.cost.setText(self._story(result))
        if self._wanted and not self.task.busy:
            wanted, self._wanted = self._wanted, None
            attempt(self, partial(self._settle_on, *wanted))

    def _settle_on(self, word: str, chance: float) -> None:
        levels = self.results[: len(LEVELS)]
        level = forecast.nearest_level(levels, chance)
        gaps = [each.chance - chance for each in levels]
        self._choose(level)
        if max(gaps) < -_NEAR or min(gaps) > _NEAR:
            advice = "more" if gaps[level] > 0 else "fewer"
            raise Refusal(f"No level makes this fight {word}. Try {advice} foes, or other ones.")
