"""A sheet's lines on screen. Each explains itself, and can be rolled, ticked or set by hand."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QStatusTipEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QStyle

from starguild_desktop.rules.documents.sheet import Line, line_text
from starguild_desktop.ui import theme
from starguild_desktop.ui.models.rows import Index
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.buttons import ENTER
from starguild_desktop.ui.widgets.fields import Spin
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.rows_view import RowsView

State = QStyle.StateFlag


class LinesView(RowsView[Line]):
    """Set only the handlers that apply. The view is as tall as its lines."""

    def __init__(self, name: str, *, roomy: bool = False) -> None:
        super().__init__(name)
        self.chosen: Callable[[Line], object] | None = None  # a click, or Enter
        self.rolled: Callable[[Line], object] | None = None  # a click on the value or on Roll
        self.boxed: Callable[[Line, int], object] | None = None
        self.ticked: Callable[[Line], object] | None = None
        self.typed: Callable[[Line, int], object] | None = None  # a total set by hand
        self.lit = ""  # the key of the line that is shown as chosen
        self._roomy, self._box = roomy, 0
        self._editor: _Editor | None = None
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(theme.em(8))
        self.setFixedHeight(0)

    def show_lines(self, lines: Sequence[Line], lit: str = "") -> None:
        number, self.lit = self.currentIndex().row(), lit
        reshaped = [self.row_size(each) for each in lines] != [self.row_size(each) for each in self.rows]
        self.store.set_rows(lines)
        if reshaped or not lines:
            self.setFixedHeight(sum(self.row_size(line).height() for line in lines))
            self.doItemsLayout()
            self.go_to(min(number, len(lines) - 1))
        self.executeDelayedItemsLayout()  # or it would be painted twice
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if lines else Qt.FocusPolicy.NoFocus)
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(12), self.maximumHeight())

    def row_words(self, row: Line) -> str:
        return ". ".join(filter(None, (line_text(row), row.explanation)))

    def row_tip(self, row: Line) -> str:
        return row.explanation

    def _heads(self, line: Line) -> bool:
        return line.strong and bool(line.tone)

    def row_size(self, row: Line) -> QSize:
        height = 2.5 if self._roomy else 2.2 if self._heads(row) else 1.75 if row.boxes else 1.55
        return QSize(0, theme.em(height) + theme.em(0.6) * row.rule)

    def _body(self, rect: QRectF, line: Line) -> QRectF:
        return rect.adjusted(0, theme.em(0.6) * line.rule, 0, 0)

    def box_rects(self, rect: QRectF, line: Line) -> list[QRectF]:
        """Each box with its name."""
        if not line.boxes:
            return []
        left, side = (
            rect.left() + self._label_room(line),
            theme.em(1.15),
        )
        named = any(box.name for box in line.boxes)
        step = (rect.right() - left) / max(len(line.boxes), 3)
        step = min(step, theme.em(9) if named else side + 5)
        return [
            QRectF(left + index * step, rect.top(), step, rect.height()) for index in range(len(line.boxes))
        ]

    def _label_room(self, line: Line) -> float:
        """Named boxes line up beside the longest of their labels, and so do bare ones."""
        alike = (
            each for each in self.rows if each.boxes and bool(each.boxes[0].name) == bool(line.boxes[0].name)
        )
        return max(paint.width(each.label) for each in (line, *alike)) + theme.em(1.1)

    def _value_rect(self, rect: QRectF) -> QRectF:
        return QRectF(
            rect.right() - theme.em(4 if self._roomy else 3), rect.top(), theme.em(4), rect.height()
        )

    def paint_row(self, painter: QPainter, rect: QRectF, number: int, state: State) -> None:
        line, rect = self.rows[number], self._body(rect, self.rows[number])
        if line.rule:
            paint.rule(painter, rect.left(), rect.right(), rect.top() - theme.em(0.35))
        if line.key and line.key == self.lit:
            paint.highlight(painter, rect)
        elif state & State.State_MouseOver and line.key and (self.chosen or self.typed):
            paint.plate(painter, rect, theme.colour("raised"), radius=4)
        if state & State.State_HasFocus and not line.boxes:
            paint.plate(painter, rect, None, theme.colour("box"), 4)
        inner = rect.adjusted(theme.em(0.7 if self._roomy else 0.4), 0, -theme.em(0.3), 0)
        if self._roomy:
            paint.words(painter, inner, str(number + 1), "muted")
            inner.setLeft(inner.left() + theme.em(1.3))
            if self.rolled:
                inner.setRight(inner.right() - theme.em(4))
                button = QRectF(
                    inner.right() + theme.em(0.7), rect.center().y() - theme.em(0.85), 0, theme.em(1.7)
                )
                button.setWidth(theme.em(3.2))
                paint.plate(painter, button, theme.colour("raised"), theme.colour("edge"), 5)
                paint.words(painter, button, "Roll", align=paint.CENTRE)
        if line.ticked is not None and self.ticked:
            side = theme.em(0.95)
            paint.box(
                painter, QRectF(inner.left(), rect.center().y() - side / 2, side, side), line.ticked, "accent"
            )
            inner.setLeft(inner.left() + side + 6)
        self._paint_words(painter, inner.adjusted(theme.em(0.9) * line.indent, 0, 0, 0), line)
        for index, (box, place) in enumerate(zip(line.boxes, self.box_rects(rect, line), strict=True)):
            side = theme.em(1.15)
            square = QRectF(round(place.left()), round(place.center().y() - side / 2), side, side)
            paint.box(painter, square, box.marked, line.tone or "harm")
            tone = "text" if box.marked else "muted"
            paint.words(painter, place.adjusted(side + 4, 0, 0, 0), box.name, tone, theme.SMALL)
            if state & State.State_HasFocus and index == min(self._box, len(line.boxes) - 1):
                paint.focus_ring(painter, square.adjusted(-2, -2, 2, 2), 4)

    def _paint_words(self, painter: QPainter, rect: QRectF, line: Line) -> None:
        tone = line.tone if line.tone and not line.boxes else "muted" if line.quiet else "text"
        size = theme.TITLE if self._heads(line) else 1.0
        value = "✎ " * line.overridden + line.value
        label = paint.width(line.label, bold=line.strong)
        wide = min(paint.width(value, size, not line.quiet), max(rect.width() - label - 8, rect.width() / 2))
        if line.detail:
            wide = max(wide, theme.em(7))
        place = rect.adjusted(rect.width() - wide, 0, 0, 0)
        paint.words(
            painter, place, value, "accent" if line.overridden else tone, size, not line.quiet, paint.RIGHT
        )
        rect = rect.adjusted(0, 0, -wide - 4, 0)
        paint.words(painter, rect, line.label, tone, bold=line.strong)
        if line.detail and rect.width() - label > theme.em(3):
            paint.words(painter, rect.adjusted(label + 8, 0, -4, 0), line.detail, "muted", align=paint.RIGHT)

    def _explain(self) -> None:
        if (line := self.current) and line.explanation and self.hasFocus():
            QApplication.sendEvent(self, QStatusTipEvent(f"{line.label}: {line.explanation}"))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._explain()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.current:
            self.go_to(max(0, self.number_of(lambda line: bool(line.key))))
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._explain()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _edit(self, number: int, typed: str = "") -> None:
        line = self.rows[number]
        if self.typed and line.number is not None:
            self._editor = _Editor(self, line, partial(self.typed, line))
            rect = self._body(self.rect_of(number), line).toRect()
            self._editor.setGeometry(rect.right() - self._editor.width(), rect.top(), 0, rect.height())
            self._editor.begin(typed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        at, number = event.position(), self.indexAt(event.position().toPoint()).row()
        if number < 0 or event.button() != Qt.MouseButton.LeftButton:
            return
        line, rect = self.rows[number], self.rect_of(number)
        boxes = [index for index, place in enumerate(self.box_rects(rect, line)) if place.contains(at)]
        if boxes and self.boxed:
            self._box = boxes[0]
            attempt(self, partial(self.boxed, line, boxes[0]))
        elif line.ticked is not None and self.ticked and not self._value_rect(rect).contains(at):
            attempt(self, partial(self.ticked, line))
        elif self.typed and line.number is not None:
            self._edit(number)
        elif line.key and self.rolled and self._value_rect(rect).contains(at):
            attempt(self, partial(self.rolled, line))
        elif line.key and self.chosen:
            attempt(self, partial(self.chosen, line))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (line := self.current) and (line.boxes or self.ticked):
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        line, key = self.current, event.key()
        pressed = key == Qt.Key.Key_Space or key in ENTER
        if line and line.boxes and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if key == Qt.Key.Key_Right else -1
            self._box = (min(self._box, len(line.boxes) - 1) + step) % len(line.boxes)
            self.viewport().update()
        elif line and line.boxes and self.boxed and pressed:
            attempt(self, partial(self.boxed, line, min(self._box, len(line.boxes) - 1)))
        elif line and line.ticked is not None and self.ticked and key == Qt.Key.Key_Space:
            attempt(self, partial(self.ticked, line))
        elif line and self.typed and (pressed or (event.text() and event.text() in "0123456789+-")):
            self._edit(self.currentIndex().row(), "" if pressed else event.text())
        elif line and line.key and pressed and (handler := (self._roomy and self.rolled) or self.chosen):
            attempt(self, partial(handler, line))
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()
        else:
            super().keyPressEvent(event)
            if self._roomy and self.chosen and self.current and self.current is not line:
                attempt(self, partial(self.chosen, self.current))


class _Editor(Spin):
    """Enter or leaving it keeps the total; Esc does not."""

    def __init__(self, view: LinesView, line: Line, keep: Callable[[int], object]) -> None:
        super().__init__(line.label, -99, 99)
        self._view, self._keep, self._was, self._open = view, keep, line.number, True
        self.setParent(view.viewport())
        self.setStyleSheet("padding: 0 4px")
        self.setValue(line.number or 0)

    def begin(self, typed: str) -> None:
        self.show()
        self.setFocus()
        self.selectAll()
        if typed:
            self.lineEdit().insert(typed)

    def _finish(self, *, keep: bool) -> None:
        if self._open:
            self._open = False
            self.interpretText()
            if self.hasFocus():
                self._view.setFocus()
            self.hide()
            self.deleteLater()
            if keep and self.value() != self._was:
                attempt(self._view, partial(self._keep, self.value()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._finish(keep=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Escape):
            self._finish(keep=event.key() in ENTER)
        else:
            super().keyPressEvent(event)
