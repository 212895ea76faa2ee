"""Turning a character's contact into an NPC."""

from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.npc import Npc
from starguild_desktop.rules.games.starguild.scenes import StarguildScene
from starguild_desktop.rules.games.starguild.table import StarguildTable


def make_npc(table: StarguildTable[StarguildScene], character: Character) -> str:
    """A contact who is only a placeholder is given a name."""
    contact = character.contact
    name = contact.name or table.content.make_name(character.regime, table.dice) or "Contact"
    npc = Npc(
        id=table.new_id(),
        name=name,
        description=f"{character.title}’s {character.relationship or 'contact'}.",
        tags=("Contact",),
        notes=contact.notes,
        trained=character.profession.skills if character.profession else (),
    )
    table.store(npc)
    table.store(character.but(contact=contact.but(name=name, npc=npc.id)))
    return f"make {name} an NPC"
