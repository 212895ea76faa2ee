"""Wizard steps for any game: one choice of several, a list to pick from, and a name."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, named
from starguild_desktop.rules.documents.holdings import Outfit, money
from starguild_desktop.rules.documents.pack import UNNAMED, Calling
from starguild_desktop.rules.play.party_member import PartyMember
from starguild_desktop.services import search
from starguild_desktop.ui.library.guide import StepView, Trial, WizardStep
from starguild_desktop.ui.play.context import AnyContext
from starguild_desktop.ui.widgets.buttons import ENTER, Button
from starguild_desktop.ui.widgets.fields import NotesField, TextField, labelled
from starguild_desktop.ui.widgets.filter_box import FilterBox
from starguild_desktop.ui.widgets.labels import heading
from starguild_desktop.ui.widgets.layout import Flow, column, row
from starguild_desktop.ui.widgets.lists import ById, CardGrid, Item, ItemList
from starguild_desktop.ui.widgets.markdown_field import MarkdownField
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.runs import Run

Items = Callable[[], Sequence[Item]]


class Cards(StepView):
    """A wizard step in which one card is chosen from a grid."""

    def __init__(
        self,
        name: str,
        items: Items,
        current: Callable[[], str],
        choose: ById,
        *more: QWidget,
        trial: Trial | None = None,
    ) -> None:
        super().__init__(trial)
        self._items = items
        self._current = current
        self._choose = choose
        self.grid = CardGrid(name, choose)
        self.grid.empty = "No pack that is switched on offers any."
        self.setLayout(column((self.grid, 1), *more))
        self.setFocusProxy(self.grid)

    def refresh(self) -> None:
        self.grid.show_items(self._items(), self._current())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.grid.hasFocus() and self.grid.rows:
            if self._current():
                self.settled.emit()
            else:
                attempt(self, partial(self._choose, self.grid.current_id or self.grid.rows[0].id))
        else:
            event.ignore()


class Picker(StepView):
    """A wizard step with what the packs offer beside what the person has.

    `edit` is called with an empty name to write a new entry.
    """

    def __init__(
        self,
        noun: str,
        offered: Items,
        held: Items,
        add: ById,
        edit: ById,
        remove: ById,
        step: Callable[[str, int], object] | None = None,
        *,
        trial: Trial | None = None,
        step_words: tuple[str, str] = ("Raise", "Lower"),
    ) -> None:
        super().__init__(trial)
        self._offered = offered
        self._held = held
        self._add = add
        self._remove = remove
        self._step = step
        self.catalogue = ItemList(f"{noun} on offer", opened=self._take)
        self.own = ItemList(f"{noun} held", opened=edit)
        self.catalogue.empty = "Nothing here. Write your own."
        self.own.empty = "None yet."
        self.search = FilterBox(f"Search {noun}", self.catalogue, self._narrow)
        self.remover = Button("Remove", partial(self._on_held, remove), "Del")
        steppers = [
            Button(words, partial(self._stepped, by), key)
            for words, by, key in zip(step_words, (1, -1), "+−", strict=True)
            if step
        ]
        offer = Flow(Button("Add", self._take, "Enter"), Button("Write your own", partial(edit, "")))
        upkeep = Flow(Button("Edit", partial(self._on_held, edit)), *steppers, self.remover)
        left = column(self.search, (self.catalogue, 1), offer)
        self.held_heading = heading("On the sheet")
        self.setLayout(row((left, 1), (column(self.held_heading, (self.own, 1), upkeep), 1), gap=14))
        self.setFocusProxy(self.search)

    def pointed_list(self) -> ItemList:
        return self.catalogue

    def _narrow(self) -> None:
        self.catalogue.go_to(-1)
        self.refresh()

    def refresh(self) -> None:
        held = self._held()
        query = self.search.text()
        taken = {each.id.casefold() for each in held}
        found = [
            each
            for each in self._offered()
            if each.id.casefold() not in taken and search.holds(self.catalogue.row_words(each), query)
        ]
        found.sort(key=lambda each: not search.holds(each.id, query))
        for view, items in ((self.catalogue, found), (self.own, held)):
            place = view.currentIndex().row()
            view.show_items(items)
            if not view.current:
                view.go_to(min(max(place, 0), len(items) - 1))

    def _take(self, name: str = "") -> None:
        name = name or self.catalogue.current_id
        if not name:
            raise Refusal("Nothing on offer matches. Try fewer letters, or write your own.")
        self.search.selectAll()
        self._add(name)
        self.search.clear()
        self.refresh()
        self.own.show_items(self.own.rows, name)

    def _on_held(self, action: ById) -> None:
        if not self.own.current:
            raise Refusal("Nothing is on the sheet yet.")
        action(self.own.current_id)

    def _stepped(self, by: int) -> None:
        if step := self._step:
            self._on_held(lambda name: step(name, by))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in ENTER:
            attempt(self, self._take)
        elif event.key() == Qt.Key.Key_Delete or (
            self.own.hasFocus() and event.key() == Qt.Key.Key_Backspace
        ):
            attempt(self, partial(self._on_held, self._remove))
        elif self._step and event.text() in ("+", "=", "-"):
            attempt(self, partial(self._stepped, -1 if event.text() == "-" else 1))
        else:
            event.ignore()


class NamePart(StepView):
    """The wizard's step for a name, a description, tags and notes."""

    def __init__(self, context: AnyContext) -> None:
        super().__init__()
        self._context = context
        self.name = TextField("Name", partial(context.type, "name"))
        self.description = TextField("In a line", partial(context.type, "description"), "Who they are")
        self.tags = TextField("Tags", context.type_tags, "With commas between")
        self.notes = MarkdownField("Notes", partial(context.type, "notes"), 4)
        self.players_notes = NotesField("Player’s notes", context.type_players_notes, 4)
        self._notes = labelled(self.notes)
        self._players_notes = labelled(self.players_notes)
        self._tagged = labelled(self.tags)
        naming = row((labelled(self.name), 1), column(None, Button("Suggest a name", self._suggest)))
        notes = column(self._notes, self._players_notes)
        self.setLayout(column(naming, labelled(self.description), self._tagged, notes, None))
        self.setFocusProxy(self.name)

    def _suggest(self) -> None:
        play = self._context.play
        self._context.type("name", play.content.make_name(play.workspace.dice), "")

    def refresh(self) -> None:
        person = self._context.person
        self.name.show_text(person.name)
        self.description.show_text(person.description)
        is_character = isinstance(person, PartyMember)
        self._notes.setVisible(not is_character)
        self._players_notes.setVisible(is_character)
        self.notes.show_text(person.notes)
        self.players_notes.show_text(self._context.players_notes() if is_character else "")
        self._tagged.setVisible(hasattr(person, "tags"))
        self.tags.show_text(", ".join(getattr(person, "tags", ())))


