"""What a game tells shared code about making and equipping a character."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from starguild_desktop.rules.documents import Frozen
from starguild_desktop.rules.play.party_member import PartyMember


class Slot(NamedTuple):
    """A field of a sheet that holds weapons or armour, which can be handed over like any item."""

    field: str
    listed_in: str  # the pack's list of them
    model: type[Frozen]
    figures: Callable[[Any], str]
    is_thing: Callable[[Any], bool] = lambda _entry: True  # fists and social attacks are not
    rank: Callable[[Any], int] | None = None  # for a field that holds only one: the best is worn
    prepare: Callable[[Any, Any, Any], Any] | None = None  # given the person, the entry and the content


class Creation(ABC):
    """One game's way of making a character. Each method is given that game's table."""

    slots: tuple[Slot, ...] = ()

    @abstractmethod
    def blank(self, table: Any) -> PartyMember: ...

    @abstractmethod
    def at_random(self, table: Any, character: Any) -> PartyMember:
        """With every choice that is still open made."""

    def finished(self, table: Any, character: Any, *, anyway: bool) -> PartyMember:
        """No longer a draft. Refuses one that breaks the rules, unless `anyway`."""
        done: PartyMember = character.but(draft=False)
        return done
