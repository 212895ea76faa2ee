"""The Scene page of a turn-based game."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import ClassVar

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.turn_based import turns
from starguild_desktop.rules.games.turn_based.encounter import SIDES, Encounter
from starguild_desktop.rules.games.turn_based.people import Person
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable
from starguild_desktop.rules.games.turn_based.views import gauge_words
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter, PersonContext
from starguild_desktop.ui.games.turn_based.person_sheet import PersonSheet, PlayButtons
from starguild_desktop.ui.library.wizard import Wizard
from starguild_desktop.ui.models.seats import GaugeBar, Seat, seated
from starguild_desktop.ui.page import Command, Shell
from starguild_desktop.ui.play.results_panel import ResultsPanel
from starguild_desktop.ui.play.roster_page import RosterPage
from starguild_desktop.ui.widgets.labels import Chip, remark
from starguild_desktop.ui.widgets.layout import column, holding
from starguild_desktop.ui.widgets.pending import land_typing
from starguild_desktop.ui.widgets.problems import Problem, refuse
from starguild_desktop.ui.widgets.roster import Roster


def _seat(table: AnyTurnTable, person: Person) -> Seat:
    scene = table.scene
    rules = table.rules
    member = scene.member(person.id)
    chips = list(rules.conditions(person, table.campaign))
    if person.due:
        chips.insert(0, ("Must roll", "dazed"))
    return Seat(
        person.id,
        str(member.rank[0]) if member.rank else "",
        person.name,
        member.side,
        SIDES[member.side],
        chips=tuple(chips),
        active=member in scene.sharing(scene.turn) and not scene.ended,
        out=rules.is_out(person),
        tip=rules.rank_words(member.rank),
        gauges=tuple(
            GaugeBar(gauge_words(each), each.value, each.most)
            for each in rules.gauges(person, table.campaign)
        ),
    )


class EncounterPage(RosterPage[PersonContext]):
    """The page for a scene: people in order, beside the sheet of whoever is selected or acting."""

    title = "Scene"
    icon = "sights"
    kinds = (Encounter.kind,)
    context_type = PersonContext
    enter_opens_details = False  # after a spare Enter, the next digit would be typed over a score
    keys = (*RosterPage.keys, ("Shift or Ctrl + click", "Select several"), ("Drag", "Reorder"))
    adapter_type: ClassVar[type[GameAdapter]]

    def __init__(self, shell: Shell) -> None:
        self.lesson = self.adapter_type.lesson
        self.usual_hints = self.adapter_type.hints
        super().__init__(shell)
        self.adapter = self.adapter_type(self.context)
        self.sheet = PersonSheet(self.adapter, narrow=True)
        self.buttons = PlayButtons(self.adapter)
        self.date = Chip()
        advice = remark("Click a line of their card for its odds, or its number to roll at once.")
        home = holding(column(self.buttons, advice))
        self.action_panel = ResultsPanel(self.context, home, self.date, *self.key_buttons(("Edit", "I")))
        self.lay_out_roster(
            Roster(lambda *_box: None, self.pointed, self.open_details, self._move), self.sheet
        )

    def blank(self) -> Encounter:
        return self.context.table().rules.scene(id=new_id(), name=self.fresh_name("Scene"))

    def next_turn(self) -> None:
        self.context.act(turns.next_turn)

    def give_turn(self, who: str) -> None:
        self.context.act(turns.give_turn, who)

    # Editing someone takes the whole page

    @cached_property
    def wizard(self) -> Wizard:
        return Wizard(self, self.context, self.adapter, partial(self.details, ""))

    @property
    def building(self) -> bool:
        return bool(self.context.scene_id and self.context.who) and self._is_edited(self.context.who)

    def _is_edited(self, who: str) -> bool:
        return self.recall("building") == f"{self.context.scene_id}{who}"

    def details(self, who: str) -> None:
        self.remember("building", f"{self.context.scene_id}{who}")
        self.redraw()

    def view(self) -> QWidget:
        return self.wizard if self.building else self.body

    def refresh(self) -> None:
        before = self.stack.currentWidget()
        super().refresh()
        self.side.setVisible(not self.building)
        if self.isVisible() and before is not self.stack.currentWidget():
            self.take_keys()

    def take_keys(self) -> None:
        if self.building:
            self.wizard.take_keys()
        else:
            super().take_keys()

    def problem_label(self) -> Problem | None:
        return self.wizard.problem if self.building else super().problem_label()

    def commands(self) -> Sequence[Command | None]:
        return self.wizard.commands() if self.building else super().commands()

    def hints(self) -> Sequence[str]:
        return self.wizard.hints if self.building else super().hints()

    def draw(self) -> None:
        table = self.context.table()
        scene = table.scene
        self.next.say("Resume" if scene.ended else "Next turn" if scene.round else "Start")
        self.date.say(table.rules.date(table.campaign))
        self.buttons.refresh()
        self.roster.show_seats([seated(scene, _seat(table, each)) for each in table.present()])
        self._draw_person()

    def selection_changed(self) -> None:
        try:
            land_typing()
        except Refusal as refusal:
            # Stay with the person whose notes were refused.
            with QSignalBlocker(self.roster):
                self.roster.go_to(self.roster.number_of(lambda seat: seat.id == self.context.who))
            refuse(self, str(refusal))
            return
        self._draw_person()
        self.draw_card()
        self.action_panel.refresh()

    def show_card(self, table: AnyTurnTable, who: str) -> None:
        person = table.find(who)
        sheet = table.rules.sheet(person, table.campaign) if person else None
        states = (words for words, _tone in table.rules.conditions(person, table.campaign))
        self.card.show_person(table, who, sheet, " · ".join((SIDES[table.scene.member(who).side], *states)))

    def draw_card(self) -> None:
        if self.roster.rows:
            super().draw_card()
        else:
            self.card.show_person(self.context.table(), "", None)

    def _draw_person(self) -> None:
        """Whoever is being edited; or else selected; or else acting."""
        context = self.context
        seats = self.roster.rows
        context.others = self.roster.selected
        edited = [seat.id for seat in seats if self._is_edited(seat.id)]
        context.who = (edited or self.chosen())[0] if seats else ""
        self.action_panel.home_title = context.person.name if seats else "Rolls"
        if self.building:
            self.wizard.refresh()

    def own_commands(self) -> Sequence[Command | None]:
        context = self.context
        act = self.context.act
        return [
            *super().own_commands(),
            *self.adapter.commands(),
            None,
            Command("Move earlier", lambda: act(turns.nudge, context.person.id, -1), "Alt+Up"),
            Command("Move later", lambda: act(turns.nudge, context.person.id, 1), "Alt+Down"),
            *(Command(f"Side: {words}", partial(self._side, side)) for side, words in SIDES.items()),
        ]

    def _move(self, who: str, before: str) -> None:
        self.context.act(turns.move, who, before)

    def _side(self, side: str) -> None:
        self.context.act(turns.change_side, self.context.people, side)
