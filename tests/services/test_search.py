"""Finding things from a few letters."""

import pytest

from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.services import campaigns, finding, search
from starguild_desktop.services.games import GAMES

NAMES = ["Bodyguard", "Royal guard", "Guard captain", "Guard", "Señor Ibáñez", "Rancher"]


def found(query):
    return [NAMES[index] for index, _ in search.ranked(query, NAMES)]


def test_a_names_start_beats_a_words_start_beats_the_middle():
    assert found("gua") == ["Guard", "Guard captain", "Royal guard", "Bodyguard"]


@pytest.mark.parametrize(
    ("query", "name"), [("SENOR", "Señor Ibáñez"), (" cap  gua ", "Guard captain"), ("rancer", "Rancher")]
)
def test_case_accents_word_order_and_a_typo_do_not_matter(query, name):
    assert found(query)[0] == name


@pytest.mark.parametrize("query", ["", "  ", "zzzz", ".*", "x" * 100_000], ids=len)
def test_nothing_matches(query):
    assert found(query) == []


def test_the_reference_is_searched_by_every_word():
    entries = [
        each for each in search.reference(GAMES["starguild"]) if search.holds(each.text, "CRASH harder")
    ]
    assert [each.source for each in entries] == ["game", "ours"]


def test_notes_are_this_campaigns_and_the_games(workspace):
    workspace.put("make", Npc(id="pell", name="Pell", notes="Sold the water rights."))
    assert {"Pell", "Stockyard ambush"} <= {each.name for each in finding.find(workspace, "water rights")}
    campaigns.create(workspace, workspace.game, "Second")
    assert [each.name for each in finding.find(workspace, "water rights")] == ["Pell"]


def test_an_excerpt_shows_the_match():
    assert search.excerpt("far " * 20 + "the\nKey is here", "key", 20) == "… the Key is here"
