"""An old character who was not in the party at the upgrade still has their contact on coming back."""

import json

import played
import pytest

from starguild_desktop.rules.story.cast import CastMember
from starguild_desktop.services import safety
from starguild_desktop.store import documents, history, trash
from starguild_desktop.store.documents import Record
from starguild_desktop.store.migrations import UPGRADE_DUE

NOTES = "Owes her a ship."
WRITTEN = {"name": "Oona", "notes": NOTES}


def version(workspace, **fields):
    """Wren, in the format that had no cast member for a contact."""
    body = {"format": 1, "id": "wren", "name": "Wren", "draft": False, "contact": WRITTEN} | fields
    state = "draft" if body["draft"] else "active"
    return Record(
        "wren", "character", "starguild", workspace.campaign_id, "Wren", "", "", state, json.dumps(body)
    )


def write(workspace, *versions):
    for each in versions:
        before = documents.records(workspace.database, ["wren"])
        history.record(workspace.database, workspace.campaign_id, "change Wren", before, {"wren": each})


def notes(workspace):
    contact = workspace.find(CastMember, "wren-contact")
    return contact and contact.notes


@pytest.fixture
def old(folder, reopen):
    played.lay_out("starguild", folder, 3)
    return reopen()


@pytest.fixture
def upgrade(old, reopen):
    def upgrade():
        old.remember(UPGRADE_DUE, "yes")
        return reopen()

    return upgrade


def test_the_contact_comes_back_from_the_trash_with_them(old, upgrade):
    write(old, version(old), None)
    history.clear(old.database, old.campaign_id)
    workspace = upgrade()
    assert notes(workspace) is None
    safety.put_back(workspace, "wren")
    assert notes(workspace) == NOTES


@pytest.mark.parametrize("emptied", [False, True])
def test_the_contact_comes_and_goes_with_undoing_their_deletion(old, upgrade, emptied):
    write(old, version(old), version(old, level=1), None)
    if emptied:
        trash.empty(old.database, "starguild", old.campaign_id)
    workspace = upgrade()
    seen = [notes(workspace)]
    for travel in (*[workspace.undo] * 3, *[workspace.redo] * 3):
        assert "elsewhere" not in travel()
        seen.append(notes(workspace))
    assert seen == [None, NOTES, NOTES, None, NOTES, NOTES, None]


def test_the_contact_comes_with_redoing_their_finishing(old, upgrade):
    write(old, version(old, draft=True), version(old, draft=True, level=1), version(old, level=1))
    old.undo()
    old.undo()
    workspace = upgrade()
    workspace.redo()
    assert notes(workspace) is None
    workspace.redo()
    assert notes(workspace) == NOTES


def test_the_contact_comes_with_undoing_the_step_that_took_their_words_off_the_sheet(old, upgrade):
    write(old, version(old), version(old, contact={"placed": True}))
    workspace = upgrade()
    assert notes(workspace) is None
    workspace.undo()
    assert notes(workspace) == NOTES
