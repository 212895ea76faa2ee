"""The process's one QApplication."""

import os
import platform
import re
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal, qVersion
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from starguild_desktop import __version__
from starguild_desktop.ui.keyboards import AnyLayout


def reach_fcitx() -> None:
    """Reach the fcitx input method through IBus's portal, where it also answers.

    Qt's wheel has no plugin for fcitx itself.
    """
    for name in ("QT_IM_MODULE", "QT_IM_MODULES"):
        if "fcitx" in os.environ.get(name, ""):
            os.environ[name] = re.sub("fcitx5?", "ibus", os.environ[name])
            os.environ["IBUS_USE_PORTAL"] = "1"


class Application(QApplication):
    """The Qt application, which also passes on the files that macOS opens with it."""

    file_opened = Signal(object)
    """macOS gives a double-clicked file to the running app as an event, not as an argument."""

    def __init__(self, arguments: list[str]) -> None:
        reach_fcitx()
        super().__init__(arguments)
        # By default, Tab on macOS stops only at text boxes and lists.
        self.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        AnyLayout(self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def versions() -> str:
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    return f"Starguild Desktop {__version__}, Python {platform.python_version()}, Qt {qVersion()}, {system}"
