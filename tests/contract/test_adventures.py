"""Each sample comes with an evening's adventure."""

import re

import pytest

from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.story.pages import Adventure, Page
from starguild_desktop.services import campaigns
from starguild_desktop.services.games import GAMES

pytestmark = [pytest.mark.adventure, pytest.mark.parametrize("game", GAMES)]


def test_every_link_leads_somewhere(workspace, game):
    campaigns.open_sample(workspace, GAMES[game])
    kinds = (
        Page,
        Adventure,
        GAMES[game].rules.cast,
        *(x for x in GAMES[game].documents if issubclass(x, Scene)),
    )
    documents = [each for kind in kinds for each in workspace.every(kind)]
    linked = {name for each in documents for name in re.findall(r"\[\[([^]|#]+)", each.prose())}
    assert linked
    assert linked - {each.name for each in documents} == set()


def test_f8_leads_from_the_scene_under_way_to_the_end(referee, game):
    campaigns.open_sample(referee.workspace, GAMES[game])
    (adventure,) = referee.workspace.every(Adventure)
    assert referee.workspace.find(Scene, adventure.now).begun
    for _ in [each for each in adventure.parts if not each.done]:
        referee.press("Shift+Esc", "F8")
    assert referee.message == f"{adventure.name} is finished."


def test_the_story_opens_at_the_top_of_the_scene_under_way(referee, game):
    campaigns.open_sample(referee.workspace, GAMES[game])
    referee.window.resize(1366, 500)
    referee.press("Ctrl+0")
    bar = referee.page.reader.verticalScrollBar()
    assert bar.maximum() > bar.value() == 0
