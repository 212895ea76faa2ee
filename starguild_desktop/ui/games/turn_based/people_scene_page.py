"""What a turn-based game's Combat and Chase pages share."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.games.turn_based import turns
from starguild_desktop.rules.games.turn_based.encounter import SIDES
from starguild_desktop.rules.games.turn_based.people import NonPlayer
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable
from starguild_desktop.rules.play.scene import Side
from starguild_desktop.ui.commands.command import About, Handler, rare
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter, PersonContext
from starguild_desktop.ui.games.turn_based.person_sheet import PersonSheet
from starguild_desktop.ui.library.wizard import Wizard
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.play.results_panel import ResultsPanel
from starguild_desktop.ui.play.scene_page import ScenePage
from starguild_desktop.ui.widgets.labels import Chip
from starguild_desktop.ui.widgets.problems import Problem


def side_words(table: AnyTurnTable, who: str) -> str:
    """With an NPC's level."""
    member = table.scene.member(who)
    person = table.find(who)
    if isinstance(person, NonPlayer) and not member.name_only:
        return f"{SIDES[member.side]} · level {person.level}"
    return SIDES[member.side]


class PeopleScenePage(ScenePage[PersonContext]):
    """A scene page with someone's sheet on its card. Editing them takes the whole page."""

    context_type = PersonContext
    adapter_type: ClassVar[type[GameAdapter]]

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.adapter = self.adapter_type(self.context)
        self.sheet = PersonSheet(self.adapter, narrow=True)
        self.date = Chip()

    def use_panel(self, home: QWidget, *tools: QWidget) -> None:
        self.action_panel = self.adapter.panel = ResultsPanel(self.context, home, self.date, *tools)

    def follow_chosen(self) -> None:
        """Show whoever is being edited; or else selected; or else acting."""
        context = self.context
        table = context.table()
        here = [each.id for each in table.present()]
        context.others = self.selected()
        context.who = (list(filter(self._is_edited, here)) or self.chosen())[0] if here else ""
        self.date.say(table.rules.date(table.campaign))
        if self.building:
            self.wizard.refresh()

    def side_commands(self) -> list[Handler]:
        return [
            rare(f"Side: {words}", About.PERSON).does(partial(self._side, side))
            for side, words in SIDES.items()
        ]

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

    def commands(self) -> Sequence[Handler]:
        return self.wizard.commands() if self.building else super().commands()

    def typing_hints(self) -> Sequence[str]:
        return () if self.building else super().typing_hints()

    def show_card(self, table: AnyTurnTable, who: str) -> None:
        person = table.find(who)
        sheet = table.rules.sheet(person, table.campaign) if person else None
        states = (words for words, _tone in table.rules.conditions(person, table.campaign))
        self.card.show_person(table, who, sheet, " · ".join((side_words(table, who), *states)))

    def draw_card(self) -> None:
        if self.context.table().present():
            super().draw_card()
        else:
            self.card.show_person(self.context.table(), "", None)

    def _side(self, side: Side) -> None:
        self.context.act(turns.change_side, self.context.people, side)
