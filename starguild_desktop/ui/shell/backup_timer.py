"""Backing the library up while the window is open, without holding the window up."""

import sys
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from starguild_desktop.errors import Refusal
from starguild_desktop.services import safety

if TYPE_CHECKING:
    from starguild_desktop.ui.shell.main_window import MainWindow

FIRST_SECONDS = 5
EVERY_SECONDS = 600


class BackupTimer(QObject):
    """A timer that backs the library up on another thread.

    A thread is enough, since SQLite copies and checks without the GIL.
    """

    ended = Signal(object)

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._workspace = window.workspace
        self._thread = ThreadPoolExecutor(1)
        self.ended.connect(self._report)
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._start)
        self.timer.start(FIRST_SECONDS * 1000)

    def _start(self) -> None:
        self.timer.setInterval(EVERY_SECONDS * 1000)
        self._thread.submit(safety.back_up, self._workspace).add_done_callback(self.ended.emit)

    def _report(self, attempt: Future[object]) -> None:
        try:
            attempt.result()
        except Refusal as refusal:
            self._window.tell(str(refusal), "harm")

    def finish(self) -> None:
        """The last backup, once the window has closed."""
        self.timer.stop()
        self._thread.shutdown()
        try:
            safety.back_up(self._workspace)
        except Refusal as refusal:
            print(refusal, file=sys.stderr)
