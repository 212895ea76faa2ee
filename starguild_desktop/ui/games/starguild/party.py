"""The Party page: every character, their sheets, and the rolls made between scenes."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import NAME_LIMIT
from starguild_desktop.rules.games.starguild import creation
from starguild_desktop.rules.games.starguild.cards import character_sheet
from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui import theme
from starguild_desktop.ui.choosers import choose_file
from starguild_desktop.ui.games.starguild.action_panel import ActionPanel
from starguild_desktop.ui.games.starguild.character_sheet import SheetEditor, SheetView
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.level_up import LevelUp
from starguild_desktop.ui.games.starguild.person import regains
from starguild_desktop.ui.games.starguild.roll_form import digit_of
from starguild_desktop.ui.games.starguild.wizard import Wizard
from starguild_desktop.ui.games.starguild.wizard_steps import Draft
from starguild_desktop.ui.page import Command, Page, Shell
from starguild_desktop.ui.panels.log import LogPanel
from starguild_desktop.ui.play.scene_page import teaching
from starguild_desktop.ui.shell.file_menu import print_preview
from starguild_desktop.ui.widgets.buttons import ENTER, Button, MenuButton, popup
from starguild_desktop.ui.widgets.labels import Chip, heading, remark, title
from starguild_desktop.ui.widgets.layout import Stack, card, column, divider, holding, row
from starguild_desktop.ui.widgets.lists import Item, ItemList
from starguild_desktop.ui.widgets.portrait import PICTURES, Portrait, read_portrait
from starguild_desktop.ui.widgets.problems import Problem, attempt

SHEET, EDIT, LEVEL, WIZARD = "sheet", "edit", "level", "wizard"


class PartyPage(Page):
    title, icon, kinds = "Party", "person", (Character.kind,)
    keys = (
        ("↑ ↓ or 1–9", "Another character"),
        ("Tab, arrows", "Explain each number"),
        ("Enter", "Roll that line"),
    )

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.context = StarguildContext(shell)
        self.play, self.draft = self.context.play, Draft(self.context.play)
        self.list = ItemList("Characters", self._choose, lambda _who: self._enter())
        makers = (Button("New character", self._new), Button("At random", self._random, "R", "quiet"))
        left = card(heading("Party"), self.list, *makers, width=theme.em(14.5), margin=10)
        self.portrait, self.name, self.rank, self.origin = (
            Portrait(self._choose_portrait),
            title(),
            Chip(),
            remark(),
        )
        self.edit = Button("Edit", partial(self._toggle, EDIT), "E")
        self.grow = Button("Level up", partial(self._toggle, LEVEL), "+")
        more = MenuButton(
            "More", lambda: [each and (f"{each.label}\t{each.key}", each.run) for each in self.commands()]
        )
        head = row(
            self.portrait,
            (
                column(
                    row(self.name, self.rank, None, self.edit, self.grow, more, gap=6), self.origin, gap=2
                ),
                1,
            ),
            gap=12,
        )
        hint = remark("Click a skill or save for its odds, or its number to roll at once.")
        tools = [
            Button(label, partial(self.run, key), key, "quiet")
            for label, key in (("Check", "K"), ("Threat", "T"))
        ]
        self.action_panel = ActionPanel(self.context, hint, *tools, narrow=True)
        self.action_panel.home_title = "Rolls"
        self.log, self.middle, self.stack = LogPanel(shell), Stack(), Stack()
        self.action_panel.fit(theme.em(8))
        right = holding(column(self.action_panel, (self.log, 1), gap=10))
        right.setFixedWidth(theme.em(26))
        self.sheet = SheetView(self.action_panel, self.draft)
        self.body = holding(row(left, (card(head, divider(), (self.middle, 1)), 1), right, gap=10))
        first = Button("New character", self._new, look="primary")
        self.empty = teaching(
            "A party starts with one character.", first, Button("At random", self._random, "R")
        )
        self.empty.setFocusProxy(first)
        self.setLayout(column(self.stack))

    @cached_property
    def wizard(self) -> Wizard:
        return Wizard(self, self.draft, partial(self._show, SHEET))

    @cached_property
    def editor(self) -> SheetEditor:
        return SheetEditor(self.draft)

    @cached_property
    def levelling(self) -> LevelUp:
        panel = LevelUp(self.play, lambda: self.draft.character)
        panel.done.connect(partial(self._show, SHEET))
        return panel

    @property
    def subject(self) -> str:
        return self.draft.id

    @property
    def character(self) -> Character:
        if not self.draft.id:
            raise Refusal("There is no character yet. Ctrl+N makes one.")
        return self.draft.character

    @property
    def mode(self) -> str:
        """It belongs to one character, so an undo that removes them ends it."""
        mode, _, who = self.recall("mode").partition(" ")
        return mode if who and who == self.draft.id and mode in (EDIT, LEVEL, WIZARD) else SHEET

    def _show(self, mode: str) -> None:
        self.remember("mode", f"{mode} {self.character.id}")
        self.refresh()
        self.shell.settle()
        self.take_keys()

    def _toggle(self, mode: str) -> None:
        self._show(WIZARD if self.character.draft else SHEET if mode == self.mode else mode)

    def _choose(self, who: str) -> None:
        self.action_panel.discard()
        self.open(who)

    def _enter(self) -> None:
        if self.character.draft:
            self._show(WIZARD)
        else:
            self.sheet.setFocus()

    def refresh(self) -> None:
        summaries, before = self.workspace.summaries(Character), (self.draft.id, self.stack.currentWidget())
        wanted = (self.recall("subject"), *(each.id for each in summaries))
        character = next(filter(None, (self.workspace.find(Character, who) for who in wanted)), None)
        self.draft.id = self.context.star = character.id if character else ""
        items = [Item(each.id, each.name or "Unnamed", (each.summary,)) for each in summaries]
        self.list.show_items(items, self.draft.id)
        self.stack.present(
            self.empty if character is None else self.wizard if self.mode == WIZARD else self.body
        )
        if character and self.mode == WIZARD:
            self.wizard.refresh()
        elif character:
            self._draw(character)
        if self.isVisible() and before[1] is not self.stack.currentWidget():
            self.take_keys()

    def _draw(self, character: Character) -> None:
        sheet, mode = character_sheet(character, self.play.house), self.mode
        self.portrait.show_person(character.title, self.workspace.portrait(character.portrait))
        self.name.setText(sheet.title)
        self.rank.say("Draft" if character.draft else sheet.subtitle, "dazed" if character.draft else "plain")
        self.origin.setText(sheet.description)
        self.edit.say("Carry on" if character.draft else "Done" if mode == EDIT else "Edit")
        self.grow.setVisible(not character.draft)
        if mode == LEVEL:
            self.middle.present(self.levelling)
            self.levelling.refresh()
        else:
            view = self.editor if mode == EDIT else self.sheet
            self.middle.present(view)
            view.show_sheet(sheet)
        self.action_panel.refresh()
        self.log.show_scene(None)

    def take_keys(self) -> None:
        target: QWidget = self.empty
        if self.mode == WIZARD:
            target = self.wizard.view
        elif self.draft.id:
            target = self.action_panel.keys_to or (
                self.list if self.mode == SHEET else self.middle.currentWidget() or self
            )
        target.setFocus()

    def problem_label(self) -> Problem | None:
        return self.wizard.problem if self.mode == WIZARD else self.action_panel.problem

    def _add(self, label: str, character: Character, mode: str) -> None:
        self.workspace.put(label, character)
        self._choose(character.id)
        self._show(mode)

    def _new(self) -> None:
        self._add("new character", Character(id=new_id()), WIZARD)

    def _random(self) -> None:
        made = creation.finish(
            creation.fill_at_random(Character(id=new_id()), self.play.content, self.workspace.dice)
        )
        self._add(f"make {made.name}", made, SHEET)

    def _duplicate(self) -> None:
        character = self.character
        self._add(
            f"duplicate {character.title}",
            character.but(id=new_id(), name=f"{character.title[: NAME_LIMIT - 5]} copy"),
            SHEET,
        )

    def _delete(self) -> None:
        character = self.character
        self.play.delete_character(character)
        self.shell.tell(f"Deleted {character.title}. Undo brings them back.")

    def _choose_portrait(self) -> None:
        who = self.character.id

        def keep(path: Path) -> None:
            key = self.workspace.add_portrait(read_portrait(path))
            self.workspace.put("change the portrait", self.workspace.get(Character, who).but(portrait=key))

        choose_file(self.shell, "Choose a portrait", PICTURES, keep)

    def _contact(self) -> None:
        self.shell.show_document(self.play.contact_as_npc(self.character))

    def commands(self) -> Sequence[Command | None]:
        if self.mode == WIZARD:
            return [
                Command("Fill the rest at random", self.wizard.fill, "R"),
                Command("Next step", partial(self.wizard.turn, 1), "Alt+Right"),
                Command("Previous step", partial(self.wizard.turn, -1), "Alt+Left"),
                Command("Finish the character", self.wizard.finish, "Ctrl+Return"),
            ]
        return [
            Command("New character", self._new, "Ctrl+N"),
            Command("Random character", self._random, "R"),
            None,
            *self.action_panel.commands(lambda: self.character.id, lambda: [self.character.id]),
            Command(
                "Regain conviction…",
                lambda: popup(self.name, regains(self.context, self.character.id)),
                "Shift+C",
            ),
            None,
            Command("Edit the sheet", partial(self._toggle, EDIT), "E"),
            Command("Change background or contact", partial(self._show, WIZARD), "Shift+E"),
            Command("Level up, or go back a level", partial(self._toggle, LEVEL), "+"),
            Command("Print the sheet…", partial(print_preview, self.shell)),
            Command("Choose a portrait…", self._choose_portrait),
            Command(
                "Remove the portrait",
                lambda: self.workspace.put("remove the portrait", self.character.but(portrait="")),
            ),
            Command("Make their contact an NPC", self._contact),
            Command("Duplicate this character", self._duplicate, "Ctrl+D"),
            Command("Delete this character", self._delete),
        ]

    def hints(self) -> Sequence[str]:
        if self.mode == WIZARD:
            return (
                "Arrows choose",
                "Enter next",
                "Alt+← back",
                "R fill at random",
                "The draft is kept if you leave",
            )
        if self.mode == LEVEL:
            return ("Type or ↑↓ choose", "Tab next", "Enter take it", "Esc cancel")
        return self.action_panel.hints() or (
            "K check",
            "A attack",
            "T threat",
            "C conviction",
            "E edit",
            "+ level up",
            "R random character",
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place = digit_of(event)
        if self.mode == SHEET and place is not None and place < len(self.list.rows):
            self.list.go_to(place)
        elif self.mode == EDIT and event.key() == Qt.Key.Key_Escape:
            attempt(self, partial(self._show, SHEET))
        elif event.key() not in ENTER:
            event.ignore()
