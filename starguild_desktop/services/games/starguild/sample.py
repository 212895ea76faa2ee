"""The sample campaign. Its fight is played by the real rules, with the faces written in its file."""

from typing import Any

from starguild_desktop.rules.dice import TypedDice
from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.starguild import lanes, resolve, roster, turns
from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.content import Content, Mode
from starguild_desktop.rules.games.starguild.exchange import Strike
from starguild_desktop.rules.games.starguild.scenes import Chase, Fight
from starguild_desktop.services.games.starguild.play import Play
from starguild_desktop.services.library import resource
from starguild_desktop.services.workspace import Workspace, new_id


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


def _cast(play: Play, scene: Fight | Chase, entry: dict[str, Any]) -> None:
    play.act(scene, roster.add_characters, play.party_ids())
    for foes in entry["foes"]:
        npc = named(play.content.npcs, foes["npc"])
        assert npc
        play.act(scene, roster.add_npcs, npc, foes["level"], foes["count"], together=isinstance(scene, Chase))


def _fight(play: Play, entry: dict[str, Any]) -> None:
    workspace = play.workspace
    fight = Fight(id=new_id(), name=entry["name"], notes=entry["notes"])
    _cast(play, fight, entry)

    def settle() -> Fight:
        if workspace.get(Fight, fight.id).awaiting:
            play.act(fight, resolve.answer, hurry=True)
        return workspace.get(Fight, fight.id)

    workspace.dice = TypedDice(entry["turn_order"])
    play.act(fight, resolve.start_fight)
    for turn in entry["turns"]:
        actors = play.table(settle()).actors()
        attacker = next(actor for actor in actors if actor.id == settle().turn)
        target, attack = named(actors, turn["target"]), named(attacker.attacks, turn["attack"])
        assert target and attack
        workspace.dice = TypedDice(turn["faces"])
        play.act(
            fight,
            resolve.strike,
            Strike(attacker=attacker.id, targets=(target.id,), attack=attack, dc=attack.dc),
        )
        settle()
        play.act(fight, turns.next_turn)


def fill_sample(workspace: Workspace) -> None:
    play, sample, dice = Play(workspace), resource("samples", "starguild.toml"), workspace.dice
    workspace.put("sample", *(_character(entry, play.content) for entry in sample["characters"]))
    entry = sample["chase"]
    environment = named(play.content.environments, entry["environment"])
    chase = Chase.of(
        id=new_id(), name=entry["name"], notes=entry["notes"], mode=Mode.VEHICLE, environment=environment
    )
    _cast(play, chase, entry)
    play.act(chase, lanes.edit_lane, workspace.get(Chase, chase.id).lanes[1].id, specialty=entry["specialty"])
    # The fight comes last, so that the log opens on its rolls.
    try:
        _fight(play, sample["fight"])
    finally:
        workspace.dice = dice
