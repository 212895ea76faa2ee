"""What the sample campaigns of the turn-based games share."""

from collections.abc import Sequence
from typing import Any

from starguild_desktop.rules.dice.calls import Call
from starguild_desktop.rules.documents.frozen import named
from starguild_desktop.rules.games.turn_based import turns
from starguild_desktop.rules.games.turn_based.declaring import Attack, attack
from starguild_desktop.rules.games.turn_based.packs import filled
from starguild_desktop.rules.games.turn_based.people import Person
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable
from starguild_desktop.services.workspace import new_id


def sample_people(table: AnyTurnTable, sample: dict[str, Any]) -> list[dict[str, Any]]:
    """Return a sample's characters with new ids, filling in what they name from the starter pack."""
    pack = table.content.model_dump(mode="json")
    return [filled(entry, pack) | {"id": new_id()} for entry in sample["characters"]]


def start_sample(table: AnyTurnTable, sample: dict[str, Any], party: Sequence[Person]) -> None:
    """Store its party, and start its scene."""
    for person in party:
        table.put(person)
    entry = sample["scene"]
    table.turn_to(table.rules.scene(id=new_id(), name=entry["name"], notes=entry["notes"]))
    turns.add_characters(table, [person.id for person in party])
    for name, copies in entry["foes"].items():
        npc = next(each for each in table.content.npcs if each.name == name)
        turns.add_npcs(table, npc, copies, numbered=True)
    turns.ORDER.next_turn(table)


def play_attack(table: AnyTurnTable, turn: dict[str, Any]) -> None:
    """Have whoever has the turn attack with their first weapon.

    The faces in `turn` answer each roll as it comes up.
    """
    person = table.person(table.scene.turn)
    target = named(table.present(), turn["target"])
    assert target
    assert table.rules.fighting
    weapon = next(iter(table.rules.fighting.weapons(table, person)))
    attack(table, Attack(person.id, weapon, target.id))
    for faces in turn["faces"]:
        table.answer(next(each.id for each in table.present() if each.due), Call(faces))
