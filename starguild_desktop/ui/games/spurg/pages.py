"""SPURG's entry in the table of pages."""

from functools import partial

from starguild_desktop.rules.games.spurg.house_rules import TOPICS
from starguild_desktop.services.games.spurg.game import Spurg
from starguild_desktop.ui.games.spurg.adapter import SpurgAdapter
from starguild_desktop.ui.games.turn_based.encounter_page import EncounterPage, offers
from starguild_desktop.ui.games.turn_based.people_pages import NpcPage, PartyPage
from starguild_desktop.ui.page import Pages
from starguild_desktop.ui.reference.odds_page import OddsPage
from starguild_desktop.ui.reference.rules_page import RulesPage


class SpurgParty(PartyPage):
    adapter_type = SpurgAdapter


class SpurgNpcs(NpcPage):
    adapter_type = SpurgAdapter


class SpurgScene(EncounterPage):
    adapter_type = SpurgAdapter


class SpurgRulesPage(RulesPage):
    topics = TOPICS


class SpurgOdds(OddsPage):
    rolls_under = True
    suggested = ("3d6", "3d6+2", "1d6", "2d6+1")


PAGES = Pages(
    pages=(SpurgParty, SpurgNpcs, SpurgScene, SpurgOdds, SpurgRulesPage),
    first=SpurgScene.title,
    welcome=(
        "This sample has a fight under way: K makes a Verdict Roll, D deals damage and N is the next turn. "
        "Everything is saved as you go. Ctrl+Z undoes, and ? lists the keys."
    ),
    commands=lambda _shell: (),
    offers=partial(offers, Spurg),
    public_view=lambda workspace, scene: Spurg(workspace).public_view(scene),
)
