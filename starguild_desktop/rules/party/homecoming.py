"""A character's trip home and back: what a player's copy leaves out, and the merge on their return."""

from collections.abc import Callable, Hashable, Mapping
from enum import StrEnum
from typing import NamedTuple

from starguild_desktop.rules.documents import Campaign, named
from starguild_desktop.rules.documents.holdings import Item
from starguild_desktop.rules.documents.merging import UNKNOWN, Difference, Settle, merged
from starguild_desktop.rules.names import name_key
from starguild_desktop.rules.party.gear import Gear
from starguild_desktop.rules.party.kits import M
from starguild_desktop.rules.party.players_copy import PROSE, Known, for_player
from starguild_desktop.rules.play.party_member import MOST_VERSIONS, PartyMember, Version
from starguild_desktop.rules.story.secrets import FRONT_MATTER, only_secrets, without_open_comment

Path = tuple[Hashable, ...]
COUNTS = "gear on both sides"


class Take(StrEnum):
    """Which value of a conflict is kept."""

    OURS = "Keep ours"
    THEIRS = "Take the file’s"
    BOTH = "Keep both"


class Merge(NamedTuple):
    """A merged character, and each of the file's changes with what became of it."""

    character: PartyMember
    differences: list[tuple[Difference, Take]]


def leaving(character: M, campaign: Campaign) -> M:
    """Return the character as a file holds them, with a record of how they are now unless they have one."""
    now = character.but(versions=()).model_dump(mode="json")
    if any(each.character == now for each in character.versions):
        return character
    version = Version(
        made_in=campaign.id,
        generation=1 + max((each.generation for each in character.versions), default=0),
        character=now,
        campaign=campaign.model_dump(mode="json", include={"name", "house", "currency", "at_home"}),
    )
    return character.but(versions=_newest(version, *character.versions))


def _newest(*versions: Version) -> list[Version]:
    """Return the newest version from each campaign. Of two that are equally new, the first is kept."""
    found: dict[str, Version] = {}
    for each in sorted(versions, key=lambda each: -each.generation):
        found.setdefault(each.made_in, each)
    return list(found.values())[:MOST_VERSIONS]


def common_version(ours: PartyMember, theirs: PartyMember, here: str) -> Version | None:
    """Return the latest version that both characters have come from, or None.

    Each has come from any version that was made in the campaign where it is kept.
    """
    there = theirs.versions[0].made_in if theirs.versions else ""
    if there == here:  # two libraries may hold one campaign, and then where it was made shows nothing
        return None
    found = [each for each in ours.versions if each.made_in == there or each in theirs.versions]
    found += [each for each in theirs.versions if each.made_in == here]
    return max(found, key=lambda each: each.generation, default=None)


def _is_prose(difference: Difference) -> bool:
    return difference.path[-1] in PROSE and isinstance(difference.ours, str)


def takes(difference: Difference) -> tuple[Take, ...]:
    """Return what may be done about a difference.

    The first choice, which loses least, is taken unless another is chosen.
    """
    if not difference.conflict:
        return (Take.THEIRS,)
    if _is_prose(difference) or difference.path[0] == COUNTS:
        return (Take.BOTH, Take.OURS, Take.THEIRS)
    if difference.entry and difference.ours is None:
        return (Take.THEIRS, Take.OURS)
    return (Take.OURS, Take.THEIRS)


def _both(difference: Difference) -> str:
    """Return our text, followed by the new lines that they wrote."""
    ours, theirs, base = (str(each or "") for each in (difference.ours, difference.theirs, difference.base))
    known = {*ours.splitlines(), *base.splitlines()}
    new = (line for line in theirs.splitlines() if line not in known or not line.strip())
    return "\n\n".join(filter(None, (ours.rstrip(), "\n".join(new).strip())))


def with_secrets(text: str, source: str) -> str:
    """Return the text with any secret of `source` that it lacks put back.

    Front matter goes at the start, and any other secret at the end.
    """
    for secret in only_secrets(source):
        if secret.removesuffix("%%") not in text:
            text += "%%" if without_open_comment(text) != text else ""  # what it hid stays hidden
            parts = (secret, text) if FRONT_MATTER.match(secret) else (text.rstrip(), secret)
            text = "\n\n".join(filter(None, parts))
    return text


def _keeping_secrets(difference: Difference) -> object:
    if _is_prose(difference):
        return with_secrets(str(difference.theirs), str(difference.ours))
    return difference.theirs


def _as_written(character: M) -> M:
    """Return the character with any stray %% in a player's copy made plain, so that it hides nothing."""
    if not character.players_copy:
        return character
    return character.but(player_notes=without_open_comment(character.player_notes))


