"""Starpunk's entry in the table of games."""

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.starpunk.content import Pack
from starguild_desktop.rules.games.starpunk.craft import Craft, Ship
from starguild_desktop.rules.games.starpunk.house_rules import StarpunkCampaign
from starguild_desktop.rules.games.starpunk.lab import Lab
from starguild_desktop.rules.games.starpunk.people import Hero, Npc, Person
from starguild_desktop.rules.games.starpunk.scenes import Battle, Chase
from starguild_desktop.rules.games.starpunk.sheets import craft_sheet, crew_sheet, person_sheet, scene_sheet
from starguild_desktop.services.game import Game
from starguild_desktop.services.games.starpunk.play import SCENES, Play
from starguild_desktop.services.games.starpunk.sample import fill_sample
from starguild_desktop.services.workspace import Workspace


def _sheet(workspace: Workspace, document: Document, _level: int) -> Sheet | None:
    match document:
        case Person():
            return person_sheet(document)
        case Craft():
            return craft_sheet(document, Play(workspace).crew_of(document))
        case Chase() | Battle():
            return scene_sheet(Play(workspace).table(document))
    return None


def _party(workspace: Workspace) -> Sheet:
    ships = [(ship, Play(workspace).crew_of(ship)) for ship in workspace.every(Ship)]
    return crew_sheet(workspace.campaign.name, workspace.every(Hero), ships)


GAME = Game(
    key="starpunk",
    title="Starpunk",
    campaign=StarpunkCampaign,
    pack=Pack,
    documents=(Hero, Npc, Ship, Craft, *SCENES, Lab),
    sample_name="The Overdue Parcel",
    fill_sample=fill_sample,
    pack_documents=lambda pack: pack.documents() if isinstance(pack, Pack) else (),
    sheet=_sheet,
    party=_party,
    blank=lambda _workspace: person_sheet(Hero(id="blank", name="Blank")),
)
