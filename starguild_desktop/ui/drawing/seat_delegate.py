"""Drawing one row of a roster."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem

from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.ui import theme
from starguild_desktop.ui.models.roles import Index, Role
from starguild_desktop.ui.models.seats import GaugeBar
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.views.row_delegate import RowDelegate, full_width

State = QStyle.StateFlag
_GAUGE = 7.8  # the room for one, in ems
SHORTEST, TALLEST = 2.0, 3.7  # a row's height, in ems
_TWO_LINES = 2.8


class SeatDelegate(RowDelegate):
    """Someone in a scene. From the left: their key, order and name, then boxes, gauges and chips."""

    def __init__(self) -> None:
        super().__init__()
        self.height = theme.em(TALLEST)
        self.longest_name = 0.0

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(0, self.height)

    def tracks_left(self, width: int) -> float:
        """Return where the names end and the tracks begin, in a list of that width."""
        usual = min(max(width * 0.27, theme.em(15)), theme.em(24))
        return max(usual, min(self.longest_name + theme.em(7.2), width * 0.45))

    def chips_right(self, rect: QRectF, width: int) -> float:
        return rect.right() - 4

    def box_rects(self, rect: QRectF, width: int, tracks: Sequence[Line]) -> list[list[QRectF]]:
        """Return the rectangles of each track's boxes, in the row at `rect`."""
        side = theme.em(1.2)
        step = theme.em(1.42)
        top = round(rect.center().y() - side / 2)
        left = self.tracks_left(width)
        found = []
        for line in tracks:
            found.append(
                [QRectF(round(left + box * step), top, side, side) for box in range(len(line.boxes))]
            )
            left += len(line.boxes) * step + theme.em(1.1)
        return found

    def draw(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = QRectF(option.rect)
        width = full_width(option)
        if index.data(Role.ACTIVE):
            paint.highlight(painter, rect.adjusted(0, 1, 0, -1))
        if State.State_Selected in option.state:
            edge = "text" if State.State_Active in option.state else "box"  # active: the list has the keys
            paint.plate(painter, rect.adjusted(0, 1, 0, -1), None, theme.colour(edge))
        left = self.tracks_left(width)
        _draw_who(painter, rect, left, index)

        tracks: Sequence[Line] = index.data(Role.TRACKS)
        for line, places in zip(tracks, self.box_rects(rect, width, tracks), strict=True):
            for box, place in zip(line.boxes, places, strict=True):
                paint.box(painter, place, box.marked, line.tone or "harm")
                left = place.right() + theme.em(1.1)
        for gauge in index.data(Role.GAUGES):
            _draw_gauge(painter, left, rect.center().y(), gauge)
            left += theme.em(_GAUGE)
        room = QRectF(left, rect.top(), self.chips_right(rect, width) - left, rect.height())
        chips = index.data(Role.CHIPS)
        if note := index.data(Role.NOTE):
            taken = sum(paint.chip_width(words) + 4 for words, _tone in chips)
            room.setRight(rect.right() - 4)
            wide = min(paint.width(note, theme.SMALL), max(room.width() - taken - 8, room.width() / 2))
            paint.words(painter, QRectF(left, rect.top(), wide, rect.height()), note, "muted", theme.SMALL)
            room.setLeft(left + wide + 8)
        if chips:
            _draw_chips(painter, room, chips)
            room.setLeft(room.left() + sum(paint.chip_width(words) + 4 for words, _tone in chips))
        _draw_figures(painter, room.adjusted(theme.em(1), 0, -theme.em(0.5), 0), index.data(Role.FIGURES))


def _draw_figures(painter: QPainter, room: QRectF, figures: Sequence[str] | None) -> None:
    """Draw the figures in whatever room the chips leave."""
    if not figures or room.width() < theme.em(12):
        return
    lines = figures if room.height() >= theme.em(_TWO_LINES) else figures[:1]
    line = QRectF(room.left(), room.center().y() - theme.em(0.65 * len(lines)), room.width(), theme.em(1.3))
    for words in lines:
        paint.words(painter, line, words, "muted", theme.SMALL, align=paint.RIGHT)
        line.translate(0, line.height())


def _draw_who(painter: QPainter, rect: QRectF, right: float, index: Index) -> None:
    middle = rect.center().y()
    out = index.data(Role.OUT)
    side = index.data(Role.TONE)
    if index.row() < 10:
        paint.cap(painter, theme.em(0.8), middle, str((index.row() + 1) % 10))
    order = QRectF(theme.em(2.1), rect.top(), theme.em(2.9), rect.height())
    paint.words(
        painter, order, index.data(Role.ORDER), "muted" if out else "text", bold=True, align=paint.CENTRE
    )
    details = list(filter(None, index.data(Role.DETAILS))) if rect.height() >= theme.em(_TWO_LINES) else []
    line = QRectF(order.right() + 4, middle - theme.em(1.3 if details else 0.7), 0, theme.em(1.4))
    tone = "muted" if out else side
    line.translate(paint.side_mark(painter, line.left(), line.center().y(), side, tone), 0)
    line.setRight(right - 6)
    paint.words(painter, line, index.data(Role.NAME), tone, bold=True)
    for detail in details:
        line.translate(0, theme.em(1.2))
        paint.words(painter, line, detail, "muted", theme.SMALL)


def _draw_gauge(painter: QPainter, left: float, middle: float, gauge: GaugeBar) -> None:
    top = middle - theme.em(0.95 if gauge.most else 0.7)
    place = QRectF(left, top, theme.em(_GAUGE - 0.9), theme.em(1.4))
    whole = gauge.value == gauge.most
    paint.words(painter, place, gauge.words, "muted" if whole else "text", bold=not whole)
    if not gauge.most:
        return
    bar = QRectF(left, place.bottom(), place.width(), theme.em(0.3))
    paint.plate(painter, bar, theme.colour("edge"), radius=2)
    share = gauge.value / gauge.most
    bar.setWidth(bar.width() * min(1, abs(share)))
    if share > 0.5:
        paint.plate(painter, bar, theme.fill("good"), radius=2)
    elif share > 0:
        paint.plate(painter, bar, theme.fill("first"), radius=2)
    elif share < 0:
        paint.plate(painter, bar, theme.fill("harm"), radius=2)


def _draw_chips(painter: QPainter, rect: QRectF, chips: Sequence[tuple[str, str]]) -> None:
    """Draw the chips on one line if they fit or the row is short, or else on two."""
    widths = list(accumulate(paint.chip_width(words) + 4 for words, _tone in chips))
    if widths[-1] <= rect.width() or rect.height() < theme.em(_TWO_LINES):
        paint.chips(painter, rect, chips)
        return
    first = max(1, sum(each + theme.em(1.6) <= rect.width() for each in widths))
    paint.chips(painter, rect.translated(0, -theme.em(0.73)), chips[:first])
    paint.chips(painter, rect.translated(0, theme.em(0.73)), chips[first:])
