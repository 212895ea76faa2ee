"""What holds in every game."""

import json

import pytest

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.sheet import sheet_text
from starguild_desktop.services import campaigns, library, search
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.records import from_stored


@pytest.fixture(params=GAMES)
def game(request, workspace):
    campaigns.open_sample(workspace, GAMES[request.param])
    return workspace.game


def listed(workspace):
    return [library.find(workspace, Document, each.id) for each in library.listing(workspace)]


def test_every_document_comes_back_equal_from_its_stored_form(workspace, game):
    documents = [workspace.campaign, library.starter_pack(game), *listed(workspace)]
    assert {each.listed_as for each in documents} >= {"character", "scene"}
    for document in documents:
        assert from_stored(type(document), json.loads(document.model_dump_json())) == document


def test_every_listed_document_has_a_sheet_under_its_name(workspace, game):
    for document in listed(workspace):
        assert document.name in sheet_text(game.sheet(workspace, document, 0))


def test_the_reference_tells_the_games_rules_from_ours(game):
    entries = search.reference(game.key)
    assert {each.source for each in entries} == {"game", "ours"}
    assert len({each.title for each in entries}) == len(entries)
