"""The process's one QApplication."""

import platform
from pathlib import Path

from PySide6.QtCore import QEvent, Signal, qVersion
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from starguild_desktop import __version__


class Application(QApplication):
    """The Qt application, which also passes on the files that macOS opens with it."""

    file_opened = Signal(object)
    """macOS gives a double-clicked file to the running app as an event, not as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def versions() -> str:
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    return f"Starguild Desktop {__version__}, Python {platform.python_version()}, Qt {qVersion()}, {system}"
