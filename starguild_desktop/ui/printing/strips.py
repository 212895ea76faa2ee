"""A sheet's lines as strips: pieces of one width, each shorter than a page, that a page may break between."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPainter, QPen, QTextLayout, QTextOption

from starguild_desktop.rules.documents.sheet import Box, Line, Section

PT = 4
"""Paper is measured in quarter points, since Qt sizes type in whole pixels."""

PENCIL = 9.5 * PT  # the side of a box
INK = QColor("#111111")
GREY = QColor("#4a4a4a")
RULE = QColor("#a8a8a8")
TINT = QColor("#ececec")
LEFT = Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignRight
Mark = Callable[[QPainter], None]


@dataclass(frozen=True)
class Strip:
    """A piece of a page that is never broken: a height, and the marks drawn in it."""

    height: float
    marks: tuple[tuple[float, float, Mark], ...] = ()  # each at an offset from the top left corner
    keep: bool = False  # never the last on a page
    used: float = 0  # the width that its words take

    def moved(self, across: float, down: float = 0) -> "Strip":
        marks = tuple((x + across, y + down, mark) for x, y, mark in self.marks)
        return replace(self, height=self.height + down, marks=marks)

    def draw(self, painter: QPainter) -> None:
        for x, y, mark in self.marks:
            painter.save()
            painter.translate(x, y)
            mark(painter)
            painter.restore()


def over(*strips: Strip, keep: bool = False) -> Strip:
    marks = tuple(mark for strip in strips for mark in strip.marks)
    return Strip(max((strip.height for strip in strips), default=0), marks, keep)


def stacked(strips: Sequence[Strip]) -> Strip:
    placed = []
    top = 0.0
    for strip in strips:
        placed.append(strip.moved(0, top))
        top += strip.height
    return over(*placed)


def rule(width: float, colour: QColor = RULE, weight: float = 0.4) -> Strip:
    def mark(painter: QPainter) -> None:
        painter.setPen(QPen(colour, weight * PT, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(0, 0, width, 0))

    return Strip(0, ((0, 0, mark),))


def plate(width: float, height: float, fill: QColor | None, edge: QColor | None, radius: float) -> Strip:
    def mark(painter: QPainter) -> None:
        painter.setPen(QPen(edge, 0.6 * PT) if edge else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(0, 0, width, height), radius, radius)

    return Strip(height, ((0, 0, mark),))


def _stroke(side: float) -> Strip:
    def mark(painter: QPainter) -> None:
        painter.setPen(QPen(GREY, 0.9 * PT, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(QLineF(side * 0.2, side * 0.8, side * 0.8, side * 0.2))

    return Strip(side, ((0, 0, mark),))


def _draw_line(layout: QTextLayout, number: int, colour: QColor, painter: QPainter) -> None:
    painter.setPen(colour)
    layout.lineAt(number).draw(painter, QPointF())


class Typesetter:
    """A maker of strips at one size of type. It notes the letters that no installed font can draw."""

    def __init__(self, points: float, missing: set[str], *, blank: bool = False) -> None:
        self.em = points * PT
        self.blank = blank
        self._missing = missing
        self._fonts: dict[tuple[float, bool], QFont] = {}

    def _font(self, size: float, bold: bool) -> QFont:
        if (size, bold) not in self._fonts:
            font = self._fonts[size, bold] = QFont(QGuiApplication.font())
            font.setPixelSize(round(self.em * size))
            font.setBold(bold)
            font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
            # Ligatures and alternate forms would be copied out of the PDF as other letters.
            for feature in ("liga", "clig"):
                font.setFeature(QFont.Tag(feature), 0)
        return self._fonts[size, bold]

    def _laid(self, text: str, width: float, font: QFont, align: Qt.AlignmentFlag) -> QTextLayout:
        layout = QTextLayout(text, font)
        option = QTextOption(align)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
        layout.endLayout()
        return layout

    def _note_missing(self, layout: QTextLayout, font: QFont) -> None:
        def lacks(laid: QTextLayout) -> bool:
            # For a script that no font can shape, Qt draws boxes from a nameless font of its own.
            return any(0 in run.glyphIndexes() or not run.rawFont().familyName() for run in laid.glyphRuns())

        if not layout.text().isascii() and lacks(layout):
            letters = (each for each in set(layout.text()) - self._missing if not each.isascii())
            self._missing.update([each for each in letters if lacks(self._laid(each, 1000, font, LEFT))])

    def words(
        self,
        text: str,
        width: float,
        size: float = 1.0,
        bold: bool = False,
        colour: QColor = INK,
        align: Qt.AlignmentFlag = LEFT,
    ) -> list[Strip]:
        """Set the text as one strip for each line. The text is never read as markup."""
        strips = []
        font = self._font(size, bold)
        pitch = self.em * size * 1.36
        for paragraph in text.splitlines():
            plain = "".join(" " if unicodedata.category(each) == "Cc" else each for each in paragraph)
            layout = self._laid(plain, width, font, align)
            self._note_missing(layout, font)
            for number in range(layout.lineCount()):
                line = layout.lineAt(number)
                mark = partial(_draw_line, layout, number, colour)
                # On one baseline, whatever fonts the line falls back to.
                top = self.em * size * 1.03 - line.ascent()
                strips.append(Strip(pitch, ((0, top, mark),), used=line.naturalTextWidth()))
        return strips

    def _box(self, box: Box, width: float) -> Strip:
        """Set a box large enough for a pencil. A mark is one faint stroke, which can be written over."""
        side = max(self.em * 0.95, PENCIL if self.em > 7.5 * PT else 0)
        square = over(plate(side, side, None, INK, PT), *([_stroke(side)] if box.marked else [])).moved(
            0, self.em * 0.15
        )
        name = stacked(
            words := self.words(box.name, width - side * 1.4, min(0.8, 7 * PT / self.em), box.marked)
        )
        used = side * 1.4 + (max(each.used for each in words) + self.em * 0.5 if words else 0)
        return replace(over(square, name.moved(side * 1.4, self.em * 0.16), Strip(self.em * 1.55)), used=used)

    def _boxes(self, line: Line, width: float) -> list[Strip]:
        start = min(self.em * 5.8, 50 * PT) if line.label else 0
        words = " ".join(filter(None, (line.label, line.detail, line.value)))
        label = self.words(words, width)
        rows: list[list[Strip]] = [label[-1:]]
        left = max(start, label[-1].used + self.em * 0.5) if label else 0
        for box in line.boxes:
            drawn = self._box(box, width - start)
            if left + drawn.used > width + self.em * 0.5:
                rows.append([])
                left = start
            rows[-1].append(drawn.moved(left))
            left += max(drawn.used, (width - start) / max(3.2, len(line.boxes) + 0.5) if box.name else 0)
        return [*label[:-1], *(over(*row) for row in rows)]

    def _reminder(self, line: Line, width: float) -> list[Strip]:
        start = min(self.em * 8, width / 2.5)
        words = [each.moved(start) for each in self.words(line.value, width - start)]
        return [over(stacked(self.words(line.label, start, bold=True)), stacked(words))]

    def _pair(self, line: Line, width: float) -> list[Strip]:
        """Label, detail and value share a line if they fit. Otherwise each wraps, and none is cut."""
        colour = GREY if line.quiet else INK
        gap = self.em * 0.6
        label = self.words(line.label, width, bold=line.strong or bool(line.ticked), colour=colour)
        value = self.words(line.value, width, bold=not line.quiet, colour=colour, align=RIGHT)
        detail = self.words(line.detail, width, 0.88, colour=GREY)
        parts = [each for each in (label, detail, value) if each]
        taken = [each[0].used + gap if each else 0 for each in (label, detail, value)]
        wordy = len(line.value) > 30 and not detail
        if not wordy and all(len(each) == 1 for each in parts) and sum(taken) - gap <= width:
            whole = over(*label, *(each.moved(taken[0], self.em * 0.12) for each in detail), *value)
            return [replace(whole, used=taken[0] + taken[1])]
        if len(value) <= 1 and taken[2] < width * 0.45:
            label = self.words(line.label, width - taken[2], bold=line.strong, colour=colour)
            return [over(*label[:1], *value, keep=True), *label[1:], *detail]
        start = self.em * 6.4 if len(label) == 1 and taken[0] <= self.em * 6.6 and not detail else self.em
        if not detail or len(value) > 1:  # a figure under its label stays bold, like those beside theirs
            value = [each.moved(start) for each in self.words(line.value, width - start)]
        if start > self.em and value:
            return [over(label[0], value[0]), *value[1:]]
        if len(label) == len(detail) == 1 and taken[0] + taken[1] <= width:
            return [over(*label, detail[0].moved(taken[0], self.em * 0.12), keep=True), *value]
        return [*label, *detail, *value]

    def line(self, line: Line, width: float) -> list[Strip]:
        if line.boxes:
            strips = self._boxes(line, width)
        elif line.worded:
            strips = self._reminder(line, width)
        else:
            ems = 0.0 if line.ticked is None else 1.0
            if line.indent:
                ems += 1.6
            inset = self.em * ems
            strips = [each.moved(inset) for each in self._pair(line, width - inset)] or [Strip(self.em)]
            if line.ticked is not None:
                side = self.em * 0.6
                dot = plate(side, side, INK if line.ticked else None, GREY, side / 2)
                strips[0] = replace(over(strips[0], dot.moved(0, self.em * 0.38)), used=strips[0].used)
            if self.blank and (line.number is not None or line.ticked is None):
                left = width - self.em * 2.6 if line.number is not None else min(self.em * 6.5, width / 2)
                left = min(max(left, inset + strips[-1].used), width - self.em * 2)
                strips[-1] = over(
                    strips[-1], rule(width - left).moved(left, self.em * 1.25), Strip(self.em * 1.6)
                )
        if line.rule:
            strips[0] = over(rule(width).moved(0, self.em * 0.25), strips[0].moved(0, self.em * 0.5))
        return strips

    def column(self, lines: Sequence[Line], width: float) -> list[Strip]:
        """Set a column of lines, with the first as a banner."""
        pad = self.em * 0.45
        head = lines[0]
        value = self.words(head.value, width - 2 * pad, 1.3, True, align=RIGHT)
        room = max(width - 3 * pad - max((each.used for each in value), default=0), width / 3)
        label = stacked(self.words(" ".join(filter(None, (head.label, head.detail))), room, 1.1, True))
        words = over(label.moved(0, self.em * 0.2), stacked(value), Strip(self.em * 1.8)).moved(pad, pad / 3)
        banner = over(plate(width, words.height + pad / 3, TINT, None, 2 * PT), words, keep=True)
        body = [replace(line, rule=line.rule and number > 0) for number, line in enumerate(lines[1:])]
        inner = (strip.moved(pad) for line in body for strip in self.line(line, width - 2 * pad))
        return [banner, Strip(self.em * 0.3, keep=True), *inner]

    def section(self, section: Section, width: float) -> list[Strip]:
        title = [replace(each, keep=True) for each in self.words(section.title, width, 1.08, True)]
        underline = replace(over(rule(width, INK, 0.7), Strip(self.em * 0.35)), keep=True)
        lines = [strip for line in section.lines for strip in self.line(line, width)]
        text = self.words(section.text, width)
        text += [rule(width).moved(0, self.em * 1.75)] * section.spare
        if lines and text:
            lines.append(Strip(self.em * 0.3))
        return [*title, underline, *lines, *text]
