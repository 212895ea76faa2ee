"""Copies of the whole library. Each is made on a connection of its own, so any thread may make one."""

import os
import re
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from starguild_desktop.errors import Damaged, StorageError
from starguild_desktop.store import connections
from starguild_desktop.store.faults import check, plain_errors, reworded

ROUTINE = "automatic"
BEFORE_UPGRADE = "before an upgrade"
BEFORE_RESTORE = "before a restore"
LAST_GOOD = "last good"
REVISITED = "as restored"
"""A state that an older backup holds too, since nothing has been played since that one was restored."""
NEVER_THINNED = (BEFORE_RESTORE, LAST_GOOD)
"""Play went on from somewhere else after these, so no later backup holds what they do."""
LATEST_KEPT = 10
OCCASIONS_KEPT = 10
_PERIODS: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (14, lambda time: time.date()),
    (8, lambda time: time.isocalendar()[:2]),
    (24, lambda time: (time.year, time.month)),
)
"""The newest backup is kept of each of this many days, weeks and months that have one."""

_STAMP = "%Y%m%dT%H%M%S.%f"
_NAME = re.compile(r"(\d{8}T\d{6}\.\d{6})Z-([a-z-]+)(?:\.(\d{1,9}))?\.sqlite3")


class Backup(NamedTuple):
    """A backup file, with when and why it was made."""

    time: datetime
    reason: str
    path: Path
    era: int = 0  # how often the clock had been seen to go back; a later era is newer, whatever its times


def _named(folder: Path, time: datetime, reason: str, era: int) -> Backup:
    ending = f".{era}.sqlite3" if era else ".sqlite3"
    return Backup(time, reason, folder / f"{time:{_STAMP}}Z-{reason.replace(' ', '-')}{ending}", era)


def from_name(path: Path) -> Backup | None:
    """Return the backup that a file's name describes, or None if the file is not named as a backup is."""
    with suppress(ValueError):
        if match := _NAME.fullmatch(path.name):
            time = datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC)
            return Backup(time, match[2].replace("-", " "), path, int(match[3] or 0))
    return None


def in_folder(folder: Path) -> list[Backup]:
    """List the backups in a folder, newest first."""
    found = filter(None, map(from_name, folder.glob("*.sqlite3")))
    return sorted(found, key=lambda each: (each.era, each.time), reverse=True)


def listing(library: Path) -> list[Backup]:
    """List a library's backups, newest first."""
    return in_folder(library.parent / "backups")


def next_in(folder: Path, time: datetime, reason: str) -> Backup:
    """Name a new backup so that it lists as the folder's newest."""
    era = 0
    if earlier := in_folder(folder):
        era = earlier[0].era if time > earlier[0].time else earlier[0].era + 1
    return _named(folder, time, reason, era)


def reading(path: Path) -> closing[sqlite3.Connection]:
    """Open a backup so that nothing can be written to it or beside it."""
    return connections.existing(path, "mode=ro&immutable=1")


def _same(backup: Backup, source: sqlite3.Connection, query: str) -> bool:
    with suppress(sqlite3.Error), reading(backup.path) as copy:
        return bool(copy.execute(query).fetchall() == source.execute(query).fetchall())
    return False


def _holds(backup: Backup, source: sqlite3.Connection) -> bool:
    return _same(backup, source, "SELECT value FROM setting WHERE key = 'edition'")


def _is_needless(reason: str, newest: Backup, source: sqlite3.Connection) -> bool:
    if reason == newest.reason == BEFORE_UPGRADE:  # one that failed, as on a full disk, is being tried again
        return _holds(newest, source) and _same(newest, source, "PRAGMA user_version")
    return reason == ROUTINE and _holds(newest, source)


def _is_revisited(earlier: Sequence[Backup], source: sqlite3.Connection) -> bool:
    """Return whether the library has left its present state before, and come back to it."""
    held = [_holds(each, source) for each in earlier]
    return False in held and True in held[held.index(False) :]


