"""Rows in folders, nested to any depth."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractItemModel, QByteArray, QMimeData, QModelIndex, Qt

from starguild_desktop.rules.names import sort_key
from starguild_desktop.services import search
from starguild_desktop.ui.models.roles import DISPLAY, ROOT, SPOKEN, Index, Role, Roles, role_names

T = TypeVar("T")
Folder = tuple[str, ...]  # the names from the top down; () is the top itself
_Key = str | Folder  # a row's id, or a folder's path

_MIME_TYPE = "application/x-starguild-row"
_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_FOLDER_ROLES: Roles[Folder] = {
    DISPLAY: lambda path: path[-1],
    SPOKEN: lambda path: f"{path[-1]}, folder",
    Role.ID: lambda _path: "",
    Role.NAME: lambda path: path[-1],
    Role.DETAILS: lambda _path: (),
    Role.FOLDER: lambda path: path,
}


@dataclass
class _Node:
    """Where a row or a folder stands in the tree."""

    parent: Folder = ()
    place: int = 0
    children: list[_Key] = field(default_factory=list)


class TreeModel(QAbstractItemModel, Generic[T]):
    """A tree model of rows with ids, each in a folder. Folders come first, by name; rows keep their order.

    `moved` is given the id of a row that was dragged, and the folder that it was dropped in. The model
    itself changes only in `set_rows`. A folder's `Role.ID` is empty.
    """

    def __init__(self, roles: Roles[T], moved: Callable[[str, Folder], object]) -> None:
        super().__init__()
        self.roles = roles
        self._moved = moved
        self._rows: dict[str, tuple[T, Folder]] = {}
        self._folders: Sequence[Folder] = ()
        self._query = ""
        self._nodes: dict[_Key, _Node] = {(): _Node()}  # only what passes the filter
        # An index holds a number for its key. Numbers are never reused, so an old index is harmless.
        self._keys: list[_Key] = [()]
        self._numbers: dict[_Key, int] = {(): 0}

    def set_rows(self, rows: Iterable[tuple[T, Folder]], folders: Sequence[Folder] = ()) -> None:
        """Each row with its folder. `folders` are shown even while they are empty."""
        before = self._rows
        self._rearrange({str(self.roles[Role.ID](row)): (row, path) for row, path in rows}, folders)
        for key, filed in self._rows.items():
            if key in self._nodes and before.get(key, filed) != filed:
                self.dataChanged.emit(self.index_of(key), self.index_of(key))

    def set_filter(self, text: str) -> None:
        """Show what has every word in its text or its path, and the folders that lead there."""
        self._query = text.strip()
        self._rearrange(self._rows, self._folders)

    def index_of(self, key: str | Folder) -> QModelIndex:
        """By a row's id or a folder's path. It is invalid if that is not shown."""
        if key == () or key not in self._nodes:
            return QModelIndex()
        return self.createIndex(self._nodes[key].place, 0, self._numbers[key])

    def _rearrange(self, rows: dict[str, tuple[T, Folder]], folders: Sequence[Folder]) -> None:
        """As one layout change, so that views keep their selection and open folders wherever those go."""
        self.layoutAboutToBeChanged.emit()
        held = self.persistentIndexList()
        keys = [self._key(index) for index in held]
        self._rows = rows
        self._folders = folders
        self._build()
        self.changePersistentIndexList(held, [self.index_of(key) for key in keys])
        self.layoutChanged.emit()

    def _build(self) -> None:
        words = self.roles[DISPLAY]
        rows = {key: path for key, (_row, path) in self._rows.items()}
        folders = self._folders
        if self._query:
            rows = {
                key: path for key, path in rows.items() if self._matches(*path, words(self._rows[key][0]))
            }
            folders = [path for path in folders if self._matches(*path)]
        paths = {path[: depth + 1] for path in (*folders, *rows.values()) for depth in range(len(path))}
        self._nodes = {(): _Node()}
        # This order puts each folder after the one that holds it.
        for path in sorted(paths, key=lambda path: [sort_key(name) for name in path]):
            self._add(path, path[:-1])
        for key, path in rows.items():
            self._add(key, path)

    def _matches(self, *texts: object) -> bool:
        return search.holds(" ".join(map(str, texts)), self._query)

    def _add(self, key: _Key, folder: Folder) -> None:
        siblings = self._nodes[folder].children
        self._nodes[key] = _Node(folder, len(siblings))
        siblings.append(key)
        if key not in self._numbers:
            self._numbers[key] = len(self._keys)
            self._keys.append(key)

    def _key(self, index: Index) -> _Key:
        return self._keys[index.internalId()] if index.isValid() else ()

    def _node(self, index: Index) -> _Node:
        return self._nodes.get(self._key(index)) or _Node()

    # What Qt asks of any tree.

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        children = self._node(parent).children
        if column != 0 or not 0 <= row < len(children):
            return QModelIndex()
        return self.index_of(children[row])

    def parent(self, child: Index = ROOT) -> QModelIndex:  # type: ignore[override]  # hides QObject.parent
        return self.index_of(self._node(child).parent)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._node(parent).children)

    def columnCount(self, _parent: Index = ROOT) -> int:
        return 1

    def data(self, index: Index, role: int = DISPLAY) -> object:
        key = self._key(index)
        if key == () or key not in self._nodes:
            return None
        if isinstance(key, tuple):
            return _FOLDER_ROLES[role](key) if role in _FOLDER_ROLES else None
        row, folder = self._rows[key]
        if role == Role.FOLDER:
            return folder
        return self.roles[role](row) if role in self.roles else None

    def roleNames(self) -> dict[int, QByteArray]:
        return role_names(self.roles) | role_names(_FOLDER_ROLES)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        if isinstance(self._key(index), tuple):
            return _SELECTABLE | Qt.ItemFlag.ItemIsDropEnabled
        return _SELECTABLE | Qt.ItemFlag.ItemIsDragEnabled | Qt.ItemFlag.ItemNeverHasChildren

    # Dragging and dropping.

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [_MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(_MIME_TYPE, "\n".join(index.data(Role.ID) for index in indexes).encode())
        return data

    def dropMimeData(
        self, data: QMimeData, _action: Qt.DropAction, _row: int, _column: int, parent: Index
    ) -> bool:
        folder: Folder = parent.data(Role.FOLDER) or ()
        dragged = bytes(data.data(_MIME_TYPE).data()).decode(errors="replace").split("\n")
        moving = [key for key in dragged if key in self._rows and self._rows[key][1] != folder]
        for key in moving:
            self._moved(key, folder)
        return bool(moving)
