"""What a game tells shared code about making and equipping a character."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from starguild_desktop.rules.documents import Frozen
from starguild_desktop.rules.play.party_member import PartyMember
from starguild_desktop.rules.play.table import T

M = TypeVar("M", bound=PartyMember)


class Slot(NamedTuple):
    """A field of a sheet that holds weapons or armour, which can be handed over like any item."""

    field: str
    listed_in: str  # the pack's list of them
    model: type[Frozen]
    figures: Callable[[Any], str]
    is_thing: Callable[[Any], bool] = lambda _entry: True  # fists and social attacks are not
    rank: Callable[[Any], int] | None = None  # for a field that holds only one: the best is worn
    prepare: Callable[[Any, Any, Any], Any] | None = None  # given the person, the entry and the content


class Creation(ABC, Generic[T, M]):
    """One game's way of making a character."""

    slots: tuple[Slot, ...] = ()

    @abstractmethod
    def blank(self, table: T) -> M: ...

    @abstractmethod
    def at_random(self, table: T, character: M) -> M:
        """Return the character with every choice that is still open made at random."""

    def finished(self, table: T, character: M, *, anyway: bool) -> M:
        """Return the character as no longer a draft.

        Refuse one that breaks the rules, unless `anyway` is set.
        """
        return character.but(draft=False)
