"""The damage lab's page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.documents import NAME_LIMIT
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.games.starpunk.damage import UNHURT, volley_odds
from starguild_desktop.rules.games.starpunk.odds import lab
from starguild_desktop.rules.games.starpunk.odds.lab import Bench, Gun, Hull, Lab, Measure
from starguild_desktop.rules.games.starpunk.people.craft import Craft, Ship
from starguild_desktop.rules.games.starpunk.rolls.asking import harm_odds, toughness_words
from starguild_desktop.rules.games.starpunk.stats import Scale, Toughness, read_toughness
from starguild_desktop.services import library, operations
from starguild_desktop.services.games.starpunk.lab import as_csv, current
from starguild_desktop.services.system import files
from starguild_desktop.ui import theme
from starguild_desktop.ui.choosers import choose_where
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import About, Command, Handler
from starguild_desktop.ui.drawing.charts import OddsBar
from starguild_desktop.ui.drawing.heat_map import HeatMap
from starguild_desktop.ui.drawing.lines import LinesView
from starguild_desktop.ui.games.starpunk.building.fields import Figures, fitted
from starguild_desktop.ui.page import RULES, Page, Shell
from starguild_desktop.ui.widgets.boxes.binder import Binder
from starguild_desktop.ui.widgets.boxes.fields import labelled
from starguild_desktop.ui.widgets.buttons import ENTER, Button, Choices, MenuButton, MenuItem
from starguild_desktop.ui.widgets.labels import Label, heading, remark, title
from starguild_desktop.ui.widgets.layout import card, column, divider, holding, row, scrolling
from starguild_desktop.ui.widgets.problems import Answering

OWN = "Your own"


class LabPage(Page):
    """The damage lab: a heat map of weapons against Toughness."""

    title = "Lab"
    within = RULES
    kinds = (Lab.kind,)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._presets = {each.name: each for each in lab.presets()}
        self._measures = {each.label: each for each in Measure}
        self.presets = Choices(lambda name: self._load(self._presets[name]))
        self.measures = Choices(lambda name: self._measure(self._measures[name]))
        self.guns = Figures(
            "Weapons",
            lab.read_guns,
            lambda text, spell: self._type(spell, self.lab.but(guns=lab.read_guns(text))),
        )
        self.hulls = Figures(
            "Toughness",
            lab.read_hulls,
            lambda text, spell: self._type(spell, self.lab.but(hulls=lab.read_hulls(text))),
        )
        self.map = HeatMap()
        self.basis = Label(tone="muted")
        self.map.selectionModel().currentChanged.connect(lambda: self._read_cell())
        guns = labelled(self.guns, "Weapons, with AP in brackets: 2d6, 3d10(10), Cannon: 4d8+2")
        hulls = labelled(self.hulls, "Toughness, with armour in brackets: 5-12, 20(5), Frigate: 32(8)")
        top = card(
            row(
                title("Damage lab"),
                (self.presets, 1),
                MenuButton("From the hangar", self._hangar),
                Button("Export CSV", self._export),
                gap=12,
            ),
            Answering(guns),
            Answering(hulls),
            gap=6,
        )
        table = card(row((self.measures, 1), self.basis), (self.map, 1))
        self.setLayout(row((column(top, (table, 1), gap=10), 1), self._side(), gap=10))

    def _side(self) -> QFrame:
        self.cell = Label(size=theme.LARGE, bold=True, wrap=True)
        self.working = remark()
        self.odds = OddsBar()
        self.figures = LinesView("This cell")
        self.spots = LinesView("Sweet spots")
        self.suits = remark()
        self._fields = fields = Binder(self._change)
        raised = fields.tick("raised", "Add a raise’s d6")
        self.tiered = fields.tick("tiered", "Tiered scale: × 2 a step")
        options = [(each.label, each) for each in Scale]
        attacker = fitted(fields.combo("attacker", "Attacker", options), 7.5)
        self.scales = holding(row(attacker, fitted(fields.combo("target", "Target", options), 7.5), None))
        about = remark("The Toughness, after AP, nearest 75% Shaken and 50% wounded.", theme.SMALL)
        parts = (
            self.cell,
            self.working,
            self.odds,
            self.figures,
            divider(),
            raised,
            self.tiered,
            self.scales,
            divider(),
        )
        return card(
            scrolling(column(*parts, heading("Sweet spots"), about, self.spots, self.suits, None, gap=7)),
            width=theme.em(25),
        )

    @property
    def lab(self) -> Lab:
        return current(self.workspace)

    def _change(self, label: str, merge: str = "", **changes: object) -> None:
        operations.edit(self.workspace, label, self.lab.but(**changes), merge)

    def _type(self, spell: str, typed: Lab) -> None:
        same = (
            each.name
            for each in self._presets.values()
            if (each.guns, each.hulls) == (typed.guns, typed.hulls)
        )
        self._change("edit the lab", spell, name=next(same, OWN), guns=typed.guns, hulls=typed.hulls)

    def _load(self, bench: Bench) -> None:
        self._change(f"load {bench.name}", **dict(bench))

    def _measure(self, measure: Measure) -> None:
        self._change(f"show {measure.label}", measure=measure)

    def _hangar(self) -> list[MenuItem]:
        listed = library.listing(self.workspace, Ship, Craft)
        found = (library.find(self.workspace, Craft, each.id) for each in listed)
        craft = [each for each in found if isinstance(each, Craft)]
        hulls = tuple(Hull(name=lab.plain_name(each.name), toughness=each.toughness) for each in craft)

        def compare(attacker: Craft) -> None:
            guns = (
                Gun(name=lab.plain_name(each.name), damage=each.damage, ap=each.ap)
                for each in attacker.weapons
            )
            name = f"{attacker.name[: NAME_LIMIT - 20]} against the hangar"
            self._change(
                f"load {attacker.name}", name=name, guns=tuple(guns), hulls=hulls, attacker=attacker.scale
            )

        armed = [
            (f"{each.name}’s weapons, against every craft", partial(compare, each))
            for each in craft
            if each.weapons
        ]
        return (
            [*armed, ("Every craft’s Toughness", lambda: self._type("", self.lab.but(hulls=hulls)))]
            if craft
            else []
        )

    def _export(self) -> None:
        def save(path: Path) -> None:
            files.write(path, as_csv(self.lab))
            self.shell.tell(f"The table is in {path}.")

        choose_where(self.shell, "Export the table", f"Damage lab {self.lab.name}", {"csv": "CSV"}, save)

    def refresh(self) -> None:
        shown = self.lab
        self.presets.offer(list(self._presets), shown.name)
        self.measures.offer(list(self._measures), shown.measure.label)
        self.guns.show_text(lab.listed(shown.guns))
        self.hulls.show_text(lab.listed(shown.hulls))
        self.basis.setText(f"The chance of that or worse. {shown.basis()}.")
        self._fields.show(shown)
        self.scales.setVisible(shown.tiered)
        columns = [f"{gun.name}\n{gun.figures}".strip() for gun in shown.guns]
        self.map.show_cells(columns, [lab.caption(hull) for hull in shown.hulls], shown.chances())
        self.spots.show_lines([self._spot(shown, gun) for gun in shown.guns])
        self._read_cell()

    def _spot(self, shown: Lab, gun: Gun) -> Line:
        spot = shown.sweet_spot(gun)
        shaken, wound = (percent(shown.hit(gun, Toughness(spot)).chance(outcome)) for outcome in (0, 1))
        why = f"Against {spot}: Shaken or worse {shaken}, and a wound or worse {wound}."
        return Line(lab.caption(gun), f"{spot}  ({shaken}, {wound})", why)

    def _read_cell(self) -> None:
        shown = self.lab
        at = self.map.currentIndex()
        if not (0 <= at.row() < len(shown.hulls) and at.column() < len(shown.guns)):
            return
        gun = shown.guns[at.column()]
        hull = shown.hulls[at.row()]
        hit = shown.hit(gun, read_toughness(hull.toughness))
        self.cell.setText(f"{lab.caption(gun)} against {lab.caption(hull)}")
        self.working.setText(f"{toughness_words(hit.toughness, hit.ap)}. Each full 4 over is a wound.")
        odds = harm_odds(hit, volley_odds(hit), UNHURT)
        odds[1] = odds[1]._replace(name="Shaken")
        self.odds.show_shares(odds, basis="Exact.")
        self.figures.show_lines([lab.measure_line(hit, measure) for measure in Measure])
        left = hit.toughness.against(hit.ap)
        pools = ", ".join(map(str, lab.sweet_dice(left, hit.multiplier)))
        self.suits.setText(f"The dice of each size that best suit Toughness {left}: {pools}.")

    def take_keys(self) -> None:
        self.map.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Leave a field on Enter or Esc, since the page's letters would only be typed there."""
        if event.key() in (*ENTER, Qt.Key.Key_Escape):
            self.take_keys()
        else:
            event.ignore()

    def commands(self) -> Sequence[Handler]:
        return [
            *(
                Command(f"The text’s table: {name}", About.PAGE).does(partial(self._load, each))
                for name, each in self._presets.items()
            ),
            *(
                Command(f"Show: {each.label}", About.PAGE).does(partial(self._measure, each))
                for each in Measure
            ),
            Command("Tiered scale on or off", About.PAGE).does(self.tiered.click),
            catalogue.EDIT.does(self.guns.setFocus, "Type the weapons"),
            Command("Export the table as CSV…", About.PAGE).does(self._export),
        ]
