"""Starguild's answers on the command line: text, and the same as plain data."""

import re
from typing import TYPE_CHECKING, Any

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import TypedDice
from starguild_desktop.rules.documents.sheet import sheet_text
from starguild_desktop.rules.documents.totals import number, plus, signed
from starguild_desktop.rules.games.starguild.tracks import Track, judge_save
from starguild_desktop.services.games.starguild.game import StarguildPlay
from starguild_desktop.services.system.dice import RandomDice

if TYPE_CHECKING:
    from starguild_desktop.services.workspace import Workspace

NUMBER_LIMIT = 1_000_000


def save_answer(name: str, bonus: int, tn: int, face: int | None, marked: str) -> tuple[str, dict[str, Any]]:
    track = Track.read(name)
    if track is None:
        raise Refusal(f"There is no “{name}” track. Choose from: {', '.join(Track)}.")
    if max(abs(bonus), abs(tn)) > NUMBER_LIMIT:
        raise Refusal(f"A bonus or TN runs from −{NUMBER_LIMIT:,} to {NUMBER_LIMIT:,}.")
    boxes = []
    for word in re.findall(r"[^\s,;]+", marked):
        if word.capitalize() not in track.boxes:
            raise Refusal(f"The {track} track has no box “{word}”. Its boxes are {', '.join(track.boxes)}.")
        boxes.append(track.boxes.index(word.capitalize()) + 1)
    face = (RandomDice() if face is None else TypedDice([face])).roll(20)
    margin = face + bonus - tn
    result = judge_save(margin, boxes).word(track)
    text = f"{track.label} save {face} {plus(bonus)} = {number(face + bonus)} against TN {tn}"
    return f"{text}, margin {signed(margin)}: {result}", {
        "face": face,
        "total": face + bonus,
        "margin": margin,
        "result": result,
    }


def npc_answer(workspace: "Workspace", name: str, level: int) -> tuple[str, dict[str, Any]]:
    from starguild_desktop.rules.games.starguild.actor import Actor
    from starguild_desktop.rules.games.starguild.cards import npc_card
    from starguild_desktop.rules.games.starguild.npc import LEVELS, Npc, rank
    from starguild_desktop.rules.games.starguild.skills import Ability, Skill
    from starguild_desktop.services import library

    if level not in LEVELS:
        raise Refusal("An NPC's level runs from 0 to 9.")
    npc = library.by_name(workspace, name, "npc")
    if not isinstance(npc, Npc):
        raise Refusal(f"{npc.name} is not a Starguild NPC.")
    house = StarguildPlay(workspace).house
    actor = Actor.of_npc(npc, level, house)
    printed = [skill for skill in Skill if skill in npc.trained or npc.adjustment(f"skill:{skill}")]
    return sheet_text(npc_card(npc, level, house)), {
        "name": npc.name,
        "level": level,
        "rank": rank(level),
        "abilities": {ability: actor.ability(ability).value for ability in Ability},
        "saves": {track: actor.save(track).value for track in Track},
        "skills": {skill: actor.check(skill).value for skill in printed},
        "conflicts": [
            {"name": attack.name, "bonus": actor.attack_bonus(attack).value, "tn": actor.tn(attack).value}
            for attack in npc.attacks
        ],
    }
