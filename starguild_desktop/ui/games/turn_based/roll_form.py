"""Declaring a roll in a turn-based game: alone, in a group, or against someone."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSignalBlocker

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.games.turn_based import chances
from starguild_desktop.rules.games.turn_based.declaring import (
    Asked,
    declare_contest,
    declare_group,
    roll_bars,
)
from starguild_desktop.rules.games.turn_based.people import Person
from starguild_desktop.rules.games.turn_based.prompts import EXACT
from starguild_desktop.rules.games.turn_based.rolls import Roll
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable
from starguild_desktop.rules.play.prompt import Share
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.turn_based.adapter import RollAdapter
from starguild_desktop.ui.games.turn_based.attack_form import numbered
from starguild_desktop.ui.games.turn_based.forms import Options, watch
from starguild_desktop.ui.widgets import layout
from starguild_desktop.ui.widgets.buttons import Choices
from starguild_desktop.ui.widgets.charts import OddsBar
from starguild_desktop.ui.widgets.fields import Combo, Tick, labelled
from starguild_desktop.ui.widgets.forms import Form
from starguild_desktop.ui.widgets.labels import Label, remark
from starguild_desktop.ui.widgets.layout import row
from starguild_desktop.ui.widgets.lists import Item
from starguild_desktop.ui.widgets.numbers import Spin


class RollForm(Form):
    """A form that declares a roll, with the odds of its whole outcome. Several people roll as a group."""

    def __init__(
        self,
        adapter: RollAdapter,
        people: Sequence[Person],
        start: str = "",
        holding: Collection[str] = (),
        rival: str = "",
    ) -> None:
        self._adapter = adapter
        self._context = adapter.context
        self._who = adapter.context.person.id
        table = self._context.table()
        self._roller_ids = [each.id for each in people]
        table.require_numbers([*self._roller_ids, rival])
        self._set = dict.fromkeys(holding, True)
        self.options = Options("Roll against", self._items(people), start, self.draw)
        self.modifier = Spin("Modifier", -200, 200)
        self.chips = Choices(self._toggle)
        self._usually_waits = any(map(table.waits_for, people))
        self.waits = Tick("Wait for real dice", on=self._usually_waits)
        self.rival = Combo("Against", [("Nobody", ""), *numbered(table, people[0].id).items()])
        self.rival.show_value(rival)
        self.resists = Combo[str]("They roll")
        self._resister: str | None = None
        self.barred = Label(tone="harm", wrap=True)
        self.allow = Tick("Allow it")
        self.odds = OddsBar()
        self.working = remark()
        self._resisting = labelled(self.resists)
        contest = layout.holding(row((labelled(self.rival), 1), (self._resisting, 1)))
        line = row(self.modifier, Label(f"Modifier: {adapter.plus_words}", "muted"), None, self.waits)
        names = people[0].name if len(people) == 1 else f"{len(people)} people"
        first = self.options.search
        parts = (line, contest, self.chips, row((self.barred, 1), self.allow), self.working, self.odds)
        super().__init__(
            f"{'Contest' if rival else adapter.roll_word} for {names}",
            "Roll",
            self._declare,
            first,
            first,
            self.options,
            *parts,
        )
        contest.setVisible(len(people) == 1 and self.rival.count() > 1)
        self.setMinimumWidth(theme.em(40))
        self.tab_through(first, self.modifier, self.waits, self.rival, self.resists, self.allow)
        watch(self, self.draw)
        self.draw()

    def _items(self, people: Sequence[Person]) -> Sequence[Item]:
        first, *others = map(self._adapter.roll_items, people)
        if not others:
            return first
        keys = [{item.id for item in items} for items in others]
        # Each has a number of their own.
        return [item._replace(chip="") for item in first if all(item.id in each for each in keys)]

    def _rollers(self) -> list[Person]:
        if self._context.who != self._who:
            raise Refusal("Someone else is chosen now. Close this, and ask for the roll again.")
        return list(map(self._context.table().person, self._roller_ids))

    def holding(self, person: Person) -> list[str]:
        offered = self._adapter.circumstances(person, self.options.choice)
        return [name for name, usual in offered.items() if self._set.get(name, usual)]

    def _toggle(self, name: str) -> None:
        self._set[name] = all(name not in self.holding(each) for each in self._rollers())
        self.draw()

    def _asked(self) -> Asked:
        key = self.options.choice
        return {
            each.id: self._adapter.rolls(each, key, self.modifier.value(), self.holding(each))
            for each in self._rollers()
        }

    def _theirs(self, table: AnyTurnTable) -> Sequence[Roll]:
        rival = table.person(self.rival.value)
        if self.resists.value:
            return self._adapter.rolls(rival, self.resists.value)
        usual = table.rules.resistance(table, rival, self._adapter.skill_of(self.options.choice))
        if usual is None:
            raise Refusal(f"Choose what {rival.name} rolls.")
        return table.rules.with_effort(rival, usual)

    def _offer_resistance(self, table: AnyTurnTable) -> None:
        if self._resister == self.rival.value:
            return
        self._resister = self.rival.value
        rival = table.find(self.rival.value)
        items = self._adapter.roll_items(rival) if rival else ()
        with QSignalBlocker(self.resists):
            self.resists.offer(
                [("What usually resists it", ""), *((f"{x.name}  {x.chip}", x.id) for x in items)]
            )
        self._resisting.setVisible(rival is not None)

    def _foreseen(self, table: AnyTurnTable) -> tuple[str, Sequence[Share]]:
        asked = self._asked()
        if len(asked) > 1:
            each = {
                who: chances.succeeding(chances.margins_of(table, who, own)) for who, own in asked.items()
            }
            lines = (
                f"{table.name(who)} {percent(each[who])}: {table.prompt(who, own[-1]).working}"
                for who, own in asked.items()
            )
            return "\n".join(lines), chances.group(list(each.values()))
        ((who, rolls),) = asked.items()
        *first, last = (table.prompt(who, each) for each in rolls)
        before = (f"First {each.title}: {percent(each.outcomes[0].chance)}." for each in first)
        words = " ".join((*before, last.working))
        if rolls[-1].secret:
            words += "\nThe referee rolls it, and the players are not told."
        if not (rival := self.rival.value):
            return words, chances.whole(table, who, rolls)
        theirs = self._theirs(table)
        shown = table.prompt(rival, theirs[-1])
        odds = chances.contest(
            chances.margins_of(table, who, rolls), chances.margins_of(table, rival, theirs)
        )
        return f"{words}\n{table.name(rival)}’s {shown.title}: {shown.working}\nThe better margin wins.", odds

    def draw(self) -> None:
        table = self._context.table()
        self._offer_resistance(table)
        try:
            rollers = self._rollers()
            words, odds = self._foreseen(table)
        except Refusal as refusal:
            self.working.setText(str(refusal))
            self.odds.show_shares(())
            return
        key = self.options.choice
        offered = [name for each in rollers for name in self._adapter.circumstances(each, key)]
        self.chips.offer(offered, *(name for each in rollers for name in self.holding(each)))
        self.chips.setVisible(bool(offered))
        bars = roll_bars(table, filter(None, (*self._roller_ids, self.rival.value)))
        self.barred.say(" ".join(bars))
        self.allow.setVisible(bool(bars))
        self.working.setText(words)
        self.odds.show_shares(odds, basis=EXACT)

    def _declare(self) -> None:
        # Unless the tick was changed, players are asked for their dice and NPCs are not, as usual.
        waits = None if self.waits.isChecked() == self._usually_waits else self.waits.isChecked()
        asked = {who: [each.but(waits=waits) for each in rolls] for who, rolls in self._asked().items()}
        allowed = self.allow.isChecked()
        if self.rival.value:
            ((who, ours),) = asked.items()
            theirs = self._theirs(self._context.table())
            self._context.act(declare_contest, who, ours, self.rival.value, theirs, allowed=allowed)
        else:
            self._context.act(declare_group, asked, allowed=allowed)
