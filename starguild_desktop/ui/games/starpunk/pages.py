"""Starpunk's entry in the table of pages."""

from functools import partial

from starguild_desktop.rules.games.starpunk.craft import Craft
from starguild_desktop.rules.games.starpunk.house_rules import HOUSE_RULE_TOPICS
from starguild_desktop.rules.games.starpunk.people import Npc, Person
from starguild_desktop.rules.games.starpunk.scenes import Battle, Scene
from starguild_desktop.rules.play.public import PublicView
from starguild_desktop.services import search
from starguild_desktop.services.games.starpunk.play import Play
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.ui.games.starpunk.crew import CrewPage
from starguild_desktop.ui.games.starpunk.hangar import HangarPage
from starguild_desktop.ui.games.starpunk.lab import LabPage
from starguild_desktop.ui.games.starpunk.scene_forms import numbered
from starguild_desktop.ui.games.starpunk.scenes import BattlePage, ChasePage
from starguild_desktop.ui.games.starpunk.shelf_page import reinforce
from starguild_desktop.ui.page import Command, Offer, Pages, Shell
from starguild_desktop.ui.reference.odds_page import OddsPage
from starguild_desktop.ui.reference.rules_page import RulesPage


class StarpunkRules(RulesPage):
    topics = HOUSE_RULE_TOPICS


def _commands(shell: Shell) -> list[Command | None]:
    return [
        Command(
            "A new evening: refill Bennies",
            lambda: shell.tell(Play(shell.workspace).new_evening()),
            "Ctrl+Shift+B",
        )
    ]


def _offers(shell: Shell, query: str) -> list[Offer]:
    """Such as `3 gnat`, for three more interceptors in the open scene."""
    if not (typed := numbered(query)):
        return []
    play, (number, name) = Play(shell.workspace), typed
    listed = play.listing(Craft, Npc)
    page = BattlePage if shell.workspace.find(Battle, shell.scene_id) else ChasePage

    def add(source: Person | Craft) -> None:
        reinforce(shell, page.title, source, number)
        shell.go(page.title)

    found = (
        play.source(listed[index].id) for index, _ in search.ranked(name, [each.name for each in listed], 4)
    )
    return [
        Offer(
            f"Add {number} × {each.name}",
            f"{each.summary()} · as foes in the {page.noun}",
            "Add",
            partial(add, each),
        )
        for each in found
        if each
    ]


def _public_view(workspace: Workspace, scene: str) -> PublicView:
    return Play(workspace).public_view(workspace.find(Scene, scene))


class StarpunkOdds(OddsPage):
    suggested = ("d8!", "d6!+2", "2d6!", "3d6!+1", "4d8!", "5d10!", "2d6")


PAGES = Pages(
    pages=(CrewPage, HangarPage, ChasePage, BattlePage, LabPage, StarpunkOdds, StarpunkRules),
    first=ChasePage.title,
    welcome=(
        "In a chase, Enter rolls, A attacks, M starts a dogfight and N is the next turn. "
        "Everything is saved as you go. Ctrl+Z undoes, and ? lists the keys."
    ),
    commands=_commands,
    offers=_offers,
    public_view=_public_view,
)
