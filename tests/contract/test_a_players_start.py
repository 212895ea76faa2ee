"""A player's first start, with no file from a referee."""

import pytest

from starguild_desktop.services import campaigns
from starguild_desktop.services.games import TITLES


@pytest.mark.parametrize("game", TITLES)
def test_a_player_goes_from_the_welcome_to_a_sheet_of_their_own(referee, game):
    referee.click("I am a player…")
    referee.named("Game").show_value(game)
    referee.press("Return")
    assert (referee.workspace.game.key, referee.page.in_wizard) == (game, True)
    referee.press("Ctrl+R", "Ctrl+Return")
    assert not referee.page.in_wizard
    assert "Referee’s notes" not in referee.text
    assert "Export for the referee…" in [each.label for each in referee.page.commands() if each]

    referee.find("Make a character, as a player")
    referee.press("Return")
    assert referee.page.in_wizard
    assert [each.name for each in campaigns.campaigns(referee.workspace)] == [
        "The Tallow Run",
        "My characters",
    ]
