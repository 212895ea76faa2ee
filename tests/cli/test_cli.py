"""The command line."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from pypdf import PdfReader
from sharing_kit import add_npc

from starguild_desktop.cli import main
from starguild_desktop.services import campaigns
from starguild_desktop.services.story import notebook
from starguild_desktop.store import backups, database
from starguild_desktop.ui.shell.instance import sole_writer


@pytest.fixture
def ask(capsys):
    """Run a command with --json and return what it printed."""

    def ask(command, *words):
        code = main([command, "--json", *map(str, words)])
        out, err = capsys.readouterr()
        assert (code, err) == (0, "")
        return json.loads(out)

    return ask


@pytest.fixture
def refused(capsys):
    """Run a command that must exit 2 with one line on stderr, and return that line."""

    def refused(*words):
        code = main(list(map(str, words)))
        out, err = capsys.readouterr()
        assert (code, out, err.count("\n")) == (2, "", 1)
        return err

    return refused


def run(*words):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return subprocess.run(
        [sys.executable, "-m", "starguild_desktop", *words],
        capture_output=True,
        encoding="utf-8",
        cwd=Path(__file__).parents[2],
        env={name: value for name, value in os.environ.items() if name not in hidden},
        timeout=120,
    )


@pytest.mark.parametrize(
    ("words", "total"),
    [
        (["2d6!+1", "--faces", "6,3,2"], 12),
        (["4D6", "kh3", "-", "2", "--faces", "1 4 5 6"], 13),
        (["-1+d%", "--faces", "100"], 99),
    ],
)
def test_roll(ask, words, total):
    assert ask("roll", *words)["total"] == total


def test_a_random_roll_reports_its_faces_and_makes_no_library(ask, folder):
    rolled = ask("roll", "3d6")
    assert (len(rolled["faces"]), sum(rolled["faces"]), folder.exists()) == (3, rolled["total"], False)


@pytest.mark.parametrize(
    ("words", "chance"),
    [
        (["2d6!", "--at-least", 9], "41/108"),
        (["3d6", "--at-most", 10], "1/2"),
        (["d4-3", "--at-most", -2], "1/4"),
    ],
)
def test_odds(ask, words, chance):
    assert ask("odds", *words)["probability"] == chance


@pytest.mark.parametrize(
    ("track", "bonus", "face", "marked", "margin", "result"),
    [
        ("stun", 3, 9, "", -3, "Staggered"),
        ("Stun", 3, 9, "staggered, Stunned", -3, "Unconscious"),
        ("stun", 3, 9, "Staggered,Stunned,Unconscious", -3, "Off the track"),
        ("social", 3, 12, "", 0, "Dazed"),
        ("chase", 5, 20, "", 10, "Unaffected"),
        ("drama", -6, 1, "", -20, "Catastrophe"),
    ],
)
def test_save(ask, track, bonus, face, marked, margin, result):
    saved = ask("save", track, "--bonus", bonus, "--tn", 15, "--face", face, "--marked", marked)
    assert (saved["margin"], saved["result"]) == (margin, result)


@pytest.mark.usefixtures("empty_folder")
def test_npc(ask):
    answer = ask("npc", "rancher", "--level", 4)
    assert answer.pop("traits")["Aim"] == "+11"
    assert answer == {
        "name": "Rancher",
        "level": 4,
        "rank": "Veteran",
        "abilities": {"passion": 4, "intellect": 3, "physique": 6},
        "saves": {"social": 4, "horror": 4, "chase": 3, "drama": 3, "stun": 6, "lethal": 6},
        "skills": {"coercion": 9, "commerce": 8, "aim": 11, "beastmaster": 11, "survival": 11},
        "conflicts": [
            {"name": "Intimidate", "bonus": 9, "tn": 19},
            {"name": "Revolver", "bonus": 11, "tn": 21},
            {"name": "Knife", "bonus": 6, "tn": 18},
        ],
    }
    assert ask("npc", "bounty", "hunter")["level"] == 0


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("save stun --bonus 3 --tn 15 --face 9", "Stun save 9 + 3 = 12 against TN 15, margin −3: Staggered"),
        ("odds 3d6 --at-most 10", "(1/2)"),
        ("npc Rancher --level 4", "Social save  +4*"),
        ("list", "character  Dax Harrow"),
    ],
)
@pytest.mark.usefixtures("empty_folder")
def test_without_json_the_answer_is_readable(capsys, words, text):
    assert main(words.split()) == 0
    assert text in capsys.readouterr().out


@pytest.mark.usefixtures("empty_folder")
def test_an_empty_library_lists_the_sample_and_the_packs_npcs(ask):
    rows = ask("list")
    assert [sum(row["kind"] == kind for row in rows) for kind in ("character", "npc", "scene")] == [4, 44, 2]
    assert ({row["game"] for row in rows}, len({row["id"] for row in rows})) == ({"starguild"}, 50)
    assert ask("list") == rows


def test_sample_makes_the_sample_current_and_adds_it_once(ask, workspace):
    sample = workspace.campaign_id
    campaigns.create(workspace, workspace.game, "Second")
    assert len(ask("list")) == 44
    assert (ask("sample", "Starguild")["id"], len(ask("list"))) == (sample, 50)


def test_the_data_folder_can_be_given_before_or_after_the_command(tmp_path, folder):
    for name in ("é one", "two"):
        (tmp_path / name).mkdir()
    assert main(["--data-dir", str(tmp_path / "é one"), "list"]) == 0
    assert main(["list", "--data-dir", str(tmp_path / "two")]) == 0
    assert sorted(path.parent.name for path in tmp_path.glob("*/*.sqlite3")) == ["two", "é one"]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("roll banana", "banana"),
        ("roll d20 --faces 21", "no face 21"),
        ("roll 2d6 --faces 3", "Too few"),
        ("roll 1001d6", "1,000"),
        ("roll", "required"),
        ("odds 2d6", "--at-least"),
        ("odds 101d6 --at-least 5", "100"),
        ("odds 2d6 --at-least 1.5", "whole number"),
        ("save luck --tn 10", "no “luck” track"),
        ("save stun", "--tn"),
        ("save stun --tn 10 --face 21", "no face 21"),
        ("save stun --tn 10 --face 0", "no face 0"),
        ("save stun --tn 10 --marked Injured", "no box “Injured”"),
        ("save stun --tn 10 --bonus " + "9" * 4300, "runs from"),
        ("npc Ranchr", "Did you mean Rancher?"),
        ("npc Rancher --level 10", "0 to 9"),
        ("npc Rancher --level -1", "0 to 9"),
        ("sample chess", "no game “chess”"),
        ("dance", "dance"),
    ],
    ids=lambda words: words[:40],
)
@pytest.mark.usefixtures("empty_folder")
def test_bad_input_exits_2_with_one_plain_message(refused, words, why):
    assert why in refused(*words.split())


@pytest.mark.parametrize(
    "words",
    [
        "export c.zip",
        "list",
        "find a",
        "npc Guard",
        "forecast Guard",
        "print a.pdf",
        "backups",
        "import a --dry-run",
    ],
)
def test_a_command_that_only_reads_refuses_a_missing_folder(refused, folder, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    assert "does not exist. Check STARGUILD_DATA_DIR" in refused(*words.split())
    assert "missing does not exist. Check --data-dir" in refused("--data-dir", "missing", *words.split())
    assert list(tmp_path.iterdir()) == []


def test_an_import_whose_backup_fails_does_not_say_that_nothing_changed(ask, folder, tmp_path, monkeypatch):
    def fill_the_disk(_source, _library, draft):
        with closing(sqlite3.connect(draft)) as copy:
            copy.executescript("PRAGMA max_page_count = 1; CREATE TABLE too_much (a)")

    monkeypatch.setattr(backups, "write_copy", fill_the_disk)
    (tmp_path / "a.csv").write_text("Name\nZed\n")
    answer = ask("import", tmp_path / "a.csv")
    (remark,) = answer["remarks"]
    assert (answer["added"], "Zed" in [each["name"] for each in ask("list")]) == (1, True)
    assert remark.startswith("The import itself is saved. No backup could be made")
    assert remark.endswith("disk is full. Free some space and try again.")


def test_import_names_what_it_keeps_and_replaces_it_when_told(ask, workspace, tmp_path):
    guard = add_npc(workspace, "Zed", notes="Old")
    ask("export", tmp_path / "a.zip")
    workspace.put("edit", guard.but(notes="New"))
    answer = ask("import", tmp_path / "a.zip")
    assert (answer["replaced"], answer["remarks"]) == (0, ["Not taken (the file’s version is older): Zed."])
    assert ask("import", tmp_path / "a.zip", "--existing", "replace")["replaced"] == 1


@pytest.mark.parametrize(("name", "flags"), [("out", ["--story"]), ("out/Inn.csv", [])])
def test_an_export_writes_over_an_edited_file_only_when_told(ask, refused, workspace, tmp_path, name, flags):
    campaigns.create(workspace, workspace.game, "Empty")
    notebook.new_page(workspace, "Inn", text="Ours")
    (tmp_path / "out").mkdir()
    for _ in range(2):
        ask("export", tmp_path / name, *flags)
    (file,) = (tmp_path / "out").iterdir()
    file.write_text("Edited")
    notebook.new_page(workspace, "A later page")
    assert file.name in refused("export", tmp_path / name, *flags)
    assert [each.read_text() for each in (tmp_path / "out").iterdir()] == ["Edited"]
    ask("export", tmp_path / name, *flags, "--overwrite")
    assert file.read_bytes() != b"Edited"


def test_an_open_window_refuses_a_writer_but_not_a_reader(ask, refused, folder):
    with sole_writer(folder):
        assert "has this library open" in refused("sample", "starguild")
        assert len(ask("list")) == 50


@pytest.mark.usefixtures("empty_folder")
def test_a_library_locked_by_another_program(ask, refused, folder, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    rows = ask("list")
    with closing(sqlite3.connect(folder / database.FILE_NAME)) as other:
        other.execute("PRAGMA locking_mode = EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        assert "locked by another program" in refused("list")
    assert ask("list") == rows


def test_sample_does_not_claim_a_switch_that_it_could_not_write(refused, workspace, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    campaigns.create(workspace, workspace.game, "Second")
    with closing(sqlite3.connect(workspace.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in refused("sample", "starguild")


@pytest.mark.parametrize("command", ["list", "sample starguild"])
def test_a_file_where_the_folder_should_be(refused, folder, command):
    folder.write_text("mine")
    assert "data folder" in refused(*command.split())
    assert folder.read_text() == "mine"


def test_a_damaged_library_is_named_and_left_alone(refused, folder):
    folder.mkdir()
    (folder / database.FILE_NAME).write_bytes(b"not a database" * 100)
    assert "damaged" in refused("list")
    assert (folder / database.FILE_NAME).read_bytes() == b"not a database" * 100


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so root takes an ordinary user's id meanwhile."""
    user = os.geteuid()
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        for path in (folder, *folder.iterdir()):
            path.chmod(0o755)


