"""What a content pack holds."""

import re
from collections.abc import Iterable
from enum import auto
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from starguild_desktop.rules.dice import Dice
from starguild_desktop.rules.dice.chance import pick
from starguild_desktop.rules.documents import Frozen, Name, Short, Text, named
from starguild_desktop.rules.documents.holdings import Outfit
from starguild_desktop.rules.documents.pack import ContentPack, Shop, entry_named
from starguild_desktop.rules.documents.word import Word
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.rules.games.starguild.people.stats import Advance, Armour, Attack, Specialty, Target
from starguild_desktop.rules.games.starguild.skills import Skill
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.rules.story.cast import Relationship as Relationship

REGIONS = ("Core", "Frontier")


class Mode(Word):
    """How a chase is run, which sets its skill and its damage."""

    FOOT = auto()
    MOUNTED = auto()
    VEHICLE = auto()
    SPACE = auto()

    @property
    def skill(self) -> Skill:
        return (Skill.ATHLETICS, Skill.BEASTMASTER, Skill.DRIVE, Skill.PILOT)[list(Mode).index(self)]

    @property
    def has_vehicles(self) -> bool:
        return self in (Mode.VEHICLE, Mode.SPACE)

    @property
    def damage(self) -> Track:
        return Track.LETHAL if self.has_vehicles else Track.STUN


class Regime(Frozen):
    """A power that holds worlds, and the names that its people have."""

    name: Name
    description: Text = ""
    given: Annotated[tuple[Name, ...], Field(min_length=1)]
    family: Annotated[tuple[Name, ...], Field(min_length=1)]
    patterns: Annotated[tuple[Name, ...], Field(min_length=1, description="Such as {given} {family}")] = (
        "{given} {family}",
    )

    def make_name(self, dice: Dice) -> str:
        # Not str.format: a pack's pattern must not be able to reach into Python objects.
        return re.sub(
            r"\{(given|family)\}",
            lambda match: pick(self.given if match[1] == "given" else self.family, dice),
            pick(self.patterns, dice),
        )


class World(Frozen):
    """A homeworld, and the specialty that it gives."""

    name: Name
    regime: Name
    description: Text = ""
    specialty: Specialty


def _four_skills(skills: tuple[Skill, ...]) -> tuple[Skill, ...]:
    if len(skills) != 4 or len(set(skills)) != 4:
        raise ValueError("must be four different skills")
    return skills


class Profession(Outfit):
    """A past career, with the skills that it trains and the kit that it leaves."""

    description: Text = ""
    regions: tuple[Literal["Core", "Frontier"], ...] = ("Core", "Frontier")
    skills: Annotated[tuple[Skill, ...], AfterValidator(_four_skills)]
    group: Short = ""
    rank: Annotated[int, Field(ge=0, le=20)] = 1
    contact: Relationship = Relationship.ALLY

    @property
    def standing(self) -> str:
        return f"{self.group}, rank {self.rank}" if self.group else f"Rank {self.rank}"


class Talent(Frozen):
    """A character's talent: its advances, and how it regains conviction."""

    name: Name
    description: Text = ""
    prompt: Text = Field(default="", title="Regain conviction when you…")
    advances: Annotated[tuple[Advance, ...], Field(max_length=10)] = ()


class Environment(Frozen):
    """Where a chase is run, and the TN of its saves."""

    name: Name
    description: Text = ""
    tn: Target
    modes: tuple[Mode, ...] = tuple(Mode)


class DramaKind(Frozen):
    """A kind of drama: its opposed skills, and what each of its boxes means."""

    name: Name
    description: Text = ""
    skill: Skill
    opposed_by: Skill
    crisis: Text = ""
    disaster: Text = ""
    catastrophe: Text = ""

    def meaning(self, box: int) -> str:
        return (self.crisis, self.disaster, self.catastrophe)[box - 1]


class Content(Shop):
    """The lists of one pack, or of several merged."""

    regimes: tuple[Regime, ...] = ()
    worlds: tuple[World, ...] = ()
    professions: tuple[Profession, ...] = ()
    talents: tuple[Talent, ...] = ()
    specialties: tuple[Specialty, ...] = ()
    attacks: tuple[Attack, ...] = ()
    armour: tuple[Armour, ...] = ()
    environments: tuple[Environment, ...] = ()
    dramas: tuple[DramaKind, ...] = ()
    npcs: tuple[Npc, ...] = ()

    @staticmethod
    def merged(packs: Iterable["Content"]) -> "Content":
        """Merge the packs.

        A later pack’s entry replaces an earlier one’s of the same name, but NPCs that share a name all stay.
        """
        tables: dict[str, dict[str, object]] = {table: {} for table in Content.model_fields}
        for pack in packs:
            for table, entries in tables.items():
                for entry in getattr(pack, table):
                    key = {"npcs": getattr(entry, "id", ""), "specialties": entry}.get(table, entry.name)
                    entries[str(key).casefold()] = entry
        return Content.of(**{table: tuple(entries.values()) for table, entries in tables.items()})

    def regime_names(self) -> tuple[str, ...]:
        """List the regimes, including those that only a world names, so that a pack of worlds works alone."""
        names = (*(regime.name for regime in self.regimes), *(world.regime for world in self.worlds))
        return tuple(dict.fromkeys(names))

    def make_name(self, regime: str, dice: Dice) -> str:
        """Make a name from the regime, or from any regime if no pack lists that one.

        With no regimes at all, the name is empty.
        """
        if not self.regimes:
            return ""
        return (named(self.regimes, regime) or pick(self.regimes, dice)).make_name(dice)


class Pack(Content, ContentPack):
    """A Starguild content pack."""

    game: Literal["starguild"] = "starguild"

    @classmethod
    def completed(cls, entry: dict[str, object], pack: dict[str, object]) -> dict[str, object]:
        """Fill in the attacks and armour that an NPC gives only by name."""

        def whole(table: str, given: object) -> object:
            if not isinstance(given, str):
                return given
            if found := entry_named(pack, table, given):
                return found
            raise ValueError(
                f"the NPC “{entry.get('name')}” names “{given}”, which is not among the pack's {table}"
            )

        npc = dict(entry)
        if isinstance(attacks := npc.get("attacks"), list):
            npc["attacks"] = [whole("attacks", each) for each in attacks]
        if "armour" in npc:
            npc["armour"] = whole("armour", npc["armour"])
        return npc
