"""The tokens of a Starpunk scene, and those aboard them, on its Combat and Chase pages."""

from dataclasses import replace

from starguild_desktop.rules.games.starpunk.sheets import stat_cards
from starguild_desktop.ui.games.starpunk.action_panel import StarpunkPanel
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.games.starpunk.details import DetailsForm
from starguild_desktop.ui.games.starpunk.scene_forms import TokenForm
from starguild_desktop.ui.panels.sheet_view import SheetView
from starguild_desktop.ui.play.scene_page import ScenePage, ScenePeople


class StarpunkPeople(ScenePeople[StarpunkContext]):
    """Shows a token's craft or person on the card."""

    def __init__(self, page: ScenePage[StarpunkContext], panel: StarpunkPanel) -> None:
        super().__init__(page)
        self._panel = panel

    def card_sheet(self) -> SheetView:
        return SheetView([["Weapons"]], [["Stations", "Edges and Hindrances", "Notes"]], across=2, leading=1)

    def show_card(self, who: str) -> None:
        table = self.context.table()
        unit = table.scene.unit(who)
        sheet = None
        if craft := table.craft(who):
            crew = [(post.station, person) for post in unit.posts if (person := table.person(post.person))]
            sheet = stat_cards.craft_sheet(craft, crew)
            sheet = replace(sheet, columns=sheet.columns[:-1])  # the last is the stock crew's
        elif person := table.person(who):
            sheet = stat_cards.person_sheet(person)
        level = self.page.rules.level_of(table, who)
        about = table.role(unit) if level is None else f"{table.role(unit)} · level {level}"
        self.page.card.show_person(table, who, sheet, about if sheet else stat_cards.figures(table, unit))

    def details(self, who: str) -> None:
        self._panel.open(DetailsForm(self._panel, who))

    def add_form(self) -> TokenForm:
        return TokenForm(self.context)
