"""The sample campaign. Its fight is played by the real rules, with the faces written in its file."""

from typing import Any

from starguild_desktop.rules.dice import TypedDice
from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.starguild.actions import resolve, roster
from starguild_desktop.rules.games.starguild.exchange import Strike
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.content import Content, Mode
from starguild_desktop.rules.games.starguild.scene_kinds import Chase, Fight
from starguild_desktop.rules.games.starguild.scenes import lanes, turns
from starguild_desktop.rules.games.starguild.table import AnyStarguildTable, at
from starguild_desktop.rules.play import casting
from starguild_desktop.services.library import resource
from starguild_desktop.services.workspace import new_id


def _character(entry: dict[str, Any], content: Content) -> Character:
    world = named(content.worlds, entry["world"])
    assert world
    chosen = {
        "world": world,
        "regime": world.regime,
        "profession": named(content.professions, entry["profession"]),
        "talent": named(content.talents, entry["talent"]),
        "armour": named(content.armour, entry.get("armour", "")),
        "attacks": [named(content.attacks, name) for name in entry["attacks"]],
        "gains": [{"level": level, "advance": advance} for level, advance in enumerate(entry["gains"], 1)],
    }
    return Character(id=new_id(), draft=False, level=len(entry["gains"]), **(entry | chosen))


def _cast(table: AnyStarguildTable, scene: Fight | Chase, entry: dict[str, Any]) -> None:
    table.turn_to(scene)
    roster.add_characters(table, table.party_ids())
    for foes in entry["foes"]:
        npc = named(table.content.npcs, foes["npc"])
        assert npc
        roster.add_npcs(table, npc, foes["level"], foes["count"], together=isinstance(scene, Chase))


def _settle(table: AnyStarguildTable) -> None:
    if table.scene.awaiting:
        resolve.answer(table, hurry=True)


def _fight(table: AnyStarguildTable, entry: dict[str, Any]) -> None:
    _cast(table, Fight(id=new_id(), name=entry["name"], notes=entry["notes"]), entry)
    table.dice = TypedDice(entry["turn_order"])
    resolve.start_fight(table)
    _settle(table)
    for turn in entry["turns"]:
        attacker = table.actor(table.scene.turn)
        target = named(table.actors(), turn["target"])
        attack = named(attacker.attacks, turn["attack"])
        assert target and attack
        table.dice = TypedDice(turn["faces"])
        resolve.strike(table, Strike(attacker=attacker.id, targets=(target.id,), attack=attack, dc=attack.dc))
        _settle(table)
        turns.ORDER.next_turn(table)


def fill_sample(table: AnyStarguildTable) -> str:
    sample = resource("samples", "starguild.toml")
    for entry in sample["characters"]:
        for each in casting.with_first_contact(table, _character(entry, table.content).tied_to_contact()):
            table.store(each)
    entry = sample["chase"]
    environment = named(table.content.environments, entry["environment"])
    chase = Chase.of(
        id=new_id(), name=entry["name"], notes=entry["notes"], mode=Mode.VEHICLE, environment=environment
    )
    _cast(table, chase, entry)
    begun = at(table, Chase)
    lanes.edit_lane(begun, begun.scene.lanes[1].id, specialty=entry["specialty"])
    lanes.edit_lane(begun, begun.scene.lanes[0].id, vehicle=entry["vehicle"])
    _fight(table, sample["fight"])  # last, so that the log opens on its rolls
    return "sample"