def replacing(ours: M, theirs: M, known: Known) -> M:
    """Return the file's version of the character. A player's file takes nothing of the referee's away."""
    if not theirs.players_copy:
        return theirs
    result = merged(for_player(ours, known), ours, _as_written(theirs), _keeping_secrets)
    return result.but(versions=theirs.versions, notes=ours.notes)


def _count(gear: Gear, character: PartyMember, name: str) -> int:
    return item.count if (item := named(gear.held(character), name)) else 0


def _contested(gear: Gear, base: M, ours: M, theirs: M) -> list[Item]:
    """List the items that they gained or lost and that we changed too.

    An item also counts if both sides have changed what is worn in its slot.
    """
    worn = [
        each
        for each in gear.worn_in(base)
        if getattr(base, each) not in (getattr(ours, each), getattr(theirs, each))
    ]
    things = {each.name: each for one in (base, theirs) for each in gear.held(one)}
    return [
        item
        for name, item in things.items()
        if _count(gear, theirs, name) != _count(gear, base, name)
        and (
            item.slot in worn
            or _count(gear, ours, name) != _count(gear, base, name)
            or named(ours.carried, name) != named(base.carried, name)
        )
    ]


def _recounted(gear: Gear, character: M, item: Item, count: int) -> M:
    more = max(0, count) - _count(gear, character, item.name)
    if more > 0:
        return gear.added(character, item.but(count=more))
    return gear.removed(character, item.name, -more) if more else character


def _with_counts(
    gear: Gear, base: M, ours: M, theirs: M, choose: Callable[[Difference], Take], settle: Settle
) -> M:
    """Merge two versions of a character so that gains add up.

    A kit bought at home and another found at the table are two kits.
    """
    contested = _contested(gear, base, ours, theirs)
    neutral = theirs
    for item in contested:
        neutral = _recounted(gear, neutral, item, _count(gear, base, item.name))
    asked: set[Hashable] = set()

    def noted(difference: Difference) -> object:
        if difference.conflict:
            asked.update(step[0] for step in difference.path if isinstance(step, tuple))
        return settle(difference)

    result = merged(base, ours, neutral, noted)
    # A thing may be in use on one side and spare on the other, so its fields alone do not give its count.
    for name, item in {each.name: each for one in (base, theirs, ours) for each in gear.held(one)}.items():
        if name_key(name) not in asked and not named(contested, name):
            was, mine, yours = (_count(gear, each, name) for each in (base, ours, theirs))
            result = _recounted(gear, result, item, mine + yours - was)
    for item in contested:
        was, mine, yours = (_count(gear, each, item.name) for each in (base, ours, theirs))
        take = Take.OURS
        if mine or yours:
            take = choose(Difference((COUNTS, item.name), mine, yours, True, False, was))
        count = {Take.BOTH: mine + yours - was, Take.OURS: mine, Take.THEIRS: yours}[take]
        result = _recounted(gear, result, item, count)
    return result


def merge(base: M | None, ours: M, theirs: M, gear: Gear, known: Known, chosen: Mapping[Path, Take]) -> Merge:
    """Merge two versions of a character, taking each field and list entry that only they changed."""
    differences = []

    def choose(difference: Difference) -> Take:
        differences.append((difference, chosen.get(difference.path, takes(difference)[0])))
        return differences[-1][1]

    def settle(difference: Difference) -> object:
        take = choose(difference)
        if take is Take.BOTH:
            return _both(difference)
        return difference.ours if take is Take.OURS else difference.theirs

    # With a player's copy, all three are compared as the player knows them.
    guarded = theirs.players_copy or bool(base and base.players_copy)

    def compared(version: M) -> M:
        # What the player has is already as they know it, and a name that they wrote must stay.
        from_player = version is not ours and (version.players_copy or version is base)
        as_known = Known(known.contacts) if from_player else known
        seen = for_player(_as_written(version), as_known) if guarded else version
        return seen.but(id=ours.id, versions=(), players_copy=False)

    seen = compared(ours)
    if base:
        result = _with_counts(gear, compared(base), seen, compared(theirs), choose, settle)
    else:
        result = merged(UNKNOWN, seen, compared(theirs), settle)
    if guarded:
        result = merged(seen, _as_written(ours), result, _keeping_secrets)
        result = result.but(player_notes=with_secrets(result.player_notes, _as_written(theirs).player_notes))
    versions = _newest(*theirs.versions, *ours.versions)
    return Merge(result.but(versions=versions, players_copy=ours.players_copy), differences)
