"""A run of like edits, such as the words of a page, counts once against the undo limit."""

import pytest

from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.services import campaigns, log
from starguild_desktop.store import history

ANN = Character(id="ann", name="Ann", draft=False)
PELL = Npc(id="pell", name="Pell")  # campaigns share him, so his steps hold whole bodies


@pytest.fixture(autouse=True)
def short_history(monkeypatch):
    monkeypatch.setattr(history, "STEPS_KEPT", 4)


def write(workspace, person, words):
    """Returns the notes as they stood after each word."""
    texts = [" ".join(words[: count + 1]) for count in range(len(words))]
    for text in texts:
        workspace.put("write", person.but(notes=text))
    return texts


def undo_all(workspace):
    labels = []
    while label := workspace.step_label(back=True):
        labels.append(label)
        assert workspace.undo() == f"Undid {label}."
    return labels


@pytest.mark.parametrize("person", [ANN, PELL], ids=["own", "shared"])
def test_the_last_words_go_singly_and_the_older_ones_together(reopen, person):
    workspace = reopen()
    workspace.put("make", person)
    texts = write(workspace, person, ["one,", "two", "two,", "two,", "“three”,", *"abc,def,,"])
    workspace = reopen()
    seen = []
    for _ in range(5):
        workspace.undo()
        seen.append(workspace.get(type(person), person.id).notes)
    assert seen == [texts[-2], texts[-3], texts[-4], texts[-5], ""]
    assert workspace.undo() == "Undid make."
    for _ in range(6):
        workspace.redo()
    assert workspace.get(type(person), person.id).notes == texts[-1]


def test_a_run_that_makes_its_document_is_joined_too(workspace):
    write(workspace, ANN, list("ab,cd,ef"))
    assert (len(undo_all(workspace)), workspace.find(Character, "ann")) == (5, None)


def test_a_run_counts_once_and_leaves_whole(workspace):
    workspace.put("make Ann", ANN)
    workspace.put("make Pell", PELL)
    write(workspace, ANN, list("abc"))
    write(workspace, PELL, list("abc"))
    workspace.put("rename", PELL.but(name="Pel", notes="a b c"))
    workspace.put("rename again", PELL.but(name="Pe", notes="a b c"))
    workspace.put("and again", PELL.but(name="P", notes="a b c"))
    assert undo_all(workspace) == ["and again", "rename again", "rename", *["write"] * 3]
    assert workspace.get(Character, "ann").notes == "a b c"


def test_the_steps_of_a_number_are_a_run_though_each_names_its_figures(workspace):
    workspace.put("make", ANN)
    for number in range(-3, 9):
        workspace.put(f"AGI {number} → {number + 1}", ANN.but(notes=str(number)))
    assert undo_all(workspace)[-1] == "make"


def test_what_is_logged_counts_each_time(workspace):
    for number in range(8):
        log.annotate(workspace, str(number))
    assert undo_all(workspace) == ["note"] * 4


def test_a_shared_card_that_changed_elsewhere_is_not_undone_with_the_words(workspace):
    workspace.put("make", PELL)
    workspace.put("write", PELL.but(notes="a"))
    home = workspace.campaign_id
    campaigns.create(workspace, workspace.game, "Other")
    workspace.put("rename", PELL.but(name="Renamed", notes="a"))
    workspace.switch(workspace.game, home)
    write(workspace, PELL.but(name="Renamed"), list("bcdefgh"))
    while workspace.step_label(back=True):
        workspace.undo()
    assert workspace.get(Npc, "pell") == PELL.but(name="Renamed", notes="a")


@pytest.mark.parametrize(
    "damage", ["{", '{"kind":"character","game":"","campaign":"","name":"","edits":[3]}']
)
def test_a_damaged_step_does_not_stop_the_typing(workspace, damage):
    workspace.put("make", ANN)
    write(workspace, ANN, list("abc"))
    workspace.database.raw.execute('UPDATE revision SET "after" = ?', (damage,))
    texts = write(workspace, ANN, list("defghijk"))
    workspace.undo()
    assert workspace.get(Character, "ann").notes == texts[-2]
