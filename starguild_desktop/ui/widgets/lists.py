"""Lists of named things: as rows, as a feed of wrapping entries, or as a grid of cards."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QPointF, QRectF, QSize
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QListView, QStyle

from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.buttons import ENTER
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.rows_view import RowsView
from starguild_desktop.ui.widgets.runs import Paragraph, Run, draw_line, draw_wrapped, lay, plain

State = QStyle.StateFlag
ById = Callable[[str], object]


class Item(NamedTuple):
    id: str
    name: str | Paragraph
    below: tuple[str | Paragraph, ...] = ()
    chip: str = ""
    chip_tone: str = "plain"
    tip: str = ""

    def paragraphs(self) -> list[Paragraph]:
        head = (Run(self.name, bold=True),) if isinstance(self.name, str) else self.name
        return [head, *((Run(each, "muted"),) if isinstance(each, str) else each for each in self.below)]


class ItemList(RowsView[Item]):
    """`chosen` follows the user's selection; `opened` is Enter or a double click."""

    def __init__(self, name: str, chosen: ById | None = None, opened: ById | None = None) -> None:
        self._chosen, self._opened, self._showing = chosen, opened, False
        self._seen = False
        super().__init__(name)
        self.setUniformItemSizes(True)

    @property
    def current_id(self) -> str:
        return self.current.id if self.current else ""

    def show_items(
        self,
        items: Sequence[Item],
        current: str | None = None,
        more: Callable[[], Sequence[Item]] | None = None,
    ) -> None:
        """The selection is kept by id, unless `current` names another."""
        wanted, moved = (
            self.current_id if current is None else current,
            current not in (None, self.current_id),
        )
        scrolled = self.verticalScrollBar().value()
        self._showing = True
        self.setAutoScroll(False)
        if more or (items is not self.rows and items != self.rows):
            self.store.set_rows(items, more)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        if self.current_id != wanted or not self.selectionModel().hasSelection():
            self.go_to(next((number for number, item in enumerate(items) if item.id == wanted), -1))
        self.setAutoScroll(True)
        if moved:
            self.scrollTo(self.currentIndex())
        self._showing = False

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._seen:
            self._seen = True
            self.scrollTo(self.currentIndex(), QListView.ScrollHint.PositionAtCenter)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if self._chosen and not self._showing and selected.indexes():
            attempt(self, partial(self._chosen, self.rows[selected.indexes()[0].row()].id))

    def _open(self) -> bool:
        if self._opened and self.current:
            attempt(self, partial(self._opened, self.current_id))
        return bool(self._opened)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.indexAt(event.position().toPoint()).isValid():
            self._open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.key() in ENTER and self._open()):
            super().keyPressEvent(event)

    def row_words(self, row: Item) -> str:
        return ". ".join(filter(None, (*map(plain, row.paragraphs()), row.chip)))

    def row_tip(self, row: Item) -> str:
        return row.tip

    def row_size(self, row: Item) -> QSize:
        return QSize(0, theme.em(1.35 * (1 + len(row.below)) + 1))

    def paint_ground(self, painter: QPainter, rect: QRectF, state: State) -> None:
        if state & State.State_Selected:
            paint.highlight(painter, rect)
        elif state & State.State_MouseOver:
            paint.plate(painter, rect, theme.colour("raised"))
        if state & State.State_HasFocus:
            paint.plate(painter, rect, None, theme.colour("box"))

    def paint_lines(self, painter: QPainter, rect: QRectF, item: Item) -> None:
        height = rect.height() / (1 + len(item.below))
        for index, paragraph in enumerate(item.paragraphs()):
            line = QRectF(rect.left(), rect.top() + index * height, rect.width(), height)
            if item.chip and not index:
                line.setRight(line.right() - paint.chip_width(item.chip) - 4)
                paint.chip(painter, line.right() + 4, line.center().y(), item.chip, item.chip_tone)
            draw_line(painter, line, paragraph)

    def paint_row(self, painter: QPainter, rect: QRectF, number: int, state: State) -> None:
        self.paint_ground(painter, rect, state)
        inset = theme.em(0.5)
        self.paint_lines(painter, rect.adjusted(inset + 4, inset, -inset, -inset), self.rows[number])


class Feed(ItemList):
    """Each entry wraps, and is shown whole."""

    def __init__(self, name: str, chosen: ById | None = None, opened: ById | None = None) -> None:
        super().__init__(name, chosen, opened)
        self.setUniformItemSizes(False)

    def _room(self) -> int:
        # Room is always left for the scroll bar, whose coming and going would otherwise rewrap everything.
        return self.width() - 19

    def row_size(self, row: Item) -> QSize:
        return QSize(0, round(sum(lay(each, self._room()).height for each in row.paragraphs())) + theme.em())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def paint_row(self, painter: QPainter, rect: QRectF, number: int, state: State) -> None:
        if state & State.State_Selected or state & State.State_HasFocus:
            paint.plate(painter, rect, theme.colour("raised"), radius=0)
        paint.rule(painter, rect.left(), rect.right(), rect.top())
        top = rect.top() + theme.em(0.6)
        for paragraph in self.rows[number].paragraphs():
            top += draw_wrapped(painter, QPointF(rect.left() + 4, top), paragraph, self._room())


class CardGrid(ItemList):
    def __init__(self, name: str, chosen: ById | None = None, opened: ById | None = None) -> None:
        super().__init__(name, chosen, opened)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(False)

    def _card_width(self) -> int:
        room = self.width() - 12
        return room // max(1, room // theme.em(23))

    def row_size(self, row: Item) -> QSize:
        wide = self._card_width() - theme.em(2.6)
        tallest = max(
            sum(lay(each, wide).height + 2 for each in item.paragraphs()) for item in self._neighbours(row)
        )
        return QSize(self._card_width(), round(tallest) + theme.em(2.3))

    def _neighbours(self, row: Item) -> Sequence[Item]:
        across = (self.width() - 12) // self._card_width()
        first = self.rows.index(row) // across * across
        return self.rows[first : first + across]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def paint_row(self, painter: QPainter, rect: QRectF, number: int, state: State) -> None:
        rect, chosen = rect.adjusted(0, 0, -theme.em(0.6), -theme.em(0.6)), state & State.State_Selected
        edge = (
            "accent"
            if chosen
            else "box"
            if state & (State.State_MouseOver | State.State_HasFocus)
            else "line"
        )
        paint.plate(painter, rect, theme.colour("selected" if chosen else "ground"), theme.colour(edge))
        item, top = self.rows[number], rect.top() + theme.em(0.9)
        if item.chip:
            left = rect.right() - paint.chip_width(item.chip) - theme.em(0.7)
            paint.chip(painter, left, top + theme.em(0.6), item.chip, item.chip_tone)
        for paragraph in item.paragraphs():
            at = QPointF(rect.left() + theme.em(), top)
            top += draw_wrapped(painter, at, paragraph, self._card_width() - theme.em(2.6)) + 2
