import base64
import hashlib
import json
from contextlib import closing

import pytest
from sharing_kit import AWKWARD, add_npc, command, everything, load, png, unstamped

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Entry, Span
from starguild_desktop.rules.documents.change import Change
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.rules.games.starguild.scene_kinds import Fight
from starguild_desktop.services import campaigns, library, log, operations, packs, safety
from starguild_desktop.services.games import GAMES, open_workspace
from starguild_desktop.services.sharing.exporting import export
from starguild_desktop.services.sharing.imports import importing
from starguild_desktop.services.system import files
from starguild_desktop.services.system.work import finish


@pytest.fixture
def other(tmp_path):
    with closing(open_workspace(tmp_path / "other")) as workspace:
        yield workspace


@pytest.fixture
def file(tmp_path):
    return tmp_path / "shared.starguild"


def told(workspace):
    standing = (each for each in log.read(workspace, limit=None) if not each.undone)
    return [(each.time, each.entry.text(), [note.text() for note in each.notes]) for each in standing]


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_comes_back_byte_for_byte_in_another_library(workspace, other, file, game):
    campaigns.open_sample(workspace, GAMES[game])
    operations.duplicate(workspace, packs.every(workspace)[0])
    for text in AWKWARD:
        log.annotate(workspace, text)
        log.annotate(workspace, text, about=log.read(workspace)[0].id, secret=True)
    export(workspace, file)
    first = file.read_bytes()
    load(other, file)
    assert (other.campaign, told(other)) == (workspace.campaign, told(workspace))
    export(other, file)
    assert file.read_bytes() == first
    assert load(other, file).idle


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_shares_no_id_with_its_original_and_its_references_hold(workspace, file, game):
    campaigns.open_sample(workspace, GAMES[game])
    own = [
        each
        for kind in workspace.game.kinds().values()
        for each in workspace.every(kind)
        if not each.game_wide
    ]
    export(workspace, file)
    name = workspace.campaign.name
    load(workspace, file, "copy")
    assert workspace.campaign.name == f"{name} copy"
    export(workspace, file)
    assert [each.name for each in own if each.id in file.read_text(encoding="utf-8")] == []
    copies = [
        each for kind in workspace.game.documents for each in workspace.every(kind) if not each.game_wide
    ]
    assert len(copies) == len(own) - 1
    assert all(library.find(workspace, object, key) for each in copies for key in each.needs())


@pytest.mark.parametrize("game", GAMES)
def test_anything_listed_exports_alone_into_a_library_on_any_game(workspace, other, file, game):
    campaigns.open_sample(workspace, GAMES[game])
    for kind in (each for each in workspace.game.documents if each.listed_as):
        for document in workspace.every(kind)[:1]:
            export(workspace, file, [document])
            load(other, file)
            assert unstamped(other.get(kind, document.id)) == document


def test_a_scene_brings_its_characters_and_their_portraits(workspace, other, file):
    dax = workspace.every(Character)[0].but(portrait=workspace.add_portrait(png()))
    workspace.put("portrait", dax)
    export(workspace, file, workspace.every(Fight))
    assert load(other, file).counts()["added"] == 1 + 4 + 4  # each character brings their contact
    assert other.portrait(other.get(Character, dax.id).portrait) == png()
    assert other.undo() == "Undid import shared.starguild."
    assert (len(other.every(Character)), len(other.every(Fight))) == (4, 1)


@pytest.mark.parametrize(
    ("choice", "after"),
    [
        ("replace", [("Guard", "old")]),
        ("skip", [("Guard", "new")]),
        ("copy", [("Guard", "new"), ("Guard copy", "old")]),
    ],
)
def test_replace_copy_or_skip(workspace, file, choice, after):
    npc = add_npc(workspace, notes="old")
    export(workspace, file, [npc])
    workspace.put("edit", npc.but(notes="new"))
    assert load(workspace, file, choice).arrivals[0].differences == ("notes",)
    assert [(each.name, each.notes) for each in workspace.every(Npc)] == after


