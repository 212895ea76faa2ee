"""The one table of games, and opening a library with it."""

from pathlib import Path

from starguild_desktop.rules.dice import Dice
from starguild_desktop.services import campaigns
from starguild_desktop.services.dice import RandomDice
from starguild_desktop.services.starguild.game import STARGUILD
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.store.database import Database

GAMES = {game.key: game for game in (STARGUILD,)}


def open_workspace(folder: Path, dice: Dice | None = None) -> Workspace:
    """Open the library in that folder on its current campaign. An empty library starts with the sample."""
    workspace = Workspace(Database(folder), GAMES, dice or RandomDice())
    try:
        campaigns.resume(workspace, STARGUILD)
    except BaseException:
        workspace.close()
        raise
    return workspace
