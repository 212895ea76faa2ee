"""The roster with a lane for each token: its card, its wounds and its place on the track."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QStyle

from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.games.starpunk import attacks, deck, sheets
from starguild_desktop.rules.games.starpunk.scenes import Battle, Chase, Side, Unit
from starguild_desktop.rules.games.starpunk.stats import Scale
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.roster import Roster, Seat

Outline = tuple[tuple[float, float], ...]
# The upper half of each, pointing right, in a square from −1 to 1.
_HALVES: dict[Scale | None, Outline] = {
    Scale.PERSON: ((0.7, 0), (0.1, 0.6), (-0.5, 0.6), (-0.1, 0)),
    Scale.VEHICLE: ((1, 0), (-0.2, 0.35), (-0.8, 0.85), (-0.55, 0)),
    Scale.CAPITAL: ((1.25, 0), (0.7, 0.4), (-0.3, 0.4), (-0.5, 0.7), (-1.2, 0.7), (-1.05, 0)),
    None: ((0.9, 0), (0.5, 0.16), (-0.5, 0.16), (-0.8, 0.45), (-0.8, 0)),
}


class Token(NamedTuple):
    card: str
    position: int
    scale: Scale | None  # None for a missile
    facing: int
    dogfight: bool
    acted: bool
    range: str  # from whoever has the turn


def _seat(table: StarpunkTable, unit: Unit) -> Seat:
    craft, pilot = table.craft(unit.id), table.pilot(unit)
    subject, about = craft or table.person(unit.id), table.role(unit)
    chips = sheets.conditions(table, unit) + [("Hidden", "plain")] * unit.hidden
    if craft and craft.shields and not table.out(unit):
        chips.append((f"Shields {craft.shields_left}", "plain"))
    if unit.flight:
        about += f" · at {table.name(unit.flight.attack.target)}"
        chips.append((f"Arrives in round {unit.flight.launched + 1}", "dazed"))
    elif craft:
        about += f" · {craft.toughness} · Evasion {table.evasion(unit).value}"
    elif pilot:
        about += f" · {pilot.toughness} · Pace {pilot.pace}"
    aboard = ", ".join(f"{table.name(post.person)} ({post.station})" for post in unit.posts)
    return Seat(
        unit.id,
        "",
        table.name(unit.id),
        unit.side,
        about,
        (sheets.wound_line(subject),) if subject else (),
        tuple(chips),
        unit.id == table.scene.turn and not table.scene.outcome,
        bool(table.out(unit)),
        f"{sheets.figures(table, unit)}\n{aboard}".strip(),
    )


def _token(table: StarpunkTable, unit: Unit) -> Token:
    acting = table.scene.find(table.scene.turn)
    foe = acting and acting.side is not unit.side and not table.out(unit) and not table.scene.outcome
    return Token(
        unit.card,
        table.place(unit),
        None if unit.flight else table.scale(unit.id),
        -1 if isinstance(table.scene, Battle) and unit.side is Side.FOES else 1,
        bool(unit.dogfight),
        unit.acted,
        attacks.range_words(table, acting, unit) if acting and foe else "",
    )


def paint_card(painter: QPainter, middle: QPointF, card: str, spent: bool) -> None:
    rect = QRectF(0, 0, theme.em(2.0), theme.em(2.6))
    rect.moveCenter(middle)
    if not card:
        paint.plate(painter, rect, None, theme.colour("edge"), 4)
        return
    red = card[-1] in "♦♥" or card == deck.JOKERS[1]
    ink = theme.colour("harm" if red else "text")
    paint.plate(
        painter, rect, None if spent else theme.colour("raised"), theme.colour("edge") if spent else ink, 4
    )
    rank, suit = ("Jkr", "★") if card in deck.JOKERS else (card[:-1], card[-1])
    half = rect.adjusted(0, 2, 0, -rect.height() / 2 + 1)
    paint.words(painter, half, rank, ink, 0.8 if len(rank) > 2 else 1.0, not spent, paint.CENTRE)
    paint.words(painter, half.translated(0, half.height() - 2), suit, ink, align=paint.CENTRE)


class Track(Roster):
    def __init__(
        self,
        boxed: Callable[[str, Line, int], object],
        pointed: Callable[[str], object],
        opened: Callable[[str], object],
        placed: Callable[[str, int], object],
    ) -> None:
        super().__init__(boxed, pointed, opened)
        self.setAccessibleName("Track")
        self._placed = placed
        self.tokens: dict[str, Token] = {}
        self._length, self._finish = 1, False
        self._dragged = ""

    def show_table(self, table: StarpunkTable) -> None:
        units = table.units()
        self.tokens = {unit.id: _token(table, unit) for unit in units}
        self._length, self._finish = table.scene.length, isinstance(table.scene, Chase)
        self.show_seats([_seat(table, unit) for unit in units])
        self.viewport().update()

    def row_words(self, row: Seat) -> str:
        token = self.tokens.get(row.id)
        return ", ".join(
            filter(
                None,
                (
                    super().row_words(row),
                    *((token.card, f"at {token.position}", token.range) if token else ()),
                ),
            )
        )

    def _tracks_left(self) -> float:
        return min(self.width() * 0.33, theme.em(23))

    def _lane_left(self) -> float:
        return max(self._tracks_left() + theme.em(14), self.width() * 0.53)

    def cell_rect(self, number: int, position: int) -> QRectF:
        step = (self.viewport().width() - self._lane_left() - 4) / (self._length + 1)
        rect = self.rect_of(number)
        return QRectF(self._lane_left() + position * step, rect.top(), step, rect.height()).adjusted(
            1, 6, -1, -6
        )

    def _paint_chips(self, painter: QPainter, rect: QRectF, chips: Sequence[tuple[str, str]]) -> None:
        super()._paint_chips(
            painter, QRectF(rect.topLeft(), QPointF(self._lane_left() - 4, rect.bottom())), chips
        )

    def paint_row(self, painter: QPainter, rect: QRectF, number: int, state: QStyle.StateFlag) -> None:
        super().paint_row(painter, rect, number, state)
        seat = self.rows[number]
        token = self.tokens[seat.id]
        if token.scale:
            paint_card(
                painter, QPointF(theme.em(3.5), rect.center().y()), token.card, token.acted or seat.out
            )
        for position in range(self._length + 1):
            cell, finish = self.cell_rect(number, position), self._finish and position == self._length
            tangled = token.dogfight and position == token.position
            ground = (
                theme.chip("social" if tangled else "good")[0]
                if tangled or finish
                else theme.colour("ground")
            )
            paint.plate(painter, cell, ground, theme.chip("social")[1] if tangled else None, 4)
        cell = self.cell_rect(number, token.position)
        self._paint_token(painter, cell, token, "muted" if seat.out else seat.tone)
        if token.range:
            label = QRectF(cell.right() + 4, cell.top(), theme.em(8), cell.height())
            leftward = token.position > self._length / 2
            if leftward:
                label.moveRight(cell.left() - 4)
            paint.words(
                painter,
                label,
                token.range,
                "muted",
                theme.SMALL,
                align=paint.RIGHT if leftward else paint.LEFT,
            )

    def _paint_token(self, painter: QPainter, cell: QRectF, token: Token, tone: str) -> None:
        half, size = _HALVES[token.scale], min(cell.width() / 2.7, cell.height() / 2.2)
        outline = (*half, *((x, -y) for x, y in reversed(half)))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(tone))
        painter.drawPolygon(
            QPolygonF([cell.center() + QPointF(x * token.facing, y) * size for x, y in outline])
        )

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if isinstance(event, QPaintEvent) and self.rows:
            with paint.painting(self) as painter:
                for position in range(self._length + 1):
                    cell = self.cell_rect(0, position)
                    words = "End" if self._finish and position == self._length else str(position)
                    place = QRectF(cell.left() - 4, 0, cell.width() + 8, theme.em(1.2))
                    paint.words(painter, place, words, "muted", theme.SMALL, align=paint.CENTRE)
        return handled

    def _position_at(self, x: float) -> int:
        first = self.cell_rect(0, 0)
        return max(0, min(self._length, int((x - self._lane_left()) // (first.width() + 2))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A token is dragged, so that a click to select or target one never moves it."""
        number, at = self.indexAt(event.position().toPoint()).row(), event.position()
        key = self.rows[number].id if number >= 0 and event.button() == Qt.MouseButton.LeftButton else ""
        token = self.tokens.get(key)
        held = token and token.scale and self.cell_rect(number, token.position).contains(at)
        self._dragged = key if held else ""
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if token := self.tokens.get(self._dragged):
            self.tokens[self._dragged] = token._replace(position=self._position_at(event.position().x()))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        key, self._dragged = self._dragged, ""
        super().mouseReleaseEvent(event)
        if key in self.tokens:
            attempt(self, partial(self._placed, key, self._position_at(event.position().x())))
