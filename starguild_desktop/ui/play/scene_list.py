"""Choosing among more scenes than a menu can hold."""

from collections.abc import Callable, Sequence

from starguild_desktop.errors import Refusal
from starguild_desktop.services.workspace import Summary
from starguild_desktop.ui import theme
from starguild_desktop.ui.models.library import LibraryModel, Order
from starguild_desktop.ui.widgets.filter_box import FilterBox
from starguild_desktop.ui.widgets.forms import Panel
from starguild_desktop.ui.widgets.layout import column
from starguild_desktop.ui.widgets.lists import ITEM_ROLES, Item, ItemList
from starguild_desktop.ui.widgets.problems import attempt


class SceneList(Panel):
    """A floating list of every scene, under a box that filters it."""

    def __init__(self, scenes: Sequence[Summary], show: Callable[[str], object]) -> None:
        super().__init__()
        self._show = show
        self._model = LibraryModel(
            ITEM_ROLES, lambda each: Item(each.id, each.name, (each.summary,)), Order.GIVEN
        )
        self._model.set_summaries(scenes)
        self.list = ItemList("All scenes", store=self._model)
        self.list.empty = "Nothing matches."
        self.list.clicked.connect(lambda: attempt(self, self.accept))
        self.search = FilterBox("Filter the scenes", self.list, self._narrow)
        self.setMinimumSize(theme.em(34), theme.em(30))
        self.setLayout(column(self.search, self.problem, self.list, margin=10))
        self.setFocusProxy(self.search)
        self._narrow()

    def _narrow(self) -> None:
        self._model.set_filter(self.search.text())
        self.list.go_to(0)

    def accept(self) -> None:
        if not self.list.current:
            raise Refusal("No scene has that name. Try fewer letters.")
        self._show(self.list.current_id)
        super().accept()
