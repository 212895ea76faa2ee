"""Long work, done in slices between the window's events."""

from collections.abc import Callable, Iterator
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

SLICE = 0.002  # seconds: what a key press may have to wait
REPORT = 0.08  # seconds between repaints


class TimeSlicedTask(QObject):
    """A runner of long work, a slice at a time, while its widget shows. New work replaces the old."""

    def __init__(self, widget: QWidget, report: Callable[[], None]) -> None:
        super().__init__(widget)
        self._widget = widget
        self._report = report
        self._reported = 0.0
        self._work: Iterator[object] | None = None
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._slice)
        widget.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def run(self, work: Iterator[object] | None, *, after: int = 0) -> None:
        """Start the work `after` that many milliseconds, so that a key that is held down does not
        pay for it.
        """
        self._work = work
        self._timer.start(after)

    def finish(self) -> None:
        """Do the rest at once."""
        work, self._work = self._work, None
        for _ in work or ():
            pass
        self._report()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._timer.start()
        return False

    def _slice(self) -> None:
        # Taken out while it runs, so that work which raises is not tried again on every tick.
        work = self._work
        start = perf_counter()
        if work is None or not self._widget.isVisible():
            self._timer.stop()
            return
        self._work = None
        if self._timer.interval():
            self._timer.start(0)
        for _ in work:
            if perf_counter() - start > SLICE:
                self._work = work
                break
        if self._work is None or start - self._reported > REPORT:
            self._reported = start
            self._report()
