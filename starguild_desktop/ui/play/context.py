"""What a page's widgets share: its scene, the person on show, and the way to act on them."""

import re
from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.play.table import T
from starguild_desktop.services import library, operations
from starguild_desktop.services.party import new_characters
from starguild_desktop.services.play import H, K, Play
from starguild_desktop.ui.page import Shell

P = ParamSpec("P")


def read_tags(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.strip() for each in re.split("[,;]", text) if each.strip()))


class SceneContext(Generic[T, H, K]):
    """Where a page's rolls happen: in its scene, or between scenes."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.workspace = shell.workspace
        self.play = Play[T, H, K](shell.workspace)
        self.scene_id = ""  # empty between scenes
        self.who = ""  # whose sheet is on show
        self.level = self.play.rules.usual_level  # that of the stock card on show
        self.habits: dict[str, str] = {}  # the options last used, by `Offer.habit`
        self.show: Callable[[str], object] = lambda _who: None  # has the page show someone else

    def seat_guest(self, table: T) -> None:
        """Bring the library NPC on show to the table, in a game where they roll between scenes."""

    def table(self) -> T:
        table = self.play.table(self.scene_id)
        self.seat_guest(table)
        return table

    def act(self, verb: Callable[Concatenate[T, P], str], /, *args: P.args, **kwargs: P.kwargs) -> None:
        def with_guest(table: T) -> str:
            self.seat_guest(table)
            table.opening = table.scene
            return verb(table, *args, **kwargs)

        self.play.act(self.scene_id, with_guest)

    def find(self) -> Document | None:
        return library.find(self.workspace, Document, self.who) if self.who else None

    @property
    def person(self) -> Any:
        """Return the document on show, or refuse if there is none."""
        if found := self.find():
            return found
        raise Refusal("There is nobody here yet.")

    def edit(self, label: str, edited: Document, merge: str = "") -> None:
        self.store(label, new_characters.outfitted(self.play, edited), merge)

    def store(self, label: str, edited: Document, merge: str) -> None:
        """Store an edit. What a pack supplies stays as it is, and the edit goes to a copy."""
        if operations.is_own(self.workspace, edited):
            operations.edit(self.workspace, label, edited, merge)
        else:
            self.make_own(edited)

    def make_own(self, document: Document) -> None:
        """Go on with a copy of the document, if it belongs to a pack."""
        if not operations.is_own(self.workspace, document):
            self.show(operations.own_copy(self.workspace, document).id)
            self.shell.tell("This is your own copy. The pack’s stays as it was.")

    def change(self, label: str, merge: str = "", **changes: object) -> None:
        """Change those fields of the document on show."""
        self.edit(label, self.person.but(**changes), merge)

    def type(self, field: str, text: str, merge: str) -> None:
        self.edit(f"edit the {field}", self.person.but(**{field: text}), merge)

    def _with_players_notes(self) -> Any:
        return self.person.all_the_players() if self.workspace.campaign.at_home else self.person

    def players_notes(self) -> str:
        return str(self._with_players_notes().player_notes)

    def type_players_notes(self, text: str, merge: str) -> None:
        self.edit("edit the player’s notes", self._with_players_notes().but(player_notes=text), merge)


AnyContext = SceneContext[Any, Any, Any]
X = TypeVar("X", bound=AnyContext)
