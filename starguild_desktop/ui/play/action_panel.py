"""Where an action is declared, its dice are taken, and its result is read."""

from collections.abc import Sequence
from typing import Any, Generic

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QLayout, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.play.prompt import Prompt, Reply
from starguild_desktop.ui import theme
from starguild_desktop.ui.page import Command
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.play.roll_prompt import DROP_KEY, RollPrompt
from starguild_desktop.ui.widgets.forms import Panel
from starguild_desktop.ui.widgets.labels import Label
from starguild_desktop.ui.widgets.layout import column, divider, holding, row, scrolling
from starguild_desktop.ui.widgets.pending import land_typing
from starguild_desktop.ui.widgets.problems import Problem


class ActionForm(Panel, Generic[X]):
    """A form that opens in the action panel, in place of all else there."""

    hints: tuple[str, ...] = ("Tab next field", "Esc close")

    def __init__(self, context: X) -> None:
        super().__init__()
        self.context = context
        self.title = Label(size=theme.LARGE, bold=True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def refresh(self) -> bool:
        """False once what the form is about has gone."""
        return True

    def point_at(self, who: str) -> bool:
        """Someone in the scene was clicked, or their digit pressed. False if that means nothing here."""
        return False


class ActionPanel(QFrame, Generic[X]):
    """Shows a form if one is open; or else the roll that waits; or else `home`.

    A game that shows its last rolls passes `results`, and fills it in `show_results`.
    """

    def __init__(
        self,
        context: X,
        home: QWidget,
        *tools: QWidget,
        results: QWidget | None = None,
        narrow: bool = False,
        aside: bool = False,
    ) -> None:
        """The results lead up to the prompt; or with `aside`, they keep a place of their own."""
        super().__init__()
        self.setObjectName("card")
        self.context = context
        self.home = home
        self.home_title = "Rolls"
        self.form: ActionForm[X] | None = None
        self.problem = Problem()
        self.title = Label(size=theme.LARGE, bold=True)
        self.prompt = RollPrompt(self.answer, self.drop)
        self.spare = theme.em(13)  # after `fit`, the height that it leaves to the rest of its column
        self._least = 0
        self._aside = aside
        self.line = divider()
        self.line.hide()
        across = column if narrow else row
        self.rolls: QBoxLayout
        if results is None:
            self.rolls = column(home, self.prompt, None, gap=0)
            below: QLayout = self.rolls
        elif aside:
            waiting = column(home, self.prompt, None, gap=0)
            self.rolls = below = across((waiting, 0 if narrow else 5), (results, 3), gap=14)
        else:
            self.rolls = across(results, (self.prompt, 0 if narrow else 5), gap=theme.em(1))
            below = column(home, self.line, self.rolls, None, gap=6)
        head = row((self.title, 1), *tools, gap=4)
        self._usual = holding(column(head, divider(), self.problem, (below, 1), gap=6))
        self._body = column((self._usual, 1))
        self._body.addStretch(0)  # under a form that does not fill the panel
        self.area = scrolling(self._body)
        self.setLayout(column(self.area, margin=12))

    def fit(self, least: int) -> None:
        """From now on be as tall as the contents, between that and most of the page."""
        self._least = least
        self.setFixedHeight(least)
        (self.area.widget() or self).installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and (page := self.parentWidget()):
            # Measured as if the scroll bar showed: once it does, the contents wrap, and it would never go.
            room = self.width() - 24 - self.area.verticalScrollBar().sizeHint().width()
            wanted = self._body.totalHeightForWidth(room) + 26
            self.setFixedHeight(max(self._least, min(wanted, page.height() - self.spare)))
        return False

    @property
    def keys_to(self) -> QWidget | None:
        """The widget that must have the keyboard, if there is one."""
        return self.form or self.prompt.keys_to

    @property
    def problem_label(self) -> Problem:
        return self.form.problem if self.form else self.problem

    def hints(self) -> Sequence[str]:
        return self.form.hints if self.form else self.prompt.hints()

    # Forms

    def open(self, form: ActionForm[X]) -> None:
        land_typing()
        self.discard()
        self.form = form
        form.done.connect(self.close_form)
        self._body.insertWidget(0, form, 1 if self._aside else 0)
        form.show()
        self.redraw()

    def discard(self) -> None:
        if form := self.form:
            self.form = None
            self._body.removeWidget(form)
            form.hide()
            form.deleteLater()

    def close_form(self) -> None:
        self.discard()
        self.redraw()

    def redraw(self) -> None:
        self.context.shell.current.redraw()
        self.area.verticalScrollBar().setValue(0)

    # The roll that waits

    def pending(self, table: Any) -> Prompt | None:
        return self.context.play.rules.pending(table, self.context.who)

    def answer(self, prompt: Prompt, reply: Reply) -> None:
        self.context.play.answer(prompt, reply)

    def drop(self) -> None:
        prompt = self.prompt.prompt
        if not (prompt and prompt.drop):
            raise Refusal("No roll is waiting to be dropped.")
        self.context.play.drop(prompt)
        self.context.shell.tell(f"Dropped the roll ({prompt.title}). Undo brings it back.")

    def roll_commands(self) -> list[Command]:
        return [Command("Drop the waiting roll", self.drop, DROP_KEY)]

    def show_results(self, table: Any, prompt: Prompt | None) -> None:
        """Choose what shows beside the prompt, and under what title."""
        self.home.setVisible(prompt is None)
        self.title.setText(prompt.name if prompt and prompt.roller else self.home_title)

    def refresh(self) -> None:
        table = self.context.table()
        asked = self.prompt.prompt
        wanted = self.keys_to
        focused = QApplication.focusWidget()
        inside = bool(focused and self.isAncestorOf(focused))
        if self.form and not self.form.refresh():
            self.discard()
        prompt = self.pending(table)
        self.prompt.show_prompt(prompt)
        self.show_results(table, prompt)
        self._usual.setVisible(not self.form)
        lost = inside and not (focused and focused.isVisible())
        another = bool(prompt and asked and prompt.key != asked.key and not self.form)
        if self.isVisible() and (lost or another or self.keys_to is not wanted):
            self.context.shell.current.take_keys()
