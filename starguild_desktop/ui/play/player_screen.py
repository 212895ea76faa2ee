"""The second window, for a television. It is given a `PublicView` and nothing else."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from starguild_desktop.rules.play.public import PublicRow, PublicView
from starguild_desktop.services.system.direction import names_isolated
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.charts import paint_chevrons
from starguild_desktop.ui.widgets.runs import Run, draw_line, draw_wrapped, lay

_TALL = 27  # the screen's height in lines of type, whatever its size
_MOST_ROWS = 12


def televisions() -> list[QScreen]:
    """The screens that the referee's window is not on."""
    windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow)]
    taken = [each.screen() for each in windows]
    return [each for each in QApplication.screens() if each not in taken]


class PlayerScreen(QWidget):
    """The window that the players see. It never takes the keyboard."""

    def __init__(self, hand_back: Callable[[], object], closed: Callable[[], object]) -> None:
        super().__init__()
        self.setWindowTitle("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)  # the keys stay with the referee
        self.resize(1280, 720)
        self.view: PublicView | None = None  # None is blank
        self._hand_back = hand_back
        self._closed = closed
        # The system takes a moment to move windows about after a screen comes or goes.
        self._screens_settled = QTimer(self, singleShot=True, interval=300)
        self._screens_settled.timeout.connect(self._follow_screens)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.screenAdded.connect(self._screens_changed)
        app.screenRemoved.connect(self._screens_changed)

    def _screens_changed(self, _screen: QScreen) -> None:
        self._screens_settled.start()

    def _follow_screens(self) -> None:
        if not self.isVisible():
            return
        free = televisions()
        if not free:
            # Not hidden: while it counts as open, it is kept up to date for the television's return.
            self.showMinimized()
        elif self.isMinimized() or self.screen() not in free:
            self.setWindowState(Qt.WindowState.WindowNoState)  # a full-screen window cannot be moved
            self.setScreen(free[0])
            self.setGeometry(free[0].geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)

    def show_view(self, view: PublicView | None) -> None:
        if view != self.view:
            self.view = view
            self.update()

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, _event: QKeyEvent) -> None:
        self._hand_back()  # some window managers give it the keyboard regardless

    def closeEvent(self, _event: QCloseEvent) -> None:
        self._closed()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with paint.painting(self) as painter:
            painter.fillRect(self.rect(), theme.colour("ground") if self.view else Qt.GlobalColor.black)
            if self.view:
                scale = min(self.height() / theme.em(_TALL), self.width() / theme.em(44))
                painter.scale(scale, scale)
                page = QRectF(0, 0, self.width() / scale, self.height() / scale)
                _paint_view(
                    painter, page.adjusted(*(theme.em(each) for each in (1.4, 1, -1.4, -1))), self.view
                )


def _paint_view(painter: QPainter, page: QRectF, view: PublicView) -> None:
    head = QRectF(page.left(), page.top(), page.width(), theme.em(2.6))
    title = names_isolated(view.title)
    news = names_isolated(view.status)
    status = min(paint.width(news, theme.LARGE, True), page.width() * 0.6)
    paint.words(painter, head.adjusted(0, 0, -status - 10, 0), title, size=theme.TITLE, bold=True)
    paint.words(painter, head.adjusted(head.width() - status, 0, 0, 0), news, "accent", theme.LARGE, True)
    page = page.adjusted(0, theme.em(3.2), 0, 0)
    left = page.adjusted(0, 0, -page.width() * 0.34 if view.rolls else 0, 0)
    active = next((index for index, row in enumerate(view.rows) if row.active), 0)
    first = max(0, min(active - 1, len(view.rows) - _MOST_ROWS))
    rows = view.rows[first : first + _MOST_ROWS]
    heights = [theme.em(5 if row.steps else 2.6) for row in rows]
    squeeze, top = min(1, left.height() / max(1, sum(heights))), left.top()
    for row, height in zip(rows, heights, strict=True):
        _paint_row(painter, QRectF(left.left(), top, left.width(), height * squeeze - 2), row)
        top += height * squeeze
    at = QPointF(left.right() + theme.em(1.2), page.top())
    for index, (what, working) in enumerate(view.rolls):
        lines = (
            (Run(names_isolated(what), "muted" if index else "text", not index, 0.9),),
            (Run(names_isolated(working), "muted", size=0.72),),
        )
        if at.y() + sum(lay(line, page.right() - at.x()).height for line in lines) > page.bottom():
            break
        for line in lines:
            at += QPointF(0, draw_wrapped(painter, at, line, page.right() - at.x()))
        at += QPointF(0, theme.em(0.5))


def _paint_row(painter: QPainter, rect: QRectF, row: PublicRow) -> None:
    if row.active:
        paint.highlight(painter, rect)
    line = rect.adjusted(theme.em(0.7), 0, -4, -rect.height() / 2 if row.steps else 0)
    chips = [Run(words, tone, chip=True) for words, tone in row.conditions]
    spare = max(line.width() - paint.width(row.name, theme.LARGE, True) - theme.em(), line.width() * 0.25)
    room = min(sum(paint.chip_width(chip.text) + 4 for chip in chips), spare)  # a name is the last to be cut
    name = (Run(row.name, row.tone, True, theme.LARGE), Run(f"  {row.side}", "muted", size=0.8))
    draw_line(painter, line.adjusted(0, 0, -room, 0), name)
    draw_line(painter, line.adjusted(line.width() - room, 0, 0, 0), tuple(chips))
    if row.steps:
        lane = QRectF(line.left(), line.bottom(), line.width(), line.height() * 0.85)
        paint_chevrons(painter, lane, row.steps, row.reached, row.tone)