def test_importing_into_another_campaign_takes_nothing_from_the_first(workspace, file):
    first, fight = workspace.campaign_id, workspace.every(Fight)[0]
    export(workspace, file, [fight])
    campaigns.create(workspace, workspace.game, "Second")
    load(workspace, file)
    assert set(workspace.every(Fight)[0].needs()) == {each.id for each in workspace.every(Character)}
    assert load(workspace, file).idle
    campaigns.switch(workspace, first)
    assert (workspace.every(Fight), len(workspace.every(Character))) == ([fight], 4)


def test_replacing_a_campaign_trashes_what_the_file_lacks_in_one_step(workspace, file):
    export(workspace, file)
    log, late = told(workspace), Character(id="late", name="Latecomer")
    workspace.put("add", late)
    assert [each.name for each in load(workspace, file, "replace").removed] == ["Latecomer"]
    assert (workspace.find(Character, "late"), told(workspace)) == (None, log)
    workspace.undo()
    assert (workspace.get(Character, "late"), told(workspace)) == (late, log)


def test_undoing_a_campaigns_import_goes_back_and_redo_or_the_file_brings_it_again(workspace, other, file):
    export(workspace, file)
    home = other.campaign_id
    load(other, file)
    for again in (
        other.redo,
        lambda: load(other, file),
        lambda: safety.put_back(other, workspace.campaign_id),
    ):
        other.undo()
        assert [each.id for each in campaigns.campaigns(other)] == [home] == [other.campaign_id]
        again()
        assert (other.campaign_id, other.every(Fight)) == (workspace.campaign_id, workspace.every(Fight))
        assert told(other) == told(workspace)
        assert len(log.read(other, limit=None)) == len(told(workspace))


def test_amending_a_roll_in_a_copy_leaves_the_original_log_alone(workspace, file):
    workspace.commit(Change("roll", log=(Entry(spans=(Span(text="Misses"),), ref="r"),)))
    first, log = workspace.campaign_id, told(workspace)
    export(workspace, file)
    load(workspace, file, "copy")
    workspace.commit(Change("amend", log=(Entry(spans=(Span(text="Hits"),), ref="r"),), amends="r"))
    campaigns.switch(workspace, first)
    assert told(workspace) == log


def test_a_packs_npc_arrives_as_ones_own_only_where_the_pack_lacks_it(workspace, file):
    export(workspace, file, [library.by_name(workspace, "Rancher")])
    assert load(workspace, file).idle
    packs.switch(workspace, packs.every(workspace)[0], False)
    load(workspace, file)
    packs.switch(workspace, packs.every(workspace)[0], True)
    assert len({each.id for each in library.listing(workspace) if each.name == "Rancher"}) == 2


def test_dropping_an_import_at_any_point_writes_nothing(workspace, other, file):
    export(workspace, file)
    before, work = everything(other), importing.carry_out(other, finish(importing.preview(other, file)))
    while next(work) < 1:
        assert everything(other) == before
    work.close()
    assert everything(other) == before


def test_an_import_that_fills_the_disk_writes_nothing(workspace, other, file):
    for _ in range(10):
        add_npc(workspace, notes="long " * 19_000)
    export(workspace, file)
    raw, before, home = other.database.raw, everything(other), other.campaign_id
    raw.execute(f"PRAGMA max_page_count = {raw.execute('PRAGMA page_count').fetchone()[0]}")
    with pytest.raises(Refusal, match="disk is full"):
        load(other, file)
    assert (everything(other), other.campaign_id, other.every(Npc)) == (before, home, [])


def changed(change):
    def make(good):
        parsed = json.loads(good)
        change(parsed, parsed["documents"][0]["document"])
        return json.dumps(parsed).encode()

    return make


def huge_portrait(parsed, document):
    image = png(claims=(60_000, 60_000))
    document["portrait"] = hashlib.sha256(image).hexdigest()
    parsed["portraits"] = {document["portrait"]: base64.b64encode(image).decode()}


