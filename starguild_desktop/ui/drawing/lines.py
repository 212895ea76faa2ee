"""A sheet's lines on screen. Each explains itself, and can be rolled, ticked or set by hand."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QStatusTipEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing import line_delegate
from starguild_desktop.ui.models.lines import Allowed, LinesModel
from starguild_desktop.ui.models.roles import Index
from starguild_desktop.ui.widgets.buttons import ACROSS, ENTER
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.views.rows_view import RowsView


class LinesView(RowsView[Line]):
    """A list of lines, as tall as they are. Set the handlers that apply before `show_lines`."""

    def __init__(self, name: str, *, roomy: bool = False) -> None:
        self._model = LinesModel()
        self._delegate = line_delegate.LineDelegate(roomy=roomy)
        super().__init__(name, self._model, self._delegate)
        self.chosen: Callable[[Line], object] | None = None  # a click, or Enter
        self.rolled: Callable[[Line], object] | None = None  # a click on the value or on Roll
        self.boxed: Callable[[Line, int], object] | None = None
        self.ticked: Callable[[Line], object] | None = None
        self.typed: Callable[[Line, int], object] | None = None  # a total set by hand
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(theme.em(8))
        self.setFixedHeight(0)

    def show_lines(self, lines: Sequence[Line], lit: str = "") -> None:
        """Show the lines. `lit` is the key of the line that is shown as chosen."""
        allowed = Allowed(
            click=bool(self.chosen or self.typed),
            roll=bool(self.rolled),
            tick=bool(self.ticked),
            set_by_hand=self.typed,
        )
        self._model.set_lines(lines, lit, allowed)
        self.setFixedHeight(sum(map(self._delegate.height, lines)))
        self.executeDelayedItemsLayout()  # or it would be painted twice
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if lines else Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(12), self.maximumHeight())

    def box_rects(self, rect: QRectF, line: Line) -> list[QRectF]:
        return line_delegate.box_rects(rect, line, self.rows)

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
        if self.rows[number].number is not None:
            self._delegate.edit(self.store.index(number), typed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        at = event.position()
        number = self.indexAt(at.toPoint()).row()
        if number < 0 or event.button() != Qt.MouseButton.LeftButton:
            return
        line = self.rows[number]
        rect = self.rect_of(number)
        on_value = at.x() >= rect.right() - theme.em(4 if self._delegate.roomy else 3)
        boxes = [index for index, place in enumerate(self.box_rects(rect, line)) if place.contains(at)]
        if boxes and self.boxed:
            self._delegate.focus_box(boxes[0])
            attempt(self, partial(self.boxed, line, boxes[0]))
        elif line.ticked is not None and self.ticked and not on_value:
            attempt(self, partial(self.ticked, line))
        elif self.typed and line.number is not None:
            self._edit(number)
        elif line.key and self.rolled and on_value:
            attempt(self, partial(self.rolled, line))
        elif line.key and self.chosen:
            attempt(self, partial(self.chosen, line))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (line := self.current) and (line.boxes or self.ticked):
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        line = self.current
        key = event.key()
        pressed = key == Qt.Key.Key_Space or key in ENTER
        if line and line.boxes and key in ACROSS:
            self._delegate.focus_box((self._delegate.focused_box(line) + ACROSS[key]) % len(line.boxes))
            self.viewport().update()
        elif line and line.boxes and self.boxed and pressed:
            attempt(self, partial(self.boxed, line, self._delegate.focused_box(line)))
        elif line and line.ticked is not None and self.ticked and key == Qt.Key.Key_Space:
            attempt(self, partial(self.ticked, line))
        elif line and self.typed and (pressed or (event.text() and event.text() in "0123456789+-−–")):
            self._edit(self.currentIndex().row(), "" if pressed else event.text())
        elif line and line.key and pressed and self._delegate.roomy and self.rolled:
            attempt(self, partial(self.rolled, line))
        elif line and line.key and pressed and self.chosen:
            attempt(self, partial(self.chosen, line))
        elif key in ACROSS:
            event.ignore()
        else:
            super().keyPressEvent(event)
            if self._delegate.roomy and self.chosen and self.current and self.current is not line:
                attempt(self, partial(self.chosen, self.current))