if os.name == "posix":  # a folder's read-only flag means nothing on Windows

    def test_a_read_only_folder_gets_a_plain_message_and_loses_nothing(ask, refused):
        with tempfile.TemporaryDirectory() as folder:
            rows = ask("list", "--data-dir", folder)
            with read_only(Path(folder)):
                assert "Allow writing" in refused("sample", "starguild", "--data-dir", folder)
                assert ask("list", "--data-dir", folder) == rows
            assert ask("list", "--data-dir", folder) == rows


def test_the_self_test_passes_with_no_display_and_leaves_the_library_alone(folder):
    result = run("self-test", "--json")
    assert result.returncode == 0, result.stderr
    assert "Starguild: undo works" in json.loads(result.stdout)["passed"]
    assert not folder.exists()


def test_the_exit_code_reaches_the_shell():
    result = run("roll", "d20", "--faces", "21")
    assert (result.returncode, result.stdout, result.stderr) == (2, "", "A d20 has no face 21.\n")


@pytest.mark.parametrize("game", ["starguild", "Starpunk", "spurg", "scattered stars"])
def test_new_makes_a_campaign_current_with_a_party_that_the_seed_decides(ask, game):
    made = ask("new", *game.split(), "The", "Long", "Way", "--party", 3, "--seed", 5)
    assert (sorted(made), made["name"]) == (["game", "id", "name", "party"], "The Long Way")
    assert sorted(row["name"] for row in ask("list", "--kind", "character")) == sorted(set(made["party"]))
    again = ask("new", made["game"], "Again", "--party", 3, "--seed", 5)
    assert (len(again["party"]), again["party"], again["id"] != made["id"]) == (3, made["party"], True)
    assert ask("new", made["game"], "Nobody")["party"] == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chess", "A"], "no game"),
        (["spurg", " "], "name"),
        (["spurg", "A", "--party", "-1"], "0 to 100"),
        (["spurg", "A", "--party", "101"], "0 to 100"),
    ],
)
def test_new_refuses_before_it_makes_anything(refused, folder, words, cause):
    assert cause in refused("new", *words)
    assert not folder.exists()


