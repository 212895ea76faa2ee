"""The party's chance at each level and number of foes."""

from collections.abc import Callable, Mapping, Sequence, Set
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from starguild_desktop.rules.play.levels import LEVELS
from starguild_desktop.rules.play.tuning import Fight
from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing.heat_map import HOPE, heat
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.buttons import ACROSS, DOWN, ENTER
from starguild_desktop.ui.widgets.labels import as_tip
from starguild_desktop.ui.widgets.problems import attempt


class GridView(QWidget):
    """Levels across and numbers down. A click or Enter picks a fight, and the arrows move among them."""

    def __init__(
        self,
        moved: Callable[[Fight], object],
        picked: Callable[[Fight], object],
        story: Callable[[Fight], str],
    ) -> None:
        super().__init__()
        self.setAccessibleName("Party’s chance by level and number of foes")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.numbers: Sequence[int] = ()
        self.points: Mapping[Fight, int] = {}  # each chance, out of 100
        self.rough: Set[Fight] = frozenset()  # still being played, and so uncoloured
        self.chosen = Fight(0, 0)
        self._moved = moved
        self._picked = picked
        self._story = story

    def show_points(
        self,
        numbers: Sequence[int],
        points: Mapping[Fight, int],
        chosen: Fight,
        rough: Set[Fight] = frozenset(),
    ) -> None:
        """Show the chances, repainting only what has changed, since the slider has no time for more."""
        changed = {fight for fight, _ in points.items() ^ self.points.items()} | (rough ^ self.rough)
        if chosen != self.chosen:
            changed |= {chosen, self.chosen}
        if numbers != self.numbers:
            self.numbers = numbers
            self.setMinimumHeight(theme.em(1.25) * (len(numbers) + 1))
            self.setMaximumHeight(theme.em(2) * (len(numbers) + 1))
            self.update()
        self.points = points
        self.rough = rough
        self.chosen = chosen
        for fight in changed:
            if fight.number in numbers:
                self.update(self.rect_of(fight).toAlignedRect())

    def _cell(self, column: int, row: int) -> QRectF:
        """Return a cell's rectangle. Column −1 and row −1 are the headings."""
        left = theme.em(2)
        wide = (self.width() - left) / len(LEVELS)
        tall = self.height() / (len(self.numbers) + 1)
        return QRectF(
            left + column * wide if column >= 0 else 0, (row + 1) * tall, wide if column >= 0 else left, tall
        )

    def rect_of(self, fight: Fight) -> QRectF:
        return self._cell(fight.level, self.numbers.index(fight.number))

    def _at(self, place: QPointF) -> Fight | None:
        fights = (Fight(level, number) for number in self.numbers for level in LEVELS)
        return next((each for each in fights if self.rect_of(each).contains(place)), None)

    def _paint_cell(self, painter: QPainter, fight: Fight, rect: QRectF) -> None:
        points = self.points.get(fight)
        rough = fight in self.rough
        ground = theme.colour("raised") if points is None or rough else heat(Fraction(points, 100), HOPE)
        chosen = fight == self.chosen
        painter.fillRect(rect, theme.colour("primary" if self.hasFocus() else "text") if chosen else ground)
        if chosen:
            painter.fillRect(rect.adjusted(2, 1, -2, -1), theme.colour("card"))
        if points is not None:
            tone = "text" if chosen else "muted" if rough else "ink"
            paint.words(painter, rect, str(points), tone, theme.SMALL, chosen, paint.CENTRE)

    def paintEvent(self, event: QPaintEvent) -> None:
        region = event.region()
        with paint.painting(self) as painter:
            headings = [(self._cell(level, -1), str(level)) for level in LEVELS]
            headings += [(self._cell(-1, row), f"{each} ×") for row, each in enumerate(self.numbers) if each]
            for rect, words in [(self._cell(-1, -1), "Lvl"), *headings]:
                if region.intersects(rect.toRect()):
                    paint.words(painter, rect, words, "muted", theme.SMALL, align=paint.CENTRE)
            for row, number in enumerate(self.numbers):
                for level in LEVELS:
                    cell = self._cell(level, row).toRect().adjusted(1, 1, -1, -1)
                    if region.intersects(cell):
                        self._paint_cell(painter, Fight(level, number), QRectF(cell))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            fight = self._at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), as_tip(self._story(fight) if fight else ""), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if fight := self._at(event.position()):
            attempt(self, partial(self._picked, fight))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        level, number = self.chosen
        if event.key() in ENTER:
            attempt(self, partial(self._picked, self.chosen))
        elif self.numbers and (event.key() in ACROSS or event.key() in DOWN):
            row = self.numbers.index(number) if number in self.numbers else len(self.numbers)
            row = min(max(row + DOWN.get(event.key(), 0), 0), len(self.numbers) - 1)
            level = min(max(level + ACROSS.get(event.key(), 0), LEVELS[0]), LEVELS[-1])
            attempt(self, partial(self._moved, Fight(level, self.numbers[row])))
        else:
            event.ignore()
