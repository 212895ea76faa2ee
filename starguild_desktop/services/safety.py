"""Backups, the trash, and getting over a damaged library."""

import threading
from contextlib import closing
from pathlib import Path

from starguild_desktop.errors import Damaged, Refusal
from starguild_desktop.rules.dice import Dice
from starguild_desktop.rules.documents import Campaign
from starguild_desktop.services import campaigns
from starguild_desktop.services.games import FLAGSHIP, open_workspace
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.store import backups, trash
from starguild_desktop.store.backups import Backup as Backup
from starguild_desktop.store.database import FILE_NAME, Database
from starguild_desktop.store.trash import Trashed as Trashed

SET_ASIDE = "set aside"
"""The setting that holds where a damaged library went, until the offer of a backup is answered."""

_ONE_AT_A_TIME = threading.Lock()


def listing(folder: Path) -> list[Backup]:
    """Newest first."""
    return backups.listing(folder / FILE_NAME)


def last_good(folder: Path) -> Backup | None:
    """The one that was sound when a library was last set aside, or else the newest sound one."""
    every = sorted(listing(folder), key=lambda each: each.reason != "last good")
    return next(filter(backups.is_sound, every), None)


def numbered(folder: Path, number: int | None) -> Backup:
    """Counting from 1, the newest. With no number, the newest that is sound."""
    every = listing(folder)
    if number is not None and not 1 <= number <= len(every):
        raise Refusal(f"There is no backup {number}. “starguild backups” lists them.")
    found = next(filter(backups.is_sound, every if number is None else [every[number - 1]]), None)
    if found is None:
        raise Refusal(f"Backup {number} is damaged." if number else f"There is no sound backup in {folder}.")
    return found


def contents(backup: Backup) -> str:
    """The last action comes first, since one evening's backups differ in little else."""
    names = ", ".join(backups.campaign_names(backup))
    step = backups.last_step(backup)
    return f"After “{step}” · {names}" if step and names else names or "It cannot be read"


def when(backup: Backup) -> str:
    return f"{backup.time.astimezone():%Y-%m-%d %H:%M}"


def back_up(workspace: Workspace, reason: str = backups.ROUTINE) -> Backup | None:
    """Safe on any thread. None if a routine one finds nothing changed."""
    with _ONE_AT_A_TIME, workspace.database.watched():
        made = backups.make(workspace.database.path, reason)
        backups.thin(workspace.database.path)
    return made


def restore(workspace: Workspace, backup: Backup) -> None:
    with _ONE_AT_A_TIME:
        workspace.database.restore(backup)
    workspace.reload()
    workspace.remember(SET_ASIDE, "")
    campaigns.resume(workspace, workspace.games[FLAGSHIP])


def open_or_set_aside(folder: Path, dice: Dice | None = None, *, thorough: bool = False) -> Workspace:
    """A damaged library is moved, whole, and a new one opens in its place. Call only as the sole writer."""
    try:
        if thorough:
            with closing(Database(folder)) as database:
                database.check()
        return open_workspace(folder, dice)
    except Damaged:
        kept = backups.set_aside(folder / FILE_NAME)
    workspace = open_workspace(folder, dice)
    workspace.remember(SET_ASIDE, str(kept))
    return workspace


def trashed(workspace: Workspace) -> list[Trashed]:
    found = trash.listing(workspace.database, workspace.game.key, workspace.campaign_id)
    return [each for each in found if each.game in workspace.games]


def put_back(workspace: Workspace, document_id: str) -> Trashed:
    """One undo step. A campaign opens as it comes back."""
    item = next((each for each in trashed(workspace) if each.id == document_id), None)
    if item is None:
        raise Refusal("That is not in the trash.")
    home = item.id if item.kind == Campaign.kind else workspace.campaign_id
    records = trash.records(workspace.database, item)
    label = f"put back {item.name or 'Unnamed'}"
    workspace.commit_records(label, workspace.games[item.game], home, {each.id: each for each in records})
    return item


def empty_trash(workspace: Workspace) -> None:
    back_up(workspace, "before emptying the trash")
    trash.empty(workspace.database, workspace.game.key, workspace.campaign_id)
