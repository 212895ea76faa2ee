"""What a game tells the wizard: its steps, and how they stand."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Line


class StepView(QFrame):
    """One step of building someone."""

    settled = Signal()  # its one choice is made, so the next step is wanted

    def refresh(self) -> None:
        """Draw it from the stored person."""


class WizardStep(NamedTuple):
    """One line of the wizard’s list, and the question that it opens."""

    name: str
    question: str
    prompt: str
    words: str  # how it stands
    done: bool
    make: Callable[[], StepView]


@dataclass(frozen=True)
class WizardPlan:
    """All that the wizard shows of someone as they stand."""

    steps: Sequence[WizardStep]
    preview: Sequence[Line]
    status: str = ""  # the running budget
    warnings: Sequence[str] = ()
    overspent: bool = False
    blocked: bool = False  # finishing needs the referee's leave
    about: str = ""  # under their name


class Guide(ABC):
    """One game's way of building someone."""

    @abstractmethod
    def plan(self) -> WizardPlan: ...

    @abstractmethod
    def new_character(self) -> Document: ...

    @abstractmethod
    def at_random(self, character: Any) -> Document:
        """With every choice that is still open made."""

    @abstractmethod
    def finished(self, character: Any, *, anyway: bool) -> Document:
        """No longer a draft. Refuses one that breaks the rules, unless `anyway`."""

    def banner(self) -> StepView | None:
        """Shown above every step."""
        return None
