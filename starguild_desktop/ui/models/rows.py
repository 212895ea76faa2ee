"""The model behind every list: a sequence of immutable rows, read through roles."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count
from operator import ne
from typing import Generic, TypeVar

from PySide6.QtCore import QByteArray, QStringListModel, Qt

from starguild_desktop.ui.models.roles import DISPLAY, Index, Role, Roles, role_names

T = TypeVar("T")
_MOST_SPLICED = 500  # Qt inserts rows one by one, so beyond this many a reset is quicker
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemNeverHasChildren


def _first_difference(one: Iterable[object], other: Iterable[object], default: int) -> int:
    return next(compress(count(), map(ne, one, other)), default)


class RowsModel(QStringListModel, Generic[T]):
    """A list model that is given all its rows at once, and tells its views what changed.

    The base class holds one blank for each row, so that rows are counted in C++. A view asks for the count
    once for every row: laying out 10,000 takes 1 ms this way, and 14 ms with `rowCount` in Python.
    """

    def __init__(self, roles: Roles[T]) -> None:
        super().__init__()
        self.roles = roles
        self.rows: Sequence[T] = ()
        self._coming: Sequence[T] = ()
        self._more: Callable[[], Sequence[T]] | None = None
        # The base class sends both signals of a change. The rows must be swapped between the two,
        # so this is connected before any view is.
        for done in (self.rowsInserted, self.rowsRemoved, self.modelReset):
            done.connect(self._swap)

    def _swap(self) -> None:
        self.rows = self._coming

    def set_rows(self, rows: Sequence[T], more: Callable[[], Sequence[T]] | None = None) -> None:
        """Set the rows. `more` fetches the next page when a view nears the end."""
        self._more = None  # a view must not fetch in the middle of a change
        if rows is not self.rows and rows != self.rows:
            self._change_to(rows)
        self._more = more

    def _change_to(self, rows: Sequence[T]) -> None:
        """Change to the new rows, splicing in or out one run that came or went.

        Any other rearrangement, or a very long run, resets the model.
        """
        old = self.rows
        added = len(rows) - len(old)
        head, tail = self._kept_ends(rows)
        if head + tail < min(len(old), len(rows)) or abs(added) > _MOST_SPLICED:
            self._reset_to(rows)
            return
        if added > 0:
            self._coming = [*old[:head], *rows[head : head + added], *old[head:]]
            self.insertRows(head, added)
        elif added < 0:
            self._coming = [*old[:head], *old[head - added :]]
            self.removeRows(head, -added)
        first = _first_difference(self.rows, rows, len(rows))
        last = len(rows) - 1 - _first_difference(reversed(self.rows), reversed(rows), len(rows))
        self.rows = rows
        if first <= last:
            self.dataChanged.emit(self.index(first), self.index(last))

    def _reset_to(self, rows: Sequence[T]) -> None:
        self._coming = rows
        if len(rows) == len(self.rows):  # a sort, for which the blanks can stay
            self.beginResetModel()
            self.endResetModel()
        else:
            self.setStringList([""] * len(rows))

    def _kept_ends(self, rows: Sequence[T]) -> tuple[int, int]:
        """Count the rows that keep their ids at the start, and at the end.

        Without ids, a row is known by its place.
        """
        shorter = min(len(self.rows), len(rows))
        id_of = self.roles.get(Role.ID)
        if id_of is None:
            return shorter, 0
        head = _first_difference(map(id_of, self.rows), map(id_of, rows), shorter)
        if head == shorter:
            return head, 0
        return head, _first_difference(map(id_of, reversed(self.rows)), map(id_of, reversed(rows)), shorter)

    def announce(self, *roles: int) -> None:
        """Say that these roles, which depend on more than the row, have changed in every row."""
        if self.rows:
            self.dataChanged.emit(self.index(0), self.index(len(self.rows) - 1), list(roles))

    def data(self, index: Index, role: int = DISPLAY) -> object:
        read = self.roles.get(role)
        number = index.row()
        if read is None or not 0 <= number < len(self.rows):
            return None
        return read(self.rows[number])

    def roleNames(self) -> dict[int, QByteArray]:
        return role_names(self.roles)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _READ_ONLY if index.isValid() else Qt.ItemFlag.NoItemFlags

    def canFetchMore(self, parent: Index) -> bool:
        return self._more is not None and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        more = self._more
        if more is None or parent.isValid():
            return
        self._more = None
        if page := more():
            self._coming = (*self.rows, *page)
            self.insertRows(len(self.rows), len(page))
            self._more = more
