"""The files in each numbered folder are from that released format. They are never edited or made again."""

import hashlib
import json
import shutil
from contextlib import closing

import pytest
from sharing_kit import FORMAT_1, load, png, unstamped

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.services import campaigns, library, log
from starguild_desktop.services.games import GAMES, open_workspace
from starguild_desktop.services.sharing.exporting import export, gather
from starguild_desktop.services.sharing.exports.bundle import encode
from starguild_desktop.services.system.work import finish


@pytest.mark.parametrize("version", ["1", "3"])
def test_the_released_files_are_as_they_were(version):
    home = FORMAT_1.with_name(version)
    digests = json.loads(home.with_suffix(".json").read_text())
    files = {path.relative_to(home).as_posix(): path for path in home.rglob("*") if path.is_file()}
    assert {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()} == digests


def test_a_library_of_format_1_opens_saves_and_reopens_equal(folder, reopen):
    folder.mkdir()
    shutil.copy(FORMAT_1 / "library.sqlite", folder / "library.sqlite3")
    workspace = reopen()
    first = finish(gather(workspace, ()))
    assert (workspace.problems, len(first.documents)) == ({}, 12 + 4)  # with each character's contact
    assert workspace.portrait(workspace.every(Character)[0].portrait) == png()
    assert workspace.undo() == "Undid note."
    workspace.redo()
    workspace.put("rename", *(each.but(name="Changed") for each in first.documents))
    workspace.put("save again", *first.documents)
    assert finish(encode(finish(gather(reopen(), ())))) == finish(encode(first))


@pytest.mark.parametrize(
    ("name", "holds"),
    [
        ("campaign.starguild", "Claim agent"),
        ("scene.starguild", "Stockyard ambush"),
        ("npcs.csv", "Café owner"),
        ("pack.toml", "Claim agent"),
        ("typed-pack.toml", "Claim agent"),
    ],
)
def test_a_file_of_format_1_imports_saves_and_reopens_equal(workspace, tmp_path, name, holds):
    arrived = [each.document for each in load(workspace, FORMAT_1 / name).arrivals]
    assert holds in [each.name for each in library.listing(workspace)]
    export(workspace, tmp_path / name, arrived if "campaign" not in name else ())
    with closing(open_workspace(tmp_path / "again")) as again:
        load(again, tmp_path / name)
        assert [unstamped(again.get(Document, each.id)) for each in arrived] == arrived
        assert "campaign" not in name or log.read(again)[0].notes[0].text() == "Remember the <b>crate</b>"


@pytest.mark.parametrize("game", ["starpunk", "spurg", "scattered-stars"])
def test_each_games_library_export_and_pack_of_format_1_open_whole(folder, reopen, tmp_path, game):
    folder.mkdir()
    shutil.copy(FORMAT_1 / "four-games.sqlite", folder / "library.sqlite3")
    stored = reopen()
    campaigns.open_sample(stored, GAMES[game])
    with closing(open_workspace(tmp_path / "other")) as other:
        arrived = [each.document for each in load(other, FORMAT_1 / f"{game}.starguild").arrivals]
        assert {each.kind for each in arrived} > {"campaign"}
        assert [stored.get(Document, each.id) for each in arrived] == arrived
        assert [each.entry for each in log.read(stored)] == [each.entry for each in log.read(other)]
        (pack,) = (each.document for each in load(other, FORMAT_1 / f"{game}.toml").arrivals)
        export(other, tmp_path / "again.toml", [pack])
    load(stored, tmp_path / "again.toml")
    assert (stored.get(Document, pack.id), stored.problems) == (pack, {})
