"""A list of documents that can be searched, filtered by tag and sorted."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.services import search
from starguild_desktop.services.workspace import Summary
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets.buttons import ENTER, Choices, MenuButton
from starguild_desktop.ui.widgets.fields import Entry
from starguild_desktop.ui.widgets.layout import column, row
from starguild_desktop.ui.widgets.lists import Item, ItemList

TAGS_SHOWN = 12
_ORDERS = {"Name": attrgetter("name"), "Tag": attrgetter("item.chip", "name"), "Newest": None}


class _Entry(NamedTuple):
    """A row with all that searching and sorting need, worked out once."""

    item: Item
    name: str
    words: str
    tags: frozenset[str]


def _entry(summary: Summary) -> _Entry:
    tags, name = summary.tags.splitlines(), search.folded(summary.name)
    item = Item(summary.id, summary.name, (summary.summary,), "".join(tags[-1:])[:16])
    return _Entry(item, name, f"{name} {search.folded(f'{summary.summary} {summary.tags}')}", frozenset(tags))


class LibraryList(QFrame):
    def __init__(self, noun: str, chosen: Callable[[str], object], *buttons: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFixedWidth(theme.em(20))
        self._chosen, self._order = chosen, "Name"
        self._all: Sequence[Summary] = ()
        self._entries: dict[Summary, _Entry] = {}
        self._sorted: dict[str, list[_Entry]] = {}
        self._last_search: tuple[list[_Entry], str, list[_Entry]] = ([], "", [])
        self._tags: set[str] = set()
        self._common: list[str] = []
        self.search = Entry(f"Search {noun}", self._narrow)
        self.tags, self.list = Choices(self._toggle), ItemList(noun, chosen)
        self.list.empty = "Nothing matches."
        self.sorter = MenuButton(
            "By name", lambda: [(f"By {o.lower()}", partial(self.sort, o)) for o in _ORDERS], "quiet"
        )
        self.setLayout(
            column(
                self.search, self.tags, row(self.sorter, None, *buttons, gap=2), self.list, gap=6, margin=10
            )
        )

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self.list.setFocus()  # not a focus proxy, which would make Tab skip the search box

    def show_all(self, summaries: Sequence[Summary], current: str) -> None:
        """Oldest first."""
        if summaries == self._all:
            self.list.show_items(self.list.rows, current)
            return
        self._all, self._sorted = summaries, {}
        self._entries = {each: self._entries.get(each) or _entry(each) for each in summaries}
        counts: Counter[str] = Counter()
        for tags, count in Counter(each.tags for each in summaries).items():
            counts.update(dict.fromkeys(tags.splitlines(), count))
        self._tags &= set(counts)
        self._common = [tag for tag, _ in counts.most_common(TAGS_SHOWN)]
        self._fill(current)

    def reveal(self, subject: str) -> None:
        """Drop the search and tags if they hide it."""
        if all(item.id != subject for item in self.list.rows):
            self.search.clear()
            self._tags.clear()
            self._fill(subject)

    def _ordered(self) -> list[_Entry]:
        if self._order not in self._sorted:
            newest, key = list(reversed(self._entries.values())), _ORDERS[self._order]
            self._sorted[self._order] = sorted(newest, key=key) if key else newest
        return self._sorted[self._order]

    def _matching(self, entries: list[_Entry], query: str) -> list[_Entry]:
        """Another letter can only narrow the last search, so it starts from what that found."""
        among, asked, found = self._last_search
        if among is not entries or not query.startswith(asked):
            found = entries
        for word in query.split():
            found = [each for each in found if word in each.words]
        self._last_search = (entries, query, found)
        return found

    def _fill(self, current: str | None = None) -> None:
        self.tags.offer(sorted({*self._common, *self._tags}), *self._tags)
        tagged = (
            [each for each in self._ordered() if self._tags <= each.tags] if self._tags else self._ordered()
        )
        query = " ".join(search.folded(self.search.text()[:200]).split())
        found = self._matching(tagged, query)
        if query:
            # A match that is not in the name is at -1, and so goes last.
            found = sorted(found, key=lambda each: each.name.find(query) % 1000)
        if query and not found:
            found = [tagged[index] for index, _ in search.ranked(query, [each.name for each in tagged])]
        self.list.show_items([each.item for each in found], current)

    def _narrow(self) -> None:
        self._fill()
        rows = self.list.rows
        if rows and rows[0] is not self.list.current and (self.search.text() or not self.list.current):
            self._chosen(rows[0].id)

    def _toggle(self, tag: str) -> None:
        self._tags ^= {tag}
        self._narrow()

    def sort(self, order: str) -> None:
        self._order = order
        self.sorter.say(f"By {order.lower()} ▾")
        self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and (event.key() in ENTER or self.list.relay(event)):
            self.list.setFocus()
        else:
            event.ignore()
