"""What every turn-based game's content pack has."""

from collections.abc import Sequence
from typing import Self

from pydantic import model_validator

from starguild_desktop.rules.documents.pack import ContentPack, Names, Shop, entry_named
from starguild_desktop.rules.games.turn_based.people import NonPlayer, distinct


def filled(person: dict[str, object], pack: dict[str, object]) -> dict[str, object]:
    """Fill in a person’s entries that are given by name, or in part, from the pack’s like-named list."""

    def entry(table: str, given: object) -> object:
        name = given.get("name") if isinstance(given, dict) else given
        if isinstance(name, str) and (found := entry_named(pack, table, name)):
            return found | given if isinstance(given, dict) else found
        if isinstance(given, str):
            raise ValueError(f"“{person.get('name')}” names “{given}”, which is not among the pack's {table}")
        return given

    def entries(table: str, given: object) -> object:
        return [entry(table, each) for each in given] if isinstance(given, list) else entry(table, given)

    tables = (key for key in person if isinstance(pack.get(key), list))
    return person | {table: entries(table, person[table]) for table in tables}


class TurnPack(Shop, Names, ContentPack):
    """The content pack of a turn-based game."""

    npcs: tuple[NonPlayer, ...] = ()

    @classmethod
    def completed(cls, entry: dict[str, object], pack: dict[str, object]) -> dict[str, object]:
        return filled(entry, pack)

    @model_validator(mode="after")
    def _entries_differ(self) -> Self:
        for table, entries in self:
            if isinstance(entries, tuple) and not table.endswith("_names"):
                distinct(entries, "NPCs" if table == "npcs" else f"entries in {table}")
        return self

    @classmethod
    def merged(cls, packs: Sequence[Self]) -> Self:
        """Merge the packs’ lists into one pack. Of two entries with one name, the later pack’s is kept."""
        tables: dict[str, dict[str, object]] = {}
        for table, entries in (pair for pack in packs for pair in pack if isinstance(pair[1], tuple)):
            for each in entries:
                tables.setdefault(table, {})[getattr(each, "name", each).casefold()] = each
        lists = {table: tuple(entries.values()) for table, entries in tables.items()}
        return cls(id="every pack", name="Every pack").model_copy(update=lists)
