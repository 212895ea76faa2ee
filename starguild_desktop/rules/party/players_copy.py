"""A character as their player has them: with nothing of the referee's, and with each alias in place."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Frozen
from starguild_desktop.rules.documents.document import STORED
from starguild_desktop.rules.documents.holdings import Item
from starguild_desktop.rules.party.kits import M
from starguild_desktop.rules.play.party_member import PartyMember, Version
from starguild_desktop.rules.story.disguises import Disguises
from starguild_desktop.rules.story.secrets import told

PROSE = (
    "player_notes",
    "notes",
    "gear",
    "note",
    "reason",
)  # the fields, at any depth, that may hold a secret


F = TypeVar("F", bound=Frozen)


class Known(NamedTuple):
    """What the players call people."""

    contacts: Mapping[str, str]  # by id
    disguises: Disguises = Disguises()


def _without_secrets(value: F, disguises: Disguises) -> F:
    def cleaned(inner: object) -> object:
        if isinstance(inner, tuple):
            return tuple(map(cleaned, inner))
        if isinstance(inner, Frozen) and not isinstance(inner, Version):
            return _without_secrets(inner, disguises)
        return inner

    for name, each in value:
        theirs = each
        if not isinstance(each, str):
            theirs = cleaned(each)
        elif name in PROSE or (name == "description" and isinstance(value, PartyMember)):
            theirs = disguises.reworded(told(each))
        elif name == "name" and isinstance(value, Item):
            theirs = disguises.reworded(each, typed=False)
        if theirs != each:
            try:
                value = value.but(**{name: theirs})
            except Refusal:  # an alias has made it too long
                value = value.but(**{name: theirs[: len(each)]})
    return value


def _is_from_home(version: Version) -> bool:
    return bool(version.campaign.get("at_home"))


def _players_notes(character: PartyMember, disguises: Disguises) -> str:
    """Return the player's notes without secrets, and with aliases in place of real names.

    A name that the player wrote stays, since an alias there would tell them whose alias it is.
    """
    at_home = filter(_is_from_home, character.versions)
    theirs = {line for each in at_home for line in str(each.character.get("player_notes")).split("\n")}
    lines = told(character.player_notes).split("\n")
    return "\n".join(line if line in theirs else disguises.reworded(line) for line in lines)


def _players_version(kind: type[PartyMember], version: Version, known: Known) -> Version:
    """Return a recorded version as the player may see it.

    It may be the version that the player sent, which their merge will start from.
    """
    if version.character.get("players_copy"):
        return version
    earlier = kind.model_validate(version.character, context=STORED).but(versions=())
    theirs = for_player(earlier, Known(known.contacts) if _is_from_home(version) else known)
    return version.but(character=theirs.model_dump(mode="json"))


def for_player(character: M, known: Known) -> M:
    contacts = [each.but(known_as=known.contacts.get(each.who, each.known_as)) for each in character.contacts]
    theirs: M = _without_secrets(character.for_player(), known.disguises)
    return theirs.but(
        notes="",
        player_notes=_players_notes(character, known.disguises),
        contacts=contacts,
        players_copy=True,
        versions=[_players_version(type(character), each, known) for each in character.versions],
    )
