"""A large import is written a little at a time, and is still all or nothing."""

import pytest

from starguild_desktop.errors import StorageError
from starguild_desktop.rules.documents import Entry, Span
from starguild_desktop.rules.documents.change import Change
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.services import campaigns
from starguild_desktop.services.games import open_workspace
from starguild_desktop.services.sharing import exporting
from starguild_desktop.services.sharing.imports import importing
from starguild_desktop.services.system.work import finish
from starguild_desktop.store import log
from starguild_desktop.ui.panels.files import import_file

NAMES = [f"Guard {number}" for number in range(600, 0, -1)]


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "guards.csv").write_text("\n".join(("Name", *NAMES, "")), "utf-8")
    return tmp_path / "guards.csv"


def writing(workspace, path):
    return importing.carry_out(workspace, finish(importing.preview(workspace, path)))


def test_it_is_one_step_in_the_files_order(workspace, reopen, sheet):
    before = workspace.names(Npc)
    finish(writing(workspace, sheet))
    assert workspace.names(Npc) == before + NAMES
    workspace = reopen()
    assert workspace.names(Npc) == before + NAMES
    workspace.undo()
    assert workspace.names(Npc) == before


def test_dropped_halfway_it_leaves_nothing_and_lets_go_of_the_library(workspace, reopen, sheet):
    before = workspace.names(Npc)
    work = writing(workspace, sheet)
    while next(work) < 0.75:
        pass
    with pytest.raises(StorageError, match="An import is being written"):
        workspace.put("add", Npc(id="late", name="Late"))
    work.close()
    workspace.put("add", Npc(id="late", name="Late"))
    assert reopen().names(Npc) == [*before, "Late"]


def test_dropped_at_its_last_step_it_is_whole_or_absent_in_memory_as_on_disk(workspace, reopen, sheet):
    work = writing(workspace, sheet)
    next((done for done in work if done == 1), None)
    work.close()
    assert workspace.names(Npc)[-600:] == NAMES == reopen().names(Npc)[-600:]


def test_esc_cancels_it_in_the_window(referee, sheet):
    before = referee.workspace.names(Npc)
    import_file(referee.window, sheet)
    referee.finish_thinking()
    referee.press("Return")
    while not referee.workspace.database._lent:
        referee.settle()
        assert referee.workspace.names(Npc) == before
    referee.press("Escape", "N")
    assert referee.workspace.step_label(back=True) == "next turn"
    assert referee.workspace.names(Npc) == before


def test_equal_entries_of_a_long_log_all_arrive_once(workspace, tmp_path):
    campaigns.create(workspace, workspace.game, "Long")
    workspace.commit(Change("fill", log=(Entry(spans=(Span(text="Rain"),)),) * 700))
    exporting.export(workspace, tmp_path / "long.zip")
    other = open_workspace(tmp_path / "other")
    for _ in range(2):
        plan = finish(importing.preview(other, tmp_path / "long.zip"))
        plan.campaign.action = importing.Action.REPLACE if plan.campaign.here else importing.Action.ADD
        finish(importing.carry_out(other, plan))
        assert log.length(other.database, other.campaign_id) == 700
    other.close()
