"""A library of stock cards, with the slider that scales them and the odds beside it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.play.forecast_grid import party_of
from starguild_desktop.rules.play.levels import LEVELS
from starguild_desktop.rules.play.odds.forecast import Odds, Steps
from starguild_desktop.rules.play.rolling.prompt import Share
from starguild_desktop.rules.play.tuning import Fight
from starguild_desktop.rules.story.cast import CastMember
from starguild_desktop.services.party import forecasts
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import Handler
from starguild_desktop.ui.drawing.charts import OddsBars
from starguild_desktop.ui.drawing.level_slider import LevelSlider
from starguild_desktop.ui.forecast.panel import ForecastPanel, finding_commands
from starguild_desktop.ui.library.library_page import SHEET, LibraryPage
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.panels.files import paste_block
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.widgets.buttons import ACROSS, MenuButton, MenuItem
from starguild_desktop.ui.widgets.layout import column, divider, holding, row
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.time_sliced_task import TimeSlicedTask


class ScalingPage(LibraryPage[X]):
    """A library page whose cards are shown at any level. A game lays out `slider` and `appraisal`."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        rules = self.context.play.rules
        self.weapon = ""  # the name of the one whose odds are shown
        self.shown_odds = Odds("", (), "", ())
        self._sliding = False
        self._odds_task = TimeSlicedTask(self, lambda: None)
        self._grounds: Sequence[object] = ()
        self._odds: dict[tuple[int, str], Odds] = {}  # by level and weapon, while the grounds stand
        level = self.recall("level")
        self.context.level = int(level) if level in map(str, LEVELS) else rules.usual_level
        self.slider = LevelSlider(self._slid)
        self.weapon_menu = MenuButton("", self._weapon_items, "quiet")
        self.odds = OddsBars()
        self.forecast = rules.forecaster and ForecastPanel(rules.forecaster, self._pick)
        self._against = holding(column(row(self.weapon_menu, None), self.odds, divider(), gap=4))
        self.appraisal = holding(column(self._against, (self.forecast or QWidget(), 1), gap=4))
        self.count.valueChanged.connect(lambda _count: attempt(self, self._draw_forecast))

    @property
    def level(self) -> int:
        """Return the level on show. One of the cast has their own, and the stock cards share the slider's."""
        shown = self.context.find()
        return shown.level if isinstance(shown, CastMember) else self.context.level

    def scales(self) -> bool:
        """Return whether what is on show has a level."""
        return True

    def _slid(self) -> None:
        if isinstance(member := self.context.find(), CastMember):
            attempt(
                self,
                lambda: self.context.edit("change level", member.but(level=self.slider.value()), "level"),
            )
            return
        self.context.level = self.slider.value()
        self._sliding = True
        try:
            self.draw_sheet()
        finally:
            self._sliding = False
        if self.action_panel and self.action_panel.form:
            self.action_panel.refresh()

    def _pick(self, fight: Fight) -> None:
        if self.forecast and isinstance(member := self.context.find(), CastMember):
            self.forecast.choose(fight)  # only to look, since their level is stored
            if fight.level != member.level:
                looking = f"This is the forecast at level {fight.level}"
                self.shell.tell(
                    f"{looking}. {member.name} stays at {member.level} until you move the slider."
                )
            return
        if fight.number:
            self.count.setValue(fight.number)
        self.slider.setValue(fight.level)

    def _weapon_items(self) -> list[MenuItem]:
        return [(each, partial(self.show_weapon, each)) for each in self.shown_odds.weapons]

    def show_weapon(self, name: str) -> None:
        self.weapon = name
        self.draw_sheet()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.remember("level", str(self.context.level))

    def draw_middle(self, shown: Document) -> None:
        grounds = forecasts.card_grounds(self.context.play, self.card())
        if grounds != self._grounds:
            self._grounds = grounds
            self._odds = {}
        self.slider.setVisible(self.scales())
        super().draw_middle(shown)

    def draw_sheet(self) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(self.level)
        self.appraisal.setVisible(bool(self.forecast) and self.scales())
        if self.forecast and self.scales():
            self.draw_odds()
            self._draw_forecast()
        super().draw_sheet()

    def _work_out_odds(self) -> Steps[None]:
        play = self.context.play
        key = (self.level, self.weapon)
        if key not in self._odds:
            table = play.table()
            odds = partial(
                forecasts.forecaster_of(play).odds, table, self.card(), self.level, weapon=self.weapon
            )
            against: list[tuple[str, Sequence[Share]]] = []
            for each in party_of(table, play.rules):
                against += odds([each]).against
                yield
            self._odds[key] = odds([])._replace(against=against)
        self.shown_odds = found = self._odds[key]
        self._against.setVisible(bool(found.against))
        self.weapon_menu.say(f"One {found.weapon} attack ▾")
        self.odds.show_bars([(shares, name, found.basis) for name, shares in found.against])

    def draw_odds(self) -> None:
        """Draw the odds. As the slider moves, odds not yet known follow a frame or two behind the card."""
        self._odds_task.run(self._work_out_odds())
        if not self._sliding or (self.level, self.weapon) in self._odds:
            self._odds_task.finish()

    def leave_out_odds(self) -> None:
        """Hide the usual odds, for a page that has odds of its own."""
        self._against.hide()

    def _draw_forecast(self) -> None:
        if self.forecast and self.context.who and self.scales():
            card = self.card()
            chosen = Fight(self.level, self.count.value() if card.game_wide else 0)
            self.forecast.show_forecast(
                self._grounds, partial(forecasts.against_card, self.context.play, card), chosen
            )

    def commands(self) -> Sequence[Handler]:
        commands = list(super().commands())
        if self.in_wizard:
            return commands
        commands += [
            catalogue.PASTE.keyed_if(self.mode == SHEET).does(partial(paste_block, self.shell)),
            catalogue.ONE_MORE.does(lambda: self.count.setValue(self.count.value() + 1)),
            catalogue.ONE_FEWER.does(lambda: self.count.setValue(self.count.value() - 1)),
        ]
        if self.forecast:
            commands += finding_commands(self.forecast.find_fight, keyed=True)
        return commands

    def keyPressEvent(self, event: QKeyEvent) -> None:
        sliding = self.context.who and self.slider.isVisible()
        if sliding and event.key() in ACROSS:
            self.slider.setValue(self.level + ACROSS[event.key()])
        elif sliding and event.text().isascii() and event.text().isdigit():
            self.slider.setValue(int(event.text()))
        else:
            super().keyPressEvent(event)
