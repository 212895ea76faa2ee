"""The roll that waits: its odds, and a box for real dice."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.rules.play.prompt import Prompt, Reply
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.buttons import ENTER, Button, MenuButton, MenuItem
from starguild_desktop.ui.widgets.charts import OddsBar
from starguild_desktop.ui.widgets.fields import FaceBox
from starguild_desktop.ui.widgets.labels import Label, explain, heading, remark
from starguild_desktop.ui.widgets.layout import Flow, column
from starguild_desktop.ui.widgets.problems import Problem, attempt

DROP_KEY = "Shift+Esc"  # not Esc alone, which closes forms and is easily pressed once too often


class RollPrompt(QFrame):
    """Shows any game's `Prompt`, and gives back a `Reply`."""

    def __init__(self, answer: Callable[[Prompt, Reply], object], drop: Callable[[], object]) -> None:
        super().__init__()
        self._answer = answer
        self.prompt: Prompt | None = None
        self.problem = Problem()
        self.what = heading()
        self.who = Label(bold=True, wrap=True)
        self.face = FaceBox("Dice")
        self.face.textChanged.connect(lambda _text: self._name_the_answer())
        self.accept = Button("", self.reply, "Enter", "primary")
        self.spend = Button("", partial(self.reply, spend=True), "R")
        self.rest = Button("Roll the rest", partial(self.reply, the_rest=True), look="quiet")
        explain(self.rest, "Shift+Enter")
        self.rule = MenuButton("Rule", self._rulings, "quiet")
        self.drop = Button("", drop, look="quiet")
        explain(self.drop, DROP_KEY)
        self.working = remark()
        self.odds = OddsBar()
        self.more = remark(size=theme.SMALL)
        buttons = Flow(self.face, self.accept, self.spend, self.rest, self.rule, self.drop)
        self.setLayout(
            column(
                self.what, self.who, buttons, self.problem, self.working, self.odds, self.more, None, gap=4
            )
        )
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def keys_to(self) -> QWidget | None:
        if self.prompt is None:
            return None
        return self.face if self.prompt.dice else self

    def hints(self) -> Sequence[str]:
        if self.prompt is None:
            return ()
        if not self.prompt.dice:
            return (f"R {self.prompt.spend.lower()}", f"Enter {self.prompt.accept.lower()}")
        return (
            "Type the dice",
            "Enter roll",
            "Shift+Enter roll the rest",
            f"{DROP_KEY} {self.prompt.drop.lower()}",
        )

    def show_prompt(self, prompt: Prompt | None) -> None:
        if not (prompt and self.prompt and prompt.key == self.prompt.key):
            self.face.clear()
        self.prompt = prompt
        self.setVisible(prompt is not None)
        if prompt is None:
            return
        self.what.setText(prompt.title)
        self.who.setText(prompt.name)
        self.face.setPlaceholderText(prompt.dice)
        wanted = round(paint.width(prompt.dice, theme.LARGE)) + theme.em(2)
        self.face.setFixedWidth(min(max(wanted, theme.em(9.6)), theme.em(20)))
        self.face.setVisible(bool(prompt.dice))
        self.rest.setVisible(bool(prompt.dice))
        self._name_the_answer()
        self.spend.say(prompt.spend)
        self.spend.setVisible(bool(prompt.spend))
        self.rule.setVisible(bool(prompt.rulings))
        self.drop.say(prompt.drop)
        self.drop.setVisible(bool(prompt.drop))
        self.working.setText(prompt.working)
        self.odds.show_shares(prompt.odds, prompt.caption, prompt.basis)
        self.odds.setVisible(bool(prompt.odds))
        self.more.say(f"{prompt.more} more to roll. Shift+Enter rolls them all." if prompt.more else "")

    def _name_the_answer(self) -> None:
        if self.prompt:
            self.accept.say("Use these dice" if self.face.text() else self.prompt.accept)

    def _rulings(self) -> list[MenuItem]:
        rulings = self.prompt.rulings if self.prompt else ()
        return [(f"Rule it: {each}", partial(self.reply, ruling=each)) for each in rulings]

    def reply(self, *, ruling: str = "", spend: bool = False, the_rest: bool = False) -> None:
        if self.prompt:
            self.face.selectAll()  # wrong dice stay, to be typed over
            self._answer(self.prompt, Reply(self.face.text(), ruling, spend, the_rest))
            self.face.clear()  # the next roll may be just like this one

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            attempt(self, partial(self.reply, the_rest=shifted))
        else:
            event.ignore()
