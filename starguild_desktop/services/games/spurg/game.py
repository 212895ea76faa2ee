"""SPURG's entry in the table of games, and its sample campaign."""

from starguild_desktop.rules.games.spurg import harm, points, verdicts
from starguild_desktop.rules.games.spurg.house_rules import SpurgCampaign
from starguild_desktop.rules.games.spurg.people import Character, Figure, Npc, Pack, Scene
from starguild_desktop.rules.games.spurg.ruleset import SpurgRules
from starguild_desktop.rules.games.spurg.traits import Score
from starguild_desktop.rules.games.turn_based import turns
from starguild_desktop.rules.games.turn_based.table import declare
from starguild_desktop.services.game import Game
from starguild_desktop.services.games.turn_based import Troupe, pack_npcs, sample_people, sample_scene
from starguild_desktop.services.library import resource
from starguild_desktop.services.workspace import Workspace


class Spurg(Troupe[Figure, SpurgCampaign, Pack]):
    rules, pack = SpurgRules(), Pack


def _fill_sample(workspace: Workspace) -> None:
    """Its fight is played by the real rules, with the faces written in its file."""
    troupe, sample = Spurg(workspace), resource("samples", "spurg.toml")
    house = troupe.campaign.house.but(sanity=True)
    workspace.put("sample", troupe.campaign.but(house=house))
    party = [points.finish(Character.of(**entry), house) for entry in sample_people(troupe, sample)]
    table = sample_scene(troupe, sample, party)
    points.award(table, [each.id for each in party], sample["award"], sample["reason"])
    ids = {each.name: each.id for each in table.present()}
    for turn in sample["turns"]:
        who = table.scene.turn
        declare(table, who, verdicts.check(table.person(who), turn["roll"]))
        table.answer(who, turn["faces"])
        for name, pool, amount in turn.get("losses", ()):
            harm.lose(table, [ids[name]], Score(pool), amount)
        turns.next_turn(table)
    workspace.commit(table.change("sample"))


GAME = Game(
    key="spurg",
    title="SPURG",
    campaign=SpurgCampaign,
    pack=Pack,
    documents=(Character, Npc, Scene),
    sample_name="The Low Tide Bell",
    fill_sample=_fill_sample,
    pack_documents=pack_npcs,
    sheet=Spurg.sheet,
    blank=Spurg.blank,
    party=Spurg.party,
)
