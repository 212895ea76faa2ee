"""`starguild self-test`: does this copy of the app work on this machine?"""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.services import campaigns, journal
from starguild_desktop.services.games import GAMES, open_workspace
from starguild_desktop.ui.app import start_qt


def _require(holds: bool, what: str) -> str:
    if not holds:
        raise Refusal(f"The self-test failed: {what}.")
    return what


def self_test() -> list[str]:
    """Returns what passed. It never touches the user's library."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    start_qt()
    from starguild_desktop.ui.main_window import MainWindow

    passed, hook = [], sys.excepthook
    faults: list[BaseException] = []
    sys.excepthook = lambda _kind, error, _trace: faults.append(error)
    try:
        with tempfile.TemporaryDirectory() as folder, closing(open_workspace(Path(folder))) as workspace:
            window = MainWindow(workspace)
            for game in GAMES.values():
                campaigns.open_sample(workspace, game)
                for page in window.game_pages.pages:
                    drawn = not window.go(page.title).grab().isNull()
                    passed.append(
                        _require(drawn and not faults, f"{game.title}: the {page.title} page draws")
                    )
                total = journal.roll(workspace, "2d6!+1", "6,3,2").total
                passed.append(_require(total == 12, f"{game.title}: typed dice add up"))
                workspace.undo()
                passed.append(_require(journal.read(workspace)[0].undone, f"{game.title}: undo works"))
            window.close()
    finally:
        sys.excepthook = hook
        for fault in faults:
            hook(type(fault), fault, fault.__traceback__)
    return passed
