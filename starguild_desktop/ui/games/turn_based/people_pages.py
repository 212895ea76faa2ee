"""The Party and NPCs pages of a troupe game."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import ClassVar

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.turn_based.people import NonPlayer, Person, PlayerCharacter, is_draft
from starguild_desktop.services import library
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.turn_based import action_panel, builder
from starguild_desktop.ui.games.turn_based.action_panel import ActionPanel
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter, PersonContext
from starguild_desktop.ui.games.turn_based.builder import Builder
from starguild_desktop.ui.games.turn_based.encounter_page import add_form, place_of, reinforce
from starguild_desktop.ui.games.turn_based.sheet_view import SheetView
from starguild_desktop.ui.library.library_list import LibraryList
from starguild_desktop.ui.page import Command, Page, Shell
from starguild_desktop.ui.panels.log import LogPanel
from starguild_desktop.ui.play.scene_page import teaching
from starguild_desktop.ui.widgets.buttons import Button, MenuButton, MenuItem
from starguild_desktop.ui.widgets.labels import heading
from starguild_desktop.ui.widgets.layout import Stack, card, column, holding, row
from starguild_desktop.ui.widgets.lists import Item, ItemList
from starguild_desktop.ui.widgets.problems import Problem


class _PeoplePage(Page):
    adapter_type: ClassVar[type[GameAdapter]]
    body: QFrame
    empty: QFrame
    sheet: SheetView

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.troupe = self.adapter_type.troupe(self.workspace)
        self.context = PersonContext(shell, self.troupe)
        self.context.turned = self.open
        self.adapter, self.stack = self.adapter_type(self.context), Stack()
        self.edit, self.more = Button("Edit", self._edit, "E"), MenuButton("More", self._menu)
        self.setLayout(column(self.stack))

    @cached_property
    def builder(self) -> Builder:
        return Builder(self, self.adapter, partial(self._build, ""))

    @property
    def subject(self) -> str:
        return self.context.who

    @property
    def building(self) -> bool:
        """It belongs to one person, so an undo that removes them ends it."""
        return bool(self.context.who) and self.recall("building") == self.context.who

    def _menu(self) -> list[MenuItem]:
        return [(f"{each.label}\t{each.key}", each.run) if each else None for each in self.commands()]

    def _build(self, who: str) -> None:
        self.remember("building", who)
        self.open(who or self.context.who)

    def _edit(self) -> None:
        self._build(self.context.person.id)

    def _begin(self, label: str, person: Person) -> None:
        self.workspace.put(label, person)
        self._build(person.id)

    def _delete(self) -> None:
        person = self.context.person
        if not self.workspace.find(Person, person.id):
            raise Refusal(f"{person.name} belongs to a pack. Switch the pack off to hide them.")
        self.troupe.delete(person)
        self.shell.tell(f"Deleted {person.name}. Undo brings them back.")

    def _show(self, ids: Sequence[str]) -> bool:
        """The subject, or else the first of those who can be read. True if their sheet is on show."""
        before, found = (
            self.stack.currentWidget(),
            (library.find(self.workspace, Person, who) for who in (self.recall("subject"), *ids)),
        )
        person = next((each for each in found if each and each.kind in self.kinds), None)
        self.context.who = person.id if person else ""
        shown: QWidget = self.empty if person is None else self.builder if self.building else self.body
        self.stack.present(shown)
        if person:
            self.edit.say("Carry on" if is_draft(person) else "Edit")
            (self.builder if self.building else self.sheet).refresh()
        if self.isVisible() and before is not shown:
            self.take_keys()
        return shown is self.body

    def _upkeep(self) -> list[Command | None]:
        context = self.context
        return [
            Command("Edit", self._edit, "E"),
            Command("Choose a portrait…", self.sheet.choose_portrait),
            Command(
                "Remove the portrait",
                lambda: context.put("remove the portrait", context.person.but(portrait="")),
            ),
            Command("Duplicate", lambda: context.copy(context.person), "Ctrl+D"),
            Command("Delete", self._delete),
        ]

    def problem_label(self) -> Problem | None:
        return self.builder.problem if self.building else None


class PartyPage(_PeoplePage):
    title, icon, kinds = "Party", "person", (PlayerCharacter.kind,)
    keys = (
        ("↑ ↓ or 1–9", "Another character"),
        ("Tab, arrows", "Explain each number"),
        ("Enter", "Roll or set that line"),
    )

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.list = ItemList("Characters", self.open, self._enter)
        makers = (Button("New character", self._new), Button("At random", self._random, "R", "quiet"))
        left = card(heading("Party"), self.list, *makers, width=theme.em(14), margin=10)
        self.sheet, self.action_panel, self.log = (
            SheetView(self.adapter, self.edit, self.more),
            ActionPanel(self.adapter),
            LogPanel(shell),
        )
        right = holding(column(self.action_panel, (self.log, 1), gap=10))
        right.setFixedWidth(theme.em(25))
        self.body = holding(row(left, (self.sheet, 1), right, gap=10))
        first = Button("New character", self._new, look="primary")
        self.empty = teaching(
            "A party starts with one character.", first, Button("At random", self._random, "R")
        )
        self.empty.setFocusProxy(first)

    def _enter(self, _who: str) -> None:
        if is_draft(self.context.person):
            self._edit()
        else:
            self.sheet.setFocus()

    def _new(self) -> None:
        self._begin("new character", self.adapter.new_character())

    def _random(self) -> None:
        made = self.adapter.finished(self.adapter.at_random(self.adapter.new_character()), anyway=True)
        self.workspace.put(f"make {made.name}", made)
        self.open(made.id)

    def refresh(self) -> None:
        summaries = self.workspace.summaries(self.troupe.rules.character)
        if self._show([each.id for each in summaries]):
            items = [Item(each.id, each.name, (each.tags or each.summary,)) for each in summaries]
            self.list.show_items(items, self.context.who)
            self.log.show_scene(None)
            if self.action_panel.refresh() and self.isVisible():
                self.take_keys()

    def take_keys(self) -> None:
        if self.building:
            self.builder.take_keys()
        else:
            (
                self.empty
                if not self.context.who
                else self.action_panel.face
                if self.action_panel.owing
                else self.list
            ).setFocus()

    def problem_label(self) -> Problem | None:
        return super().problem_label() or self.action_panel.problem

    def commands(self) -> Sequence[Command | None]:
        if self.building:
            return self.builder.commands()
        making = (
            Command("New character", self._new, "Ctrl+N"),
            Command("Random character", self._random, "R"),
        )
        return [*making, None, *self.adapter.commands(), None, *self._upkeep()]

    def hints(self) -> Sequence[str]:
        return (
            builder.HINTS
            if self.building
            else action_panel.HINTS
            if self.action_panel.owing
            else (*self.adapter.hints, "E edit")
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place = place_of(event)
        if place is not None and place < len(self.list.rows) and not self.building:
            self.list.go_to(place)
        else:
            event.ignore()


class NpcPage(_PeoplePage):
    title, icon, kinds = "NPCs", "card", (NonPlayer.kind,)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shelf = LibraryList("NPCs", self.open, Button("New", self._new, look="quiet"))
        add = Button("Add to the scene", self._add_one, "A", "primary")
        self.sheet = SheetView(self.adapter, self.edit, self.more, add, playable=False)
        self.body = holding(row(self.shelf, (self.sheet, 1), gap=10))
        first = Button("New NPC", self._new, look="primary")
        self.empty = teaching("NPCs are kept here for every campaign of this game.", first)
        self.empty.setFocusProxy(first)

    def open(self, subject: str) -> None:
        super().open(subject)
        self.shelf.reveal(subject)

    def _new(self) -> None:
        self._begin("new NPC", self.troupe.rules.npc(id=new_id()))

    def _edit(self) -> None:
        person = self.context.person
        if not self.workspace.find(Person, person.id):
            self.context.copy(person)
            self.shell.tell(f"{person.name} belongs to a pack, so you are editing a copy.")
        super()._edit()

    def _add_one(self) -> None:
        reinforce(self.shell, self.troupe, self.context.person, 1)

    def refresh(self) -> None:
        kind = self.troupe.rules.npc
        summaries = [*library.pack_summaries(self.workspace, kind), *self.workspace.summaries(kind)]
        self._show([each.id for each in sorted(summaries, key=lambda each: each.name)])
        self.shelf.show_all(summaries, self.context.who)

    def take_keys(self) -> None:
        if self.building:
            self.builder.take_keys()
        else:
            (self.shelf if self.context.who else self.empty).setFocus()

    def commands(self) -> Sequence[Command | None]:
        if self.building:
            return self.builder.commands()
        return [
            Command("New NPC", self._new, "Ctrl+N"),
            Command("Search NPCs", self.shelf.search.setFocus, "Ctrl+F"),
            Command("Add to the scene", self._add_one, "A"),
            Command(
                "Add several…",
                lambda: self.adapter.float(add_form(self.context, self.context.who)),
                "Shift+A",
            ),
            None,
            *self._upkeep(),
        ]

    def hints(self) -> Sequence[str]:
        return (
            builder.HINTS if self.building else ("↑↓ browse", "Ctrl+F search", "A add to the scene", "E edit")
        )
