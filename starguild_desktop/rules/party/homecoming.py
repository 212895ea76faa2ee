"""A character's trip home and back: what a player's copy leaves out, and the merge on their return."""

from collections.abc import Hashable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from starguild_desktop.rules.documents import Campaign
from starguild_desktop.rules.documents.merging import UNKNOWN, Difference, merged
from starguild_desktop.rules.party.kits import M
from starguild_desktop.rules.play.party_member import MOST_VERSIONS, PartyMember, Version
from starguild_desktop.rules.story.secrets import FRONT_MATTER, only_secrets, without_secrets

Path = tuple[Hashable, ...]
Names = Mapping[str, str]
"""By id, what the players call each of a character's contacts."""


class Take(StrEnum):
    """Which value of a conflict is kept."""

    OURS = "Keep ours"
    THEIRS = "Take the file’s"
    BOTH = "Keep both"


class Merge(NamedTuple):
    """A merged character, and each of the file's changes with what became of it."""

    character: PartyMember
    differences: list[tuple[Difference, Take]]


def for_player(character: M, names: Names) -> M:
    contacts = [each.but(known_as=names.get(each.who, each.known_as)) for each in character.contacts]
    return character.for_player().but(
        referee_notes="",
        notes=without_secrets(character.prose()),
        contacts=contacts,
        players_copy=True,
        versions=[each for each in character.versions if each.character.get("players_copy")],
    )


def leaving(character: M, campaign: Campaign) -> M:
    """As a file holds them: with a record of how they are now, unless they have one."""
    now = character.but(versions=()).model_dump(mode="json")
    if any(each.character == now for each in character.versions):
        return character
    version = Version(
        made_in=campaign.id,
        generation=1 + max((each.generation for each in character.versions), default=0),
        character=now,
        campaign=campaign.model_dump(mode="json", include={"name", "house", "currency"}),
    )
    return character.but(versions=_newest(version, *character.versions))


def _newest(*versions: Version) -> list[Version]:
    """One from each campaign. Of two as new as each other, the first."""
    found: dict[str, Version] = {}
    for each in sorted(versions, key=lambda each: -each.generation):
        found.setdefault(each.made_in, each)
    return list(found.values())[:MOST_VERSIONS]


def common_version(ours: PartyMember, theirs: PartyMember, here: str) -> Version | None:
    """The latest that both have come from. Each has come from any that was made where it is kept."""
    there = theirs.versions[0].made_in if theirs.versions else ""
    found = [each for each in ours.versions if each.made_in == there != here or each in theirs.versions]
    found += [each for each in theirs.versions if each.made_in == here]
    return max(found, key=lambda each: each.generation, default=None)


def takes(difference: Difference) -> tuple[Take, ...]:
    """What may be done about it. The first, which loses least, is done unless another is chosen."""
    if not difference.conflict:
        return (Take.THEIRS,)
    if difference.path[-1] in ("notes", "gear", "note") and isinstance(difference.ours, str):
        return (Take.BOTH, Take.OURS, Take.THEIRS)
    if difference.entry and difference.ours is None:
        return (Take.THEIRS, Take.OURS)
    return (Take.OURS, Take.THEIRS)


def _both(ours: str, theirs: str) -> str:
    """Ours, and then the lines that only theirs has."""
    known = set(ours.splitlines())
    new = "\n".join(line for line in theirs.splitlines() if line not in known or not line.strip()).strip()
    return "\n\n".join(filter(None, (ours.rstrip(), new)))


def with_secrets(text: str, *sources: str) -> str:
    """With any secret of theirs that it lacks put back: at its end, but for front matter."""
    for secret in (each for source in sources for each in only_secrets(source)):
        if secret not in text:
            parts = (secret, text) if FRONT_MATTER.match(secret) else (text.rstrip(), secret)
            text = "\n\n".join(filter(None, parts))
    return text


def replacing(ours: M, theirs: M) -> M:
    """The file's version. A player's file takes nothing of the referee's away."""
    if not theirs.players_copy:
        return theirs
    return theirs.but(
        referee_notes=ours.referee_notes,
        notes=with_secrets(theirs.prose(), ours.prose()),
        players_copy=ours.players_copy,
    )


def merge(base: M | None, ours: M, theirs: M, names: Names, chosen: Mapping[Path, Take]) -> Merge:
    """Each field, and each entry of a list, that only they changed is taken."""
    differences = []

    def settle(difference: Difference) -> Any:
        take = chosen.get(difference.path, takes(difference)[0])
        differences.append((difference, take))
        if take is Take.BOTH:
            return _both(difference.ours, difference.theirs)
        return difference.ours if take is Take.OURS else difference.theirs

    # With a player's copy, all three are compared as the player knows them.
    guarded = theirs.players_copy or bool(base and base.players_copy)

    def compared(version: M) -> M:
        seen = for_player(version, names) if guarded else version
        return seen.but(id=ours.id, versions=(), players_copy=False)

    seen = compared(ours)
    result = merged(compared(base) if base else UNKNOWN, seen, compared(theirs), settle)
    if guarded:
        result = merged(seen, ours, result, _keeping_secrets)
        result = result.but(notes=with_secrets(result.prose(), ours.prose(), theirs.prose()))
    versions = _newest(*theirs.versions, *ours.versions)
    return Merge(result.but(versions=versions, players_copy=ours.players_copy), differences)


def _keeping_secrets(difference: Difference) -> Any:
    if difference.path[-1] == "notes":
        return with_secrets(difference.theirs, difference.ours)
    return difference.theirs
