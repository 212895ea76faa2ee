"""Starguild's entry in the table of games."""

from collections.abc import Sequence

from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.content import Content, Pack
from starguild_desktop.rules.games.starguild.house_rules import HouseRules, StarguildCampaign
from starguild_desktop.rules.games.starguild.npc import LEVELS, Cast, Npc
from starguild_desktop.rules.games.starguild.ruleset import AnyStarguildTable, StarguildRuleset
from starguild_desktop.rules.games.starguild.scenes import SCENES, Freeplay
from starguild_desktop.rules.story.pages import NOTEBOOK
from starguild_desktop.services.game import Game, RowCodec
from starguild_desktop.services.games.starguild.sample import fill_sample
from starguild_desktop.services.play import Play

StarguildPlay = Play[AnyStarguildTable, HouseRules, Content]


def _rows(packs_on: Sequence[Pack], every_pack: Sequence[Pack]) -> RowCodec:
    from starguild_desktop.services.games.starguild.npc_rows import (
        NpcRows,  # late: starting up never needs it
    )

    return NpcRows(packs_on, every_pack)


GAME = Game(
    key="starguild",
    title="Starguild",
    campaign=StarguildCampaign,
    pack=Pack,
    documents=(Character, Cast, Npc, *SCENES, Freeplay, *NOTEBOOK),
    sample_name="The Tallow Run",
    fill_sample=fill_sample,
    rules=StarguildRuleset(),
    levels=LEVELS,
    rows=_rows,
)
