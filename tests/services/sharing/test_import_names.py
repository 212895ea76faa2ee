"""Importing finds the same names as searching does, and what earlier releases imported."""

from sharing_kit import load

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.services import finding, log
from starguild_desktop.services.sharing import pack_files
from starguild_desktop.services.sharing.ids import derived_id


def imported(workspace, path, *names):
    path.write_text("\n".join(("Name", *names, "")), encoding="utf-8-sig")
    load(workspace, path, "replace")
    return {each.id: each.name for each in workspace.summaries(Npc)}


def test_a_look_alike_name_replaces_and_a_different_one_does_not(workspace, tmp_path):
    names = {"mate": "Miner’s mate", "hand": "Deck\u00a0hand", "li": "李", "orn": "Orn", "oern": "Ørn"}
    workspace.put("make", *(Npc(id=key, name=name) for key, name in names.items()))
    after = imported(workspace, tmp_path / "npcs.csv", "Miner's mate", "Deck hand", "黎", "Ørn")
    assert [after.pop(key) for key in names] == ["Miner's mate", "Deck hand", "李", "Orn", "Ørn"]
    assert list(after.values()) == ["黎"]


def test_a_pack_without_an_id_gets_the_one_that_the_first_release_gave(workspace, tmp_path):
    path = tmp_path / "pack.toml"
    path.write_text('name = "Łowca’s Café"\n', encoding="utf-8")
    (pack,) = pack_files.read(workspace, path).documents
    assert pack.id == derived_id("starguild", ascii("łowca’s cafe"))


def test_named_prefers_the_spelling_that_was_given():
    npcs = [Npc(id=name, name=name) for name in ("Ørn", "Orn", "Q’or")]
    assert [named(npcs, name).id for name in ("orn", "ørn", "q'or")] == ["Orn", "Ørn", "Q’or"]


def test_the_log_is_searched_without_accents(workspace):
    log.annotate(workspace, "Ørnulf owes Q’or")
    for typed in ("ornulf q'or", "Ørnulf"):
        assert finding.find(workspace, typed)[0].name == "Ørnulf owes Q’or"
