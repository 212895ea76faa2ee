import pytest

from starguild_desktop.services import campaigns
from starguild_desktop.services.games import GAMES
from starguild_desktop.ui.shell.background.warming import build_pages, warm_up


def test_warming_up_changes_nothing_and_outlives_a_change_of_campaign(workspace):
    work = warm_up(workspace)
    for _ in range(7):
        next(work)
    campaigns.open_sample(workspace, GAMES["spurg"])
    edition = workspace.edition
    list(work)
    assert (workspace.edition, workspace.problems) == (edition, {})


@pytest.mark.adventure
@pytest.mark.parametrize("game", GAMES)
def test_building_the_pages_leaves_the_keys_and_the_library_alone(referee, game):
    campaigns.open_sample(referee.workspace, GAMES[game])
    referee.settle()
    window = referee.window
    before = (referee.page.title, referee.focus, referee.workspace.edition, referee.message, window.scene_id)
    for _ in build_pages(window):
        referee.settle()
    assert (
        referee.page.title,
        referee.focus,
        referee.workspace.edition,
        referee.message,
        window.scene_id,
    ) == before
    assert [title for title in window.titles if window.built(title).isVisible()] == [before[0]]
