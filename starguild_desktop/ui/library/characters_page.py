"""What a library page adds when it lists the players' characters."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Section, Sheet
from starguild_desktop.rules.party import presence
from starguild_desktop.rules.play.party_member import PartyMember, Presence
from starguild_desktop.services.play import CARRIED
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import About, Command, Handler, rare
from starguild_desktop.ui.library.library_page import SHEET, LibraryPage
from starguild_desktop.ui.panels.files import export_character
from starguild_desktop.ui.panels.sheet_view import SheetView
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.widgets.boxes.fields import Typed
from starguild_desktop.ui.widgets.buttons import DOWN, Button, popup
from starguild_desktop.ui.widgets.pending import land_typing
from starguild_desktop.ui.widgets.problems import Problem, attempt

if TYPE_CHECKING:  # imported when first shown, to start up sooner
    from starguild_desktop.ui.party.everyone import Everyone

PLAYERS = "Player’s notes"
REFEREES = "Referee’s notes"
_EVERYONE = "everyone"


class CharactersPage(LibraryPage[X]):
    """A library page with Everyone above its list, and gear and notes on each character's sheet."""

    _read: object = None  # the last action that needs no more showing beside Everyone

    def lay_out(
        self,
        sheet: SheetView,
        side: QWidget | None,
        *,
        buttons: Sequence[QWidget] = (),
        under: Sequence[QWidget] = (),
    ) -> None:
        empty = {CARRIED: "Nothing else yet. G adds gear, and $ money."}
        sheet.add_band(([CARRIED],), empty=empty)
        typed: dict[str, Typed] = {
            PLAYERS: self.context.type_players_notes,
            REFEREES: partial(self.context.type, "notes"),
        }
        hints = {REFEREES: "Yours alone. They are never printed or sent."}
        if not self.workspace.campaign.at_home:
            hints[PLAYERS] = "The player gets these, on paper and in their file."
        sheet.add_band(([PLAYERS], [REFEREES]), typed=typed, empty=hints)
        super().lay_out(sheet, side, buttons=buttons, under=under)
        self.everyone_button = Button("Everyone", self.show_everyone, catalogue.EVERYONE.key)
        self.everyone_button.setCheckable(True)
        self.list.pin(self.everyone_button)
        self.list.list.installEventFilter(self)

    def sheet_of(self, shown: Document) -> Sheet:
        sheet = super().sheet_of(shown)
        if not isinstance(shown, PartyMember):
            return sheet
        subtitle = " · ".join((sheet.subtitle, *PartyMember.labels(shown)))
        sections = [each for each in sheet.sections if each.title != "Notes"]
        sections.append(Section(PLAYERS, text=self.context.players_notes()))
        if not self.workspace.campaign.at_home:
            sections.append(Section(REFEREES, text=shown.notes))
        return replace(sheet, subtitle=subtitle, sections=tuple(sections))

    # Everyone

    @cached_property
    def everyone(self) -> "Everyone":
        from starguild_desktop.ui.party.everyone import Everyone

        return Everyone(self.context, self._open_sheet)

    @property
    def shows_everyone(self) -> bool:
        return bool(self.context.who) and self.recall("mode") == _EVERYONE

    def show_everyone(self) -> None:
        land_typing()
        if self.action_panel:
            self.action_panel.discard()
        self._read = self.workspace.trail.last
        self.remember("mode", _EVERYONE)
        self.redraw()

    def _open_sheet(self, who: str) -> None:
        self.open(who)
        self.take_keys()

    def choose(self, subject: str) -> None:
        if self.shows_everyone:
            self.remember("mode", "")
        super().choose(subject)

    def on_show(self) -> Document | None:
        return None if self.shows_everyone else super().on_show()

    def _is_rolling(self) -> bool:
        panel = self.action_panel
        if panel is None:
            return False
        table = self.context.table()
        last = panel.this_turns(table)
        return bool(panel.form or panel.pending(table) or (last and last is not self._read))

    def draw_middle(self, shown: Document) -> None:
        self.everyone_button.setChecked(self.shows_everyone)
        if self.side:
            self.side.setVisible(not self.shows_everyone or self._is_rolling())
        if not self.shows_everyone:
            super().draw_middle(shown)
            return
        self.list.show_all(self.listing.summaries(), "")
        self.main.present(self.everyone)
        self.everyone.refresh(narrow=self._is_rolling())
        self.draw_side()

    def take_keys(self) -> None:
        if self.shows_everyone and self.everyone.gear.form:
            self.everyone.gear.setFocus()
        else:
            super().take_keys()

    def problem_label(self) -> Problem | None:
        return self.everyone.problem if self.shows_everyone else super().problem_label()

    def pay(self) -> bool:
        if self.shows_everyone:
            self.everyone.pay()
        return self.shows_everyone

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """Handle the list's keys so that Everyone acts as its first row."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if not self.shows_everyone:
            if (
                DOWN.get(event.key()) == -1
                and self.list.list.currentIndex().row() == 0
                and self.mode == SHEET
            ):
                return attempt(self, self.show_everyone) or True
        elif event.key() == Qt.Key.Key_Down:
            self.list.list.go_to(0)
            return True
        elif event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.everyone.table.setFocus()
            self.everyone.table.go_to(
                max(0, self.everyone.table.row), max(0, self.everyone.table.currentIndex().column())
            )
            return True
        return self.shows_everyone and DOWN.get(event.key()) == -1

    # One character

    def _character(self) -> PartyMember:
        shown = self.context.person
        if not isinstance(shown, PartyMember):
            raise Refusal("Choose one of the players’ characters first.")
        return shown

    def _set_presence(self, wanted: Presence) -> None:
        play = self.context.play
        character = self._character()
        play.act("", presence.set_presence, play.rules, character.id, wanted)
        follow = (
            "are in the prepared scenes again" if wanted is Presence.PRESENT else "join no scene or forecast"
        )
        self.shell.tell(f"{character.name} is {wanted}. They {follow}.")

    def _ask_presence(self) -> None:
        now = self._character().presence
        popup(
            self.name,
            [(each.label, partial(self._set_presence, each)) for each in Presence if each is not now],
        )

    def commands(self) -> Sequence[Handler]:
        if self.shows_everyone:
            panel = self.action_panel
            rolls = [*panel.roll_commands(), *panel.second_thoughts()] if panel else []
            return [*self.makers()[:1], *self.everyone.commands(), *rolls]
        usual = super().commands()
        if self.in_wizard:
            return usual
        exporting = (
            "Export for the referee…" if self.workspace.campaign.at_home else "Export for their player…"
        )
        return [
            *usual,
            catalogue.EVERYONE.does(self.show_everyone),
            rare("Away, retired, dead or back…", About.PERSON).does(self._ask_presence),
            Command(exporting, About.DOCUMENT).does(lambda: export_character(self.shell, self._character())),
        ]

    def perform(self, command: Command) -> None:
        """Open the sheet first, for a button beside Everyone that is about one character."""
        if self.shows_everyone and all(each.command != command for each in self.commands()):
            self._open_sheet(self.context.who)
        super().perform(command)

    def typing_hints(self) -> Sequence[str]:
        if self.shows_everyone and self.everyone.gear.form:
            return ("↑↓ choose", "Tab next field", "Enter done", "Esc cancel")
        hints = super().typing_hints()
        if self.workspace.campaign.at_home and self.mode == SHEET and not (hints or self.shows_everyone):
            return (f"{catalogue.EXPORT.key} export for the referee", *self.shell.registry.hints())
        return hints

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.shows_everyone or event.text().isdigit():
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape and self._read is not self.workspace.trail.last:
            self._read = self.workspace.trail.last
            self.redraw()
        else:
            event.ignore()
