"""Drawing a `PublicView` to be read from across a room. Words wrap and type shrinks; none is cut."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from starguild_desktop.rules.play.public import PublicRow, PublicView
from starguild_desktop.services.system.direction import isolated, names_isolated
from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing.charts import paint_chevrons
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.styled_text import Paragraph, Run, draw_wrapped, lay

_TALL = 27  # the screen's height in lines of type, whatever its size
_ZOOMS = (1.25, 1.1, 1.0, 0.9, 0.8, 0.7, 0.62, 0.55)  # of the rows, tried in turn until they fit
_ROLLS = 0.3  # their share of the width
_WORDS = 0.56  # the share of a row that its words take, when a track follows them


class Fitted(NamedTuple):
    """The rows as they fit the screen."""

    zoom: float
    rows: Sequence[PublicRow]
    left_out: int


def _words(row: PublicRow) -> Paragraph:
    name = re.sub(r" (?=\d+$)", "\N{NO-BREAK SPACE}", row.name)  # a copy keeps its number beside it
    runs = [Run(isolated(name), row.tone, True, theme.LARGE)]
    if row.aboard:
        runs.append(Run(f" with {', '.join(map(isolated, row.aboard))}", row.tone))
    runs.append(
        Run(
            "  " + " · ".join(filter(None, (row.side, isolated(row.vehicle) if row.vehicle else ""))),
            "muted",
            size=0.8,
        )
    )
    for words, tone in row.conditions:
        runs += [Run(" "), Run(names_isolated(words), tone, chip=True)]
    return tuple(runs)


def _words_width(row: PublicRow, width: float) -> float:
    return (width * _WORDS if row.track else width) - theme.em(2.5)


def _height(row: PublicRow, width: float) -> float:
    tallies = theme.em(2.9 if row.rival else 2) if row.steps and not row.track else 0
    return lay(_words(row), _words_width(row, width)).height + tallies + theme.em(0.4)


def fitted(rows: Sequence[PublicRow], width: float, height: float) -> Fitted:
    """Fit the rows in, as large as they go. If there are too many, keep those from the turn onwards."""
    for zoom in _ZOOMS:
        if sum(_height(row, width / zoom) for row in rows) <= height / zoom:
            return Fitted(zoom, rows, 0)
    active = next((place for place, row in enumerate(rows) if row.active), 0)
    onwards = (*rows[active:], *rows[:active])
    bottoms = accumulate(_height(row, width / zoom) for row in onwards)
    count = max(1, sum(bottom <= height / zoom - theme.em(2) for bottom in bottoms))
    return Fitted(zoom, onwards[:count], len(rows) - count)


def _paint_track(painter: QPainter, rect: QRectF, row: PublicRow) -> None:
    step = rect.width() / len(row.steps)
    for place, words in enumerate(row.steps):
        cell = QRectF(rect.left() + place * step, rect.top(), step - 2, rect.height())
        here = place == row.reached
        paint.plate(painter, cell, theme.fill(row.tone) if here else theme.colour("raised"), radius=3)
        size = min(1, round(0.85 * cell.width() / paint.width(words, bold=True), 1) - 0.05)
        paint.words(painter, cell, words, "ink" if here else "muted", max(size, 0.3), here, paint.CENTRE)


def _paint_tallies(painter: QPainter, rect: QRectF, row: PublicRow) -> None:
    if not row.rival:
        paint_chevrons(painter, rect, row.steps, row.reached, row.tone)
        return
    half = QRectF(
        rect.left(),
        rect.top() + theme.em(0.9),
        rect.width() / 2 - theme.em(0.5),
        rect.height() - theme.em(0.9),
    )
    counts = [str(place) for place in range(1, len(row.steps) + 1)]
    other = "foes" if row.tone == "party" else "party"
    for heading, reached, fill in ((row.rival, row.against, other), ("Their rounds", row.reached, row.tone)):
        paint.words(
            painter, QRectF(half.left(), rect.top() - 2, half.width(), theme.em(1)), heading, "muted", 0.7
        )
        paint_chevrons(painter, half, counts, reached, fill)
        half.moveRight(rect.right())


def _paint_row(painter: QPainter, rect: QRectF, row: PublicRow) -> None:
    if row.active:
        paint.highlight(painter, rect)
    at = rect.topLeft() + QPointF(theme.em(2.1), theme.em(0.2))
    paint.side_mark(painter, rect.left() + theme.em(0.7), at.y() + theme.em(0.75), row.tone, size=theme.LARGE)
    used = draw_wrapped(painter, at, _words(row), _words_width(row, rect.width()))
    if row.track:
        _paint_track(
            painter,
            QRectF(rect.left() + rect.width() * _WORDS, at.y(), rect.width() * (1 - _WORDS), theme.em(1.5)),
            row,
        )
    elif row.steps:
        _paint_tallies(
            painter, QRectF(at + QPointF(0, used), rect.bottomRight() - QPointF(4, theme.em(0.4))), row
        )


def _paint_rows(painter: QPainter, room: QRectF, rows: Sequence[PublicRow]) -> None:
    zoom, shown, left_out = fitted(rows, room.width(), room.height())
    painter.save()
    painter.translate(room.topLeft())
    painter.scale(zoom, zoom)
    rect = QRectF(0, 0, room.width() / zoom, 0)
    for row in shown:
        rect = QRectF(0, rect.bottom(), rect.width(), _height(row, rect.width()))
        _paint_row(painter, rect, row)
    if left_out:
        paint.words(
            painter,
            QRectF(theme.em(2.1), rect.bottom(), rect.width(), theme.em(2)),
            f"and {left_out} more",
            "muted",
            theme.LARGE,
        )
    painter.restore()


def _paint_rolls(painter: QPainter, room: QRectF, rolls: Sequence[tuple[str, str]]) -> None:
    at = room.topLeft()
    for index, (what, working) in enumerate(rolls):
        lines: list[Paragraph] = [(Run(names_isolated(what), "muted" if index else "text", not index, 0.9),)]
        if working:
            lines.append((Run(names_isolated(working), "muted", size=0.72),))
        if at.y() + sum(lay(line, room.width()).height for line in lines) > room.bottom():
            break
        for line in lines:
            at += QPointF(0, draw_wrapped(painter, at, line, room.width()))
        at += QPointF(0, theme.em(0.5))


def paint_view(painter: QPainter, screen: QRectF, view: PublicView) -> None:
    scale = min(screen.height() / theme.em(_TALL), screen.width() / theme.em(44))
    painter.scale(scale, scale)
    page = QRectF(0, 0, screen.width() / scale, screen.height() / scale)
    page.adjust(theme.em(1.2), theme.em(0.8), -theme.em(1.2), -theme.em(0.6))
    head = (
        Run(names_isolated(view.title), bold=True, size=theme.TITLE),
        Run(f"   {names_isolated(view.status)}", "accent", True),
    )
    page.setTop(page.top() + draw_wrapped(painter, page.topLeft(), head, page.width()) + theme.em(0.4))
    beside = page.width() * _ROLLS if view.rolls else 0
    _paint_rows(painter, page.adjusted(0, 0, -beside, 0), view.rows)
    if view.rolls:
        _paint_rolls(painter, page.adjusted(page.width() - beside + theme.em(1), 0, 0, 0), view.rolls)
