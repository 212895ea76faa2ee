import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from killer import kill_repeatedly
from sharing_kit import add_npc, command, everything

from starguild_desktop.errors import Damaged, Refusal, StorageError
from starguild_desktop.rules.documents.change import Change
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.services import campaigns, log, packs, safety
from starguild_desktop.services.games import open_workspace
from starguild_desktop.store import backups, database, migrations


def names(workspace):
    return [each.name for each in workspace.every(Npc)]


@pytest.fixture
def closed(folder):
    """The file of a closed library, whose one backup has Guard but not Later."""
    with closing(open_workspace(folder)) as workspace:
        add_npc(workspace)
        safety.back_up(workspace)
        add_npc(workspace, "Later")
    return folder / database.FILE_NAME


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_a_killed_writer_loses_no_acknowledged_action(folder):
    assert kill_repeatedly(folder, 3) >= 3


def test_a_backup_is_made_only_after_a_change_and_holds_what_is_still_in_the_journal(workspace):
    add_npc(workspace)
    first = safety.back_up(workspace)
    assert sql(first.path, "SELECT name FROM document WHERE kind = 'npc'") == [("Guard",)]
    workspace.remember("theme", "dark")
    assert safety.back_up(workspace) is None
    for change in (workspace.undo, workspace.redo, lambda: log.annotate(workspace, "Hello")):
        change()
        assert safety.back_up(workspace)


def test_backups_thin_to_days_weeks_and_months():
    now = datetime(2030, 6, 30, 23, tzinfo=UTC)
    every = [backups.Backup(now - timedelta(hours=6 * n), backups.ROUTINE, Path(str(n))) for n in range(4000)]
    every[777] = every[777]._replace(reason="before an upgrade")
    kept = backups.worth_keeping(every)
    assert {*every[:10], every[777]} <= kept
    assert {(now - timedelta(days=n)).date() for n in range(14)} <= {each.time.date() for each in kept}
    assert {(now - timedelta(weeks=n)).date() for n in range(8)} <= {each.time.date() for each in kept}
    assert len({(each.time.year, each.time.month) for each in kept}) == 24
    assert len(kept) < 55


def test_thinning_removes_only_its_own_files(workspace, folder):
    safety.back_up(workspace)
    (folder / "backups" / "mine.sqlite3").write_text("keep")
    for number in range(12):
        add_npc(workspace, f"Guard {number}")
        safety.back_up(workspace)
    assert len(safety.listing(folder)) == backups.LATEST_KEPT
    assert (folder / "backups" / "mine.sqlite3").read_text() == "keep"


def test_a_restore_can_itself_be_taken_back(closed, reopen, folder):
    workspace = reopen()
    safety.restore(workspace, safety.listing(folder)[0])
    assert names(workspace) == ["Guard"]
    workspace = reopen()
    assert names(workspace) == ["Guard"]
    assert safety.listing(folder)[0].reason == "before a restore"
    safety.restore(workspace, safety.listing(folder)[0])
    assert names(workspace) == ["Guard", "Later"]
    assert workspace.undo() == "Undid add Later."


