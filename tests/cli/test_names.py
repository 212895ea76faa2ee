"""A name on the command line means one thing, or is refused."""

import json

import pytest

from starguild_desktop.cli import main
from starguild_desktop.rules.games.starguild.people.npc import Cast, Npc
from starguild_desktop.rules.story.pages import Page


@pytest.fixture
def run(capsys, folder):
    """Run a command on the library, and return its exit code and what it printed."""

    def run(*words):
        code = main([*map(str, words), "--json", "--data-dir", str(folder)])
        out, err = capsys.readouterr()
        return code, json.loads(out) if code == 0 else err

    return run


def exported_ids(file):
    return [each["document"]["id"] for each in json.loads(file.read_text("utf-8"))["documents"]]


@pytest.mark.parametrize("command", ["export", "print", "npc", "forecast"])
def test_two_of_one_name_are_refused_with_both_ids(workspace, run, tmp_path, command):
    workspace.put("make", Npc(id="first", name="Vane"), Npc(id="second", name="vane"))
    file = {"export": [tmp_path / "out.starguild"], "print": [tmp_path / "out.pdf"]}.get(command, [])
    code, said = run(command, *file, "Vane")
    assert (code, said.count("\n")) == (2, 1)
    assert "first for Vane (NPC" in said
    assert "second for vane (NPC" in said
    assert not any(each.exists() for each in file)


def test_an_id_chooses_between_a_person_and_a_page_about_them(workspace, run, tmp_path):
    workspace.put("make", Cast(id="Person", name="Vane"), Page(id="page", name="Vane"))
    assert run("export", tmp_path / "neither.starguild", "Vane")[0] == 2
    for key in ("Person", "page"):
        assert run("export", tmp_path / f"{key}.starguild", key)[0] == 0
        assert exported_ids(tmp_path / f"{key}.starguild") == [key]


def test_a_campaign_and_a_page_of_its_name_are_told_apart_by_id(workspace, run, tmp_path):
    name = workspace.campaign.name
    assert run("export", tmp_path / "before.starguild", name)[0] == 0
    workspace.put("make", Page(id="page", name=name))
    code, said = run("export", tmp_path / "after.starguild", name)
    assert (code, workspace.campaign_id in said) == (2, True)
    assert run("export", tmp_path / "after.starguild", workspace.campaign_id)[0] == 0
    assert {workspace.campaign_id, "page"} < set(exported_ids(tmp_path / "after.starguild"))


def test_a_packs_card_and_a_walk_on_give_way_to_ones_own_copy(workspace, run, tmp_path):
    workspace.put("make", Cast(id="met", name="Rancher", walk_on=True), Npc(id="mine", name="Rancher"))
    assert run("export", tmp_path / "out.starguild", "Rancher")[0] == 0
    assert exported_ids(tmp_path / "out.starguild") == ["mine"]
    assert run("npc", "Rancher", "--level", 4)[1]["level"] == 4
