"""A list of documents that can be searched, filtered by tag and sorted."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from starguild_desktop.rules.documents import DocumentState
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.services.workspace import Summary
from starguild_desktop.ui import theme
from starguild_desktop.ui.models.library import LibraryModel, Order, main_tag
from starguild_desktop.ui.widgets.buttons import ENTER, Choices, MenuButton, MenuItem
from starguild_desktop.ui.widgets.layout import column, row
from starguild_desktop.ui.widgets.views.filter_box import FilterBox
from starguild_desktop.ui.widgets.views.lists import ITEM_ROLES, Item, ItemList


def _item(summary: Summary) -> Item:
    return Item(summary.id, summary.name, (summary.summary,), main_tag(summary))


def _compact_item(summary: Summary) -> Item:
    """Return an item for a compact list, which has room for a chip only to say why someone is not in play."""
    if summary.state == DocumentState.ACTIVE:
        return Item(summary.id, summary.name, (summary.summary,))
    return _item(summary)


class LibraryList(QFrame):
    """A `LibraryModel` on screen, under its search box, tags and sorter.

    A compact one is narrower, has no tags or sorter, and keeps the order that it is given.
    """

    def __init__(
        self, noun: str, chosen: Callable[[str], object], *buttons: QWidget, compact: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self._chosen = chosen
        self.model = LibraryModel(
            ITEM_ROLES, _compact_item if compact else _item, Order.GIVEN if compact else Order.NAME
        )
        self.tags = Choices(self._toggle)
        self.more_tags = MenuButton("More tags", self._other_tags, "quiet")
        self.list = ItemList(noun, chosen, store=self.model)
        self.list.empty = "Nothing matches."
        self.search = FilterBox(f"Filter {noun}", self.list, self._typed, hand_over=True)
        self.sorter = MenuButton("By name", self._orders, "quiet")
        tools = row(self.sorter, None, *buttons, gap=2)
        self._parts = column(self.search, self.tags, self.more_tags, tools, self.list, gap=6, margin=10)
        self.setLayout(self._parts)
        self._compact = compact
        self.more_tags.hide()
        if compact:
            self.tags.hide()
            self.sorter.hide()
        self.fit(0)

    def fit(self, page_width: int) -> None:
        """Fit the list's width to the page, so that a wide page gives names more room."""
        least, share = (14.5, 0.15) if self._compact else (20, 0.2)
        self.setFixedWidth(min(max(theme.em(least), round(page_width * share)), theme.em(28)))

    def pin(self, button: QWidget) -> None:
        """Put the button above the first row."""
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._parts.insertWidget(self._parts.indexOf(self.list), button)

    def show_all(self, summaries: Sequence[Summary], current: str) -> None:
        """Show the summaries, which must be given oldest first."""
        with self.list.keeping_place(current):
            self.model.set_summaries(summaries)
        self._offer_tags()

    def reveal(self, subject: str) -> None:
        """Drop the search and tags if they hide it."""
        if all(item.id != subject for item in self.list.rows):
            self.search.clear()
            with self.list.keeping_place(subject):
                self.model.set_filter("")
            self._offer_tags()

    def sort(self, order: Order) -> None:
        self.sorter.say(f"By {order.value} ▾")
        with self.list.keeping_place():
            self.model.set_order(order)

    def _orders(self) -> Sequence[MenuItem]:
        return [
            (f"By {each.value}", partial(self.sort, each)) for each in (Order.NAME, Order.TAG, Order.NEWEST)
        ]

    def _offer_tags(self) -> None:
        self.tags.offer(self.model.offered_tags, *self.model.chosen_tags)
        others = len(self.model.other_tags)
        self.more_tags.say(f"{counted(others, 'more tag')} ▾")
        self.more_tags.setVisible(others > 0 and not self._compact)

    def _other_tags(self) -> Sequence[MenuItem]:
        return [(tag, partial(self._toggle, tag)) for tag in self.model.other_tags]

    def _toggle(self, tag: str) -> None:
        self._narrow(self.model.chosen_tags ^ {tag})

    def _typed(self) -> None:
        self._narrow(self.model.chosen_tags)

    def _narrow(self, tags: frozenset[str]) -> None:
        """Filter the list by the search and the tags.

        A search opens its best match. Tags alone do so only if they hide what was open.
        """
        with self.list.keeping_place():
            self.model.set_filter(self.search.text(), tags)
        self._offer_tags()
        rows = self.list.rows
        if rows and rows[0] is not self.list.current and (self.search.text() or not self.list.current):
            self._chosen(rows[0].id)

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self.list.setFocus()  # not a focus proxy, which would make Tab skip the search box

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in ENTER:
            self.list.setFocus()
        else:
            event.ignore()
