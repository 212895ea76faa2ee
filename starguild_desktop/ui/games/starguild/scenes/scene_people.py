"""The people of a Starguild scene, on its Combat, Chase and Tasks pages."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starguild.actions import roster
from starguild_desktop.rules.games.starguild.scene_kinds import Fight
from starguild_desktop.rules.games.starguild.scenes import turns
from starguild_desktop.rules.games.starguild.sheets.cards import table_card
from starguild_desktop.rules.games.starguild.table import is_at
from starguild_desktop.ui.commands.command import Handler
from starguild_desktop.ui.games.starguild import commands as own
from starguild_desktop.ui.games.starguild.action_panel import StarguildPanel
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.person import roll_from
from starguild_desktop.ui.games.starguild.scenes.member_forms import DetailsForm, StarguildAddForm
from starguild_desktop.ui.panels.sheet_view import SheetView
from starguild_desktop.ui.play.actions.action_form import ActionForm
from starguild_desktop.ui.play.scene_page import ScenePeople


class StarguildPeople(ScenePeople[StarguildContext]):
    """Shows someone's card, from which they roll, and opens forms about them in the action panel."""

    panel: StarguildPanel

    def action_panel(self, home: QWidget, *tools: QWidget, beside: bool = False) -> StarguildPanel:
        self.panel = StarguildPanel(self.context, home, *tools, beside=beside)
        return self.panel

    def card_sheet(self) -> SheetView:
        sheet = SheetView([["Conflict", "Condition", "Skills", "Notes"]])
        sheet.columns.crowd()
        roll_from(sheet.every_view(), self.panel, lambda: self.page.chosen()[0])
        return sheet

    def show_card(self, who: str) -> None:
        table = self.context.table()
        actor = table.actor(who)
        member = table.scene.member(who)
        about = [
            member.side.label,
            f"level {actor.level}" if member.bonus is None else f"{signed(member.bonus)} on every roll",
        ]
        if is_at(table, Fight) and not table.scene.ended and member in table.scene.sharing(table.scene.turn):
            about.append("actions " + ("●" * turns.actions_left(table, who)).ljust(table.house.actions, "○"))
        if actor.player:
            about.append(f"conviction {actor.conviction}")
        self.page.card.show_person(
            table, who, table_card(actor) if member.bonus is None else None, " · ".join(about)
        )

    def add_form(self) -> StarguildAddForm:
        return StarguildAddForm(self.context)

    def form(self, make: Callable[[StarguildContext], ActionForm[StarguildContext]]) -> None:
        self.panel.open(make(self.context))

    def details(self, who: str) -> None:
        self.panel.open(DetailsForm(self.panel, who))

    def pause_command(self) -> Handler:
        def pause() -> None:
            paused = not self.context.table().scene.paused
            self.context.act(roster.edit_scene, "pause" if paused else "resume", paused=paused)

        return own.PAUSE.does(pause)
