"""A roster whose people have points to lose, drawn as bars."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle

from starguild_desktop.rules.games.turn_based.people import Gauge
from starguild_desktop.rules.games.turn_based.views import gauge_words
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.roster import Roster, Seat

STEP = 7.8  # the room for one gauge, in ems


class GaugeRoster(Roster):
    gauges: Mapping[str, Sequence[Gauge]] = {}  # by person

    def row_words(self, row: Seat) -> str:
        return ", ".join((super().row_words(row), *map(gauge_words, self.gauges.get(row.id, ()))))

    def paint_row(self, painter: QPainter, rect: QRectF, number: int, state: QStyle.StateFlag) -> None:
        super().paint_row(painter, rect, number, state)
        for index, gauge in enumerate(self.gauges.get(self.rows[number].id, ())):
            left, middle = self._tracks_left() + theme.em(STEP) * index, rect.center().y()
            place = QRectF(
                left, middle - theme.em(1.1 if gauge.most else 0.7), theme.em(STEP - 0.9), theme.em(1.4)
            )
            whole = gauge.value == gauge.most
            paint.words(painter, place, gauge_words(gauge), "muted" if whole else "text", bold=not whole)
            if gauge.most:
                bar = QRectF(left, place.bottom() + 2, place.width(), theme.em(0.4))
                paint.plate(painter, bar, theme.colour("edge"), radius=2)
                share = gauge.value / gauge.most
                bar.setWidth(bar.width() * min(1, abs(share)))
                if share:
                    fill = "good" if share > 0.5 else "first" if share > 0 else "harm"
                    paint.plate(painter, bar, theme.fill(fill), radius=2)

    def _paint_chips(self, painter: QPainter, rect: QRectF, chips: Sequence[tuple[str, str]]) -> None:
        room = theme.em(STEP) * len(next(iter(self.gauges.values()), ()))
        super()._paint_chips(painter, rect.adjusted(room, 0, 0, 0), chips)