@pytest.mark.usefixtures("empty_folder")
def test_import_merges_unless_told_to_replace_and_reports_what_both_changed(ask, tmp_path):
    def changed(name, **changes):
        whole = json.loads((tmp_path / "dax.json").read_text(encoding="utf-8"))
        whole["documents"][0]["document"] |= changes
        (tmp_path / name).write_text(json.dumps(whole), encoding="utf-8")
        return tmp_path / name

    def dax():
        ask("export", tmp_path / "now.json", "Dax Harrow")
        return json.loads((tmp_path / "now.json").read_text(encoding="utf-8"))["documents"][0]["document"]

    ask("export", tmp_path / "dax.json", "Dax Harrow", "--players")
    answer = ask(
        "import", changed("table.json", standing="Baron", conviction_spent=2), "--existing", "replace"
    )
    assert (answer["replaced"], "merged" in answer) == (1, False)
    answer = ask("import", changed("home.json", standing="Duke", level=4))
    assert answer["merged"] == 1
    assert answer["conflicts"] == [
        {"name": "Dax Harrow", "field": "Standing", "here": "Baron", "file": "Duke", "kept": "here"}
    ]
    assert [dax()[each] for each in ("standing", "conviction_spent", "level")] == ["Baron", 2, 4]


@pytest.mark.usefixtures("empty_folder")
def test_each_printed_card_can_have_its_own_level(ask, tmp_path):
    ask("print", tmp_path / "cards.pdf", "Guard@3", "Guard", "Spy@7", "--level", 1)
    text = " ".join(PdfReader(tmp_path / "cards.pdf").pages[0].extract_text().split())
    assert [each for each in ("Level 3", "Level 1", "Level 7") if each not in text] == []
