"""SQLite's failures in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from starguild_desktop.errors import Damaged, StorageError

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again",
    sqlite3.SQLITE_LOCKED: "is locked by another program. Close that program and try again",
    sqlite3.SQLITE_READONLY: "is read-only. Allow writing to it and its folder, or use --data-dir",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Allow writing to its folder, or use --data-dir",
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check that its disk is connected and has space",
}
_NO_ROOM_OR_RIGHT = (
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
)


class Unwritable(StorageError):
    """A failure after which the library may still be read, as on a full disk or in a read-only folder."""


def reworded(error: Exception, words: str) -> StorageError:
    """Return a failure of the same sort as the error, with `words` before the error's own."""
    kind = Unwritable if isinstance(error, Unwritable) else StorageError
    return kind(f"{words} {error}")


def damaged(path: Path) -> Damaged:
    return Damaged(
        f"The library {path} is damaged. Nothing was changed. Start the app again, or run "
        "“starguild restore”, to set it aside and go back to a backup."
    )


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path) from error
        words = _CAUSES.get(code, f"could not be used ({cause})")
        kind = Unwritable if code in _NO_ROOM_OR_RIGHT else StorageError
        raise kind(f"The library {path} {words}. Nothing was changed.") from error
    except OSError as error:
        raise Unwritable(f"The data folder {path.parent} cannot be used: {error.strerror}.") from error


def check(connection: sqlite3.Connection, path: Path) -> None:
    """Read every page, and see that each index agrees with its table."""
    try:
        sound = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
    except UnicodeDecodeError:  # SQLite's own complaint quotes the damaged bytes
        sound = False
    if not sound:
        raise damaged(path)
