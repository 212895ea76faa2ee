"""Everyone in a scene, in order, with boxes to mark."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QItemSelectionModel, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListView, QStyle, QToolTip

from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.labels import as_tip
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.rows_view import RowsView

State = QStyle.StateFlag


class Seat(NamedTuple):
    id: str
    order: str  # the number or card that sets their place
    name: str
    tone: str
    about: str
    tracks: tuple[Line, ...] = ()
    chips: tuple[tuple[str, str], ...] = ()
    active: bool = False
    out: bool = False
    tip: str = ""


class Roster(RowsView[Seat]):
    def __init__(
        self,
        boxed: Callable[[str, Line, int], object],
        pointed: Callable[[str], object],
        opened: Callable[[str], object],
        moved: Callable[[str, str], object] | None = None,
    ) -> None:
        """`moved` is given who was dragged, and before whom; that is empty at the end."""
        super().__init__("Who is here")
        self._boxed, self._pointed, self._opened, self._moved = boxed, pointed, opened, moved
        self._grabbed: tuple[str, QPointF] | None = None
        self._drop: int | None = None
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setUniformItemSizes(True)
        self.setViewportMargins(0, theme.em(1.3), 0, 0)
        self.setMinimumHeight(theme.em(8))

    @property
    def selected(self) -> list[str]:
        return [
            self.rows[index.row()].id for index in sorted(self.selectedIndexes(), key=lambda each: each.row())
        ]

    def show_seats(self, seats: Sequence[Seat]) -> None:
        selected, current, scrolled = self.selected, self.current, self.verticalScrollBar().value()
        active = [seat.id for seat in self.rows if seat.active]
        if [seat.id for seat in seats] == [seat.id for seat in self.rows]:
            self.store.set_rows(seats)
        else:
            self.store.set_rows(seats)
            self.doItemsLayout()
            self.go_to(self.number_of(lambda seat: bool(current and seat.id == current.id)))
            self.clearSelection()
            for number in (number for number, seat in enumerate(seats) if seat.id in selected):
                self.selectionModel().select(
                    self.store.index(number), QItemSelectionModel.SelectionFlag.Select
                )
            self.verticalScrollBar().setValue(scrolled)
        if active != [seat.id for seat in seats if seat.active]:
            index = self.store.index(self.number_of(lambda seat: seat.active))
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.Clear)
            self.scrollTo(index)
        self.update()

    def row_words(self, row: Seat) -> str:
        return ", ".join(
            (row.name, row.about, *(words for words, _ in row.chips), *["acting now"] * row.active)
        )

    def row_tip(self, row: Seat) -> str:
        return row.tip

    def row_size(self, row: Seat) -> QSize:
        return QSize(0, theme.em(3.1))

    def _tracks_left(self) -> float:
        return min(max(self.width() * 0.3, theme.em(15)), theme.em(24))

    def box_rect(self, number: int, track: int, box: int) -> QRectF:
        side, step = theme.em(1.2), theme.em(1.42)
        before = self.rows[number].tracks[:track]
        left = (
            self._tracks_left() + sum(len(line.boxes) * step + theme.em(1.1) for line in before) + box * step
        )
        return QRectF(round(left), round(self.rect_of(number).center().y() - side / 2), side, side)

    def _box_at(self, at: QPointF) -> tuple[Seat, Line, int] | None:
        number = self.indexAt(at.toPoint()).row()
        for track, line in enumerate(self.rows[number].tracks if number >= 0 else ()):
            for box in range(len(line.boxes)):
                if self.box_rect(number, track, box).adjusted(-2, -6, 2, 6).contains(at):
                    return self.rows[number], line, box
        return None

    def paint_row(self, painter: QPainter, rect: QRectF, number: int, state: State) -> None:
        seat, middle = self.rows[number], rect.center().y()
        if seat.active:
            paint.highlight(painter, rect.adjusted(0, 1, 0, -1))
        if state & State.State_Selected:
            paint.plate(
                painter, rect.adjusted(0, 1, 0, -1), None, theme.colour("text" if self.hasFocus() else "box")
            )
        if number < 10:
            paint.cap(painter, theme.em(0.8), middle, str((number + 1) % 10))
        order = QRectF(theme.em(2.1), rect.top(), theme.em(2.9), rect.height())
        paint.words(
            painter, order, seat.order, "muted" if seat.out else "text", theme.LARGE, True, paint.CENTRE
        )
        name = QRectF(
            order.right() + 2, middle - theme.em(1.3), self._tracks_left() - order.right() - 8, theme.em(1.4)
        )
        paint.words(painter, name, seat.name, "muted" if seat.out else seat.tone, bold=True)
        paint.words(painter, name.translated(0, theme.em(1.2)), seat.about, "muted", theme.SMALL)
        left = self._tracks_left()
        for track, line in enumerate(seat.tracks):
            for index, box in enumerate(line.boxes):
                place = self.box_rect(number, track, index)
                paint.box(painter, place, box.marked, line.tone or "harm")
                left = place.right() + theme.em(1.1)
        self._paint_chips(painter, rect.adjusted(left, 0, -4, 0), seat.chips)
        if self._drop in (number, number + 1):
            y = rect.top() if self._drop == number else rect.bottom() - 1
            painter.fillRect(QRectF(0, y, rect.width(), 1), theme.colour("accent"))

    def _paint_chips(self, painter: QPainter, rect: QRectF, chips: Sequence[tuple[str, str]]) -> None:
        """On one line if they fit, or else smaller on two."""
        one = sum(paint.chip_width(words) + 4 for words, _ in chips) <= rect.width()
        size, left = theme.SMALL if one else 0.78, rect.left()
        middles = (
            [rect.center().y()] if one else [rect.center().y() + each * theme.em(0.7) for each in (-1, 1)]
        )
        for words, tone in chips:
            if left > rect.left() and left + paint.chip_width(words, size) > rect.right():
                if len(middles) == 1:
                    paint.words(painter, QRectF(left, middles[0] - 8, 20, 16), "…", "muted")
                    return
                left, middles = rect.left(), middles[1:]
            left = paint.chip(painter, left, middles[0], words, tone, size).right() + 4

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if isinstance(event, QPaintEvent) and self.rows:
            with paint.painting(self) as painter:
                for track, line in enumerate(self.rows[0].tracks):
                    place = QRectF(self.box_rect(0, track, 0).left(), 0, theme.em(5), theme.em(1.2))
                    paint.words(painter, place, line.label, "muted", theme.SMALL)
        return handled

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (found := self._box_at(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), as_tip(found[1].boxes[found[2]].name), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        if left and (found := self._box_at(event.position())):
            attempt(self, partial(self._boxed, found[0].id, found[1], found[2]))
            return
        super().mousePressEvent(event)
        if left and (index := self.indexAt(event.position().toPoint())).isValid():
            self._grabbed = (self.rows[index.row()].id, event.position())
            attempt(self, partial(self._pointed, self._grabbed[0]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        y = event.position().y()
        if self._moved and self._grabbed and abs(y - self._grabbed[1].y()) > QApplication.startDragDistance():
            first = self.rect_of(0)
            self._drop = max(0, min(len(self.rows), round((y - first.top()) / first.height())))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grabbed, drop, self._grabbed, self._drop = self._grabbed, self._drop, None, None
        super().mouseReleaseEvent(event)
        self.viewport().update()
        if self._moved and grabbed and drop is not None:
            attempt(self, partial(self._moved, grabbed[0], [*(seat.id for seat in self.rows), ""][drop]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._box_at(event.position()):
            self.mousePressEvent(event)
        elif self.current:
            attempt(self, partial(self._opened, self.current.id))
