"""The list model behind every view: a sequence of immutable values."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QStringListModel, Qt

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
_SPOKEN = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


class Rows(QStringListModel, Generic[T]):
    """The base class holds only blanks, to count the rows: a view asks for that count once for every row."""

    def __init__(self, parent: QObject, words: Callable[[T], str], tip: Callable[[T], str]) -> None:
        super().__init__(parent)
        self.rows: Sequence[T] = ()
        self._words, self._tip = words, tip
        self._more: Callable[[], Sequence[T]] | None = None

    def set_rows(self, rows: Sequence[T], more: Callable[[], Sequence[T]] | None = None) -> None:
        """`more` fetches the next page when the view nears the end."""
        before, self.rows, self._more = self.rows, rows, more
        if len(rows) != len(before):
            self.setStringList([""] * len(rows))
        elif rows and rows != before:
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not 0 <= index.row() < len(self.rows):
            return None
        if role in _SPOKEN:
            return self._words(self.rows[index.row()])
        return self._tip(self.rows[index.row()]) or None if role == Qt.ItemDataRole.ToolTipRole else None

    def canFetchMore(self, parent: Index) -> bool:
        return self._more is not None and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        if self._more and not parent.isValid():
            page, count = self._more(), len(self.rows)
            self.rows, self._more = (*self.rows, *page), self._more if page else None
            if page:
                self.insertRows(count, len(page))
