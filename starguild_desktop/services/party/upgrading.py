"""The part of an older library's upgrade that needs the games' rules. It is done once.

It makes a person of each contact who was only words on a sheet. Reading the sheet has tied them to it.
"""

from contextlib import suppress

from starguild_desktop.errors import Refusal, StorageError
from starguild_desktop.rules.documents import Campaign, Document
from starguild_desktop.rules.story.cast import Connected
from starguild_desktop.services.records import from_record, to_record
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.store import documents, history, revisions, trash
from starguild_desktop.store.documents import Record
from starguild_desktop.store.migrations import UPGRADE_DUE

_CHARACTER = "character"


def _read(workspace: Workspace, record: Record | None) -> Document | None:
    if record and record.game in workspace.games:
        with suppress(Refusal):
            return from_record(record, workspace.games[record.game].kinds())
    return None


def _missing_contact(workspace: Workspace, record: Record | None) -> Record | None:
    """Return the first contact of that version of a character, unless the library has them already."""
    character = _read(workspace, record)
    if not (record and isinstance(character, Connected)):
        return None
    person = character.first_contact(workspace.in_any_campaign)
    if person is None or documents.records(workspace.database, [person.id]):
        return None
    home = workspace.in_any_campaign(record.campaign) or _read(
        workspace, trash.among(workspace.database, [record.campaign]).get(record.campaign)
    )
    if isinstance(home, Campaign) and home.at_home:
        return None
    return to_record(person, record.game, record.campaign)


def _add_contacts(workspace: Workspace) -> None:
    database = workspace.database
    ids = [each.id for each in documents.summaries(database, [_CHARACTER])]
    living = documents.records(database, ids)
    deleted = trash.of_kind(database, _CHARACTER)
    made: dict[str, Record] = {}  # by character
    for key in (*ids, *deleted):
        person = _missing_contact(workspace, living.get(key) or deleted[key])
        if person and not workspace.is_taken(person.id):
            made[key] = person
    if here := [made[key] for key in ids if key in made]:
        with database.writing() as connection:
            documents.write(connection, {each.id: each for each in here})
    for key in deleted.keys() & made.keys():
        trash.add(database, made[key])  # putting a character back brings whom they need

    # Anyone else comes and goes with the undo steps in which their character gains and loses them.
    for key, steps in history.pasts(database, _CHARACTER):
        if key in living and key in made:
            continue
        versions = revisions.worked_out(living.get(key) or deleted.get(key), key, steps)
        for step in sorted(versions, reverse=True):
            before, after = (_missing_contact(workspace, each) for each in versions[step])
            if (person := after or before) and not (before and after):
                history.add_to_step(database, step, made.setdefault(key, person), arrives=before is None)


def finish(workspace: Workspace) -> None:
    """Add what the upgrade lacks. No stored document changes, so every undo step still fits."""
    if not workspace.recall(UPGRADE_DUE):
        return
    # A library that cannot be written is still looked through, and is finished when it next can be.
    with suppress(StorageError), workspace.database.setting_up(), workspace.database.writing():
        _add_contacts(workspace)
        documents.set_setting(workspace.database, UPGRADE_DUE, "")
    workspace.reload()
