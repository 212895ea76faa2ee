"""Scattered Stars' entry in the table of pages."""

from functools import partial

from starguild_desktop.rules.games.scattered_stars.house_rules import TOPICS
from starguild_desktop.services.games.scattered_stars.game import Stars
from starguild_desktop.ui.games.scattered_stars.adapter import StarsAdapter
from starguild_desktop.ui.games.turn_based.encounter_page import EncounterPage, offers
from starguild_desktop.ui.games.turn_based.people_pages import NpcPage, PartyPage
from starguild_desktop.ui.page import Pages
from starguild_desktop.ui.reference.odds_page import OddsPage
from starguild_desktop.ui.reference.rules_page import RulesPage


class StarsParty(PartyPage):
    adapter_type = StarsAdapter


class StarsNpcs(NpcPage):
    adapter_type = StarsAdapter


class StarsScene(EncounterPage):
    adapter_type = StarsAdapter


class StarsRulesPage(RulesPage):
    topics = TOPICS


class StarsOdds(OddsPage):
    rolls_under = True
    suggested = ("d%", "2d10+1", "4d10", "1d10")


PAGES = Pages(
    pages=(StarsParty, StarsNpcs, StarsScene, StarsOdds, StarsRulesPage),
    first=StarsScene.title,
    welcome=(
        "This sample has a fight under way: A attacks, N is the next turn and Shift+E ends the scene. "
        "Everything is saved as you go. Ctrl+Z undoes, and ? lists the keys."
    ),
    commands=lambda _shell: (),
    offers=partial(offers, Stars),
    public_view=lambda workspace, scene: Stars(workspace).public_view(scene),
)
