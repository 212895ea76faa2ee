"""The contact from a character's creation, who is shown in the cast and stored there once they are used."""

from starguild_desktop.rules.documents import NAME_LIMIT, TEXT_LIMIT
from starguild_desktop.rules.games.starguild.character import Character, Contact
from starguild_desktop.rules.games.starguild.npc import Cast, Npc
from starguild_desktop.rules.games.starguild.scenes import StarguildScene
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.play.documents import Documents
from starguild_desktop.rules.story.cast import UNLISTED, CastMember, Relationship, Tie


def _relationship(character: Character) -> Relationship:
    return character.relationship or Relationship.ALLY


def _member(documents: Documents, character: Character) -> Cast:
    contact = character.contact
    key = character.id[: NAME_LIMIT - len(UNLISTED)] + UNLISTED
    name = contact.name or f"{character.title[: NAME_LIMIT - 10]}’s {_relationship(character)}"
    if card := documents.find(Npc, contact.npc):
        notes = "\n\n".join(dict.fromkeys(filter(None, (contact.notes, card.notes))))
        return Cast.from_card(card, id=key, name=name, notes=notes[:TEXT_LIMIT])
    trained = character.profession.skills if character.profession else ()
    return Cast(id=key, name=name, notes=contact.notes, trained=trained)


def unlisted(documents: Documents) -> list[tuple[Cast, Character, Relationship]]:
    party = (documents.find(Character, key) for key in documents.active_ids(Character))
    return [
        (_member(documents, each), each, _relationship(each))
        for each in party
        if each and each.has_unlisted_contact
    ]


def enrol(table: StarguildTable[StarguildScene], member: CastMember, was: str) -> None:
    table.store(member)
    if was.endswith(UNLISTED) and (character := table.character(was.removesuffix(UNLISTED))):
        tie = Tie(who=member.id, relationship=_relationship(character))
        table.store(character.but(contact=Contact(placed=True), contacts=(*character.contacts, tie)))