def name_step(context: AnyContext) -> WizardStep:
    name = context.person.name
    return WizardStep(
        "Name",
        "Who are they?",
        "All of this can be changed later. Ctrl+Enter finishes.",
        name,
        name != UNNAMED,
        partial(NamePart, context),
    )


def listed(names: Sequence[str]) -> str:
    return ", ".join(names) or "None"


def calling_step(
    context: AnyContext, with_calling: Callable[[Any, Calling, Any], Document], prompt: str
) -> WizardStep:
    """`with_calling` is given the character, the calling and the content."""

    def item(calling: Calling) -> Item:
        kit = kit_words(calling, context.workspace.campaign.currency)
        skills = (Run(" · ".join(calling.skills), "intellect"),)
        return Item(calling.name, calling.name, (calling.description, skills, kit))

    def trial(name: str) -> Document | None:
        calling = named(reversed(context.play.content.callings), name)
        return with_calling(context.person, calling, context.play.content) if calling else None

    def choose(name: str) -> None:
        context.edit("choose a calling", trial(name) or context.person, "calling")

    def chosen() -> str:
        return str(context.person.calling.name) if context.person.calling else ""

    def offered() -> list[Item]:
        return list({each.name: item(each) for each in context.play.content.callings}.values())

    cards = partial(Cards, "Callings", offered, chosen, choose, trial=trial)
    return WizardStep("Calling", "What do they do?", prompt, chosen() or "Optional", bool(chosen()), cards)


def kit_words(outfit: Outfit, currency: str) -> str:
    return ", ".join((*outfit.kit, *([f"{money(outfit.money)} {currency}"] if outfit.money else [])))
