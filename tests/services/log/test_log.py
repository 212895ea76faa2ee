"""The log: reading, searching, annotating, and the recap."""

import pytest

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Entry, Span
from starguild_desktop.rules.documents.change import Change
from starguild_desktop.services import campaigns, log
from starguild_desktop.services.log.recap import recap


@pytest.fixture
def blank(workspace):
    campaigns.create(workspace, workspace.game, "Second *run*")
    return workspace


def write(workspace, *spans, amends="", **fields):
    spans = [Span(text=each) if isinstance(each, str) else each for each in spans]
    workspace.commit(Change("write", log=(Entry(spans=spans, **fields),), amends=amends))
    return log.read(workspace)[0].id


def texts(workspace, **options):
    return [each.entry.text() for each in log.read(workspace, **options)]


def test_undo_strikes_a_roll_out_and_redo_never_rerolls(blank, dice):
    dice.load(6, 3, 2)
    assert log.roll(blank, "2d6!+1").total == 12
    blank.undo()
    assert [(each.entry.text(), each.undone) for each in log.read(blank)] == [("2d6! + 1 rolls 12", True)]
    blank.redo()
    assert [(each.entry.text(), each.undone) for each in log.read(blank)] == [("2d6! + 1 rolls 12", False)]


@pytest.mark.parametrize(("expression", "faces"), [("2d", ""), ("d20", "21"), ("d20", "3,4"), ("2d6", "3")])
def test_bad_dice_write_nothing(blank, expression, faces):
    with pytest.raises(Refusal):
        log.roll(blank, expression, faces)
    assert texts(blank) == []


def test_an_amended_entry_gives_way_until_that_is_undone(blank):
    write(blank, "miss", ref="shot")
    write(blank, "hit", ref="shot", amends="shot")
    assert texts(blank) == ["hit"]
    blank.undo()
    assert [each.entry.text() for each in log.read(blank) if not each.undone] == ["miss"]
    blank.redo()
    assert texts(blank) == ["hit"]


def test_pages_follow_on_and_scenes_are_apart(blank):
    count = log.PAGE + 10
    entries = tuple(Entry(spans=(Span(text=str(n)),), scene="ab"[(count - n) % 2]) for n in range(count))
    blank.commit(Change("many", log=entries))
    first = log.read(blank)
    newest_first = list(map(str, reversed(range(count))))
    assert [each.entry.text() for each in first] + texts(blank, before=first[-1].id) == newest_first
    assert texts(blank, scene="a", limit=2) == [str(count - 2), str(count - 4)]


def test_search_takes_every_word_literally_from_text_arithmetic_or_notes(blank):
    write(blank, "ÉLODIE hits", detail="TN 21")
    log.annotate(blank, "owes 100%", about=write(blank, "Bo misses"))
    found = [texts(blank, search=words) for words in ("21 élodie", "%", "bo owes", "_", "bo hits")]
    assert found == [["ÉLODIE hits"], ["Bo misses"], ["Bo misses"], [], []]


def test_a_note_hangs_on_its_entry_and_can_be_undone(blank):
    log.annotate(blank, " Lucky ", about=write(blank, "Bo hits"))
    assert [note.text() for note in log.read(blank)[0].notes] == ["Lucky"]
    blank.undo()
    assert log.read(blank)[0].notes == ()
    with pytest.raises(Refusal, match="needs some words"):
        log.annotate(blank, "  ")


def test_a_recap_with_and_without_secrets(blank):
    seen = write(
        blank, Span(text="Assassin", alias="Waiter"), " hits", detail="12 against DC 10", public_detail="12"
    )
    log.annotate(blank, "Poisoned", about=seen)
    log.annotate(blank, "Ouch", about=seen, secret=False)
    log.annotate(blank, "On the roof", about=write(blank, "Sniper aims", secret=True), secret=False)
    write(blank, "A mistake")
    blank.undo()

    def items(secrets):
        return recap(blank, secrets=secrets).partition("### Between scenes\n\n")[2].splitlines()

    assert items(False) == ["- Waiter hits (12)", "  - Note: Ouch"]
    assert items(True) == [
        "- Assassin hits (12 against DC 10)",
        "  - Note: Poisoned *(secret)*",
        "  - Note: Ouch",
        "- Sniper aims *(secret)*",
        "  - Note: On the roof",
    ]


def test_a_recap_keeps_users_words_as_text(blank):
    log.annotate(blank, "1. <b>[x](y)</b>\n# _z_", secret=False)
    lines = recap(blank, secrets=False).splitlines()
    assert (lines[0], lines[-1]) == (r"# Second \*run\*", r"- 1\. \<b\>\[x\](y)\</b\> \# \_z\_")


def test_the_samples_recap_is_headed_by_its_fight(workspace):
    text = recap(workspace, secrets=False)
    assert [line for line in text.splitlines() if line.startswith("###")] == ["### Fight"]
    assert "### Stockyard ambush" in recap(workspace, secrets=True)
    assert "- **Round 2**" in text


def test_a_damaged_entry_is_named_and_the_rest_shown(blank):
    broken = write(blank, "one")
    write(blank, "two")
    blank.database.raw.execute("UPDATE log SET body = '{' WHERE id = ?", (broken,))
    assert texts(blank) == ["two", f"Log entry {broken} is damaged"]
