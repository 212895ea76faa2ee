"""SPURG at the table: Verdict Rolls, harm, recovery and points."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, partial

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.documents.totals import number
from starguild_desktop.rules.games.spurg import harm, points, sheets, verdicts
from starguild_desktop.rules.games.spurg.house_rules import HouseRules
from starguild_desktop.rules.games.spurg.people import Figure, Verdict
from starguild_desktop.rules.games.spurg.points import SpurgTable
from starguild_desktop.rules.games.spurg.traits import POOLS, ROLLED, Score
from starguild_desktop.rules.games.turn_based import turns
from starguild_desktop.rules.games.turn_based.table import declare
from starguild_desktop.ui.games.spurg import building
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter
from starguild_desktop.ui.games.turn_based.forms import (
    AmountForm,
    RollForm,
    VerbForm,
    award_form,
    for_whom,
    names_of,
    number_form,
)
from starguild_desktop.ui.library.guide import WizardPlan
from starguild_desktop.ui.page import Command
from starguild_desktop.ui.widgets.amount import Amount
from starguild_desktop.ui.widgets.fields import Combo, Spin, labelled
from starguild_desktop.ui.widgets.layout import row
from starguild_desktop.ui.widgets.lists import Item

LABOUR = "labour"
LABORIOUS = "Laborious: roll WIL first"
_PHYSICAL = (Score.AGILITY, Score.MIGHT, Score.SPEED)


class SpurgAdapter(GameAdapter):
    """SPURG's commands, sheet and wizard, for the turn-based pages."""

    sheet_sides = (("Skills", "Weapons", "Benefits", "Drawbacks", "Ledger"), ("Condition", "Points"))
    lesson = "A scene puts everyone in order of Speed, and keeps count of their harm."
    hints = ("K verdict", "D damage", "F fatigue", "M mend", "P points")

    @property
    def house(self) -> HouseRules:
        house: HouseRules = self.context.play.house
        return house

    @cached_property
    def _ledger(self) -> building.LedgerBar:
        return building.LedgerBar(self.context)

    def banner(self) -> building.LedgerBar:
        return self._ledger

    def plan(self) -> WizardPlan:
        return building.plan(self._ledger)

    def _circumstances(self, figure: Figure, key: str) -> dict[str, bool]:
        if key == LABOUR:
            return {}
        whens = {each.when: False for _, each in verdicts.modifiers(figure, key) if each.when}
        return whens | (
            {LABORIOUS: verdicts.score_behind(figure, key) in _PHYSICAL} if figure.exhausted else {}
        )

    def _rolls(self, figure: Figure, key: str, modifier: int, holding: Collection[str]) -> list[Verdict]:
        if key == LABOUR:
            return [verdicts.at_stake(figure, "to labour", modifier=modifier)]
        rolls = []
        if LABORIOUS in holding:
            rolls.append(verdicts.at_stake(figure, "to labour").but(bars_next=True))
        rolls.append(verdicts.check(figure, key, [each for each in holding if each != LABORIOUS], modifier))
        return rolls

    def _verdict(self, people: Sequence[Figure], start: str = "", *holding: str) -> None:
        figure = people[0]
        names = {LABOUR: "Willpower to labour"} if all(each.exhausted for each in people) else {}
        names |= {each.value: f"{each.label} ({each})" for each in ROLLED}
        shared = (skill for skill in figure.skills if all(named(each.skills, skill.name) for each in people))
        names |= {verdicts.SKILL + each.name: each.name for each in shared}
        items = [
            Item(key, name, chip=number(self._rolls(figure, key, 0, ())[0].target.value))
            for key, name in names.items()
        ]
        if len(people) > 1:
            items = [each._replace(chip="") for each in items]  # each has a number of their own
        title = f"Verdict Roll for {names_of(people)}"
        hint = "Modifier: plus is easier"
        self.float(
            RollForm(
                self.context,
                title,
                items,
                self._rolls,
                self._circumstances,
                hint,
                start=start,
                holding=holding,
                people=people,
            )
        )

    def _amount(self, title: str, verb: Callable[[SpurgTable, int], str], name: str, *about: QWidget) -> None:
        amount = Amount(name, 1, 999)
        self.float(AmountForm(self.context, title, "Apply", verb, amount, *about, labelled(amount)))

    def _lose(self, pool: Score) -> None:
        people = self.context.people
        self._amount(
            f"Lose {pool.label}",
            lambda table, amount: harm.lose(table, people, pool, amount),
            "Amount",
            for_whom(self.context),
        )

    def _scar(self) -> None:
        people = self.context.people
        self._amount(
            "Trauma lowers maximum SP",
            lambda table, amount: harm.scar(table, people, amount),
            "Amount",
            for_whom(self.context),
        )

    def _regain(self) -> None:
        people = self.context.people
        amount = Amount("Amount", 1, 999)
        ways = [("Healing: BP", harm.BP), ("Rest: EP", harm.EP)]
        if self.house.sanity:
            ways.append(("Therapy: SP", harm.SP))
        how = Combo("By", ways)
        how.show_value(
            next((p for _, p in ways if self.context.person.left(p) < self.context.person.most(p)), harm.BP)
        )

        def verb(table: SpurgTable, points: int) -> str:
            return harm.regain(table, people, how.value, points)

        self.float(
            AmountForm(
                self.context,
                "Recover",
                "Apply",
                verb,
                amount,
                for_whom(self.context),
                row(labelled(amount), (labelled(how), 1)),
            )
        )

    def _set_pool(self, pool: Score) -> None:
        figure: Figure = self.context.person
        now = Spin(pool.label, -99_999, 9999, value=figure.left(pool))
        most = Spin("Maximum", 0, figure.score(pool).value, value=figure.most(pool))

        def verb(table: SpurgTable) -> str:
            return harm.set_left(
                table, figure.id, pool, now.value(), most.value() if pool is harm.SP else None
            )

        fields = row(labelled(now), *([labelled(most)] if pool is harm.SP else []), None)
        self.float(VerbForm(self.context, f"Set {pool} by hand, with no rolls", "Set", verb, now, fields))

    def _burden(self) -> None:
        figure: Figure = self.context.person

        def verb(table: SpurgTable, amount: int) -> str:
            return harm.set_burden(table, figure.id, amount)

        spin = Spin("Added to SPD", -99, 99, value=figure.condition.burden)
        self.float(number_form(self.context, "Encumbrance and wounds", "Apply", spin, verb))

    def _award(self) -> None:
        self.float(award_form(self.context, "Character Points", 3, points.award))

    def choose(self, line: Line, *, at_once: bool = False) -> None:
        key, *holding = line.key.split("\n")
        if key.startswith(sheets.POOL):
            self._set_pool(next(pool for pool in POOLS if key == sheets.POOL + pool))
        elif key.startswith(sheets.FLAG):
            self.tick(line)
        elif key == sheets.BURDEN:
            self._burden()
        elif at_once:
            figure = self.context.person
            usual = (name for name, on in self._circumstances(figure, key).items() if on)
            rolls = self._rolls(figure, key, 0, [*holding, *usual])
            self.context.act(lambda table: declare(table, self.context.who, *rolls))
        else:
            self._verdict([self.context.person], key, *holding)

    def tick(self, line: Line) -> None:
        self.context.act(partial(harm.toggle, who=self.context.who, flag=line.key.removeprefix(sheets.FLAG)))

    def commands(self) -> Sequence[Command | None]:
        act = self.context.act
        commands = [
            Command("Verdict…", lambda: self._verdict(self.context.selected()), "K"),
            Command("Damage…", partial(self._lose, harm.BP), "D"),
            Command("Fatigue…", partial(self._lose, harm.EP), "F"),
        ]
        if self.house.sanity:
            commands.append(Command("Sanity…", partial(self._lose, harm.SP), "Z"))
        commands += [
            Command("Mend…", self._regain, "M"),
            Command("Points…", self._award, "P"),
            Command("Set load and wounds…", self._burden),
            Command("Everyone has a full rest", partial(act, harm.full_rest), "Ctrl+Shift+H"),
        ]
        if self.house.sanity:
            months = partial(self._amount, "Quiet months pass", harm.quiet_months, "Months")
            commands.append(Command("Lower maximum SP…", self._scar, "Ctrl+Shift+S"))
            commands.append(Command("Quiet months pass…", months, "Ctrl+Shift+M"))
        if self.context.scene_id:
            commands.append(Command("Order by Speed again", partial(act, turns.reorder)))
            commands.append(Command("End the scene", partial(act, turns.end), "Shift+E"))
        return commands
