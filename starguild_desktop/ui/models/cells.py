"""The model behind every table: rows of immutable cells, read through roles."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QByteArray, QObject

from starguild_desktop.ui.models.roles import DISPLAY, ROOT, Index, Roles, role_names

C = TypeVar("C")
T = TypeVar("T")


class CellsModel(QAbstractTableModel, Generic[C, T]):
    """A table model that is given all its columns and cells at once. A subclass gives the headings."""

    def __init__(self, roles: Roles[T], parent: QObject) -> None:
        super().__init__(parent)
        self._roles = roles
        self.columns: Sequence[C] = ()
        self.rows: Sequence[Sequence[T]] = ()

    def show_cells(self, columns: Sequence[C], rows: Sequence[Sequence[T]]) -> None:
        self.beginResetModel()
        self.columns = columns
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = DISPLAY) -> object:
        if not index.isValid() or role not in self._roles:
            return None
        return self._roles[role](self.rows[index.row()][index.column()])

    def roleNames(self) -> dict[int, QByteArray]:
        return role_names(self._roles)
