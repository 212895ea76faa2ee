"""Forms about the order of turns, in any game: a timed effect, and a row that is only a name."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.play import effects
from starguild_desktop.rules.play.scene import TimedEffect
from starguild_desktop.rules.play.table import AnyTable
from starguild_desktop.ui.play.actions.action_form import ActionForm
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.widgets.boxes.fields import Combo, Entry, Spin, Tick, labelled
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import explain, remark
from starguild_desktop.ui.widgets.layout import Flow, column, refill, row

_ENDED_HERE = 12  # effects that get a button


class EffectForm(ActionForm[X]):
    """A form that puts a timed effect on some people, or ends one."""

    hints = ("Type its name", "Tab the rest", "Click a row to add them", "Enter add", "Esc cancel")

    def __init__(self, context: X, people: Sequence[str]) -> None:
        super().__init__(context)
        table = context.table()
        rules = context.play.rules
        self._people = list(people)
        self._listed: list[TimedEffect] = []
        self.name = Entry("Effect", hint="Such as Smoke")
        self.rounds = Spin("Rounds", 1, 99)
        self.checks = Spin("To act", -99, 99)
        self.saves = Spin("To resist", -99, 99)
        explain(self.checks, "Added to the rolls that they choose to make. Above 0 helps, in every game.")
        explain(self.saves, "Added to saves, and to other rolls that they make against harm. Above 0 helps.")
        self.at_end = Combo("Ends at", [("The start of", False), ("The end of", True)])
        self.until = Combo("Whose turn", [(table.name(who), who) for who in rules.order.listed(table)])
        self.until.show_value((*rules.order.turns(table).acting, *people)[0])
        self._running = Flow()
        fields: list[QWidget] = [self.name, self.rounds, self.checks, self.saves]
        if table.scene.has_turns:
            fields += [self.at_end, self.until]
        head = row((self.title, 1), *self.accept_or_cancel("Add"))
        self.setLayout(column(head, Flow(*map(labelled, fields)), self.problem, self._running, None))
        self.setFocusProxy(self.name)
        self.tab_through(*fields)

    def point_at(self, who: str) -> bool:
        self._people = (
            [each for each in self._people if each != who] if who in self._people else [*self._people, who]
        )
        return self.refresh()

    def refresh(self) -> bool:
        table = self.context.table()
        self._people = [who for who in self._people if table.scene.holds(who)]
        self.title.setText(f"Timed effect on {', '.join(map(table.name, self._people)) or 'nobody yet'}")
        running = sorted(table.scene.effects, key=lambda each: each.on not in self._people)[:_ENDED_HERE]
        if running != self._listed:
            self._listed = running
            refill(self._running, [self._ender(table, each) for each in running])
        return bool(table.scene.participants)

    def _ender(self, table: AnyTable, effect: TimedEffect) -> Button:
        words = f"End {effect.name} for {table.name(effect.on)}"
        button = Button(words, partial(self.context.act, effects.end, effect), look="chip")
        explain(button, effects.story(table, effect))
        return button

    def accept(self) -> None:
        self.context.act(
            self.context.play.rules.order.add_effect,
            self._people,
            self.name.text(),
            self.until.value,
            self.rounds.value(),
            at_end=self.at_end.value,
            checks=self.checks.value(),
            saves=self.saves.value(),
        )
        super().accept()


class NameRowForm(ActionForm[X]):
    """A form that adds a row which is only a name; or, given one, changes it."""

    hints = ("Type its name", "Tab a note", "Enter done", "Esc cancel")

    def __init__(self, context: X, who: str = "") -> None:
        super().__init__(context)
        self._who = who
        table = context.table()
        here = table.scene.find(who)
        self.title.setText("A row that is only a name")
        self.name = Entry("Name", hint="Such as The fire spreads", text=table.name(who) if here else "")
        self.note = Entry(
            "Your note beside it", hint="What it does on its turn", text=here.note if here else ""
        )
        self.hidden = Tick("Hidden", on=bool(here and here.hidden))
        self.name.selectAll()
        about = remark(
            "It takes a turn and has no numbers: a hazard, a clock, or reinforcements on their way."
        )
        head = row((self.title, 1), self.hidden, *self.accept_or_cancel("Keep" if here else "Add"))
        fields = row((labelled(self.name), 1), (labelled(self.note), 2))
        self.setLayout(column(head, fields, self.problem, about, None))
        self.setFocusProxy(self.name)
        self.tab_through(self.name, self.note, self.hidden)

    def refresh(self) -> bool:
        return not self._who or self.context.table().scene.holds(self._who)

    def accept(self) -> None:
        act = self.context.act
        rules = self.context.play.rules
        name, note, hidden = self.name.text(), self.note.text(), self.hidden.isChecked()
        if self._who:
            act(rules.edit_name, self._who, name, note, hidden=hidden)
        else:
            act(rules.add_name, name, note, hidden=hidden)
        super().accept()
