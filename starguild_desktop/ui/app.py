"""Starting the window."""

import os
import sys
import traceback
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLocale, QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler

from starguild_desktop.errors import Refusal
from starguild_desktop.services.locations import RESOURCES, data_folder
from starguild_desktop.ui import instance

_NO_DISPLAY = "There is no display to open the window on. The commands still work: see “starguild --help”."


def _qt_message(kind: QtMsgType, _context: QMessageLogContext, text: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        # Qt would abort as soon as this returns.
        print(_NO_DISPLAY if "platform plugin" in text else text, file=sys.stderr, flush=True)
        os._exit(2)
    if not text.startswith("This plugin does not support"):  # offscreen, of any window with a layout
        print(text, file=sys.stderr)


def start_qt() -> None:
    shown = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    if sys.platform == "linux" and not shown:
        raise Refusal(_NO_DISPLAY)
    try:
        from PySide6.QtGui import QIcon
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise Refusal(
            f"Qt needs a system library that is missing ({error}). The README lists them."
        ) from error
    if not QApplication.instance():
        qInstallMessageHandler(_qt_message)
        QLocale.setDefault(QLocale.c())  # number boxes take the same digits everywhere
        app = QApplication(["starguild"])
        app.setApplicationName("Starguild Desktop")
        app.setDesktopFileName("starguild-desktop")
        app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))


def record_fault(folder: Path, error: BaseException) -> str:
    """Returns what to tell the user."""
    path, trace = folder / "faults.log", "".join(traceback.format_exception(error))
    print(trace, file=sys.stderr)
    with suppress(OSError), path.open("a", encoding="utf-8") as log:
        log.write(f"{datetime.now(UTC).isoformat()}\n{trace}\n")
    return f"That went wrong inside the app ({type(error).__name__}). What was saved is safe. Details: {path}"


def run(data_dir: str | None = None) -> int:
    start_qt()
    from PySide6.QtWidgets import QApplication, QMessageBox

    folder = data_folder(data_dir)
    with ExitStack() as held:
        try:
            held.enter_context(instance.sole_writer(folder))
            from starguild_desktop.services.games import open_workspace

            workspace = held.enter_context(closing(open_workspace(folder)))
        except Refusal as refusal:
            if isinstance(refusal, instance.InUse) and instance.call(folder):
                return 0
            print(refusal, file=sys.stderr)
            if QApplication.platformName() != "offscreen":
                box = QMessageBox(QMessageBox.Icon.Warning, "Starguild Desktop", str(refusal))
                box.setTextFormat(Qt.TextFormat.PlainText)
                box.exec()
            return 2
        from starguild_desktop.ui.main_window import MainWindow

        window = MainWindow(workspace)

        def hook(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
            if isinstance(error, KeyboardInterrupt):
                window.close()
            else:
                window.tell(str(error) if isinstance(error, Refusal) else record_fault(folder, error), "harm")

        held.callback(partial(setattr, sys, "excepthook", sys.excepthook))
        sys.excepthook = hook
        held.callback(instance.listen(folder, window, window.come_forward).close)
        window.show()
        return QApplication.exec()
