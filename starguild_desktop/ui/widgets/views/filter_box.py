"""A search box that belongs to a list."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView

from starguild_desktop.ui.widgets.boxes.fields import Entry
from starguild_desktop.ui.widgets.views.rows_view import relay


class FilterBox(Entry):
    """A search box whose ↑, ↓ and page keys move through a list. With `hand_over`, the keyboard follows."""

    def __init__(
        self,
        name: str,
        rows: QAbstractItemView,
        changed: Callable[[], object],
        hint: str | None = None,
        *,
        hand_over: bool = False,
    ) -> None:
        super().__init__(name, changed, hint, fleeting=True)
        self._rows = rows
        self._hand_over = hand_over

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete and not self.text():
            event.ignore()
        elif not relay(self._rows, event):
            super().keyPressEvent(event)
        elif self._hand_over:
            self._rows.setFocus()
