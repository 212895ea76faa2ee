"""The NPC library: a card, the slider that scales it, and the odds beside it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.sheet import Line, Sheet
from starguild_desktop.rules.games.starguild import chances, forecast, shares
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.npc import LEVELS, Cast, Npc
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui.games.starguild.action_panel import StarguildPanel
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.forecast_panel import ForecastPanel
from starguild_desktop.ui.games.starguild.level_slider import LevelSlider
from starguild_desktop.ui.games.starguild.person import ConditionView, prime, roll_from
from starguild_desktop.ui.library.library_page import SHEET, LibraryPage, ShowsSheet
from starguild_desktop.ui.page import Command, Shell
from starguild_desktop.ui.panels.sheet_view import SheetView
from starguild_desktop.ui.widgets.buttons import ACROSS, Button
from starguild_desktop.ui.widgets.charts import OddsBars
from starguild_desktop.ui.widgets.labels import heading
from starguild_desktop.ui.widgets.layout import column, divider, holding
from starguild_desktop.ui.widgets.lines import LinesView
from starguild_desktop.ui.widgets.problems import attempt

PARTY_COUNTED = 8  # the odds and the forecast are for this many characters at most


class NpcPage(LibraryPage[StarguildContext]):
    """The page of Starguild's NPCs, each shown at any level."""

    title = "NPCs"
    never_joins = ("Tasks",)
    icon = "card"
    kinds = (Npc.kind, Cast.kind)
    context_type = StarguildContext
    noun = "NPCs"
    lesson = "An NPC is one card that scales from novice to legend."
    first_shown = "starguild-starter/rancher"
    keys = (("← → or 0–9", "Level"), *LibraryPage.keys)
    usual_hints = ("←→ level", "↑↓ NPC", "[ ] how many", "F even fight")
    action_panel: StarguildPanel

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._attack = ""  # the name of the one whose odds are shown
        self._party: list[Actor] = []
        self.slider = LevelSlider(self._slid)
        self.odds = OddsBars()
        self.forecast = ForecastPanel(self.slider.setValue)
        self.back = Button("Back", self._put_away, "Esc", "quiet")
        home = holding(column(self.odds, divider(), (self.forecast, 1), gap=8))
        self.action_panel = StarguildPanel(self.context, home, self.back, narrow=True)
        self.conflict = LinesView("Conflict", roomy=True)
        self.conflict.chosen = self._pick_attack
        self.conflict.rolled = self._roll_attack
        self.condition = ConditionView(self.context)
        views = {
            "Conflict": self.conflict,
            "Condition": holding(column(heading("Condition"), self.condition, gap=4)),
        }
        sheet = SheetView([["Notes"]], [["Conflict"]], [["Condition"]], views=views)
        roll_from((*sheet.columns.views, sheet.lines["Notes"]), self.action_panel, self.context.roller)
        self.lay_out(sheet, self.action_panel, under=[self.slider])
        self.count.valueChanged.connect(lambda _count: attempt(self, self._forecast))
        level = self.recall("level")
        self.context.level = int(level) if level in map(str, LEVELS) else 0
        self.action_panel.dismiss()

    @property
    def npc(self) -> Npc:
        npc: Npc = self.context.person
        return npc

    @property
    def level(self) -> int:
        shown = self.context.find()
        return shown.level if isinstance(shown, Cast) else self.context.level

    def actor(self) -> Actor:
        return Actor.of_npc(self.npc, self.level, self.context.play.house)

    def makers(self) -> Sequence[Command]:
        return [Command("New NPC", lambda: self.keep("new NPC", Npc(id=new_id(), name="New NPC")), "Ctrl+N")]

    def editor(self, mode: str) -> QWidget:
        from starguild_desktop.ui.games.starguild.editors import NpcEditor

        return NpcEditor(self.context, self.actor)

    def choose(self, subject: str) -> None:
        self.action_panel.dismiss()
        super().choose(subject)

    def refresh(self) -> None:
        self._party = self.context.play.table().party(PARTY_COUNTED)
        super().refresh()
        self.back.setVisible(self.action_panel.home.isHidden())

    def draw_sheet(self) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(self.level)
        super().draw_sheet()

    def _slid(self) -> None:
        """One of the cast has a level of their own. The stock cards share the slider's."""
        if isinstance(member := self.context.find(), Cast):
            level = self.slider.value()
            attempt(self, partial(self.context.edit, "change level", member.but(level=level), "level"))
            return
        self.context.level = self.slider.value()
        self.draw_sheet()
        if self.action_panel.form:
            self.action_panel.refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.remember("level", str(self.context.level))

    def draw(self, sheet: Sheet, view: QWidget) -> None:
        actor = self.actor()
        attack = named(actor.attacks, self._attack) or actor.attacks[0]
        if self.mode != SHEET and isinstance(view, ShowsSheet):
            view.show_sheet(sheet)
        else:
            self.sheet.show_sheet(sheet, current=f"attack:{attack.name}")
            if isinstance(self.npc, Cast):
                self.condition.show_person(self.npc.id)
        self.action_panel.home_title = f"One {attack.name} attack"
        basis = f"Against DC {attack.dc}, misses included. {shares.EXACT}"
        odds = ((each, chances.attack_odds(actor, attack, each)) for each in self._party)
        self.odds.show_bars(
            [(shares.save_shares(found, attack.track), each.name, basis) for each, found in odds]
        )
        self._forecast()

    def _forecast(self) -> None:
        foe = Actor.of_npc(self.npc, 0, self.context.play.house)
        fighters = [forecast.Fighter(each, True, forecast.strongest(each)) for each in self._party]
        fighters += [forecast.Fighter(foe, False, forecast.strongest(foe))] * self.count.value()
        self.forecast.show_fight(
            fighters, self.slider.value(), f"Party against {self.count.value()} × {foe.name}"
        )

    def _pick_attack(self, line: Line) -> None:
        self._attack = line.label
        self._put_away()

    def _roll_attack(self, line: Line) -> None:
        self._attack = line.label
        prime(self.action_panel, self.context.roller(), line)

    def _put_away(self) -> None:
        self.action_panel.dismiss()
        self.refresh()
        self.shell.settle()

    def own_commands(self) -> Sequence[Command | None]:
        roller = self.context.roller
        return [
            Command("One more", lambda: self.count.setValue(self.count.value() + 1), "]"),
            Command("One fewer", lambda: self.count.setValue(self.count.value() - 1), "["),
            Command("Add to the chase", partial(self.add_to_scene, "Chase"), "Shift+C"),
            *(
                Command(
                    f"Find the level for {'a' if word == 'deadly' else 'an'} {word} fight",
                    partial(self.forecast.find_level, word),
                    "F" if word == "even" else "",
                )
                for word, _ in forecast.DIFFICULTIES
            ),
            None,
            *self.action_panel.commands(roller, lambda: [roller()])[:5],
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.context.who:
            event.ignore()
        elif event.key() in ACROSS:
            self.slider.setValue(self.level + ACROSS[event.key()])
        elif event.text().isascii() and event.text().isdigit():
            self.slider.setValue(int(event.text()))
        elif event.key() == Qt.Key.Key_Escape and self.mode == SHEET:
            attempt(self, self._put_away)
            self.take_keys()
        else:
            super().keyPressEvent(event)
