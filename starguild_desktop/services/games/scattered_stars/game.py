"""The entry of Scattered Stars in the table of games, and its sample campaign."""

from collections.abc import Sequence
from typing import Any

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.scattered_stars import creation, growth, ratings
from starguild_desktop.rules.games.scattered_stars.house_rules import StarsCampaign
from starguild_desktop.rules.games.scattered_stars.people import (
    Cast,
    Character,
    Npc,
    Pack,
    StarsChase,
    StarsScene,
    StarsTable,
)
from starguild_desktop.rules.games.scattered_stars.ruleset import StarsRules, StarsRuleset
from starguild_desktop.rules.games.turn_based import turns
from starguild_desktop.rules.story.pages import NOTEBOOK
from starguild_desktop.services.game import Game
from starguild_desktop.services.games.turn_based import play_attack, sample_people, start_sample
from starguild_desktop.services.library import resource
from starguild_desktop.services.stat_blocks.reader import CardReader


def _character(entry: dict[str, Any], content: Pack) -> Character:
    origins = {
        "species": entry.pop("species"),
        "society": named(content.societies, entry.pop("society")),
    }
    points = entry.pop("points")
    attributes = entry.pop("attributes")
    character = creation.with_origins(Character.of(**entry), content.skills, **origins)
    for name, value in attributes.items():
        character = creation.with_attribute(character, name, value)
    for pool, skills in zip(creation.pools(character), points, strict=True):
        for skill, amount in skills.items():
            character = creation.allot(character, pool.key, skill, amount)
    return creation.finish(
        ratings.with_skills(character, [w.skill for w in character.weapons], content.skills)
    )


def _fill_sample(table: StarsTable) -> str:
    """Fill the sample campaign. Its fight is played by the real rules, with the faces written in its file."""
    sample = resource("samples", "scattered-stars.toml")
    content = table.content
    party = [_character(entry, content) for entry in sample_people(table, sample)]
    start_sample(table, sample, party)
    growth.award(table, [each.id for each in party], sample["award"], sample["reason"])
    growth.buy(table, party[0].id, sample["training"], 1)
    for turn in sample["turns"]:
        play_attack(table, turn)
        turns.ORDER.next_turn(table)
    return "sample"


def _readers() -> Sequence[type[CardReader]]:
    from starguild_desktop.services.games.scattered_stars import (
        stat_block,
    )  # late: starting up never needs it

    return [stat_block.NpcReader]


GAME = Game(
    key="scattered-stars",
    title="Scattered Stars",
    campaign=StarsCampaign,
    pack=Pack,
    documents=(Character, Cast, Npc, StarsScene, StarsChase, *NOTEBOOK),
    readers=_readers,
    sample_name="Salvage Rights",
    fill_sample=_fill_sample,
    rules=StarsRuleset(StarsRules()),
)
