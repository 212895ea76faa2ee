"""A player's character, as far as every game's are alike."""

from enum import auto
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field

from starguild_desktop.rules.documents import DocumentState, Frozen, Holder, Short, Text
from starguild_desktop.rules.documents.holdings import Outfit
from starguild_desktop.rules.documents.word import Word
from starguild_desktop.rules.story.cast import Connected

MOST_VERSIONS = 4


class Presence(Word):
    """Whether a character is with the party. Only those who are join scenes and count in forecasts."""

    PRESENT = auto()
    AWAY = auto()
    RETIRED = auto()
    DEAD = auto()


class Gauge(NamedTuple):
    """A number that play wears down or runs up, such as Body Points."""

    label: str
    value: int
    most: int = 0  # 0 for a counter with no top
    pips: bool = False  # few enough to show one by one


class Version(Frozen):
    """A character as they once left a campaign, by which a merge knows what each side has changed since."""

    made_in: Short  # that campaign's id
    generation: Annotated[int, Field(ge=1)]  # above that of each version before it
    character: dict[str, Any]
    campaign: dict[str, Any]  # its name, house rules and currency

    def __hash__(self) -> int:
        return hash((self.made_in, self.generation))


class PartyMember(Connected, Holder):
    """A player's character, in any game."""

    draft: bool = False
    presence: Presence = Presence.PRESENT
    issued: tuple[Outfit, ...] = ()  # while a draft, the kits that they have been given
    referee_notes: Text = ""
    players_copy: bool = False  # it was exported for its player, without what is the referee's
    versions: Annotated[tuple[Version, ...], Field(max_length=MOST_VERSIONS)] = ()

    def outfits(self) -> tuple[Outfit, ...]:
        """Whatever in their past brings a kit."""
        return ()

    def for_player(self) -> Self:
        """Without whatever in the game's own fields is the referee's to know, or belongs to this table."""
        return self

    def needs(self) -> tuple[str, ...]:
        """A player's copy has only the names of their contacts."""
        return tuple(each.who for each in self.contacts if each.who and not each.known_as)

    def state(self) -> DocumentState:
        if self.draft:
            return DocumentState.DRAFT
        return DocumentState.ACTIVE if self.presence is Presence.PRESENT else DocumentState.ENDED

    def labels(self) -> tuple[str, ...]:
        return () if self.presence is Presence.PRESENT else (self.presence.label,)

    def duplicated(self, new_id: str, name: str) -> Self:
        return super().duplicated(new_id, name).but(versions=())
