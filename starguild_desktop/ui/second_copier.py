"""Copying backups to the second folder, which may be slow or away."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from starguild_desktop.errors import Refusal
from starguild_desktop.services import safety
from starguild_desktop.services.workspace import Workspace


class SecondCopier(QObject):
    """A worker that copies to the second folder, on a thread that neither play nor quitting depends on."""

    settled = Signal()  # an attempt has ended
    _ended = Signal()

    def __init__(self, parent: QObject, workspace: Workspace, tell: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.fault = ""  # why the last attempt failed
        self._workspace = workspace
        self._tell = tell
        self._thread: threading.Thread | None = None
        self._outcome: tuple[Path, str] | None = None
        self._again = False
        self._ended.connect(self._collect)

    def start(self) -> None:
        folder = safety.second(self._workspace)
        if self._thread:
            self._again = True
        elif folder:
            self._again = False
            self._thread = threading.Thread(target=self._copy, args=(folder,), daemon=True)
            self._thread.start()

    def _copy(self, folder: Path) -> None:
        try:
            safety.copy_to_second(self._workspace, folder)
            self._outcome = (folder, "")
        except Refusal as refusal:
            self._outcome = (folder, str(refusal))
        with suppress(RuntimeError):  # the window has gone meanwhile
            self._ended.emit()

    def _collect(self) -> None:
        if self._outcome is None:
            return
        folder, fault = self._outcome
        self._outcome = None
        self._thread = None
        if folder == safety.second(self._workspace):
            if not fault:
                safety.note_second_reached(self._workspace)
            elif fault != self.fault:  # said once, and not at every backup
                self._tell(f"{fault} Backups go on beside the library.")
            self.fault = fault
        self.settled.emit()
        if self._again:
            self.start()

    def finish(self, seconds: float) -> None:
        """Make one last copy, for which quitting waits `seconds` at most."""
        self.start()
        for _ in range(2):  # one that was under way, and then the last
            if self._thread:
                self._thread.join(seconds / 2)
                self._collect()
