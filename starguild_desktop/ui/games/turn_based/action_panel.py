"""The desk: the roll that is due, with its odds; or else what can be done."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.games.turn_based import table as verbs
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter, Verb
from starguild_desktop.ui.games.turn_based.forms import show_odds
from starguild_desktop.ui.widgets.buttons import ENTER, Button, MenuButton, MenuItem
from starguild_desktop.ui.widgets.charts import OddsBar
from starguild_desktop.ui.widgets.fields import FaceBox
from starguild_desktop.ui.widgets.labels import Chip, Label, remark
from starguild_desktop.ui.widgets.layout import Flow, column, holding, refill, row
from starguild_desktop.ui.widgets.problems import Problem, attempt

HINTS = ("Type the dice or their total", "Enter roll", "Shift+Enter roll all that are due")


class ActionPanel(QFrame):
    def __init__(self, adapter: GameAdapter) -> None:
        super().__init__()
        self.setObjectName("card")
        self._adapter, self._context = adapter, adapter.context
        self.owing = ""  # whose roll is asked for
        self._asked: object = None
        self._rulings: tuple[str, ...] = ()
        self.problem, self.date = Problem(), Chip()
        self.who, self.what = Label(size=theme.LARGE, bold=True), Label(tone="accent", bold=True, wrap=True)
        self.face, self.working, self.odds, self.queue = (
            FaceBox("Dice"),
            remark(),
            OddsBar(),
            remark(size=theme.SMALL),
        )
        self.face.setMaxLength(400)
        answers = Flow(
            self.face,
            Button("Roll", self.answer, "Enter", "primary"),
            MenuButton("Rule", self.rulings, "quiet"),
        )
        self._prompt = holding(column(self.what, answers, self.working, self.odds, self.queue, gap=5))
        self._flow, self._keys = Flow(), ""
        self._tools = holding(self._flow)
        head = row((self.who, 1), self.date)
        self.setLayout(column(head, self._prompt, self._tools, self.problem, gap=6, margin=12))

    def refresh(self) -> bool:
        """True if another roll is now asked for, or none any longer."""
        table = self._context.table()
        subject = table.find(self._context.who)  # who may be a draft, and so not yet one of the party
        people = {each.id: each for each in (subject, *table.everyone()) if each}
        owing = [each for each in people.values() if each.due]
        person = owing[0] if owing else None
        self.owing = person.id if person else ""
        asked, before = (person.id, person.due) if person else None, self._asked
        self._asked = asked
        self.date.say(table.rules.date(table.campaign))
        keyed = [each for each in self._adapter.commands() if each and len(each.key) == 1]
        if (keys := "".join(each.key for each in keyed)) != self._keys:
            self._keys = keys
            refill(self._flow, [Button(each.label.rstrip("…"), each.run, each.key) for each in keyed])
        self._prompt.setVisible(bool(person))
        self._tools.setVisible(not person)
        shown = person or subject
        self.who.setText(shown.name if shown else "Rolls")
        if asked != before:
            self.face.clear()
        if person:
            prompt = table.rules.prompt(table, person.due[0])
            self._rulings, pool = prompt.rulings, prompt.pool
            self.what.setText(prompt.title)
            self.face.setPlaceholderText(f"{pool} or total" if pool.count > 1 else f"d{pool.sides} face")
            self.working.setText(prompt.working)
            show_odds(self.odds, prompt)
            more = sum(len(each.due) for each in owing) - 1
            self.queue.say(f"{more} more to roll. Shift+Enter rolls them all." * bool(more))
        return asked != before

    def _act(self, verb: Verb) -> None:
        context = self._context
        context.troupe.act(context.troupe.home_of(context.scene, self.owing), verb)

    def answer(self, ruled: str = "") -> None:
        self.face.selectAll()  # wrong dice stay, to be typed over
        self._act(partial(verbs.answer, who=self.owing, typed=self.face.text(), ruled=ruled))

    def roll_the_rest(self) -> None:
        self.face.selectAll()
        self._context.troupe.roll_the_rest(self._context.scene, self.owing, self.face.text())

    def rulings(self) -> list[MenuItem]:
        if not self.owing:
            return []
        return [
            *((f"Rule it: {each}", partial(self.answer, each)) for each in self._rulings),
            ("Waive this roll", lambda: self._act(partial(verbs.drop, who=self.owing))),
            None,
            ("Roll all that are due", self.roll_the_rest),
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.owing and event.key() in ENTER:
            hurry = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            attempt(self, self.roll_the_rest if hurry else self.answer)
        else:
            event.ignore()
