"""Showing a refusal beside its cause."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.ui.widgets.labels import Message
from starguild_desktop.ui.widgets.layout import Part, column


class Problem(Message):
    """A label for refusals. A widget that has one as its `problem` shows those of the controls inside it."""

    def __init__(self) -> None:
        super().__init__(tone="harm", wrap=True)
        self.setAccessibleName("Problem")
        self.hide()


class Answering(QFrame):
    """Some controls, with their refusals shown beneath them."""

    def __init__(self, *parts: Part) -> None:
        super().__init__()
        self.problem = Problem()
        self.setLayout(column(*parts, self.problem, gap=4))


@runtime_checkable
class Host(Protocol):
    """What `attempt` asks of the window, to show a refusal and take it down."""

    def clear_error(self) -> None:
        """Take down the last message."""

    def refused(self, refusal: Refusal, where: Problem | None) -> None: ...


def _ancestry(widget: QWidget | None) -> list[QWidget]:
    return [widget, *_ancestry(widget.parentWidget())] if widget else []


def attempt(source: QWidget, action: Callable[[], object]) -> bool:
    """Run what a control asks for. False if it was refused."""
    ancestry = _ancestry(source)
    host = next((each for each in ancestry if isinstance(each, Host)), None)
    if host:
        host.clear_error()
    try:
        action()
    except Refusal as refusal:
        if host is None:
            raise
        shown = (getattr(each, "problem", None) for each in ancestry if each.isVisible())
        host.refused(refusal, next((each for each in shown if isinstance(each, Problem)), None))
        return False
    return True


def refuse(source: QWidget, message: str) -> None:
    def action() -> None:
        raise Refusal(message)

    attempt(source, action)
