"""Everyone in a scene, in order, with boxes to mark."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QListView, QToolTip

from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing.seat_delegate import SHORTEST, TALLEST, SeatDelegate
from starguild_desktop.ui.models.rows import RowsModel
from starguild_desktop.ui.models.seats import SEAT_ROLES, Seat
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.labels import as_tip
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.views.rows_view import RowsView


class Roster(RowsView[Seat]):
    """The list of who is in a scene. Several can be selected, and one can be dragged to a new place."""

    chose = Signal()  # the user changed the selection
    widened = Signal()  # `wide` has changed, either way

    def __init__(
        self,
        boxed: Callable[[str, Line, int], object],
        pointed: Callable[[str], object],
        opened: Callable[[str], object],
        moved: Callable[[str, str], object] | None = None,
        *,
        store: RowsModel[Seat] | None = None,
        delegate: SeatDelegate | None = None,
    ) -> None:
        """Set up the roster.

        `moved` is given who was dragged, and before whom they were dropped; the second is empty for a drop at
        the end.
        """
        self._showing = False
        self.wide = False  # whether its rows have room for figures
        self._delegate = delegate or SeatDelegate()
        super().__init__("Who is here", store or RowsModel(SEAT_ROLES), self._delegate)
        self._boxed = boxed
        self._pointed = pointed
        self._opened = opened
        self._moved = moved
        self._grabbed: tuple[str, QPointF] | None = None
        self._drop: int | None = None  # the row that a dragged one would go before
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setUniformItemSizes(True)
        self.setViewportMargins(0, theme.em(1.3), 0, 0)
        self.setMinimumHeight(theme.em(8))

    @property
    def selected(self) -> list[str]:
        return [self.rows[number].id for number in sorted(index.row() for index in self.selectedIndexes())]

    def show_seats(self, seats: Sequence[Seat]) -> None:
        """Show the seats, keeping the selection by id until the turn passes."""
        self._showing = True
        try:
            self._show(seats)
        finally:
            self._showing = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._showing:
            self.chose.emit()

    def _fit_rows(self) -> None:
        """Share the room among the rows, making each between one line and two high."""
        room = self.viewport().height() // max(1, len(self.rows))
        height = min(max(room, theme.em(SHORTEST)), theme.em(TALLEST))
        if height != self._delegate.height:
            self._delegate.height = height
            self.doItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()
        if self.wide != (self.width() >= theme.em(85)):
            self.wide = not self.wide
            self.widened.emit()
        if event.size().height() != event.oldSize().height():
            self.scrollTo(self.store.index(self.number_of(lambda seat: seat.active)))

    def _show(self, seats: Sequence[Seat]) -> None:
        before = self.rows
        selected = self.selected
        current = self.current
        scrolled = self.verticalScrollBar().value()
        self.store.set_rows(seats)
        selection = self.selectionModel()
        if [(seat.id, seat.name) for seat in seats] != [(seat.id, seat.name) for seat in before]:
            self._delegate.longest_name = max(
                (paint.width(seat.name, bold=True) for seat in seats), default=0
            )
            self._fit_rows()
            self.doItemsLayout()
            self.go_to(self.number_of(lambda seat: current is not None and seat.id == current.id))
            self.clearSelection()
            for number, seat in enumerate(seats):
                if seat.id in selected:
                    selection.select(self.store.index(number), QItemSelectionModel.SelectionFlag.Select)
            self.verticalScrollBar().setValue(scrolled)
        if [seat.id for seat in seats if seat.active] != [seat.id for seat in before if seat.active]:
            index = self.store.index(self.number_of(lambda seat: seat.active))
            selection.setCurrentIndex(index, QItemSelectionModel.SelectionFlag.Clear)
            self.scrollTo(index)
        self.update(0, 0, self.width(), self.viewport().y())  # the headings

    def _box_rects(self, number: int) -> list[list[QRectF]]:
        return self._delegate.box_rects(self.rect_of(number), self.width(), self.rows[number].tracks)

    def _box_at(self, at: QPointF) -> tuple[Seat, Line, int] | None:
        number = self.indexAt(at.toPoint()).row()
        if number < 0:
            return None
        seat = self.rows[number]
        for line, places in zip(seat.tracks, self._box_rects(number), strict=True):
            for box, place in enumerate(places):
                if place.adjusted(-2, -6, 2, 6).contains(at):
                    return seat, line, box
        return None

    def draw_headings(self, painter: QPainter) -> None:
        """Draw the tracks' headings in the margin above the rows. There must be at least one row."""
        number = max(0, self.number_of(lambda seat: bool(seat.tracks)))
        for line, places in zip(self.rows[number].tracks, self._box_rects(number), strict=True):
            if places:
                place = QRectF(places[0].left(), 0, theme.em(5), theme.em(1.2))
                paint.words(painter, place, line.label, "muted", theme.SMALL)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if isinstance(event, QPaintEvent) and self.rows:  # the frame's own; paintEvent gets the viewport's
            with paint.painting(self) as painter:
                self.draw_headings(painter)
        return handled

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        """Repaint only the selected rows, whose edge dims. Qt would repaint them all."""
        for index in self.selectedIndexes():
            self.viewport().update(self.visualRect(index))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop is not None:
            first = self.rect_of(0)
            y = first.top() + self._drop * first.height()
            with paint.painting(self.viewport()) as painter:
                painter.fillRect(QRectF(0, y - 1, first.width(), 2), theme.colour("accent"))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (found := self._box_at(QPointF(event.pos()))):
            _seat, line, box = found
            QToolTip.showText(event.globalPos(), as_tip(line.boxes[box].name), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        if left and (found := self._box_at(event.position())):
            seat, line, box = found
            attempt(self, partial(self._boxed, seat.id, line, box))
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
        grabbed = self._grabbed
        drop = self._drop
        self._grabbed = None
        self._drop = None
        super().mouseReleaseEvent(event)
        self.viewport().update()
        if self._moved and grabbed and drop is not None:
            before = self.rows[drop].id if drop < len(self.rows) else ""
            attempt(self, partial(self._moved, grabbed[0], before))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._box_at(event.position()):
            self.mousePressEvent(event)
        elif self.current:
            attempt(self, partial(self._opened, self.current.id))
