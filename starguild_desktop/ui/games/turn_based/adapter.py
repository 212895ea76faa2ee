"""What a game gives the troupe pages, and what they give it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import NAME_LIMIT
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.games.turn_based.people import NonPlayer, Person
from starguild_desktop.rules.games.turn_based.table import AnyTable
from starguild_desktop.services import library
from starguild_desktop.services.games.turn_based import AnyTroupe
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui.page import Command, Shell

Verb = Callable[[AnyTable], str]


class PersonContext:
    """Whom a page is about: a character, a library NPC, or someone in its scene."""

    def __init__(self, shell: Shell, troupe: AnyTroupe) -> None:
        self.shell, self.troupe = shell, troupe
        self.scene = self.who = ""
        self.others: Sequence[str] = ()  # when several are selected, all of them
        self.turned: Callable[[str], object] = lambda _who: None  # tells the page to show someone else

    def table(self) -> AnyTable:
        return self.troupe.table(self.scene)

    def find(self) -> Any:
        return self.table().find(self.who) or library.find(self.troupe.workspace, NonPlayer, self.who)

    @property
    def person(self) -> Any:
        if found := self.find():
            return found
        raise Refusal("There is nobody here yet.")

    @property
    def people(self) -> list[str]:
        return list(self.others) or [self.person.id]

    def act(self, verb: Verb) -> None:
        self.troupe.act(self.scene, verb)

    def put(self, label: str, person: Person, merge: str = "") -> None:
        table, workspace = self.table(), self.troupe.workspace
        if table.find(person.id):
            table.put(person)
            workspace.commit(table.change(label, merge))
        elif workspace.find(NonPlayer, person.id):
            workspace.put(label, person, merge=merge)
        else:
            self.copy(person)  # a pack's NPC stays as it is

    def copy(self, person: Person) -> None:
        made = person.but(id=new_id(), name=f"{person.name[: NAME_LIMIT - 5]} copy", due=())
        self.troupe.workspace.put(f"copy {person.name}", made)
        self.turned(made.id)

    def type(self, field: str, text: str, merge: str) -> None:
        self.put(f"edit the {field}", self.person.but(**{field: text}), merge)


class StepView(QFrame):
    """One step of building someone."""

    settled = Signal()  # its one choice is made, so the next step is wanted

    def refresh(self) -> None:
        """Draw it from the stored person."""


class WizardStep(NamedTuple):
    name: str
    question: str
    prompt: str
    words: str  # how it stands
    done: bool
    make: Callable[[], StepView]


@dataclass(frozen=True)
class WizardPlan:
    steps: Sequence[WizardStep]
    preview: Sequence[Line]
    status: str = ""  # the running budget
    warnings: Sequence[str] = ()
    overspent: bool = False
    blocked: bool = False  # finishing needs the referee's leave


class GameAdapter(ABC):
    """One game's part in one page."""

    troupe: type[AnyTroupe]
    sheet_sides: tuple[tuple[str, ...], tuple[str, ...]]  # the sections down the left, and down the right
    lesson: str  # on the empty scene page
    hints: tuple[str, ...]

    def __init__(self, context: PersonContext) -> None:
        self.context = context

    @abstractmethod
    def plan(self) -> WizardPlan: ...

    @abstractmethod
    def commands(self) -> Sequence[Command | None]:
        """Those of play. Each with a one-letter key is also a button on the desk."""

    @abstractmethod
    def choose(self, line: Line, *, at_once: bool = False) -> None:
        """A line of the sheet was clicked; `at_once` if on its number."""

    @abstractmethod
    def tick(self, line: Line) -> None: ...

    @abstractmethod
    def at_random(self, character: Any) -> Person: ...

    @abstractmethod
    def finished(self, character: Any, *, anyway: bool) -> Person: ...

    def new_character(self) -> Person:
        made: Person = self.troupe.rules.character(id=new_id())
        return made

    def banner(self) -> StepView | None:
        """Shown above every step."""
        return None

    def section_view(self, title: str) -> StepView | None:
        """In place of that section's plain lines."""
        return None

    def float(self, panel: QWidget) -> None:
        self.context.shell.float_over(panel)
