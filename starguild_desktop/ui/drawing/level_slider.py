"""The 0–9 slider, over its levels and ranks."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from starguild_desktop.rules.play.levels import LEVELS, RANKS
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint


class LevelSlider(QSlider):
    """A slider for an NPC's level, marked with the levels and ranks."""

    def __init__(self, moved: Callable[[], object]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName("Level")
        self.setRange(LEVELS[0], LEVELS[-1])
        self.setPageStep(2)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedHeight(theme.em(4.3))
        self.valueChanged.connect(lambda: moved())

    def x_of(self, level: float) -> float:
        return theme.em(0.8) + level * (self.width() - 2 * theme.em(0.8)) / LEVELS[-1]

    def paintEvent(self, _event: QPaintEvent) -> None:
        middle = theme.em(0.9)
        radius = theme.em(0.7)
        now = self.value()
        with paint.painting(self) as painter:
            for level, tone in ((LEVELS[-1], "edge"), (now, "primary")):
                groove = QRectF(self.x_of(0), middle - 3, self.x_of(level) - self.x_of(0), 6)
                paint.plate(painter, groove, theme.colour(tone), radius=3)
            handle = QRectF(self.x_of(now) - radius, middle - radius, 2 * radius, 2 * radius)
            paint.plate(painter, handle, theme.colour("accent" if self.hasFocus() else "text"), radius=radius)
            for level in LEVELS:
                place = QRectF(self.x_of(level) - 20, theme.em(1.8), 40, theme.em(1.3))
                paint.words(
                    painter,
                    place,
                    str(level),
                    "accent" if level == now else "muted",
                    1,
                    level == now,
                    paint.CENTRE,
                )
            for index, rank in enumerate(RANKS):
                place = QRectF(self.x_of(2 * index + 0.5) - 70, theme.em(3), 140, theme.em(1.3))
                paint.words(
                    painter,
                    place,
                    rank,
                    "accent" if index == now // 2 else "muted",
                    theme.SMALL,
                    align=paint.CENTRE,
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(min(LEVELS, key=lambda level: abs(self.x_of(level) - event.position().x())))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
