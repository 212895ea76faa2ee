"""Copies of the whole library. Each is made on a connection of its own, so any thread may make one."""

import os
import re
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from starguild_desktop.errors import Damaged, StorageError
from starguild_desktop.store.faults import check, plain_errors

ROUTINE = "automatic"
LATEST_KEPT = 10
OCCASIONS_KEPT = 10
_PERIODS: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (14, lambda time: time.date()),
    (8, lambda time: time.isocalendar()[:2]),
    (24, lambda time: (time.year, time.month)),
)
"""The newest backup is kept of each of this many days, weeks and months that have one."""

_STAMP = "%Y%m%dT%H%M%S.%f"
_NAME = re.compile(r"(\d{8}T\d{6}\.\d{6})Z-([a-z-]+)\.sqlite3")


class Backup(NamedTuple):
    """A backup file, with when and why it was made."""

    time: datetime
    reason: str
    path: Path


def _path(library: Path, time: datetime, reason: str) -> Path:
    return library.parent / "backups" / f"{time:{_STAMP}}Z-{reason.replace(' ', '-')}.sqlite3"


def listing(library: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in (library.parent / "backups").glob("*.sqlite3"):
        with suppress(ValueError):
            if match := _NAME.fullmatch(path.name):
                time = datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(time, match[2].replace("-", " "), path))
    return sorted(found, reverse=True)


def reading(path: Path) -> closing[sqlite3.Connection]:
    """A backup, opened so that nothing can be written to it or beside it."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True))


def _edition(connection: sqlite3.Connection) -> object:
    return connection.execute("SELECT value FROM setting WHERE key = 'edition'").fetchone()


def _holds(backup: Backup, source: sqlite3.Connection) -> bool:
    with suppress(sqlite3.Error), reading(backup.path) as copy:
        return _edition(copy) == _edition(source)
    return False


def make(library: Path, reason: str = ROUTINE) -> Backup | None:
    """A routine one is made only if something has changed. A damaged library is never copied."""
    earlier = listing(library)
    # Never before the last one, so that a clock set back cannot make the newest look old and be thinned.
    time = max([datetime.now(UTC), *(each.time + timedelta(microseconds=1) for each in earlier[:1])])
    path = _path(library, time, reason)
    draft = path.with_suffix(".draft")
    try:
        with plain_errors(library), closing(sqlite3.connect(library)) as source:
            if reason == ROUTINE and earlier and _holds(earlier[0], source):
                return None
            path.parent.mkdir(exist_ok=True)
            with closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
                check(copy, library)
                copy.execute("PRAGMA journal_mode = DELETE")
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    except Damaged:
        raise
    except StorageError as error:
        raise StorageError(f"No backup could be made in {path.parent}. {error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return Backup(time, reason, path)


def worth_keeping(backups: Sequence[Backup]) -> set[Backup]:
    """`backups` is newest first. Periods are counted, not aged, so a year away from the game loses none."""
    kept = {*backups[:LATEST_KEPT], *[each for each in backups if each.reason != ROUTINE][:OCCASIONS_KEPT]}
    for count, period in _PERIODS:
        newest: dict[Hashable, Backup] = {}
        for backup in backups:
            newest.setdefault(period(backup.time), backup)
        kept.update(list(newest.values())[:count])
    return kept


def thin(library: Path) -> None:
    """Call only while no backup is being made: a draft is taken for what a crash left."""
    every = listing(library)
    stale = [each.path for each in set(every) - worth_keeping(every)]
    for path in (*stale, *(library.parent / "backups").glob("*Z-*.draft*")):
        with suppress(OSError):
            path.unlink()


def is_sound(backup: Backup) -> bool:
    with suppress(StorageError), plain_errors(backup.path), reading(backup.path) as copy:
        check(copy, backup.path)
        return bool(copy.execute("PRAGMA user_version").fetchone()[0])
    return False


def campaign_names(backup: Backup) -> list[str]:
    """None where the backup cannot be read."""
    query = "SELECT name FROM document WHERE kind = 'campaign' AND trashed IS NULL ORDER BY created"
    with suppress(sqlite3.Error), reading(backup.path) as copy:
        return [str(name) for (name,) in copy.execute(query)]
    return []


def last_step(backup: Backup) -> str:
    """The last thing done in any campaign, or nothing."""
    with suppress(sqlite3.Error), reading(backup.path) as copy:
        for (label,) in copy.execute("SELECT label FROM step WHERE NOT undone ORDER BY id DESC LIMIT 1"):
            return str(label)
    return ""


def set_aside(library: Path) -> Path:
    """Move a closed, damaged library to a folder of its own. The last good backup is marked, to be kept."""
    folder = library.parent / f"damaged-{datetime.now(UTC):{_STAMP}}Z"
    with plain_errors(library):
        folder.mkdir()
        # The main file goes last: a write-ahead log left behind would be replayed into the next library.
        for path in (library.with_name(library.name + suffix) for suffix in ("-wal", "-shm", "-journal", "")):
            with suppress(FileNotFoundError):
                path.rename(folder / path.name)
        if good := next(filter(is_sound, listing(library)), None):
            good.path.replace(_path(library, good.time, "last good"))
    return folder / library.name
