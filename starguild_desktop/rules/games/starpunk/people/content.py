"""What a content pack holds."""

from collections.abc import Iterable, Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from starguild_desktop.rules.documents import Frozen, Name, Text
from starguild_desktop.rules.documents.pack import Calling, ContentPack, Names, Shop
from starguild_desktop.rules.games.starpunk.people.craft import Craft, Effect
from starguild_desktop.rules.games.starpunk.people.persons import Npc, Suit
from starguild_desktop.rules.games.starpunk.weapons import Weapon


class Result(Frozen):
    """A row of a 2d6 table."""

    name: Name
    low: int = Field(default=7, ge=2, le=12, title="From, on 2d6")
    high: int = Field(default=7, ge=2, le=12, title="To")
    effect: Effect = Effect.NONE
    text: Text = ""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low > self.high:
            raise ValueError("cannot have its low above its high")
        return self


def look_up(table: Sequence[Result], total: int) -> Result:
    """Return the table’s row for a total. A later pack’s row wins."""
    for row in reversed(table):
        if row.low <= total <= row.high:
            return row
    return Result(name="Referee’s call", low=total, high=total, text="No pack has this row.")


class SkillKind(Frozen):
    """A skill, and the attribute beyond which it costs double."""

    name: Name
    description: Text = ""
    attribute: Literal["Agility", "Smarts", "Spirit", "Strength", "Vigor"] = "Smarts"


class Content(Shop, Names):
    """The lists of one pack, or of several merged."""

    craft: tuple[Craft, ...] = ()
    npcs: tuple[Npc, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Suit, ...] = ()
    skills: tuple[SkillKind, ...] = ()
    callings: tuple[Calling, ...] = ()
    out_of_control: tuple[Result, ...] = ()
    criticals: tuple[Result, ...] = ()

    @staticmethod
    def merged(packs: Iterable["Content"]) -> "Content":
        packs = list(packs)
        return Content.of(
            **{
                name: [each for pack in packs for each in getattr(pack, name)]
                for name in Content.model_fields
            }
        )


class Pack(Content, ContentPack):
    """A Starpunk content pack."""

    document_lists = ("craft", "npcs")
    document_words = "craft or NPCs"

    game: Literal["starpunk"] = "starpunk"
