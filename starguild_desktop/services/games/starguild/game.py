"""Starguild's entry in the table of games."""

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.starguild.cards import character_sheet, npc_card
from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.content import Pack
from starguild_desktop.rules.games.starguild.house_rules import StarguildCampaign
from starguild_desktop.rules.games.starguild.npc import LEVELS, Npc
from starguild_desktop.rules.games.starguild.scene_sheet import scene_sheet
from starguild_desktop.rules.games.starguild.scenes import Freeplay, Scene
from starguild_desktop.services.game import Game, RowCodec
from starguild_desktop.services.games.starguild.party_sheet import party_sheet
from starguild_desktop.services.games.starguild.play import SCENES, Play
from starguild_desktop.services.games.starguild.sample import fill_sample
from starguild_desktop.services.workspace import Workspace


def _sheet(workspace: Workspace, document: Document, level: int) -> Sheet | None:
    play = Play(workspace)
    match document:
        case Character():
            return character_sheet(document, play.house)
        case Npc():
            return npc_card(document, level, play.house)
        case Scene():
            return scene_sheet(play.table(document))
    return None


def _rows(workspace: Workspace) -> RowCodec:
    from starguild_desktop.services.games.starguild.npc_rows import (
        NpcRows,  # late: starting up never needs it
    )

    return NpcRows(workspace)


GAME = Game(
    key="starguild",
    title="Starguild",
    campaign=StarguildCampaign,
    pack=Pack,
    documents=(Character, Npc, *SCENES, Freeplay),
    sample_name="The Tallow Run",
    fill_sample=fill_sample,
    pack_documents=lambda pack: pack.npcs if isinstance(pack, Pack) else (),
    sheet=_sheet,
    levels=LEVELS,
    party=party_sheet,
    rows=_rows,
)
