"""Opening the SQLite file, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, StaticPool
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel, create_engine

from starguild_desktop.errors import StorageError
from starguild_desktop.store import tables as tables  # registers them with SQLModel.metadata

FILE_NAME = "library.sqlite3"
VERSION = 1
APPLICATION_ID = int.from_bytes(b"StGd")
BUSY_SECONDS = 1.0

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again",
    sqlite3.SQLITE_LOCKED: "is locked by another program. Close that program and try again",
    sqlite3.SQLITE_READONLY: "is read-only. Allow writing to it and its folder, or use --data-dir",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Allow writing to its folder, or use --data-dir",
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check that its disk is connected and has space",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_NOTADB: "is damaged, or is not a Starguild library",
}


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        words = _CAUSES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF, f"could not be used ({cause})")
        raise StorageError(f"The library {path} {words}. Nothing was changed.") from error
    except OSError as error:
        raise StorageError(f"The data folder {path.parent} cannot be used: {error.strerror}.") from error


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with plain_errors(self.path):
            folder.mkdir(parents=True, exist_ok=True)
            # With the driver's own transaction handling off, schema changes roll back like any others.
            self.raw = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
            self._engine = create_engine("sqlite://", creator=lambda: self.raw, poolclass=StaticPool)
            self._connection = self._engine.connect()
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        with self.reading():
            version = self._pragma("user_version")
            used = self.raw.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
            if used and self._pragma("application_id") != APPLICATION_ID:
                raise StorageError(f"{self.path} is not a Starguild library. It was left untouched.")
            if version > VERSION:
                raise StorageError(
                    f"{self.path} is from a newer Starguild Desktop. Update the app to open it."
                )
            self.raw.execute("PRAGMA journal_mode = WAL")
            self.raw.execute("PRAGMA synchronous = FULL")  # an acknowledged action survives a power cut
        if not version:
            with self.writing() as connection:
                SQLModel.metadata.create_all(connection)
                self.raw.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.raw.execute(f"PRAGMA user_version = {VERSION}")

    def _pragma(self, name: str) -> int:
        return int(self.raw.execute(f"PRAGMA {name}").fetchone()[0])

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with plain_errors(self.path):
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of it is written, or none. An inner one joins the outer."""
        if self.raw.in_transaction:
            yield self._connection
            return
        with plain_errors(self.path):
            self.raw.execute("BEGIN IMMEDIATE")
            try:
                yield self._connection
                self.raw.commit()
            except BaseException:
                self.raw.rollback()
                raise

    def close(self) -> None:
        self._connection.close()
        self._engine.dispose()
        self.raw.close()
