"""The list model behind every view: a sequence of immutable values."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Rows(QAbstractListModel, Generic[T]):
    def __init__(self, parent: QObject, words: Callable[[T], str], tip: Callable[[T], str]) -> None:
        super().__init__(parent)
        self.rows: Sequence[T] = ()
        self._words, self._tip = words, tip
        self._more: Callable[[], Sequence[T]] | None = None

    def set_rows(self, rows: Sequence[T], more: Callable[[], Sequence[T]] | None = None) -> None:
        """`more` fetches the next page when the view nears the end."""
        self._more = more
        if len(rows) != len(self.rows):
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif rows and rows != self.rows:
            self.rows = rows
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if index.isValid() and role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return self._words(self.rows[index.row()])
        if index.isValid() and role == Qt.ItemDataRole.ToolTipRole:
            return self._tip(self.rows[index.row()]) or None
        return None

    def canFetchMore(self, parent: Index) -> bool:
        return self._more is not None and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        page = self._more() if self._more and not parent.isValid() else ()
        if not page:
            self._more = None
            return
        self.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(page) - 1)
        self.rows = (*self.rows, *page)
        self.endInsertRows()
