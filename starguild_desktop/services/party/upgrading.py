"""The part of an older library's upgrade that needs the games' rules. It is done once."""

from contextlib import suppress

from starguild_desktop.errors import StorageError
from starguild_desktop.rules.documents import Campaign
from starguild_desktop.rules.story.cast import Connected
from starguild_desktop.services.records import to_record
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.store import documents
from starguild_desktop.store.documents import Record
from starguild_desktop.store.migrations import UPGRADE_DUE


def _contacts(workspace: Workspace) -> dict[str, Record | None]:
    """Make a person of each contact who was only words on a sheet. Reading the sheet has tied them to it."""
    made: dict[str, Record | None] = {}
    for summary in documents.summaries(workspace.database, ["character"]):
        character = workspace.in_any_campaign(summary.id)
        home = workspace.in_any_campaign(summary.campaign)
        if not isinstance(character, Connected) or (isinstance(home, Campaign) and home.at_home):
            continue
        person = character.first_contact(workspace.in_any_campaign)
        if person and not workspace.is_taken(person.id):
            made[person.id] = to_record(person, summary.game, summary.campaign)
    return made


def finish(workspace: Workspace) -> None:
    """Add what the upgrade lacks. No stored document changes, so every undo step still fits."""
    if not workspace.recall(UPGRADE_DUE):
        return
    # A library that cannot be written is still looked through, and is finished when it next can be.
    with suppress(StorageError), workspace.database.setting_up(), workspace.database.writing() as connection:
        if made := _contacts(workspace):
            documents.write(connection, made)
        documents.set_setting(workspace.database, UPGRADE_DUE, "")
    workspace.reload()
