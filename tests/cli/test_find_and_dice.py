"""`find`, names as arguments, and the dice that `roll` and `odds` read."""

import json

import pytest

from starguild_desktop.cli import main
from starguild_desktop.rules.games.starguild.people.npc import Npc


@pytest.fixture
def run(capsys):
    def run(*words):
        code = main([*words, "--json"])
        out = capsys.readouterr().out
        return json.loads(out) if code == 0 else code

    return run


def test_find_ranks_exact_then_literal_then_loose(workspace, run):
    npcs = {"Amoz": "", "Pell": "Owes Amos money", "Famose": "", "Amos Reed": "", "Amos": ""}
    workspace.put("make", *(Npc(id=name, name=name, notes=notes) for name, notes in npcs.items()))
    found = run("find", "amos")
    assert found[0] == {"kind": "npc", "name": "Amos"}
    assert [each["name"] for each in found if each["name"] in npcs] == list(reversed(npcs))
    assert (run("find", "zzzzqq"), run("find", " ")) == ([], 2)


def test_names_are_matched_however_they_are_spelt(workspace, run):
    names = ["Q’or", "Ørn", "Łowca", "Kılıç", "李", "黎"]
    workspace.put("make", *(Npc(id=f"n{n}", name=name) for n, name in enumerate(names)))
    for typed, name in zip(["Q'or", "orn", "lowca", "kilic", "李", "黎"], names, strict=True):
        assert run("npc", typed)["name"] == run("find", typed)[0]["name"] == name
    workspace.put("make", Npc(id="plain", name="Orn"))
    assert [run("npc", name)["name"] for name in ("orn", "ørn")] == ["Orn", "Ørn"]


def test_a_bare_d_is_the_current_campaigns(run, folder):
    assert run("roll", "2D-2") == 2
    assert not list(folder.glob("*"))
    run("sample", "spurg")
    assert run("roll", "2D-2") == 2
    run("sample", "scattered-stars")
    assert run("roll", "2D-2", "--faces", "10,3")["total"] == 11
    assert run("odds", "2D-2", "--at-least", "18") == {"probability": "1/100"}


def test_labels_and_refusals(run):
    assert run("roll", "1d20+4 # stealth", "--faces", "9")["working"] == "stealth: 1d20 (9) + 4 = 13"
    assert run("odds", "/r", "1d6x1000", "--at-least", "5000") == {"probability": "1/3"}
    assert run("roll", "4d6", "drop", "lowest") == 2
