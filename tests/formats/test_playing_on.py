"""A format-1 library of each game takes what is new: an attack, a chase, and undoing them."""

import played
import pytest
from referee import Referee

from starguild_desktop.rules.play.scene import Scene


@pytest.mark.parametrize("game", ["starpunk", "spurg", "scattered-stars"])
def test_an_old_scene_changes_its_kind_and_undo_restores_it(qtbot, folder, reopen, game):
    played.lay_out(game, folder)
    referee = Referee(reopen)
    workspace = referee.workspace
    before, label = played.documents(workspace), workspace.step_label(back=True)
    referee.window.go("Combat")
    key = referee.page.subject
    for keys in (("Shift+Return",), ("A", "Return", "Esc")):
        referee.press(*keys)
        while referee.page.action_panel.prompt.prompt:
            referee.press("Return")
    referee.find("Turn into a chase")
    referee.press("Return")
    assert workspace.get(Scene, key).kind == "chase"
    for _ in range(30):
        if played.documents(workspace) != before:
            referee.press("Ctrl+Z")
    assert (played.documents(workspace), workspace.step_label(back=True)) == (before, label)
    referee.close()
