"""Starguild's entry in the table of games."""

from collections.abc import Sequence

from starguild_desktop.rules.games.starguild.house_rules import HouseRules, StarguildCampaign
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.content import Content, Pack
from starguild_desktop.rules.games.starguild.people.npc import Cast, Npc
from starguild_desktop.rules.games.starguild.ruleset import StarguildRuleset
from starguild_desktop.rules.games.starguild.scene_kinds import SCENES, Freeplay
from starguild_desktop.rules.games.starguild.skills import Ability, Skill
from starguild_desktop.rules.games.starguild.table import AnyStarguildTable
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.rules.story.pages import NOTEBOOK
from starguild_desktop.services.game import Game, RowCodec
from starguild_desktop.services.games.starguild.sample import fill_sample
from starguild_desktop.services.play import Play
from starguild_desktop.services.stat_blocks.reader import CardReader

StarguildPlay = Play[AnyStarguildTable, HouseRules, Content]


def _rows(packs_on: Sequence[Pack], every_pack: Sequence[Pack]) -> RowCodec:
    from starguild_desktop.services.games.starguild.npc_rows import (
        NpcRows,  # late: starting up never needs it
    )

    return NpcRows(packs_on, every_pack)


def _npc_figures(house: HouseRules, npc: Npc, level: int) -> dict[str, object]:
    actor = Actor.of_npc(npc, level, house)
    printed = [skill for skill in Skill if skill in npc.trained or npc.adjustment(f"skill:{skill}")]
    return {
        "abilities": {ability: actor.ability(ability).value for ability in Ability},
        "saves": {track: actor.save(track).value for track in Track},
        "skills": {skill: actor.check(skill).value for skill in printed},
        "conflicts": [
            {"name": attack.name, "bonus": actor.attack_bonus(attack).value, "tn": actor.tn(attack).value}
            for attack in npc.attacks
        ],
    }


def _readers() -> Sequence[type[CardReader]]:
    from starguild_desktop.services.games.starguild import stat_block  # late: starting up never needs it

    return [stat_block.NpcReader]


GAME = Game(
    key="starguild",
    title="Starguild",
    campaign=StarguildCampaign,
    pack=Pack,
    documents=(Character, Cast, Npc, *SCENES, Freeplay, *NOTEBOOK),
    readers=_readers,
    sample_name="The Tallow Run",
    fill_sample=fill_sample,
    rules=StarguildRuleset(),
    rows=_rows,
    npc_figures=_npc_figures,
)
