"""What a library of format 3 kept from the players stays kept, and what it gave them becomes their copy."""

import hashlib

import played
import pytest
from story_kit import files_in

from starguild_desktop.rules.documents import Document
from starguild_desktop.services import campaigns
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.log.recap import recap
from starguild_desktop.services.play import AnyPlay
from starguild_desktop.services.sharing import notes, sheets
from starguild_desktop.services.sharing.exporting import export
from starguild_desktop.services.story import showing
from starguild_desktop.services.system.work import finish

pytestmark = pytest.mark.parametrize("game", GAMES)


def test_nothing_private_becomes_public(game, folder, reopen, tmp_path):
    expected = played.lay_out(game, folder, 3)
    workspace = reopen()
    finish(notes.write(workspace, tmp_path / "notebook", players=True))
    notebook = files_in(tmp_path / "notebook")
    character = workspace.get(Document, expected.ids["character"])
    export(workspace, tmp_path / "theirs.starguild", [character], players=True)
    theirs = repr(
        (
            AnyPlay(workspace).public_view(expected.scene),
            showing.on_show(workspace),
            recap(workspace, secrets=False),
            notebook,
            (tmp_path / "theirs.starguild").read_text("utf-8"),
            sheets.printable(workspace, character),
            sheets.markdown_of(workspace, character),
        )
    )
    assert [word for word in expected.private if word in theirs] == []
    still = {"Albatross", "Capstan", "Isthmus", "Jetsam", "Mizzen", "Osprey", "Pelican", "Rudder", "Vessel"}
    no_longer = {"Barnacle", "Dolphin", "Estuary", "Flotsam", "Halyard", "Keelson", "Lanyard", "Tiller"}
    assert {word for word in still | no_longer if word in theirs} == still
    pictures = {hashlib.sha256(each).hexdigest() for name, each in notebook.items() if name.endswith(".png")}
    assert pictures == {expected.pictures["public"][name] for name in ("Keelson.png", "Lanyard.png")}


def test_a_page_gets_its_copy_once(game, folder, reopen):
    key = played.lay_out(game, folder, 3).ids["plain_page"]
    workspace = reopen()
    workspace.put("edit", workspace.get(Document, key).but(text="Rewritten"))
    workspace = reopen()
    assert sheets.markdown_for_players(workspace, workspace.get(Document, key)).split() == [
        *("#", "The", "Isthmus", "Jetsam", "lines", "the", "shore.")
    ]


def test_a_players_own_notes_stay_theirs_and_reach_their_referee(game, folder, reopen, tmp_path):
    expected = played.lay_out(game, folder, 3)
    workspace = reopen()
    campaigns.open_players_own(workspace, GAMES[game])
    character = workspace.get(Document, expected.home["character"])
    assert "Zephyr" in sheets.markdown_of(workspace, character)
    (sent,) = export(workspace, tmp_path / "mine.starguild", [character])[1].documents
    assert ("Zephyr" in sent.player_notes, sent.notes) == (True, "")
