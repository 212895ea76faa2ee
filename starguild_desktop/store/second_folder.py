"""Copies of the backups in a folder that the user names, such as one on another disk."""

import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from starguild_desktop.errors import Refusal, StorageError
from starguild_desktop.store import backups


def prepare(library: Path, chosen: Path, current: Path | None) -> Path:
    """Make this library a folder of its own in that one, so that it never thins another's backups."""
    chosen = chosen.resolve()
    if chosen.is_relative_to(library.parent.resolve()):
        raise Refusal("That is in the library’s own folder. Choose one on another disk.")
    folder = chosen / f"Starguild backups {uuid.uuid4().hex[:6]}"
    if current and chosen in (current, current.parent):
        folder = current
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise Refusal(f"{chosen} cannot hold backups: {error.strerror}.") from error
    return folder


def _copy(backup: backups.Backup, folder: Path) -> None:
    copy = backups.next_in(folder, backup.time, backup.reason)
    draft = copy.path.with_suffix(".draft")
    try:
        shutil.copyfile(backup.path, draft)
        backups.put_in_place(draft, copy.path)
    finally:
        with suppress(OSError):
            draft.unlink()


def bring_up_to_date(library: Path, folder: Path) -> None:
    """Copy the newest backup, and those that are never thinned. A lost network can stall it."""
    ours = backups.listing(library)
    try:
        # It is never made here: where a drive is unplugged, that could put it on the library's own disk.
        if not folder.is_dir():
            raise StorageError(f"The second folder for backups, {folder}, is away.")
        there = {each.time for each in backups.in_folder(folder)}
        for backup in reversed(ours):
            if backup.time not in there and (backup == ours[0] or backup.reason in backups.NEVER_THINNED):
                _copy(backup, folder)
        backups.thin_folder(folder)
    except OSError as error:
        raise StorageError(
            f"The second folder for backups, {folder}, cannot be written: {error.strerror}."
        ) from error
