from starguild_desktop.services import campaigns
from starguild_desktop.services.games import GAMES
from starguild_desktop.ui.shell.warming import warm_up


def test_warming_up_changes_nothing_and_outlives_a_change_of_campaign(workspace):
    work = warm_up(workspace)
    for _ in range(7):
        next(work)
    campaigns.open_sample(workspace, GAMES["spurg"])
    edition = workspace.edition
    list(work)
    assert (workspace.edition, workspace.problems) == (edition, {})
