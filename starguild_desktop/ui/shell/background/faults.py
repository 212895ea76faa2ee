"""Unexpected errors. Each is logged and shown, and the app carries on."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.ui import theme
from starguild_desktop.ui.application import versions
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import Label, remark
from starguild_desktop.ui.widgets.layout import column, row

if TYPE_CHECKING:
    from starguild_desktop.ui.shell.main_window import MainWindow

LOG_BYTES = 1_000_000


def record(logs: Path, error: BaseException) -> tuple[str, str]:
    """Log it. Returns the details, and a sentence on where they went."""
    when = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"
    trace = "".join(traceback.format_exception(error))
    details = f"{when}\n{versions()}\n{trace}".encode(errors="backslashreplace").decode()
    path = logs / "faults.log"
    with suppress(OSError):
        print(details, file=sys.stderr)
    try:
        logs.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > LOG_BYTES:
            path.replace(logs / "faults.old.log")
        with path.open("a", encoding="utf-8") as log:
            log.write(f"{details}\n")
    except OSError as failure:
        return details, f"They could not be written to {path}: {failure.strerror}."
    return details, f"They are also in {path}"


class FaultReport(QDialog):
    """A report of an unexpected error. It has its own window, so a form beneath it stays open."""

    def __init__(self, parent: QWidget | None, details: str, where: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Starguild Desktop")
        self.setAccessibleName("Unexpected error")
        self._details = QPlainTextEdit(details, readOnly=True, tabChangesFocus=True)
        self._details.setAccessibleName("Error details")
        self._details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._details.moveCursor(self._details.textCursor().MoveOperation.End)  # the cause comes last
        self._copy = Button("Copy the details", self._to_clipboard)
        leave = Button("Carry on" if parent else "Close", self.close, "Esc", "primary")
        title = "Something went wrong inside the app" if parent else "The app had to stop"
        comfort = "What was saved is safe."
        if parent:
            comfort += " Check whether your last action took effect."
        self.setLayout(
            column(
                Label(title, size=theme.LARGE, bold=True),
                Label(comfort, wrap=True),
                (self._details, 1),
                remark(f"Please put these details in a bug report. {where}"),
                row(None, self._copy, leave),
                gap=10,
                margin=14,
            )
        )
        self.resize(theme.em(54), theme.em(30))
        leave.setFocus()

    def _to_clipboard(self) -> None:
        QApplication.clipboard().setText(self._details.toPlainText())
        self._copy.say("Copied")


def report_failed_start(logs: Path, error: Exception) -> None:
    details, where = record(logs, error)
    theme.apply()
    report = FaultReport(None, details, where)
    theme.dress(report)
    if QApplication.platformName() != "offscreen":
        report.exec()


@contextmanager
def catching(window: "MainWindow", logs: Path) -> Iterator[None]:
    """Report uncaught exceptions in the window while the block runs.

    Qt hands an exception in a slot or an event to sys.excepthook, not to the caller.
    """
    seen: set[object] = set()

    def show(details: str, where: str) -> None:
        if not any(each.isVisible() for each in window.findChildren(FaultReport)):
            report = FaultReport(QApplication.activeModalWidget() or window, details, where)
            report.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            report.show()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
            return
        if isinstance(error, Refusal):
            window.tell(str(error), "harm")
            return
        # A fault in painting recurs with every frame: its report opens only the first time.
        place = (kind, *((frame.f_code, line) for frame, line in traceback.walk_tb(trace)))
        if place not in seen:
            seen.add(place)
            details, where = record(logs, error)
            QTimer.singleShot(0, window, lambda: show(details, where))  # never from inside a paint
        words = f"That went wrong inside the app ({kind.__name__}). What was saved is safe. Details: {logs}"
        if window.message.text() != " ".join(words.split()):
            window.tell(words, "harm")

    earlier, sys.excepthook = sys.excepthook, hook
    try:
        yield
    finally:
        sys.excepthook = earlier
