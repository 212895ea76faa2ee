"""Collecting Python's garbage only between events, and only on the window's thread.

Left to itself, Python collects at any allocation. That can delete a parentless widget while Qt is walking
over every widget, as it does to restyle them, or on the backup's thread. Either kills the process.
"""

import gc

from PySide6.QtCore import QObject, QTimer


class GcTimer(QTimer):
    """A timer that collects garbage in place of the automatic collector, which its owner turns off."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.timeout.connect(self._collect)
        self.start(1000)

    def _collect(self) -> None:
        counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
        if due := [generation for generation, (count, limit) in enumerate(counts) if count > limit]:
            gc.collect(due[-1])
