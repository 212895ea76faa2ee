"""What the large panels share: they keep the page's keys out, follow undo, and run long work."""

from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import TypeVar

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.services.system.work import Work
from starguild_desktop.services.workspace import Changed
from starguild_desktop.ui import theme
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.boxes.forms import Panel
from starguild_desktop.ui.widgets.labels import Label
from starguild_desktop.ui.widgets.layout import column, row
from starguild_desktop.ui.widgets.problems import attempt, refuse
from starguild_desktop.ui.widgets.time_sliced_task import TimeSlicedTask

T = TypeVar("T")
_AT_ONCE = 0.1  # seconds


class Progress(QWidget):
    """A thin progress bar, blank while there is no work."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self.setFixedHeight(4)
        self.done: float | None = None

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.done is not None:
            with paint.painting(self) as painter:
                painter.fillRect(self.rect(), theme.colour("line"))
                painter.fillRect(QRectF(0, 0, self.width() * self.done, 4), theme.colour("primary"))


class TaskPanel(Panel):
    """A large floating panel that follows undo and can run long work. Closing it stops the work."""

    def __init__(self, shell: Shell, title: str, width: float, height: float) -> None:
        super().__init__()
        self.shell = shell
        self.workspace = shell.workspace
        self.setAccessibleName(title)
        self.title = Label(title, size=theme.LARGE, bold=True)
        self.progress = Progress()
        self._task = TimeSlicedTask(self, self.progress.update)
        self._wanted = QSize(theme.em(width), theme.em(height))

    def sizeHint(self) -> QSize:
        return self._wanted

    def hasHeightForWidth(self) -> bool:
        return False

    def refresh(self) -> None:
        """Bring the panel up to date. This is called after every change, including undo and redo."""

    def _changed(self, changed: Changed) -> None:
        if not changed.everything:
            self.refresh()

    def showEvent(self, _event: QShowEvent) -> None:
        self.workspace.unsubscribe(self._changed)
        self.workspace.subscribe(self._changed)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.workspace.unsubscribe(self._changed)
            self.stop()

    @property
    def busy(self) -> bool:
        return self.progress.done is not None

    def stop(self) -> None:
        self._task.run(None)
        self.progress.done = None
        self.progress.update()

    def work(self, work: Work[T], then: Callable[[T], object]) -> None:
        """Start the work in place of any that is under way, and pass its result to `then`."""

        def steps() -> Iterator[None]:
            try:
                while True:
                    self.progress.done = next(work)
                    yield
            except StopIteration as finished:
                self.progress.done = None
                attempt(self, partial(then, finished.value))
            except Refusal as refusal:
                self.progress.done = None
                self.failed(refusal)

        self.progress.done = 0.0
        self._task.run(steps())

    def failed(self, refusal: Refusal) -> None:
        refuse(self, str(refusal))

    def event(self, event: QEvent) -> bool:
        # Otherwise Del, pressed in a list here, would delete from the page beneath.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(
                not event.modifiers()
                & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
            )
            return True
        return super().event(event)


class _Waiting(TaskPanel):
    """A panel with only a progress bar and Cancel."""

    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell, title, 34, 9)
        cancel = self.close_button("Cancel")
        self.setLayout(column(self.title, self.progress, row(None, cancel), margin=14))
        self.setFocusProxy(cancel)

    def refresh(self) -> None:
        # What was read before the change would not agree with what is read after it.
        self.failed(Refusal(f"{self.title.text()} was stopped, since the library changed. Try again."))

    def failed(self, refusal: Refusal) -> None:
        self.done.emit()
        assert isinstance(self.shell, QWidget)
        refuse(self.shell, str(refusal))


def run_with_progress(shell: Shell, title: str, work: Work[T], then: Callable[[T], object]) -> None:
    """Do it now if it is quick. Otherwise show its progress, with a way to cancel."""
    start = perf_counter()
    try:
        while perf_counter() - start < _AT_ONCE:
            next(work)
    except StopIteration as finished:
        then(finished.value)
        return

    def close_and(result: T) -> None:
        panel.done.emit()
        then(result)

    shell.float_over(panel := _Waiting(shell, title))
    panel.work(work, close_and)