def put_in_place(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def write_copy(source: sqlite3.Connection, library: Path, draft: Path) -> None:
    """Copy the library to `draft` as a single file, and check the copy."""
    with closing(sqlite3.connect(draft)) as copy:
        connections.make_durable(copy)
        source.backup(copy)
        check(copy, library)
        copy.execute("PRAGMA journal_mode = DELETE")


def make(library: Path, reason: str = ROUTINE) -> Backup | None:
    """Make a backup and return it, or return None if none is needed.

    A routine backup is made only if something has changed. A damaged library is never copied.
    """
    folder = library.parent / "backups"
    earlier = listing(library)
    draft = folder / f"{datetime.now(UTC):{_STAMP}}Z-{os.getpid()}.draft"
    try:
        with plain_errors(library), connections.existing(library, "mode=rw") as source:
            if earlier and _is_needless(reason, earlier[0], source):
                return None
            if reason in (ROUTINE, BEFORE_RESTORE) and _is_revisited(earlier, source):
                reason = REVISITED
            folder.mkdir(exist_ok=True)
            write_copy(source, library, draft)
            made = next_in(folder, datetime.now(UTC), reason)
            put_in_place(draft, made.path)
    except Damaged:
        raise
    except StorageError as error:
        raise reworded(error, f"No backup could be made in {folder}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return made


def worth_keeping(backups: Sequence[Backup]) -> set[Backup]:
    """Choose which of `backups`, given newest first, to keep.

    Periods are counted, not aged, so a year away from the game loses none.
    """
    kept = {each for each in backups if each.reason in NEVER_THINNED}
    kept.update([each for each in backups if each.reason == REVISITED][:1])
    # What restoring makes is not counted, so looking through the backups pushes none of them out.
    counted = [each for each in backups if each.reason not in (*NEVER_THINNED, REVISITED)]
    kept.update(counted[:LATEST_KEPT])
    kept.update([each for each in counted if each.reason != ROUTINE][:OCCASIONS_KEPT])
    for count, period in _PERIODS:
        newest: dict[Hashable, Backup] = {}
        for backup in counted:
            newest.setdefault(period(backup.time), backup)
        kept.update(list(newest.values())[:count])
    return kept


def thin_folder(folder: Path) -> None:
    """Call only while no backup is being made there: a draft is taken for what a crash left."""
    every = in_folder(folder)
    stale = [each.path for each in set(every) - worth_keeping(every)]
    for path in (*stale, *folder.glob("*Z-*.draft*")):
        with suppress(OSError):
            path.unlink()


def thin(library: Path) -> None:
    thin_folder(library.parent / "backups")


def is_sound(backup: Backup) -> bool:
    with suppress(StorageError), plain_errors(backup.path), reading(backup.path) as copy:
        check(copy, backup.path)
        return bool(copy.execute("PRAGMA user_version").fetchone()[0])
    return False


def campaign_names(backup: Backup) -> list[str]:
    """Return the names of a backup's campaigns, or an empty list if the backup cannot be read."""
    query = "SELECT name FROM document WHERE kind = 'campaign' AND trashed IS NULL ORDER BY created"
    with suppress(sqlite3.Error), reading(backup.path) as copy:
        return [str(name) for (name,) in copy.execute(query)]
    return []


def last_step(backup: Backup) -> str:
    """Return the label of the last thing done in any of a backup's campaigns, or an empty string."""
    with suppress(sqlite3.Error), reading(backup.path) as copy:
        for (label,) in copy.execute("SELECT label FROM step WHERE NOT undone ORDER BY id DESC LIMIT 1"):
            return str(label)
    return ""


def move_away(library: Path, why: str) -> Path | None:
    """Move a library's files to a new folder beside them. Returns that folder, or None if there were none."""
    # The main file goes last: a write-ahead log left behind would be replayed into the next library.
    paths = [connections.beside(library, suffix) for suffix in ("-wal", "-shm", "-journal", "")]
    if not any(path.exists() for path in paths):
        return None
    folder = library.parent / f"{why}-{datetime.now(UTC):{_STAMP}}Z"
    folder.mkdir()
    for path in paths:
        with suppress(FileNotFoundError):
            path.rename(folder / path.name)
    return folder


def set_aside(library: Path) -> Path | None:
    """Move a closed, damaged library away, and say where. The last good backup is marked, to be kept."""
    with plain_errors(library):
        present = library.exists()
        folder = move_away(library, "damaged")
        if good := next(filter(is_sound, listing(library)), None):
            good.path.replace(_named(good.path.parent, good.time, LAST_GOOD, good.era).path)
    return folder / library.name if folder and present else None
