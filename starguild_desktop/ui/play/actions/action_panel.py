"""Where an action is declared, its dice are taken, and its result is read."""

from collections.abc import Sequence
from typing import Any, Generic

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QLayout, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.play.last_action import LastAction
from starguild_desktop.rules.play.rolling.prompt import Prompt, Reply
from starguild_desktop.ui import theme
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import Command, Handler
from starguild_desktop.ui.play.actions.action_form import ActionForm
from starguild_desktop.ui.play.actions.roll_prompt import RollPrompt
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import Label, explain
from starguild_desktop.ui.widgets.layout import column, divider, holding, row, scrolling
from starguild_desktop.ui.widgets.pending import land_typing
from starguild_desktop.ui.widgets.problems import Problem

_MARGIN = 10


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
        """Build the panel. The results lead up to the prompt or, with `aside`, keep a place of their own."""
        super().__init__()
        self.setObjectName("card")
        self.context = context
        self.home = home
        self.home_title = "Rolls"
        self.form: ActionForm[X] | None = None
        self.problem = Problem()
        self.title = Label(size=theme.LARGE, bold=True)
        self.prompt = RollPrompt(
            self.answer, self.drop, lambda modifier: self.pending(context.table(), modifier)
        )
        self.amended = Label(tone="muted", size=theme.SMALL)
        self._amending = catalogue.AMEND.keyed_if(not narrow)  # on a library's page, E edits
        self._secrecy = catalogue.SECRET
        self.amend_button = Button("Amend", self.amend, self._amending.key, "quiet")
        self.secret_button = Button("Secret", self.toggle_secret, self._secrecy.key, "quiet")
        self.secret_button.setCheckable(True)
        explain(self.amend_button, "Change the last action, and judge it again with the same dice.")
        explain(self.secret_button, "Keep the next roll, and all that it calls for, from the players.")
        self.spare = theme.em(13)  # after `fit`, the height that it leaves to the rest of its column
        self._least = 0
        self._share = 0.0
        self._aside = aside
        self._narrow = narrow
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
        second_thoughts = (self.amend_button, self.secret_button)
        self.head = row((self.title, 1), *tools, *(() if narrow else second_thoughts), gap=2)
        head = column(self.head, row(*second_thoughts, None, gap=2), gap=0) if narrow else self.head
        self._below = holding(below)
        self._cover: QWidget | None = None
        self._stacked = column(head, divider(), self.problem, self.amended, (self._below, 1), gap=4)
        self._usual = holding(self._stacked)
        self.in_secret = Label(tone="accent", size=theme.SMALL)  # for when a form covers the button
        self._body = column((self._usual, 1), self.in_secret, gap=2)
        self._body.addStretch(0)  # under a form that does not fill the panel
        self.area = scrolling(self._body)
        self.setLayout(column(self.area, margin=_MARGIN))

    def use_commands(self, amending: Command, secrecy: Command) -> None:
        """Take other keys, on a page that needs E and S for something else."""
        self._amending = amending
        self._secrecy = secrecy
        self.amend_button.say("Amend", amending.key)
        self.secret_button.say("Secret", secrecy.key)

    def cover(self, widget: QWidget | None) -> None:
        """Show that in place of `home` and the results; or with None, show them again."""
        if widget and widget is not self._cover:
            self._cover = widget
            self._stacked.addWidget(widget, 1)
        self._below.setVisible(widget is None)
        if self._cover:
            self._cover.setVisible(widget is not None)

    def fit(self, least: int, share: float = 0) -> None:
        """Keep the panel as tall as its contents, but no less than `least` or that share of the page."""
        self._share = share
        self._least = least
        self.setFixedHeight(least)
        (self.area.widget() or self).installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and (page := self.parentWidget()):
            # Measured as if the scroll bar showed: once it does, the contents wrap, and it would never go.
            room = self.width() - 2 * _MARGIN - self.area.verticalScrollBar().sizeHint().width()
            wraps = self._body.hasHeightForWidth()
            contents = (
                self._body.totalHeightForWidth(room) if wraps else self._body.totalMinimumSize().height()
            )
            wanted = contents + 2 * _MARGIN + 2
            least = max(self._least, round(page.height() * self._share))
            self.setFixedHeight(max(least, min(wanted, page.height() - self.spare)))
        return False

    @property
    def keys_to(self) -> QWidget | None:
        """Return the widget that must have the keyboard, if there is one."""
        return self.form or self.prompt.keys_to

    @property
    def problem_label(self) -> Problem:
        return self.form.problem if self.form else self.problem

    def hints(self) -> Sequence[str]:
        return self.form.hints if self.form else self.prompt.hints(self._secrecy.key)

    # Forms

    def open(self, form: ActionForm[X]) -> None:
        land_typing()
        self.discard()
        self.form = form
        form.done.connect(self.close_form)
        self._body.insertWidget(0, form, 1 if self._aside else 0)
        if self._stands_alone(form):
            self.refresh()
            form.show()
            self._hand_over_keys()
        else:
            form.show()
            self.redraw()

    def _stands_alone(self, form: ActionForm[X]) -> bool:
        """Return whether the rest of the page looks the same with the form as without it."""
        return form.leaves_the_board and self.context.shell.current.shows_scenes

    def _hand_over_keys(self) -> None:
        self.context.shell.current.take_keys()
        self.context.shell.show_hints()

    def discard(self) -> None:
        if form := self.form:
            self.form = None
            self._body.removeWidget(form)
            form.hide()
            form.deleteLater()

    def close_form(self) -> None:
        form = self.form
        self.discard()
        if form and self._stands_alone(form):
            self.refresh()
            self._hand_over_keys()
            self.area.verticalScrollBar().setValue(0)
        else:
            self.redraw()

    def redraw(self) -> None:
        self.context.shell.current.redraw()
        self.area.verticalScrollBar().setValue(0)

    # The roll that waits

    def pending(self, table: Any, modifier: int = 0) -> Prompt | None:
        return self.context.play.rules.rolls.pending(table, self.context.who, modifier)

    def answer(self, prompt: Prompt, reply: Reply) -> None:
        self.context.play.answer(prompt, reply)

    def drop(self) -> None:
        prompt = self.prompt.prompt
        if not (prompt and prompt.drop):
            raise Refusal("No roll is waiting to be dropped.")
        self.context.play.drop(prompt)
        self.context.shell.tell(f"Dropped the roll ({prompt.title}). Undo brings it back.")

    def amend(self) -> None:
        from starguild_desktop.ui.play.actions.amend_form import AmendForm

        last = self.context.play.amendable(self.context.scene_id)
        self.open(AmendForm(self.context, last, narrow=self._narrow))

    def toggle_secret(self) -> None:
        self.context.play.act("", self.context.play.rules.rolls.toggle_secret)
        secret = self.context.workspace.campaign.secret_roll
        self.context.shell.tell(
            f"The next roll is {f'secret. {self._secrecy.key} takes that back' if secret else 'open'}."
        )

    def roll_commands(self) -> list[Handler]:
        return [
            self._amending.does(self.amend, when=lambda: self.context.play.amendable(self.context.scene_id)),
            self._secrecy.does(self.toggle_secret),
            catalogue.DROP.does(self.drop, when=lambda: self.prompt.prompt and self.prompt.prompt.drop),
        ]

    def second_thoughts(self) -> list[Handler]:
        """List what a player may spend on a roll that they have seen, where the game has no page."""
        return [
            catalogue.SPEND.does(self._spend, when=lambda: self.prompt.prompt and self.prompt.prompt.spend)
        ]

    def _spend(self) -> None:
        if not (self.prompt.prompt and self.prompt.prompt.spend):
            raise Refusal("Nothing can be spent on a roll just now.")
        self.prompt.reply(spend=True)

    def this_turns(self, table: Any) -> LastAction | None:
        """Return the last action, if it was made here and the turn has not passed since."""
        last = self.context.workspace.trail.last
        here = last and table.scene_id == (last.scene.id if last.scene.listed_as else "")
        return last if last and here and last.turn == table.scene.turn_now() else None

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
        self.prompt.who.setVisible(bool(prompt) and self.prompt.who.text() != self.title.text())
        last = self.this_turns(table)
        self.amended.say(f"Amended, with the same dice: {last.amended}" if last and last.amended else "")
        self.secret_button.setChecked(table.secret)
        self.secret_button.say("Next roll is secret" if table.secret else "Secret")
        self.in_secret.say("The next roll is secret." if table.secret and self.form else "")
        self._usual.setVisible(not self.form)
        lost = inside and not (focused and focused.isVisible())
        another = bool(prompt and asked and prompt.key != asked.key and not self.form)
        if self.isVisible() and (lost or another or self.keys_to is not wanted):
            self.context.shell.current.take_keys()
