"""Panels and small forms, in which Enter accepts and Esc closes."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets.buttons import ENTER, Button
from starguild_desktop.ui.widgets.fields import Entry
from starguild_desktop.ui.widgets.labels import Label
from starguild_desktop.ui.widgets.layout import Part, column, row
from starguild_desktop.ui.widgets.problems import Problem, attempt


class Panel(QFrame):
    """A frame in which Enter accepts and Esc closes. Either way it emits `done`."""

    done = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.problem = Problem()

    def accept(self) -> None:
        self.done.emit()

    def accept_button(self, verb: str) -> Button:
        """The button that does what Enter does."""
        return Button(verb, self.accept, "Enter", "primary")

    def close_button(self, word: str, look: str = "plain") -> Button:
        """The button that does what Esc does."""
        return Button(word, self.done.emit, "Esc", look)

    def accept_or_cancel(self, verb: str) -> tuple[Button, Button]:
        return self.accept_button(verb), self.close_button("Cancel", "quiet")

    def tab_through(self, *widgets: QWidget) -> None:
        for first, second in pairwise(widgets):
            QWidget.setTabOrder(first, second)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            attempt(self, self.accept)
        elif event.key() == Qt.Key.Key_Escape:
            self.done.emit()
        else:
            event.ignore()


class Form(Panel):
    """A titled panel for floating over a page. It closes once `keep` has run without a refusal."""

    def __init__(
        self, title: str, verb: str, keep: Callable[[], object], first: QWidget, *parts: Part
    ) -> None:
        super().__init__()
        self._keep = keep
        self.setAccessibleName(title)
        self.setMinimumWidth(theme.em(34))
        buttons = row(None, self.close_button("Cancel"), self.accept_button(verb))
        heading = Label(title, size=theme.LARGE, bold=True)
        self.setLayout(column(heading, *parts, self.problem, buttons, gap=10, margin=14))
        self.setFocusProxy(first)

    def accept(self) -> None:
        self._keep()
        super().accept()


def ask(title: str, verb: str, name: str, keep: Callable[[str], object], text: str = "", *more: Part) -> Form:
    """A form with one line of text."""
    entry = Entry(name, text=text)
    entry.selectAll()
    return Form(title, verb, lambda: keep(entry.text()), entry, entry, *more)
