"""The desk: where an action is declared, its dice are taken, and a Benny is offered."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from starguild_desktop.rules.dice import parse_faces
from starguild_desktop.rules.documents.totals import counted, number
from starguild_desktop.rules.games.starpunk import resolve, rolls
from starguild_desktop.rules.games.starpunk.scenes import DueRoll, Shown
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.widgets.buttons import ENTER, Button
from starguild_desktop.ui.widgets.charts import OddsBar, Share
from starguild_desktop.ui.widgets.fields import FaceBox
from starguild_desktop.ui.widgets.forms import Panel
from starguild_desktop.ui.widgets.labels import Label, explain, heading, remark
from starguild_desktop.ui.widgets.layout import Flow, column, divider, holding, row, scrolling
from starguild_desktop.ui.widgets.lists import Feed, Item
from starguild_desktop.ui.widgets.problems import Problem, attempt
from starguild_desktop.ui.widgets.runs import Run

EXACT = "Exact, before any Benny, Soak or critical."


def shares(odds: rolls.Odds) -> list[Share]:
    return [Share(*each) for each in odds]


class Faces(FaceBox):
    """Takes several dice at once."""

    def __init__(self) -> None:
        super().__init__("Faces")
        self.setFixedWidth(theme.em(15))
        explain(self, "Type each die’s face in turn, with an ace’s next roll straight after it: 8 3 2.")

    def faces(self) -> tuple[int, ...]:
        """None typed asks the app to roll. Wrong ones stay, selected, to be typed over."""
        self.selectAll()
        return parse_faces(self.text()) if self.text().strip() else ()


class ActionForm(Panel):
    """Shown in the desk, in place of the rolls."""

    hints: tuple[str, ...] = ("Tab next field", "Esc close")

    def __init__(self, context: StarpunkContext) -> None:
        super().__init__()
        self.context, self.title = context, Label(size=theme.LARGE, bold=True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def refresh(self) -> bool:
        """False once what the form is about has gone."""
        return True

    def point_at(self, key: str) -> bool:
        """A token was clicked, or its digit pressed. False if that means nothing here."""
        return False


class Prompt(QFrame):
    """The awaited roll with its odds; or a roll that a Benny could better."""

    def __init__(self, context: StarpunkContext) -> None:
        super().__init__()
        self._context = context
        self.step: DueRoll | None = None
        self.problem, self.what, self.who = Problem(), heading(), Label(bold=True, wrap=True)
        self.face, self.working, self.odds = Faces(), remark(), OddsBar()
        self.go = Button("", self._answer, "Enter", "primary")
        self.benny = Button("", lambda: context.act(resolve.spend_benny), "R")
        self._rest = Button("Roll the rest", partial(self._answer, hurry=True), look="quiet")
        explain(self._rest, "Shift+Enter")
        self._drop = Button("Drop", self._pass_over, "Esc", "quiet")
        buttons = Flow(self.face, self.go, self.benny, self._rest, self._drop)
        self.setLayout(
            column(self.what, self.who, buttons, self.problem, self.working, self.odds, None, gap=5)
        )
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def keys_to(self) -> QWidget | None:
        return None if self.step is None else self if self.step.offered else self.face

    def show_step(self, table: StarpunkTable, step: DueRoll | None) -> None:
        if step != self.step:
            self.face.clear()
        self.step = step
        if step is None:
            return
        asked, person = rolls.asked(table, step), rolls.roller(table, step)
        self.what.setText(asked.title)
        self.face.setPlaceholderText(asked.dice)
        for widget in (self.face, self._rest, self._drop):
            widget.setVisible(not step.offered)
        self.benny.setVisible(step.offered)
        left = f"{person.bennies if person else 0} left"
        if not step.offered:
            self.who.setText(asked.name)
            self.go.say("Roll")
        elif step.best:
            self.who.setText(
                f"{asked.name} has {number(step.best.totals[0])}: {resolve.result_words(step, step.best)}"
            )
            self.go.say("Keep it")
            self.benny.say(f"Roll again: a Benny, {left}")
        else:
            self.who.setText(f"{asked.name} is about to take {counted(step.amount, 'wound')}")
            self.go.say("Take it")
            self.benny.say(f"Soak: a Benny, {left}")
        self.working.setText(step.best.working if step.best else asked.working)
        caption = "A fresh roll; the better one is kept" if step.best else ""
        self.odds.show_shares(shares(asked.odds), caption, EXACT)

    def _answer(self, *, hurry: bool = False) -> None:
        self._context.act(resolve.answer, self.face.faces(), hurry=hurry)
        self.face.clear()  # the next roll may be just like this one

    def _pass_over(self) -> None:
        """Esc is also how forms close, so it is easily pressed once too often."""
        title = self.what.text()
        self._context.act(resolve.drop)
        self._context.shell.tell(f"Dropped the roll ({title}). Ctrl+Z brings it back.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            attempt(
                self, partial(self._answer, hurry=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            )
        elif event.key() == Qt.Key.Key_Escape and self.step and not self.step.offered:
            self._drop.click()
        else:
            event.ignore()


def _item(place: int, shown: Shown) -> Item:
    head = (Run(f"{shown.total}  ", bold=True, size=theme.LARGE), Run(shown.result, shown.tone, chip=True))
    return Item(str(place), (*head, Run(f"  {shown.title}", "muted")), tip=f"{shown.name}: {shown.working}")


class ActionPanel(QFrame):
    """`home` shows while no roll is awaited. The turn's rolls stay beside it."""

    def __init__(
        self, context: StarpunkContext, home: QWidget, *tools: QWidget, narrow: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self.context, self.home = context, home
        self.form: ActionForm | None = None
        self.problem, self.title = Problem(), Label(size=theme.LARGE, bold=True)
        self.prompt, self.rolled = Prompt(context), Feed("Latest rolls")
        left = column(self.prompt, home, gap=0)
        both = column(left, (self.rolled, 1)) if narrow else row((left, 5), (self.rolled, 3), gap=14)
        self._usual = holding(
            column(row((self.title, 1), *tools, gap=4), divider(), self.problem, (both, 1), gap=6)
        )
        self._body = column((self._usual, 1))
        self.area = scrolling(self._body)
        self.setLayout(column(self.area, margin=12))

    @property
    def keys_to(self) -> QWidget | None:
        """The widget that must have the keyboard, if there is one."""
        return self.form or self.prompt.keys_to

    @property
    def problem_label(self) -> Problem:
        return self.form.problem if self.form else self.problem

    def hints(self) -> Sequence[str]:
        step = self.prompt.step
        if self.form or step is None:
            return self.form.hints if self.form else ()
        if step.offered:
            return ("R spend a Benny", "Enter let it stand")
        return (
            "Type the faces, an ace’s next roll straight after it",
            "Enter roll",
            "Shift+Enter roll the rest",
            "Esc drop",
        )

    def open(self, form: ActionForm) -> None:
        self.discard()
        self.form = form
        form.done.connect(self.close_form)
        self._body.addWidget(form, 1)
        form.show()
        self._changed()

    def discard(self) -> None:
        if form := self.form:
            self.form = None
            self._body.removeWidget(form)
            form.hide()
            form.deleteLater()

    def close_form(self) -> None:
        self.discard()
        self._changed()

    def _changed(self) -> None:
        page = self.context.shell.current
        page.refresh()
        self.context.shell.settle()
        page.take_keys()
        self.area.verticalScrollBar().setValue(0)

    def refresh(self) -> None:
        table, wanted, focused = self.context.table(), self.keys_to, QApplication.focusWidget()
        inside = bool(focused and self.isAncestorOf(focused))
        if self.form and not self.form.refresh():
            self.discard()
        step = resolve.awaited(table)
        self.prompt.show_step(table, step)
        self.rolled.show_items([_item(*each) for each in reversed(list(enumerate(table.scene.shown)))])
        self._usual.setVisible(not self.form)
        self.prompt.setVisible(bool(step))
        self.home.setVisible(not step)
        lost = inside and not (focused and focused.isVisible())
        if self.isVisible() and (lost or self.keys_to is not wanted):
            self.context.shell.current.take_keys()
