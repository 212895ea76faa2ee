"""A list view whose rows paint themselves."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QItemSelectionModel, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from starguild_desktop.ui import theme
from starguild_desktop.ui.models.rows import Index, Rows
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.labels import as_tip

T = TypeVar("T")


class RowsView(QListView, Generic[T]):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setObjectName("clear")
        self.empty = ""  # shown while there are no rows
        self.store: Rows[T] = Rows(self, self.row_words, lambda row: as_tip(self.row_tip(row)))
        self.setModel(self.store)
        self.setItemDelegate(_Delegate(self))
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(theme.em(1.5))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)

    def row_words(self, row: T) -> str:
        return str(row)

    def row_tip(self, row: T) -> str:
        return ""

    def row_size(self, row: T) -> QSize:
        return QSize(0, theme.em(2))

    def paint_row(self, painter: QPainter, rect: QRectF, number: int, state: QStyle.StateFlag) -> None:
        paint.words(painter, rect, self.row_words(self.rows[number]))

    @property
    def rows(self) -> Sequence[T]:
        return self.store.rows

    @property
    def current(self) -> T | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def rect_of(self, number: int) -> QRectF:
        return QRectF(self.visualRect(self.store.index(number)))

    def go_to(self, number: int) -> None:
        """Select that row alone; or none, if there is no such row."""
        flag = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.selectionModel().setCurrentIndex(self.store.index(number), flag)

    def number_of(self, wanted: Callable[[T], bool]) -> int:
        return next((number for number, row in enumerate(self.rows) if wanted(row)), -1)

    def keyboardSearch(self, _search: str) -> None:
        """Letters are the table's keys."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.text()
            and event.text() != " "
            and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows and self.empty:
            with paint.painting(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                flags = Qt.AlignmentFlag.AlignHCenter.value | Qt.TextFlag.TextWordWrap.value
                painter.drawText(self.viewport().rect().adjusted(8, theme.em(), -8, 0), flags, self.empty)

    def relay(self, event: QKeyEvent) -> bool:
        """Take ↑, ↓ and the page keys from a search box. False for any other key."""
        if event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            return False
        copy = QKeyEvent(QEvent.Type.KeyPress, event.key(), Qt.KeyboardModifier.NoModifier)
        # Sent straight to the handler: at the list's end the key would come back up, and be relayed again.
        self.keyPressEvent(copy)
        return True


class _Delegate(QStyledItemDelegate, Generic[T]):
    def __init__(self, view: RowsView[T]) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.row_size(self._view.rows[index.row()])

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._view.paint_row(painter, QRectF(option.rect), index.row(), option.state)
        painter.restore()
