"""The second window, for a television. It is given a `PublicView` and nothing else."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPaintEvent, QScreen
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from starguild_desktop.rules.play.public import PublicView
from starguild_desktop.ui import theme
from starguild_desktop.ui.play.player_view import paint_view
from starguild_desktop.ui.widgets import paint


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
                paint_view(painter, QRectF(self.rect()), self.view)
