"""A list of documents that can be searched, filtered by tag and sorted."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.services import search
from starguild_desktop.services.workspace import Summary
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets.buttons import ENTER, Choices, MenuButton
from starguild_desktop.ui.widgets.fields import Entry
from starguild_desktop.ui.widgets.layout import column, row
from starguild_desktop.ui.widgets.lists import Item, ItemList

TAGS_SHOWN = 12
_ORDERS = ("Name", "Tag", "Newest")


class Shelf(QFrame):
    def __init__(self, noun: str, chosen: Callable[[str], object], *buttons: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFixedWidth(theme.em(20))
        self._chosen, self._order = chosen, _ORDERS[0]
        self._all: Sequence[Summary] = ()
        self._tags: set[str] = set()
        self.search = Entry(f"Search {noun}", self._narrow)
        self.tags, self.list = Choices(self._toggle), ItemList(noun, chosen)
        self.list.empty = "Nothing matches."
        self.sorter = MenuButton(
            "By name", lambda: [(f"By {o.lower()}", partial(self._sort, o)) for o in _ORDERS], "quiet"
        )
        self.setLayout(
            column(
                self.search, self.tags, row(self.sorter, None, *buttons, gap=2), self.list, gap=6, margin=10
            )
        )
        self.setFocusProxy(self.list)

    def show_all(self, summaries: Sequence[Summary], current: str) -> None:
        """Oldest first."""
        if summaries != self._all:
            self._all = summaries
            self._fill(current)
        else:
            self.list.show_items(self.list.rows, current)

    def reveal(self, subject: str) -> None:
        """Drop the search and tags if they hide it."""
        if all(item.id != subject for item in self.list.rows):
            self.search.clear()
            self._tags.clear()
            self._fill(subject)

    def _fill(self, current: str | None = None) -> None:
        counts = Counter(tag for each in self._all for tag in each.tags.splitlines())
        self._tags &= set(counts)
        self.tags.offer(
            sorted({*(tag for tag, _ in counts.most_common(TAGS_SHOWN)), *self._tags}), *self._tags
        )
        found = [each for each in reversed(self._all) if self._tags <= set(each.tags.splitlines())]
        if self._order != "Newest":
            found.sort(
                key=lambda each: (
                    each.tags.rpartition("\n")[2] * (self._order == "Tag"),
                    search.folded(each.name),
                )
            )
        if query := self.search.text().strip():
            near = dict.fromkeys(
                index for index, _ in search.ranked(query, [each.name for each in found], len(found))
            )
            wider = (
                n
                for n, each in enumerate(found)
                if search.holds(f"{each.name} {each.summary} {each.tags}", query)
            )
            found = [found[index] for index in near | dict.fromkeys(wider)]
        items = [
            Item(each.id, each.name, (each.summary,), each.tags.rpartition("\n")[2][:16]) for each in found
        ]
        self.list.show_items(items, current)

    def _narrow(self) -> None:
        self._fill()
        if self.list.rows and (self.search.text() or not self.list.current):
            self._chosen(self.list.rows[0].id)

    def _toggle(self, tag: str) -> None:
        self._tags ^= {tag}
        self._narrow()

    def _sort(self, order: str) -> None:
        self._order = order
        self.sorter.say(f"By {order.lower()} ▾")
        self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and (event.key() in ENTER or self.list.relay(event)):
            self.list.setFocus()
        else:
            event.ignore()
