"""What an import proposes for each sort of file: what loses nothing is taken, and all else is named."""

import os
import sqlite3
from contextlib import closing

import pytest
from sharing_kit import add_npc, as_format_1, everything, load

from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.rules.games.starguild.scene_kinds import Fight
from starguild_desktop.rules.story.cast import CastMember, Status
from starguild_desktop.rules.story.pages import Page
from starguild_desktop.services import library, log, operations, packs, safety
from starguild_desktop.services.games import open_workspace
from starguild_desktop.services.sharing import sheets
from starguild_desktop.services.sharing.exporting import export
from starguild_desktop.services.story import notebook, people
from starguild_desktop.store import database
from starguild_desktop.ui.panels.files import import_file

ENDINGS = ["starguild", "zip", "csv"]


@pytest.fixture
def other(tmp_path):
    with closing(open_workspace(tmp_path / "other")) as workspace:
        yield workspace


def write(workspace, kind, text):
    workspace.put("write", workspace.every(kind)[0].with_prose(text))


def text(workspace, kind=Npc):
    return workspace.every(kind)[0].prose()


def saved(path, words, time):
    path.parent.mkdir(exist_ok=True)
    path.write_text(words, encoding="utf-8")
    os.utime(path, (time, time))
    return path


def versions(workspace, tmp_path, ending, *texts):
    """A file for each, of one NPC."""
    add_npc(workspace)
    for number, words in enumerate(texts):
        write(workspace, Npc, words)
        export(workspace, path := tmp_path / f"{words}.{ending}", workspace.every(Npc))
        os.utime(path, (1e9 + number, 1e9 + number))
    return [tmp_path / f"{words}.{ending}" for words in texts]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_newer_file_replaces_and_an_older_one_never_does(workspace, other, tmp_path, ending):
    first, second, third = versions(workspace, tmp_path, ending, "first", "second", "third")
    load(other, first)
    assert (load(other, third).remarks(), text(other)) == ([], "third")
    first.touch()
    for older in (first, second):
        assert load(other, older).remarks() == ["Not taken (the file’s version is older): Guard."]
    assert text(other) == "third"


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_change_made_here_stays_though_it_has_been_exported(workspace, other, tmp_path, ending):
    first, second = versions(workspace, tmp_path, ending, "first", "second")
    load(other, first)
    write(other, Npc, "ours")
    export(other, tmp_path / f"ours.{ending}")
    second.touch()
    assert ("Guard" in load(other, second).remarks()[0], text(other)) == (True, "ours")


@pytest.mark.parametrize("ending", ENDINGS)
def test_undo_and_redo_carry_what_is_known_of_an_import(workspace, other, tmp_path, ending):
    first, second, third = versions(workspace, tmp_path, ending, "first", "second", "third")
    load(other, first)
    load(other, second)
    other.undo()
    load(other, second)
    assert text(other) == "second"
    other.undo()
    other.redo()
    load(other, third)
    assert text(other) == "third"


def test_what_is_made_after_an_undo_does_not_pass_for_newer(workspace, other, tmp_path):
    first, second = versions(workspace, tmp_path, "zip", "first", "second")
    load(other, first)
    load(other, second)
    write(other, Npc, "undone")
    export(other, tmp_path / "undone.zip", other.every(Npc))
    other.undo()
    other.undo()
    write(other, Npc, "theirs")
    export(other, tmp_path / "back.zip", other.every(Npc))
    assert load(workspace, tmp_path / "back.zip").remarks() == [
        "Not taken (changed both here and in the file): Guard."
    ]


def test_a_restored_backup_takes_the_files_that_came_after_it(workspace, other, tmp_path):
    first, second = versions(workspace, tmp_path, "zip", "first", "second")
    load(other, first)
    backup = safety.back_up(other, "by hand")
    load(other, second)
    safety.restore(other, backup)
    assert (text(other), load(other, second).counts()["replaced"]) == ("first", 1)


def test_an_export_that_cannot_be_noted_is_still_known_when_it_comes_back(workspace, other, folder, tmp_path):
    add_npc(workspace, notes="first")
    before = everything(workspace)
    with closing(open_workspace(folder, unwritable="Read-only.")) as reader:
        export(reader, tmp_path / "out.zip", reader.every(Npc))
    assert everything(workspace) == before
    load(other, tmp_path / "out.zip")
    write(other, Npc, "second")
    export(other, tmp_path / "back.zip", other.every(Npc))
    load(workspace, tmp_path / "back.zip")
    assert text(workspace) == "second"


def test_a_library_of_version_3_keeps_whatever_differs(workspace, reopen, folder, tmp_path):
    first, _ = versions(workspace, tmp_path, "starguild", "first", "second")
    as_format_1(first)
    schema = "SELECT type, name FROM sqlite_master ORDER BY name"
    new = workspace.database.raw.execute(schema).fetchall()
    with closing(sqlite3.connect(folder / database.FILE_NAME)) as old:
        old.executescript("DROP TRIGGER passage_follows_undo; DROP TABLE passage; PRAGMA user_version = 3")
    workspace = reopen()
    assert load(workspace, first).remarks() == ["Not taken (nothing shows which version is newer): Guard."]
    assert (text(workspace), workspace.database.raw.execute(schema).fetchall()) == ("second", new)


