"""The roll that waits: its odds, and a box for real dice."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.rules.play.rolling.prompt import Prompt, Reply
from starguild_desktop.ui import theme
from starguild_desktop.ui.commands.catalogue import DROP, SPEND
from starguild_desktop.ui.drawing.charts import OddsBar
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.boxes.fields import FaceBox
from starguild_desktop.ui.widgets.buttons import ENTER, Button, MenuButton, MenuItem
from starguild_desktop.ui.widgets.labels import Label, explain, heading, remark
from starguild_desktop.ui.widgets.layout import Flow, column
from starguild_desktop.ui.widgets.problems import Problem, attempt, refuse


class RollPrompt(QFrame):
    """Shows any game's `Prompt`, and gives back a `Reply`."""

    def __init__(
        self,
        answer: Callable[[Prompt, Reply], object],
        drop: Callable[[], object],
        modified: Callable[[int], Prompt | None],
    ) -> None:
        """Build the prompt. `modified` lays the same roll out with a modifier."""
        super().__init__()
        self._modified = modified
        self._modifier = 0
        self._answer = answer
        self.prompt: Prompt | None = None
        self.problem = Problem()
        self.what = heading()
        self.who = Label(bold=True)
        self.hint = remark(size=theme.SMALL)
        self.face = FaceBox("Dice")
        self.face.textChanged.connect(lambda _text: self._typed())
        self.face.textEdited.connect(lambda _text: self.problem.say(""))
        self.accept = Button("", self.reply, "Enter", "primary")
        self.spend = Button("", partial(self.reply, spend=True), SPEND.key)
        self.rest = Button("Roll the rest", partial(self.reply, the_rest=True), look="quiet")
        explain(self.rest, "Shift+Enter")
        self.rule = MenuButton("Rule", self._rulings, "quiet")
        self.drop = Button("", drop, look="quiet")
        explain(self.drop, DROP.key)
        self.working = remark()
        self.odds = OddsBar()
        buttons = Flow(self.face, self.accept, self.spend, self.rest, self.rule, self.drop)
        self.setLayout(
            column(
                Flow(self.who, self.what, gap=8),
                buttons,
                self.problem,
                self.hint,
                self.working,
                self.odds,
                None,
                gap=4,
            )
        )
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def keys_to(self) -> QWidget | None:
        if self.prompt is None:
            return None
        return self.face if self.prompt.dice else self

    def hints(self, secret_key: str) -> Sequence[str]:
        if self.prompt is None:
            return ()
        if not self.prompt.dice:
            return (f"{SPEND.key} {self.prompt.spend.lower()}", f"Enter {self.prompt.accept.lower()}")
        return (
            "Type the dice",
            "Enter roll",
            f"{secret_key} secret",
            "Shift+Enter roll the rest",
            f"{DROP.key} {self.prompt.drop.lower()}",
        )

    def show_prompt(self, prompt: Prompt | None) -> None:
        another = not (prompt and self.prompt and prompt.key == self.prompt.key)
        self.prompt = None
        if another:
            self.face.clear()
        self.prompt = prompt
        self.setVisible(prompt is not None)
        if prompt is None:
            return
        self.what.setText(prompt.title)
        explain(self.who, prompt.name)
        self.who.setText(prompt.name)
        self.face.setPlaceholderText(prompt.dice)
        wanted = round(paint.width(prompt.dice, theme.LARGE)) + theme.em(2)
        self.face.setFixedWidth(min(max(wanted, theme.em(9.6)), theme.em(20)))
        self.face.setVisible(bool(prompt.dice))
        self.rest.setVisible(bool(prompt.dice))
        self.spend.say(prompt.spend)
        self.spend.setVisible(bool(prompt.spend))
        self.rule.setVisible(bool(prompt.rulings))
        self.drop.say(prompt.drop)
        self.drop.setVisible(bool(prompt.drop))
        more = f". {prompt.more} more to roll: Shift+Enter rolls them all" if prompt.more else ""
        self.hint.say(prompt.hint + more if prompt.dice else "")
        self._modifier = 0
        self._show_odds(prompt)
        self._typed()

    def _show_odds(self, prompt: Prompt) -> None:
        self.working.setText(prompt.working)
        self.odds.show_shares(prompt.odds, prompt.caption, prompt.basis)
        self.odds.setVisible(bool(prompt.odds))

    def _typed(self) -> None:
        if self.prompt is None:
            return
        modifier = self.face.modifier(several=self.prompt.several)
        typed = self.face.text().strip()
        only_a_modifier = modifier and typed[:1] in "+-−"
        self.accept.say("Use these dice" if typed and not only_a_modifier else self.prompt.accept)
        if modifier != self._modifier:
            self._modifier = modifier
            self._show_odds(self._modified(modifier) or self.prompt)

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
        elif self.prompt and not self.prompt.dice and event.text().isdecimal():
            # These are the next roll's dice, called early. They must not select a row.
            refuse(
                self,
                f"Choose first, then type the dice. Enter: {self.prompt.accept}. "
                f"{SPEND.key}: {self.prompt.spend}.",
            )
        else:
            event.ignore()
