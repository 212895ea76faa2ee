"""What the window says and does when the library, or the second folder for backups, is not where it was."""

import os
import shutil
import threading
from contextlib import closing

import pytest
from PySide6.QtGui import QImage
from referee import Referee
from sharing_kit import add_npc

from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.services import operations, safety
from starguild_desktop.services.games import open_workspace
from starguild_desktop.services.sharing.exporting import export
from starguild_desktop.store import backups
from starguild_desktop.ui import risky_folder
from starguild_desktop.ui.drawing.portrait import read_portrait
from starguild_desktop.ui.panels.files import import_file
from starguild_desktop.ui.shell import file_menu
from starguild_desktop.ui.shell.background import backup_timer
from starguild_desktop.ui.shell.instance import InUse, sole_writer


@pytest.fixture
def timer(referee, folder):
    with sole_writer(folder) as renew:
        timer = backup_timer.BackupTimer(referee.window, renew)
        timer.timer.stop()
        yield timer
        timer.finish()


def names(workspace):
    return [each.name for each in workspace.every(Npc)]


@pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody move an open file")
def test_a_lost_folder_is_told_of_at_once_and_written_again(referee, timer, folder, qtbot):
    add_npc(referee.workspace)
    shutil.rmtree(folder)
    folder.write_text("in the way")
    timer.watch.timeout.emit()
    assert "Not saved" in referee.text and "was deleted, moved or replaced" in referee.text
    folder.unlink()
    timer.watch.timeout.emit()
    assert "Not saved" not in referee.text and "written there again, with all your work" in referee.text
    qtbot.waitUntil(lambda: len(safety.listing(folder)) == 1)
    with pytest.raises(InUse), sole_writer(folder):
        pass
    with closing(open_workspace(folder)) as found:
        assert names(found) == ["Guard"]
    referee.press("Escape")
    assert "written there again" not in referee.text


def test_a_missing_library_has_its_backup_one_key_away(qtbot, folder, workspace):
    add_npc(workspace)
    safety.back_up(workspace)
    workspace.close()
    workspace.database.path.unlink()
    referee = Referee(lambda: safety.open_or_set_aside(folder))
    file_menu.offer_recovery(referee.window)
    assert "Your library was missing" in referee.text
    referee.press("Return")
    assert names(referee.workspace) == ["Guard"]
    referee.close()
    referee.workspace.close()


def test_a_window_that_can_only_read_never_says_saved(qtbot, folder, workspace):
    referee = Referee(lambda: open_workspace(folder, unwritable="The disk is full."))
    referee.press("Ctrl+1")
    assert "Read-only" in referee.text and "Saved" not in referee.text and "Dax Harrow" in referee.text
    referee.press("Ctrl+D")
    assert (referee.message, referee.workspace.step_label(back=True)) == ("The disk is full.", "")
    referee.close()
    referee.workspace.close()


def test_a_second_folder_is_named_goes_away_and_is_restored_from(referee, timer, tmp_path, qtbot):
    (stick := tmp_path / "stick").mkdir()
    add_npc(referee.workspace)
    referee.find("Backups and")
    referee.click("Second folder…")
    referee.give_file(stick)
    qtbot.waitUntil(lambda: "It was last reached on" in referee.text)
    referee.press("Escape")
    stick.rename(tmp_path / "unplugged")
    add_npc(referee.workspace, "Later")
    timer.timer.timeout.emit()
    qtbot.waitUntil(lambda: "is away" in referee.message)
    assert (referee.problems, referee.window.message.tone, stick.exists()) == ([], "text", False)
    referee.find("Backups and")
    assert "is away. It was last reached on" in referee.text
    referee.click("Restore a file…")
    referee.give_file(next((tmp_path / "unplugged").rglob("*.sqlite3")))
    assert names(referee.workspace) == ["Guard"]
    (tmp_path / "unplugged").rename(stick)
    timer.timer.timeout.emit()
    qtbot.waitUntil(
        lambda: "add Later" in map(backups.last_step, backups.in_folder(safety.second(referee.workspace)))
    )
    referee.find("Backups and")
    referee.click("Stop copying")
    assert "Name a second folder" in referee.text


def test_a_second_folder_that_hangs_holds_up_neither_play_backups_nor_quitting(
    referee, timer, folder, tmp_path, qtbot, monkeypatch
):
    answers = threading.Event()
    monkeypatch.setattr(safety, "copy_to_second", lambda *_: answers.wait())
    monkeypatch.setattr(backup_timer, "QUITTING_SECONDS", 0)
    safety.name_second(referee.workspace, tmp_path)
    for number in (1, 2):
        add_npc(referee.workspace)
        timer.timer.timeout.emit()
        qtbot.waitUntil(lambda number=number: len(safety.listing(folder)) == number)
    timer.finish()
    monkeypatch.setattr(backup_timer, "QUITTING_SECONDS", 6)
    answers.set()


@pytest.mark.parametrize("place", ["Dropbox", "OneDrive - Guild", "Library/Mobile Documents", "Games"])
def test_a_synced_folder_is_warned_of(tmp_path, place):
    assert ("in a synced folder" in risky_folder.warning(tmp_path / place / "data")) == (place != "Games")


def test_the_preview_shows_what_is_in_the_trash(referee, tmp_path):
    npc = add_npc(referee.workspace)
    export(referee.workspace, tmp_path / "guard.starguild", [npc])
    operations.rename(referee.workspace, npc, "Captain")
    operations.delete(referee.workspace, npc)
    import_file(referee.window, tmp_path / "guard.starguild")
    referee.finish_thinking()
    assert "you deleted it, so it stays out" in referee.text


def test_a_64_megapixel_photograph_is_scaled(qapp, tmp_path):
    photograph = QImage(9248, 6936, QImage.Format.Format_Grayscale8)
    photograph.fill(128)
    assert photograph.save(str(tmp_path / "photo.jpg"))
    kept = QImage.fromData(read_portrait(tmp_path / "photo.jpg"))
    assert (kept.width(), kept.height()) == (512, 384)