def test_an_old_campaign_reverts_nothing_and_trashes_nothing(workspace, tmp_path):
    log.annotate(workspace, "A slip")
    export(workspace, tmp_path / "old.zip")
    workspace.undo()
    workspace.put("later", workspace.campaign.but(day=9), Character(id="late", name="Latecomer"))
    operations.delete(workspace, fight := workspace.every(Fight)[0])
    before = everything(workspace)
    assert load(workspace, tmp_path / "old.zip").remarks() == [
        "Not taken (the file’s version is older): The Tallow Run’s own settings and notes.",
        f"Not taken (deleted here): {fight.name}.",
        "Kept, though the file lacks them: Latecomer.",
    ]
    assert everything(workspace) == before


def test_a_campaign_played_on_both_sides_gains_what_the_file_has(workspace, other, tmp_path):
    export(workspace, tmp_path / "a.zip")
    load(other, tmp_path / "a.zip")
    other.put("play", other.campaign.but(day=5), other.every(Character)[0].but(standing="Baron"))
    log.annotate(other, "Lucky", about=log.read(other)[0].id)
    export(other, tmp_path / "b.zip")
    write(workspace, Character, "Ours")
    for _ in range(2):
        load(workspace, tmp_path / "b.zip")
        dax = workspace.every(Character)[0]
        assert (workspace.campaign.day, dax.standing, dax.notes) == (5, "Baron", "Ours")
        assert [note.text() for each in log.read(workspace) for note in each.notes] == ["Lucky"]
        workspace.undo()


def test_an_adventure_revives_nobody_and_still_brings_its_authors_changes(workspace, other, tmp_path):
    people.new_person(workspace, "Orr")
    notebook.new_page(workspace, "Inn", text="First")
    adventure = notebook.new_adventure(workspace, "Salt").but(text="[[Orr]] at [[Inn]]")
    workspace.put("write", adventure)
    export(workspace, tmp_path / "salt.zip", [adventure])
    load(other, tmp_path / "salt.zip")
    for side in (workspace, other):
        side.put("kill", side.every(CastMember)[-1].but(status=Status.DEAD, notes="Shot"))
    workspace.put("show", workspace.every(Page)[0].but(text="Second", given={"blocks": ["Open"]}))
    export(workspace, tmp_path / "salt.zip", [adventure])
    for side in (workspace, other):
        assert "Orr" in load(side, tmp_path / "salt.zip").remarks()[0]
        assert (side.every(CastMember)[-1].status, text(side, Page)) == (Status.DEAD, "Second")
    assert workspace.every(Page)[0].given


def test_a_second_sheet_does_not_erase_an_edited_npc(workspace, tmp_path):
    load(workspace, saved(tmp_path / "a.csv", "Name,Passion\nGuard,1\nSpy,1\n", 1e9))
    write(workspace, Npc, "Ours")
    load(workspace, tmp_path / "a.csv")
    plan = load(workspace, saved(tmp_path / "b.csv", "Name,Notes\nGuard,Theirs\nSpy,Theirs\n", 2e9))
    assert plan.remarks() == ["Not taken (changed here): Guard."]
    assert [each.notes for each in workspace.every(Npc)] == ["Ours", "Theirs"]


def test_a_sheet_goes_out_and_is_edited_time_after_time(workspace, tmp_path):
    add_npc(workspace)
    sheet = tmp_path / "npcs.csv"
    for number in range(3):
        write(workspace, Npc, f"Ours {number}")
        export(workspace, sheet, overwrite=True)
        sheet.write_bytes(sheet.read_bytes().replace(b"Ours", b"Edited"))
        load(workspace, sheet)
        assert text(workspace) == f"Edited {number}"


def test_a_note_is_updated_from_its_folder_but_never_loses_its_secret(workspace, tmp_path):
    note = tmp_path / "notes" / "Inn.md"
    load(workspace, saved(note, "Open\n\n%%Hidden%%", 1e9).parent)
    workspace.put("show", workspace.every(Page)[0].but(given={"blocks": ["Open"]}))
    load(workspace, saved(note, "Opened\n\n%%Hidden%%", 1e9 + 1).parent)
    players = saved(tmp_path / "players" / "Inn.md", "Opened", 1e9 + 2).parent
    for folder in (players, saved(note, "Opened", 1e9 + 2).parent):
        assert load(workspace, folder).remarks() == [
            "Not taken (the file lacks a secret that it has here): Inn."
        ]
    assert text(workspace, Page) == "Opened\n\n%%Hidden%%"


def test_a_pack_is_updated_until_it_is_edited_here(workspace, tmp_path):
    file = tmp_path / "mine.toml"
    for number, name in enumerate(("First", "Second")):
        load(workspace, saved(file, f'id = "mine"\nname = "{name}"\n', 1e9 + number))
    assert packs.every(workspace)[-1].name == "Second"
    workspace.put("rename", packs.every(workspace)[-1].but(name="Ours"))
    assert load(workspace, saved(file, 'id = "mine"\nname = "Third"\n', 2e9)).idle


def test_stat_blocks_with_the_name_of_ones_own_card_get_the_same_preview_in_the_window(referee, tmp_path):
    workspace = referee.workspace
    block = sheets.markdown_of(workspace, library.by_name(workspace, "Rancher"))
    load(workspace, file := saved(tmp_path / "a.txt", block, 1e9))
    write(workspace, Npc, "Ours")
    assert load(workspace, file).idle
    import_file(referee.window, file)
    referee.finish_thinking()
    assert "1 to keep, so nothing changes." in referee.text
