"""Each game's library, as a referee left it under each released format: it opens, undoes and plays on."""

import hashlib
import sqlite3
from contextlib import closing
from copy import deepcopy

import played
import pytest

from starguild_desktop.services import log, safety
from starguild_desktop.services.games import GAMES, open_workspace


@pytest.fixture(params=[1, 3])
def version(request):
    return request.param


@pytest.fixture(params=GAMES)
def expected(request, folder, version):
    return played.lay_out(request.param, folder, version)


def holds(new, old):
    """Whether all of the old JSON is in the new, which may have more keys."""
    if isinstance(old, dict):
        return all(key == "format" or holds(new[key], each) for key, each in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def in_todays_words(old):
    """A document of format 1, with what a scene now keeps under other names."""
    standings = {"running": "fighting", "escaped": "fled", "caught": "captive", "gave_up": "surrendered"}
    new = deepcopy(old)
    if "members" in new and (issued := new.pop("issued", None)):
        new["labels_used"] = [f"{name} {n + 1}" for name, last in issued.items() for n in range(last)]
    if "seen_turn" in new:
        new["shown_turn"] = new.pop("seen_turn")
    for unit in new.get("units", ()):
        unit["standing"] = standings[unit.pop("fate")]
    if "acted" in new:
        acted = new.pop("acted")
        for member in new["members"]:
            member["acted"] = member["id"] in acted
    return new


def assert_as_in(snapshot, workspace, expected):
    found = played.documents(workspace)
    if expected.version == 1:
        first_contacts = {f"{key}-contact" for key in (*expected.now, *expected.at_start)}
        old = {key: each for key, each in found.items() if key not in first_contacts}
        assert old == played.read(workspace, snapshot)
        return
    # An upgrade may add documents of its own.
    known = found.keys() & {*expected.now, *expected.at_end, *expected.at_backup}
    assert known == snapshot.keys()
    assert {key: played.content(found[key], like) for key, like in snapshot.items()} == snapshot


def test_it_opens_whole(expected, workspace, folder):
    found = played.documents(workspace)
    assert (workspace.campaign_id, workspace.problems) == (expected.campaign, {})
    assert_as_in(expected.now, workspace, expected)
    if expected.version == 1:
        assert all(
            holds(found[key].model_dump(mode="json"), in_todays_words(old["body"]))
            for key, old in expected.now.items()
        )
    (picture,) = found[expected.portrait["who"]].pictures()
    assert hashlib.sha256(workspace.portrait(picture)).hexdigest() == expected.portrait["sha256"]
    gone = {each.id: each.name for each in safety.trashed(workspace)}
    their_contacts = {f"{key}-contact" for key in gone}
    assert sorted(name for key, name in gone.items() if key not in their_contacts) == expected.trash
    assert sum(not each.undone for each in log.read(workspace, limit=None)) == expected.log
    reasons = [each.reason for each in safety.listing(folder)]
    upgrades = int(workspace.database.raw.execute("PRAGMA user_version").fetchone()[0] > expected.version)
    assert (reasons.count("before an upgrade"), len(reasons)) == (upgrades, expected.backups + upgrades)


def test_its_lists_know_drafts_and_ended_scenes_without_tags(expected, workspace):
    summaries = workspace.summaries(*workspace.game.kinds().values())
    found = played.documents(workspace)
    assert {each.id: (each.state, each.tags) for each in summaries} == {
        key: (each.state(), "\n".join(each.labels())) for key, each in found.items()
    }
    assert [each.id for each in summaries if each.state == "draft"] == list(filter(None, [expected.draft]))
    assert expected.version > 1 or "ended" in {each.state for each in summaries}


def test_it_undoes_to_its_start_and_redoes_to_its_end(expected, workspace):
    assert [workspace.undo() for _ in expected.undo] == [f"Undid {label}." for label in expected.undo]
    assert not workspace.step_label(back=True)
    assert_as_in(expected.at_start, workspace, expected)
    labels = [*reversed(expected.undo), *expected.redo]
    assert [workspace.redo() for _ in labels] == [f"Redid {label}." for label in labels]
    assert_as_in(expected.at_end, workspace, expected)


def test_play_goes_on_from_the_waiting_roll_and_all_of_it_undoes(expected, referee):
    title = "Combat" if expected.page in ("Scene", "Battle") else expected.page  # as the rail now has them
    assert (referee.page.title, referee.page.subject) == (title, expected.scene)
    assert referee.page.action_panel.prompt.prompt.name == expected.waiting
    referee.enter(expected.faces)
    if (choice := referee.page.action_panel.prompt.prompt) and not choice.dice:  # such as of a Benny
        referee.press("Return")
    assert (referee.problems, len(referee.log) > expected.log) == ([], True)
    for _ in range(6):
        referee.press("Shift+Return", "N")
    referee.restart()
    said = []
    while referee.workspace.step_label(back=True):
        said.append(referee.workspace.undo())
    assert len(said) > len(expected.undo) + 2
    assert not [each for each in said if "elsewhere" in each]
    assert_as_in(expected.at_start, referee.workspace, expected)


def test_its_trash_and_its_backups_come_back(expected, workspace, folder):
    for item in safety.trashed(workspace):
        safety.put_back(workspace, item.id)
    assert {each.name for each in played.documents(workspace).values()} >= set(expected.trash)
    old = [each for each in safety.listing(folder) if each.reason != "before an upgrade"]
    assert len(old) == expected.backups
    for backup in old:
        safety.restore(workspace, backup)
        if expected.version > 1:
            assert_as_in(expected.at_backup, workspace, expected)
        while workspace.step_label(back=True):
            assert "elsewhere" not in workspace.undo()
        assert_as_in(expected.at_start, workspace, expected)


def test_upgraded_tables_are_those_of_a_new_library(tmp_path, version):
    def tables(folder):
        open_workspace(folder).close()
        with closing(sqlite3.connect(folder / "library.sqlite3")) as connection:
            names = connection.execute("SELECT type, name FROM sqlite_master ORDER BY name").fetchall()
            return {
                name: connection.execute(f"PRAGMA {kind}_info({name})").fetchall() for kind, name in names
            }

    played.lay_out("starguild", tmp_path / "old", version)
    assert tables(tmp_path / "old") == tables(tmp_path / "new")