def test_a_damaged_or_newer_backup_is_not_restored(closed, reopen, folder):
    workspace, backup = reopen(), safety.listing(folder)[0]
    sql(backup.path, "PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="newer"):
        safety.restore(workspace, backup)
    backup.path.write_bytes(backup.path.read_bytes()[:9000])
    with pytest.raises(StorageError, match="damaged"):
        safety.restore(workspace, backup)
    assert names(reopen()) == ["Guard", "Later"]


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "no header": lambda data: b"\xff" * 100 + data[100:],
    "zeroed pages": lambda data: data[:8192] + bytes(16384) + data[24576:],
    "garbled schema": lambda data: data.replace(b"CREATE TABLE step", b"CREATE \xff\xfeBLE step"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_library_is_set_aside_whole_and_the_last_good_backup_offered(closed, folder, damage):
    closed.write_bytes(broken := damage(closed.read_bytes()))
    with pytest.raises(Damaged, match="starguild restore"):
        open_workspace(folder)
    with closing(safety.open_or_set_aside(folder)) as workspace:
        assert Path(workspace.recall(safety.SET_ASIDE)).read_bytes() == broken
        for number in range(11):  # the new library's own backups must not push it out
            add_npc(workspace, f"New {number}")
            safety.back_up(workspace)
        safety.restore(workspace, safety.last_good(folder))
        assert names(workspace) == ["Guard"]
        assert not workspace.recall(safety.SET_ASIDE)


def test_damage_in_a_large_library_is_found_by_the_backup_and_never_copied(closed, folder, monkeypatch):
    monkeypatch.setattr(database, "CHECKED_ON_OPENING", 0)
    ((page,),) = sql(closed, "SELECT rootpage FROM sqlite_master WHERE name = 'portrait'")
    with closed.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with closing(open_workspace(folder)) as workspace, pytest.raises(Damaged):
        safety.back_up(workspace)
    assert len(list((folder / "backups").iterdir())) == 1
    with pytest.raises(Damaged):
        open_workspace(folder)


def test_the_command_line_restores_a_damaged_library(closed, capsys):
    closed.write_bytes(b"nonsense" * 100)
    assert command(capsys, "list")[0] == 2
    assert "The Tallow Run" in command(capsys, "backups")[1]
    assert command(capsys, "restore", 7) == (2, "There is no backup 7. “starguild backups” lists them.\n")
    assert "The damaged library is kept at" in command(capsys, "restore")[1]
    assert "npc        Guard\n" in command(capsys, "list")[1]


def test_a_damaged_record_pack_or_setting_is_named_and_kept_and_the_rest_shows(referee):
    workspace = referee.workspace
    add_npc(workspace, "Sound")
    ids = (workspace.every(Character)[0].id, packs.create(workspace, "Cracked").id)
    workspace.database.raw.execute("UPDATE document SET body = '{\"na' WHERE id IN (?, ?)", ids)
    for key in ("zoom", "geometry", "theme", "campaign", "paper"):
        workspace.remember(key, "\x01rubbish")
    referee.restart()
    referee.press("Ctrl+1", "Ctrl+2")
    assert "“Dax Harrow” cannot be read" in referee.text
    assert "“Cracked” cannot be read" in referee.text
    assert "Sound" in referee.text
    assert (
        len(referee.workspace.database.raw.execute("SELECT 1 FROM document WHERE body = '{\"na'").fetchall())
        == 2
    )


def test_a_migration_that_fails_halfway_leaves_the_last_whole_step(closed, folder, monkeypatch):
    def first(connection):
        connection.execute("ALTER TABLE setting ADD COLUMN one TEXT")

    def second(connection, sound=False):
        connection.execute("CREATE TABLE two (id INTEGER)")
        connection.execute("UPDATE document SET summary = 'migrated'")
        connection.execute("SELECT 1" if sound else "SELECT nothing FROM nowhere")

    released, start = migrations.STEPS, migrations.latest()
    monkeypatch.setattr(migrations, "STEPS", (*released, first, second))
    with pytest.raises(StorageError, match=f"stays at version {start + 1}"):
        open_workspace(folder)
    assert sql(closed, "PRAGMA user_version") == [(start + 1,)]
    assert not sql(closed, "SELECT 1 FROM sqlite_master WHERE name = 'two'")
    assert not sql(closed, "SELECT 1 FROM document WHERE summary = 'migrated'")
    before = safety.listing(folder)[0]
    assert (before.reason, sql(before.path, "PRAGMA user_version")) == ("before an upgrade", [(start,)])

    monkeypatch.setattr(migrations, "STEPS", (*released, first, lambda connection: second(connection, True)))
    with closing(open_workspace(folder)) as workspace:
        assert names(workspace) == ["Guard", "Later"]
        safety.restore(workspace, before)
    assert sql(closed, "PRAGMA user_version") == [(start + 2,)]


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [(f"user_version = {migrations.latest() + 1}", "newer"), ("application_id = 7", "not a")],
)
def test_a_newer_or_foreign_library_is_refused_untouched(closed, folder, pragma, cause):
    sql(closed, f"PRAGMA {pragma}")
    before = closed.read_bytes()
    with pytest.raises(StorageError, match=cause):
        safety.open_or_set_aside(folder)
    assert closed.read_bytes() == before


def test_a_full_disk_leaves_the_file_as_it_was_and_the_text_in_its_box(referee):
    raw = referee.workspace.database.raw
    npc = add_npc(referee.workspace, notes="short")
    referee.window.show_document(npc)
    referee.press("E")
    before = everything(referee.workspace)
    raw.execute("VACUUM")  # so that no freed page is left to write to
    raw.execute(f"PRAGMA max_page_count = {raw.execute('PRAGMA page_count').fetchone()[0]}")
    notes = referee.page.middle.currentWidget().notes
    notes.setPlainText("long " * 19_000)
    referee.settle()
    assert "disk is full" in referee.message
    assert "Not saved" in referee.text
    assert (notes.toPlainText(), referee.workspace.get(Npc, npc.id).notes) == ("long " * 19_000, "short")
    assert everything(referee.workspace) == before
    raw.execute("PRAGMA max_page_count = 1000000")
    notes.setPlainText("room again")
    referee.restart()
    assert referee.workspace.get(Npc, npc.id).notes == "room again"


def test_the_trash_gives_back_a_document_or_a_whole_campaign(reopen):
    workspace = reopen()
    npc, first = add_npc(workspace), workspace.campaign_id
    workspace.commit(Change("delete", remove=(npc.id,)))
    campaigns.delete(workspace)
    workspace = reopen()
    assert [each.name for each in safety.trashed(workspace)] == ["The Tallow Run", "Guard"]
    safety.put_back(workspace, npc.id)
    assert workspace.every(Npc) == [npc]
    safety.put_back(workspace, first)
    assert (workspace.campaign_id, len(workspace.every(Character))) == (first, 4)
    workspace.undo()
    assert workspace.campaign.name == "New campaign"
    with pytest.raises(Refusal, match="not in the trash"):
        safety.put_back(workspace, npc.id)


def test_emptying_the_trash_takes_only_what_is_in_it_after_a_backup(workspace, folder):
    doomed = workspace.campaign_id
    campaigns.delete(workspace)
    kept, gone = add_npc(workspace, "Kept"), add_npc(workspace, "Gone")
    workspace.commit(Change("delete", remove=(gone.id,)))
    safety.empty_trash(workspace)
    assert safety.trashed(workspace) == []
    assert not any(doomed in row for row in workspace.database.raw.iterdump() if '"setting"' not in row)
    assert (workspace.every(Npc), workspace.step_label(back=True)) == ([kept], "delete")
    safety.restore(workspace, safety.listing(folder)[0])
    assert len(safety.trashed(workspace)) == 2
