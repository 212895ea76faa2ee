"""Each game's files of format 3 come in whole. `test_played.py` opens, undoes and plays its libraries."""

import hashlib

import played
import pytest
from sharing_kit import load
from story_kit import files_in

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.story.cast import CastMember
from starguild_desktop.rules.story.pages import Page, Picture
from starguild_desktop.services import campaigns, log
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.system.dice import RandomDice
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.store.database import Database

pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def expected(game):
    return played.expectations(game, 3)


@pytest.fixture
def empty(folder, game):
    """A library with only a new campaign of that game."""
    workspace = Workspace(Database(folder), GAMES, RandomDice(1))
    campaigns.create(workspace, GAMES[game], "Elsewhere")
    yield workspace
    workspace.close()


def said(workspace):
    """The words of the log and its notes, oldest first."""
    standing = (each for each in reversed(log.read(workspace, limit=None)) if not each.undone)
    return [entry.text() for each in standing for entry in (each.entry, *each.notes)]


def assert_holds(workspace, wanted):
    found = {(each.kind, each.name): each for each in played.documents(workspace).values()}
    found["campaign", workspace.campaign.name] = workspace.campaign
    assert [played.content(found[each["kind"], each["name"]], each) for each in wanted] == wanted
    for key in {key for each in found.values() for key in each.pictures()}:
        assert hashlib.sha256(workspace.portrait(key)).hexdigest() == key
    assert workspace.problems == {}


def test_the_library_holds_every_marker_word_its_log_and_a_players_own_campaign(game, folder, reopen):
    expected = played.lay_out(game, folder, 3)
    workspace = reopen()
    assert said(workspace) == expected.said
    assert workspace.get(CastMember, expected.ids["cast"]).marks()[0][0] == expected.wound
    stored = repr(
        (played.documents(workspace), expected.said, [*map(str, workspace.database.raw.iterdump())])
    )
    assert [word for word in (*expected.public, *expected.private) if word not in stored] == []
    campaigns.open_players_own(workspace, GAMES[game])
    assert (workspace.campaign_id, workspace.campaign.at_home) == (expected.home["campaign"], True)
    assert_holds(workspace, list(expected.home["now"].values()))


@pytest.mark.parametrize("name", ["campaign.starguild", "campaign.zip"])
def test_a_campaign_imports_with_its_log(expected, empty, name):
    load(empty, expected.folder / name)
    assert_holds(empty, expected.files[name])
    assert said(empty) == expected.said


@pytest.mark.parametrize(
    "name",
    [
        "adventure.starguild",
        "character-for-player.starguild",
        "character-for-referee.starguild",
        "character-from-home.starguild",
        "character-returned.starguild",
        "npcs.csv",
    ],
)
def test_a_file_imports_whole(expected, empty, name):
    load(empty, expected.folder / name)
    assert_holds(empty, expected.files[name])


def test_a_character_who_comes_back_merges_into_the_library_that_they_left(game, folder, reopen):
    expected = played.lay_out(game, folder, 3)
    workspace = reopen()
    load(workspace, expected.folder / "character-returned.starguild")
    key = expected.ids["character"]
    both = expected.now[key] | {"words": [*expected.now[key]["words"], "Zephyr"]}
    assert played.content(workspace.get(Document, key), both) == both


@pytest.mark.parametrize("name", ["notebook", "players-notebook"])
def test_a_notebook_imports_whole(expected, empty, name):
    load(empty, expected.folder / name)
    pages = {f"{each.folder}/{each.name}.md": each.text.encode() for each in empty.every(Page)}
    pictures = {f"{each.folder}/{each.name}": empty.portrait(each.image) for each in empty.every(Picture)}
    assert pages | pictures == files_in(expected.folder / name)
