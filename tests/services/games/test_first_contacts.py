"""The contact from a Starguild character's creation is stored once: on making, on import or on upgrade."""

import played
import pytest
from sharing_kit import load

from starguild_desktop.rules.games.starguild.people.character import Character, Contact
from starguild_desktop.rules.games.starguild.people.npc import Cast, Npc
from starguild_desktop.services import campaigns, operations, safety
from starguild_desktop.services.games import open_workspace
from starguild_desktop.services.party import new_characters
from starguild_desktop.services.play import Play
from starguild_desktop.services.sharing.exporting import export

WRITTEN = Contact(name="Quill", notes="Runs the ferry.")


def make(workspace, contact=WRITTEN):
    play = Play(workspace)
    draft = operations.create(
        workspace, new_characters.at_random(play, new_characters.blank(play)).but(contact=contact)
    )
    operations.edit(workspace, "finish", new_characters.finished(play, draft, anyway=True))
    return workspace.get(Character, draft.id)


def contacts(workspace):
    return [each.name for each in workspace.summaries(Cast) if each.name in ("Quill", "Old Pell")]


@pytest.fixture
def table(workspace):
    campaigns.create(workspace, workspace.game, "Table")
    return workspace


def test_finishing_a_character_stores_their_contact_in_the_same_undo_step(table):
    character = make(table)
    (quill,) = table.every(Cast)
    assert (quill.name, quill.notes, character.needs()) == ("Quill", "Runs the ferry.", (quill.id,))
    table.undo()
    assert (table.every(Cast), table.get(Character, character.id).draft) == ([], True)


def test_finishing_again_after_an_undo_stores_the_contact_as_now_written(table):
    key = make(table).id
    table.undo()
    draft = table.get(Character, key).but(contact=Contact(name="Old Pell"))
    operations.edit(table, "finish", new_characters.finished(Play(table), draft, anyway=True))
    assert contacts(table) == ["Old Pell"]


def test_an_unnamed_contact_is_a_placeholder_and_a_card_gives_its_numbers(table):
    table.put("make", Npc(id="card", name="Ferryman", notes="Limps.", save_bonus=3))
    character = make(table, Contact(notes="Runs the ferry.", npc="card"))
    (person,) = table.every(Cast)
    assert person.name == f"{character.name}’s {character.relationship}"
    assert (person.notes, person.save_bonus) == ("Runs the ferry.\n\nLimps.", 3)
    assert "Limps" not in repr(Play(table).sheet(character))


def test_a_random_party_comes_with_its_contacts(table):
    new_characters.random_party(Play(table), 3)
    assert {each.id for each in table.every(Cast)} == {each.needs()[0] for each in table.every(Character)}


def test_a_players_contact_joins_only_their_referees_cast_and_only_once(table, tmp_path):
    referees = table.campaign_id
    campaigns.open_players_own(table, table.game)
    export(table, tmp_path / "mine.starguild", [make(table)])
    assert contacts(table) == []
    campaigns.switch(table, referees)
    load(table, tmp_path / "mine.starguild")
    (quill,) = table.every(Cast)
    assert table.every(Character)[0].needs() == (quill.id,)
    table.put("plot", quill.but(notes="A spy."))
    load(table, tmp_path / "mine.starguild", "replace")
    assert [each.notes for each in table.every(Cast)] == ["A spy."]


def test_an_alias_keeps_the_contacts_name_from_their_player(table, tmp_path):
    character = make(table)
    table.put("alias", table.every(Cast)[0].but(alias="The ferryman"))
    export(table, tmp_path / "theirs.starguild", [character], players=True)
    theirs = (tmp_path / "theirs.starguild").read_text("utf-8") + repr(Play(table).sheet(character))
    assert ("Quill" in theirs, "The ferryman" in theirs) == (False, True)


def test_a_deleted_contact_does_not_come_back_with_the_campaign(table, tmp_path):
    make(table)
    operations.delete(table, table.every(Cast)[0])
    export(table, tmp_path / "all.starguild", [])
    elsewhere = open_workspace(tmp_path / "elsewhere")
    load(elsewhere, tmp_path / "all.starguild")
    assert (elsewhere.campaign.name, contacts(elsewhere)) == ("Table", [])
    elsewhere.close()


def tied_names(workspace):
    finished = (each for each in workspace.every(Character) if each.contact.who)
    return {workspace.get(Cast, each.contact.who).name for each in finished}


@pytest.mark.parametrize("version", [1, 3])
def test_an_upgrade_stores_each_contact_once_and_a_restored_backup_has_them_too(folder, reopen, version):
    expected = played.lay_out("starguild", folder, version)
    workspace = reopen()
    names = tied_names(workspace)
    assert names
    assert workspace.step_label(back=True) == expected.undo[0]
    first = workspace.get(
        Cast, next(each.contact.who for each in workspace.every(Character) if each.contact.who)
    )
    operations.delete(workspace, first)
    workspace = reopen()
    assert workspace.find(Cast, first.id) is None
    safety.restore(workspace, next(each for each in safety.listing(folder) if "upgrade" in each.reason))
    assert tied_names(workspace) == names


def test_an_old_campaigns_file_brings_the_same_contacts_as_its_librarys_upgrade(folder, reopen, tmp_path):
    expected = played.lay_out("starguild", folder, 3)
    workspace = reopen()
    cast = {each.id for each in workspace.every(Cast)}
    elsewhere = open_workspace(tmp_path / "elsewhere")
    load(elsewhere, expected.folder / "campaign.starguild")
    assert tied_names(elsewhere) == tied_names(workspace)
    elsewhere.close()
    load(workspace, expected.folder / "campaign.starguild", "replace")
    assert {each.id for each in workspace.every(Cast)} == cast
