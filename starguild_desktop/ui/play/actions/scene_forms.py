"""The form for who joins a scene, in any game."""

import re
from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, DocumentState
from starguild_desktop.rules.names import sort_key
from starguild_desktop.rules.play.levels import LEVELS
from starguild_desktop.rules.play.party_member import Presence
from starguild_desktop.rules.story.cast import WALK_ON, CastMember
from starguild_desktop.rules.story.pages import NOTEBOOK
from starguild_desktop.services import library, search
from starguild_desktop.services.game import Game
from starguild_desktop.services.workspace import Summary
from starguild_desktop.ui import theme
from starguild_desktop.ui.play.actions.action_form import ActionForm
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.widgets.boxes.fields import Spin, Tick, labelled
from starguild_desktop.ui.widgets.layout import Flow, column, holding, row
from starguild_desktop.ui.widgets.pending import is_marked
from starguild_desktop.ui.widgets.styled_text import Run
from starguild_desktop.ui.widgets.views.filter_box import FilterBox
from starguild_desktop.ui.widgets.views.lists import Item, ItemList

_PARTY = "the party"
_SHOWN = 200  # typing reaches the rest
_LEVELLED = re.compile(r"(.*[^ +−–-]) +([0-9]{1,3})")
_NUMBERED = re.compile(r"([0-9]{1,4}) ?[x×]? +(.+)")


def joiners(game: Game) -> list[type[Document]]:
    """List the kinds of document that can be added to a scene."""
    return [kind for kind in game.documents if kind.listed_as not in ("", "scene") and kind not in NOTEBOOK]


def _may_join(person: Summary) -> bool:
    """Return whether someone may join. One who is away may, and is then back with the party."""
    return person.state == DocumentState.ACTIVE or Presence.AWAY.label in person.tags.splitlines()


class AddForm(ActionForm[X]):
    """Chooses who joins the scene. A game adds fields of its own, and reads them in `join`."""

    hints = ("Type a name", "↑↓ choose", "Tab how many", "Enter add", "Esc close")

    def __init__(self, context: X, *fields: QWidget, ticks: Sequence[QWidget] = ()) -> None:
        super().__init__(context)
        self.title.setText("Who joins?")
        self._known: list[Summary] = []
        self.choices = ItemList("Who can join", opened=lambda _who: self.submit())
        self.search = FilterBox("Who joins", self.choices, self._typed, "Type a name")
        self.choices.empty = "Nobody has that name."
        self.choices.setFixedHeight(theme.em(12))
        self.count = Spin("How many", 1, context.play.rules.most_in_a_scene)
        self.level = Spin("Level", LEVELS[0], LEVELS[-1], value=context.play.rules.usual_level)
        self.hidden = Tick("Hidden")
        self.options = holding(
            column(Flow(*map(labelled, (self.count, self.level, *fields))), Flow(*ticks, self.hidden))
        )
        buttons = row(
            self.accept_button("Add"),
            self.close_button("Close", "quiet"),
            None,
        )
        left = column(self.search, self.choices, None, gap=4)
        self.setLayout(
            row((left, 1), (column(self.title, self.options, self.problem, buttons, None), 1), gap=14)
        )
        self.setFocusProxy(self.search)
        self.tab_through(self.search, self.count, self.level, *fields, *ticks, self.hidden)

    def candidates(self) -> list[Summary]:
        """List the campaign's own who are not here yet, and then all that can be copied in."""
        workspace = self.context.workspace
        here = self.context.table().scene.disguises()
        others = (kind for kind in joiners(workspace.game) if kind is not workspace.game.rules.cast)
        cast = (
            each._replace(summary=f"In the cast · {each.summary}") for each in workspace.summaries(CastMember)
        )
        found = [*library.listing(workspace, *others), *cast]
        found = [each for each in found if each.id not in here and _may_join(each)]
        kinds = workspace.game.kinds()
        found.sort(key=lambda each: (WALK_ON in each.tags, kinds[each.kind].game_wide, sort_key(each.name)))
        if len(self._absent_party()) > 1:
            found.insert(0, found[0]._replace(id=_PARTY, name="The whole party", summary=""))
        return found

    def _absent_party(self) -> list[str]:
        table = self.context.table()
        here = table.scene.disguises()
        return [who for who in table.active_ids(self.context.play.rules.character) if who not in here]

    def _is_a_name(self, text: str) -> bool:
        return any(search.folded(text) in search.folded(each.name) for each in self._known)

    def _counted(self) -> tuple[int | None, str]:
        text = self.search.text().strip()
        match = _NUMBERED.fullmatch(text)
        return (int(match[1]), match[2]) if match and not self._is_a_name(text) else (None, text)

    def _typed_level(self) -> str | None:
        text = self._counted()[1]
        match = _LEVELLED.fullmatch(text)
        return match[2] if match and not self._is_a_name(text) else None

    def query(self) -> tuple[int | None, str]:
        """Return how many are wanted, and the words to search for.

        A leading number is how many, and a last one the level, unless either is part of a name.
        """
        number, text = self._counted()
        return number, text if self._typed_level() is None else text.rpartition(" ")[0].strip()

    def _typed(self) -> None:
        self._narrow("")
        if (level := self._typed_level()) is not None:
            self.level.type_over(level)
        elif is_marked(self.level):
            self.level.setValue(self.level.value())
        if (number := self.query()[0]) is not None:
            self.count.type_over(str(number))
        elif is_marked(self.count):
            self.count.setValue(self.count.value())  # the number that was too large has been deleted

    def _narrow(self, current: str) -> None:
        found = self._known[:_SHOWN]
        if query := self.query()[1]:
            names = [each.name for each in self._known]
            found = [self._known[index] for index, _ in search.ranked(query, names, _SHOWN)]
        items = [
            Item(each.id, (Run(each.name, bold=True), Run(f"  {each.summary}", "muted"))) for each in found
        ]
        items = [*self.improvised(query), *items]
        if items and all(item.id != current for item in items):
            current = items[0].id
        self.choices.show_items(items, current)

    def improvised(self, typed: str) -> list[Item]:
        """List what a game can make up from the typed words alone."""
        return []

    def refresh(self) -> bool:
        self._known = self.candidates()
        self._narrow(self.choices.current_id)
        return True

    def join(self, table: Any, sources: Sequence[Document]) -> str:
        """Add the sources to the scene, as a verb. There are several only for the whole party."""
        rules = self.context.play.rules
        labels = [
            rules.join(
                table, each, self.count.value(), hidden=self.hidden.isChecked(), level=self.level.value()
            )
            for each in sources
        ]
        return labels[0] if len(labels) == 1 else "add the party"

    def accept(self) -> None:
        chosen = self.choices.current_id
        ids = self._absent_party() if chosen == _PARTY else [chosen]
        sources = [found for each in ids if (found := library.find(self.context.workspace, Document, each))]
        if not sources:
            raise Refusal("Nobody has that name. Try fewer letters.")
        self.context.act(self.join, sources)
        super().accept()
