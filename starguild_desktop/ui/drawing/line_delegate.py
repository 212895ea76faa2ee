"""Drawing one line of a sheet."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem, QWidget

from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.ui import theme
from starguild_desktop.ui.models.roles import EDIT, Index, Role
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.views.editing_delegate import EditingDelegate, NumberEditor

State = QStyle.StateFlag


def _is_heading(line: Line) -> bool:
    return line.strong and bool(line.tone)


def below_rule(rect: QRectF, line: Line) -> QRectF:
    """Return the line's row, less the room that a rule above it takes."""
    return rect.adjusted(0, theme.em(0.6), 0, 0) if line.rule else rect


def box_rects(rect: QRectF, line: Line, neighbours: Iterable[Line]) -> list[QRectF]:
    """Return the rectangle of each of the line's boxes, with room for its name.

    Lines of named boxes line up beside the longest of their labels, and so do lines of bare boxes.
    """
    if not line.boxes:
        return []
    alike = (
        each for each in neighbours if each.boxes and bool(each.boxes[0].name) == bool(line.boxes[0].name)
    )
    left = rect.left() + max(paint.width(each.label) for each in (line, *alike)) + theme.em(1.1)
    widest = theme.em(9) if any(box.name for box in line.boxes) else theme.em(1.15) + 5
    step = min((rect.right() - left) / max(len(line.boxes), 3), widest)
    return [
        QRectF(left + number * step, rect.top(), step, rect.height()) for number in range(len(line.boxes))
    ]


class LineDelegate(EditingDelegate):
    """A label and its value, with any tick or boxes. Roomy lines are numbered, and can have a Roll button."""

    def __init__(self, *, roomy: bool) -> None:
        super().__init__()
        self.roomy = roomy
        self._box = 0

    def focused_box(self, line: Line) -> int:
        """Return which of a line's boxes has the keyboard when the line has it."""
        return min(self._box, len(line.boxes) - 1)

    def focus_box(self, number: int) -> None:
        self._box = number

    def height(self, line: Line) -> int:
        if self.roomy:
            height = theme.em(2.5)
        elif _is_heading(line):
            height = theme.em(2.2)
        elif line.boxes:
            height = theme.em(1.75)
        else:
            height = theme.em(1.55)
        return height + theme.em(0.6) if line.rule else height

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self.height(index.data(Role.LINE)))

    def editor_for(self, index: Index) -> NumberEditor:
        return NumberEditor(index.data(Role.NAME), -99, 99, index.data(EDIT))

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        rect = below_rule(QRectF(option.rect), index.data(Role.LINE)).toRect()
        editor.setGeometry(rect.adjusted(rect.width() - editor.width(), 0, 0, 0))

    def draw(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line: Line = index.data(Role.LINE)
        rect = below_rule(QRectF(option.rect), line)
        state = option.state
        focused = State.State_HasFocus in state
        if line.rule:
            paint.rule(painter, rect.left(), rect.right(), rect.top() - theme.em(0.35))
        if line.key and index.data(Role.ACTIVE):
            paint.highlight(painter, rect)
        elif State.State_MouseOver in state and index.data(Role.CLICKABLE):
            paint.plate(painter, rect, theme.colour("raised"), radius=4)
        if focused and not line.boxes:
            paint.plate(painter, rect, None, theme.colour("box"), 4)

        inner = rect.adjusted(theme.em(0.7 if self.roomy else 0.4), 0, -theme.em(0.3), 0)
        if self.roomy:
            paint.words(painter, inner, str(index.row() + 1), "muted")
            inner.adjust(theme.em(1.3), 0, 0, 0)
            if index.data(Role.ROLLABLE):
                inner.adjust(0, 0, -theme.em(4), 0)
                _draw_roll_button(painter, inner.right() + theme.em(0.7), rect.center().y())
        if line.ticked is not None and (ticked := index.data(Role.TICKED)) is not None:
            side = theme.em(0.95)
            paint.box(
                painter, QRectF(inner.left(), rect.center().y() - side / 2, side, side), ticked, "accent"
            )
            inner.adjust(side + 6, 0, 0, 0)
        if line.indent:
            inner.adjust(theme.em(0.9), 0, 0, 0)
        _draw_words(painter, inner, line)
        if line.boxes:
            self._draw_boxes(painter, rect, index, focused)

    def _draw_boxes(self, painter: QPainter, rect: QRectF, index: Index, focused: bool) -> None:
        lines = [index.sibling(number, 0).data(Role.LINE) for number in range(index.model().rowCount())]
        line: Line = lines[index.row()]
        side = theme.em(1.15)
        for number, (box, place) in enumerate(zip(line.boxes, box_rects(rect, line, lines), strict=True)):
            square = QRectF(round(place.left()), round(place.center().y() - side / 2), side, side)
            paint.box(painter, square, box.marked, line.tone or "harm")
            tone = "text" if box.marked else "muted"
            paint.words(painter, place.adjusted(side + 4, 0, 0, 0), box.name, tone, theme.SMALL)
            if focused and number == self.focused_box(line):
                paint.focus_ring(painter, square.adjusted(-2, -2, 2, 2), 4)


def _draw_roll_button(painter: QPainter, left: float, middle: float) -> None:
    button = QRectF(left, middle - theme.em(0.85), theme.em(3.2), theme.em(1.7))
    paint.plate(painter, button, theme.colour("raised"), theme.colour("edge"), 5)
    paint.words(painter, button, "Roll", align=paint.CENTRE)


def _draw_words(painter: QPainter, rect: QRectF, line: Line) -> None:
    tone = "muted" if line.quiet else "text"
    if line.tone and not line.boxes:  # where there are boxes, the tone is theirs
        tone = line.tone
    size = theme.TITLE if _is_heading(line) else 1.0
    value = f"✎ {line.value}" if line.overridden else line.value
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
