"""The Party and NPCs pages of a turn-based game."""

from collections.abc import Sequence
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.turn_based.people import NonPlayer, PlayerCharacter
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter, PersonContext
from starguild_desktop.ui.games.turn_based.person_sheet import PersonSheet, PlayButtons
from starguild_desktop.ui.library.library_page import PARTY_KEYS, LibraryPage
from starguild_desktop.ui.page import Command, Shell
from starguild_desktop.ui.play.action_panel import ActionPanel
from starguild_desktop.ui.widgets.labels import Chip


class _PeoplePage(LibraryPage[PersonContext]):
    """A library page whose people are made, and edited, in the wizard."""

    context_type = PersonContext
    adapter_type: ClassVar[type[GameAdapter]]

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.guide = self.adapter = self.adapter_type(self.context)


class PartyPage(_PeoplePage):
    """The page of characters, with the rolls made between scenes."""

    title = "Party"
    icon = "person"
    kinds = (PlayerCharacter.kind,)
    noun = "characters"
    lesson = "A party starts with one character."
    keys = PARTY_KEYS

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.usual_hints = self.adapter.hints
        self.buttons = PlayButtons(self.adapter)
        self.date = Chip()
        panel = ActionPanel(self.context, self.buttons, self.date, narrow=True)
        self.lay_out(PersonSheet(self.adapter), self.with_log(panel))

    def draw(self, sheet: Sheet, view: QWidget) -> None:
        super().draw(sheet, view)
        table = self.context.table()
        conditions = table.rules.conditions(self.context.person, table.campaign)
        states = (words for words, tone in conditions if tone != "good")
        self.about.say(" · ".join(filter(None, (sheet.description, *states))))
        self.date.say(table.rules.date(table.campaign))
        self.buttons.refresh()

    def own_commands(self) -> Sequence[Command | None]:
        return self.adapter.commands()


class NpcPage(_PeoplePage):
    """The page of NPCs that every campaign of the game can use."""

    title = "NPCs"
    icon = "card"
    kinds = (NonPlayer.kind,)
    noun = "NPCs"
    lesson = "NPCs are kept here for every campaign of this game."
    usual_hints = ("↑↓ browse",)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.lay_out(PersonSheet(self.adapter, playable=False), None)

    def makers(self) -> Sequence[Command]:
        return [Command("New NPC", self._new, "Ctrl+N")]

    def _new(self) -> None:
        npc = self.context.table().rules.npc(id=new_id())
        self.remember(f"step/{npc.id}", "Name")  # as in every game, the first thing typed is the name
        self.keep("new NPC", npc)