BAD = {
    "is empty": lambda good: b"\xef\xbb\xbf\r\n",
    "cut short at line": lambda good: good[:400],
    "is a PDF, not": lambda good: b"%PDF-1.4 ...",
    "not an export from": lambda good: b'{"name": "package"}',
    "nested too deeply": lambda good: b"[" * 1_000_000,
    "not UTF-8 text at line": lambda good: good.replace(b"Dax", b"D\xe4x"),
    "not valid JSON: .* at line": lambda good: good.replace(b"Dax", b"\\ud800"),
    "newer Starguild": changed(lambda parsed, _: parsed.update(format=3, novelty=1)),
    r"\(document 1\): It is from a newer": changed(lambda _, document: document.update(format=99)),
    "Its game is “chess”": changed(lambda parsed, _: parsed.update(game="chess")),
    "“Dax Harrow” .document 1.: The level should be": changed(lambda _, document: document.update(level=99)),
    "The lineage of document 1": changed(lambda parsed, _: parsed["documents"][0].update(lineage=[1])),
    "same id": changed(lambda parsed, _: parsed["documents"].append(parsed["documents"][0])),
    "60,000 by 60,000 pixels": changed(huge_portrait),
    "Log entry 1: The time": changed(lambda parsed, _: parsed.update(log=[{"time": 1e300}])),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_export_is_refused_by_file_place_and_cause_and_writes_nothing(workspace, file, cause):
    export(workspace, file, workspace.every(Character)[:1])
    file.write_bytes(BAD[cause](file.read_bytes()))
    before = everything(workspace)
    with pytest.raises(Refusal, match=f"^shared.starguild.*{cause}"):
        load(workspace, file)
    assert everything(workspace) == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_saved_again_by_a_windows_editor_is_the_same(workspace, file, encoding):
    export(workspace, file, [add_npc(workspace, "Señor 星")])
    file.write_text(file.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert load(workspace, file).idle


@pytest.mark.parametrize(
    ("name", "legal"),
    [
        ('A/B\\C: "D"?', "A B C D"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("..", "Unnamed"),
        ("星" * 120, "星" * 60),
    ],
)
def test_any_name_gives_a_legal_file_name(name, legal):
    assert files.file_name(name) == legal


@pytest.mark.usefixtures("empty_folder")
def test_the_command_line_exports_and_imports(tmp_path, capsys):
    file, elsewhere = tmp_path / "dax.JSON", ("--data-dir", tmp_path / "elsewhere")
    assert command(capsys, "export", file, "dax harrow")[0] == 0
    assert command(capsys, "new", "starguild", "Mine", *elsewhere)[0] == 0
    planned = "add      character  Dax Harrow\nadd      cast       Old Pell\n"
    assert command(capsys, "import", file, "--dry-run", *elsewhere) == (0, planned)
    assert json.loads(command(capsys, "import", file, "--json", *elsewhere)[1])["added"] == 2
    assert command(capsys, "list", *elsewhere)[1].count("Dax Harrow") == 1
    assert "Did you mean Rancher?" in command(capsys, "export", file, "Ranchr")[1]
    for words in (
        ("import", "absent.csv"),
        ("import", "a.xlsx"),
        ("export", "a.doc"),
        ("export", tmp_path / "no/a.json"),
    ):
        code, said = command(capsys, *words)
        assert (code, said.count("\n")) == (2, 1)


def test_copies_can_be_told_apart(workspace, other, file):
    export(workspace, file, [add_npc(workspace, "G" * 120)])
    for _ in range(2):
        load(workspace, file, "copy")
    assert [each.name[-8:] for each in workspace.every(Npc)] == ["G" * 8, "GGG copy", "G copy 2"]
    export(workspace, file, [])
    for _ in range(2):
        load(workspace, file, "copy")
    assert workspace.campaign.name == "The Tallow Run copy 2"
    assert "also called The Tallow Run" in load(other, file).bundle.remarks[0]


def test_a_folder_with_no_notes_is_refused(workspace, tmp_path):
    with pytest.raises(Refusal, match="holds no Markdown"):
        load(workspace, tmp_path)
