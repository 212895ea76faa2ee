"""What a page is, and what a game gives the window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.play.public import PublicView
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.ui.widgets.problems import Problem


class Command(NamedTuple):
    """It becomes a menu item, a line of the key list and a result in the finder."""

    label: str
    run: Callable[[], object]
    key: str = ""


class Offer(NamedTuple):
    """A result in the finder."""

    title: str
    detail: str
    kind: str
    run: Callable[[], object]


class Shell(Protocol):
    workspace: Workspace

    @property
    def current(self) -> "Page": ...

    @property
    def scene_id(self) -> str:
        """The scene last looked at."""

    def page(self, title: str) -> "Page":
        """That page, up to date, without going to it."""

    def go(self, title: str, subject: str = "") -> "Page": ...

    def show_document(self, document: Document) -> None:
        """Go to the page that opens it."""

    def settle(self) -> None:
        """Call when a page's subject, commands or hints change without a commit."""

    def tell(self, text: str) -> None: ...

    def float_over(self, panel: QWidget) -> None:
        """Show a panel over the page until it is closed or loses the keyboard."""


class Page(QWidget):
    """Built on its first visit. It draws itself from the workspace, and keeps no state that matters."""

    title = ""
    icon = ""
    kinds: tuple[str, ...] = ()  # the kinds of document that it opens
    keys: tuple[tuple[str, str], ...] = ()  # for the key list: those that are not commands
    shows_scenes = False
    public = True  # whether the players may see the scene that it shows

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell, self.workspace = shell, shell.workspace
        self._home = f"place/{self.workspace.campaign_id}/{self.title}"

    def recall(self, key: str, default: str = "") -> str:
        return self.workspace.recall(f"{self._home}/{key}", default)

    def remember(self, key: str, value: str) -> None:
        self.workspace.remember(f"{self._home}/{key}", value)

    @property
    def subject(self) -> str:
        """The id of the document on show."""
        return self.recall("subject")

    @property
    def level(self) -> int:
        """The level that the subject is shown at, if it scales."""
        return 0

    def open(self, subject: str) -> None:
        self.remember("subject", subject)
        self.refresh()
        self.shell.settle()

    def refresh(self) -> None:
        """Called after every change while the page shows, and on coming back to it."""

    def problem_label(self) -> Problem | None:
        """Where a refused command is shown, besides the status bar."""
        return None

    def take_keys(self) -> None:
        """Put the keyboard where the next key is wanted."""
        self.setFocus()

    def commands(self) -> Sequence[Command | None]:
        """None is a separator."""
        return ()

    def run(self, key: str) -> None:
        """Do what that key does."""
        next(each for each in self.commands() if each and each.key == key).run()

    def hints(self) -> Sequence[str]:
        return ()


@dataclass(frozen=True)
class Pages:
    pages: tuple[type[Page], ...]
    first: str  # the page that a campaign opens on
    welcome: str
    commands: Callable[[Shell], Sequence[Command | None]]  # those that work on every page
    offers: Callable[[Shell, str], Sequence[Offer]]  # the game's own readings of what is typed in the finder
    public_view: Callable[[Workspace, str], PublicView]  # of a scene
