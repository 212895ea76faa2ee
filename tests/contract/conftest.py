import pytest
import toy_game
from referee import Referee

from starguild_desktop.services import campaigns
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.store.database import Database
from starguild_desktop.ui.shell.main_window import shipped_pages


@pytest.fixture(params=[*GAMES, toy_game.GAME.key])
def anyone(request, qtbot, folder, dice, sketched_forecasts):
    """A referee at each game's sample scene, the toy game's too, with no roll waiting."""
    games, opened = {**GAMES, toy_game.GAME.key: toy_game.GAME}, []

    def reopen():
        while opened:
            opened.pop().close()
        opened.append(Workspace(Database(folder), games, dice))
        campaigns.resume(opened[0], games[request.param])
        return opened[0]

    referee = Referee(reopen, lambda game: toy_game.PAGES if game is toy_game.GAME else shipped_pages(game))
    if referee.page.action_panel.prompt.prompt:
        referee.press("Shift+Esc")
    yield referee
    referee.leave()
    opened.pop().close()
