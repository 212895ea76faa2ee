"""What every game's content pack has."""

from typing import ClassVar, Self

from pydantic import Field, model_validator

from starguild_desktop.rules.dice import Dice
from starguild_desktop.rules.dice.chance import pick
from starguild_desktop.rules.documents.document import Document
from starguild_desktop.rules.documents.frozen import NAME_LIMIT, Frozen, Name, Text
from starguild_desktop.rules.documents.holdings import Outfit, Ware

UNNAMED = "Unnamed"


def entry_named(pack: dict[str, object], table: str, name: str) -> dict[str, object] | None:
    """Find the named entry in a table of a pack as it was typed, before validation, or return None."""
    entries = pack.get(table)
    for each in entries if isinstance(entries, list) else ():
        if isinstance(each, dict) and str(each.get("name")).casefold() == name.strip().casefold():
            return each
    return None


class Shop(Frozen):
    """The part of any game's content that lists gear and prices."""

    wares: tuple[Ware, ...] = ()


class Names(Frozen):
    """The part of a game's content that people are named from."""

    given_names: tuple[Name, ...] = ()
    family_names: tuple[Name, ...] = ()

    def make_name(self, dice: Dice) -> str:
        parts = (pick(names, dice) for names in (self.given_names, self.family_names) if names)
        return " ".join(parts)[:NAME_LIMIT] or UNNAMED


class Calling(Outfit):
    """A place to start from, in a game that has no professions of its own."""

    description: Text = ""
    skills: tuple[Name, ...] = Field(default=(), description="The most important first")


class ContentPack(Document):
    """Lists of things for any campaign of one game. Each game's subclass adds the lists."""

    kind = "pack"
    game_wide = True
    document_lists: ClassVar[tuple[str, ...]] = ("npcs",)  # the lists whose entries have ids
    document_words: ClassVar[str] = "NPCs"

    description: Text = ""

    @classmethod
    def completed(cls, entry: dict[str, object], pack: dict[str, object]) -> dict[str, object]:
        """Return one of the pack's typed documents, with whatever it takes by name from the pack's lists."""
        return entry

    @model_validator(mode="before")
    @classmethod
    def _fill_in_documents(cls, pack: object) -> object:
        """Complete each document and give it an id, which a pack typed by hand may leave out."""

        if not isinstance(pack, dict):
            return pack

        def filled(entry: object) -> object:
            if not isinstance(entry, dict):
                return entry
            key = f"{pack.get('id')}/{entry.get('name')}".casefold()[:NAME_LIMIT]
            return {"id": key} | cls.completed(entry, pack)

        tables = (table for table in cls.document_lists if isinstance(pack.get(table), list | tuple))
        return pack | {table: list(map(filled, pack[table])) for table in tables}

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        seen: dict[str, str] = {}
        for each in self.documents():
            if seen.get(each.id) == each.name.casefold():
                raise ValueError(f"two {self.document_words} are called “{each.name}”")
            if each.id in seen:
                raise ValueError(f"two {self.document_words} have the same id")
            seen[each.id] = each.name.casefold()
        return self

    def documents(self) -> tuple[Document, ...]:
        """Return the documents that the pack adds to the library's lists."""
        return tuple(each for table in self.document_lists for each in getattr(self, table))

    def summary(self) -> str:
        return self.description
