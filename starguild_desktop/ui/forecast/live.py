"""The party's chance from here, during a fight, with its course so far."""

import json
from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QMouseEvent, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.play.forecast_grid import as_it_stands
from starguild_desktop.rules.play.odds.estimates import error_words
from starguild_desktop.rules.play.odds.forecast import Steps, Tally
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.services.party import forecasts
from starguild_desktop.services.play import AnyPlay
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.labels import explain
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.time_sliced_task import TimeSlicedTask

_MARGIN = 0.02
_ROUGH = 0.06  # until it is known this well, the last figure stands
_SETTLED = 30  # milliseconds before the work begins, so that the key's own frame is drawn first
_COURSE = 60  # turns that are kept


class LiveChance(QWidget):
    """A line of the chance at each turn, and the present figure. Short of room, it takes two lines."""

    def __init__(self, page: QWidget, play: AnyPlay, clicked: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName("Forecast from here")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(theme.em(6))
        self.task = TimeSlicedTask(page, self._draw)
        self.tally: Tally | None = None
        # For each turn: the round, how many have acted in it, and the chance.
        self.course: list[list[float]] = []
        self._play = play
        self._clicked = clicked
        self._grounds: Sequence[object] = ()
        self._key = ""
        self._turn: list[float] = [0, 0]
        self._of: object = None  # the scene and turn of the last figure

    def show_scene(self, scene: Scene, struck: str) -> None:
        running = scene.begun and not scene.over
        grounds = [*forecasts.scene_grounds(self._play, scene), struck] if running else []
        if grounds == self._grounds:
            return
        table = self._play.table(scene)
        if (
            running
            and self.tally
            and self._of == (scene.id, scene.turn_now())
            and self._play.rules.rolls.pending(table)
        ):
            return  # the forecast leaves out a roll that is waiting, and so would count its action as lost
        self._of = (scene.id, scene.turn_now())
        self._grounds = grounds
        workspace = self._play.workspace
        if (key := f"course/{scene.id}") != self._key or not running:
            self._key = key
            self.course = json.loads(workspace.recall(key, "[]"))
            self.tally = None
        self._turn = [
            scene.round,
            sum(each.acted for each in scene.participants),
        ]
        self.task.run(
            self._work(as_it_stands(table, self._play.rules, forecasts.seeded(), struck, _MARGIN))
            if running
            else None,
            after=_SETTLED,
        )
        self._draw()

    def _work(self, tallies: Iterator[Tally | None]) -> Steps[None]:
        try:
            for tally in tallies:
                if tally and tally is not self.tally and tally.error <= _ROUGH:
                    self.tally = tally
                    self._note(tally)
                yield
        except Refusal:
            self.tally = None
        if self.tally:
            self._note(self.tally)
            self._play.workspace.remember(self._key, json.dumps(self.course))

    def _note(self, tally: Tally) -> None:
        """Record this turn's chance. After an undo, the turns that have been taken back drop out."""
        earlier = [each for each in self.course if each[:2] < self._turn]
        self.course = [*earlier[1 - _COURSE :], [*self._turn, round(tally.chance, 3)]]

    def _draw(self) -> None:
        told = ""
        if tally := self.tally:
            forecaster = forecasts.forecaster_of(self._play)
            figure = (
                f"{percent(tally.chance)}: the {tally.lineup.winning} from "
                f"here ({error_words(tally.wins, tally.fights)})."
            )
            told = "\n".join(
                (figure, *tally.cost(forecaster.dying), forecaster.tactics, "Only you see this.")
            )
        explain(self, told)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(20), theme.em(2))

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        if self.tally:
            attempt(self, self._clicked)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.tally is None:
            return
        chance = self.tally.chance
        tone = "party" if chance >= 0.6 else "foes" if chance < 0.4 else "accent"
        figure = percent(chance)
        wide = paint.width(figure, bold=True) + theme.em(0.4)
        words = f"{self.tally.lineup.winning} from here"
        top = QRectF(self.rect())
        beside = paint.width(words, theme.SMALL)
        with paint.painting(self) as painter:
            if wide + beside + theme.em(5) > self.width():
                top.setHeight(self.height() / 2)
                words = words if beside <= self.width() else self.tally.lineup.winning
                paint.words(
                    painter, top.translated(0, top.height()), words, "muted", theme.SMALL, align=paint.CENTRE
                )
                words, beside = "", 0
            line = min(self.width() - wide - beside, theme.em(7)) if self.course[1:] else 0
            top.setLeft((self.width() - wide - beside - line) / 2)
            if line:
                painter.setPen(QPen(theme.colour(tone), 1.6))
                step = (line - theme.em(0.6)) / (len(self.course) - 1)
                tall = min(top.height() - 2, theme.em(1.5))
                low = top.center().y() + tall / 2
                painter.drawPolyline(
                    [
                        QPointF(top.left() + step * place, low - tall * each[2])
                        for place, each in enumerate(self.course)
                    ]
                )
            paint.words(painter, top.translated(line, 0), figure, tone, bold=True)
            paint.words(painter, top.translated(line + wide, 0), words, "muted", theme.SMALL)
