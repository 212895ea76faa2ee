"""Opening the SQLite file, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, StaticPool
from sqlmodel import SQLModel, create_engine

from starguild_desktop.errors import Damaged, StorageError
from starguild_desktop.store import backups, faults, migrations
from starguild_desktop.store import tables as tables  # registers them with SQLModel.metadata
from starguild_desktop.store.faults import plain_errors

FILE_NAME = "library.sqlite3"
APPLICATION_ID = int.from_bytes(b"StGd")
BUSY_SECONDS = 1.0
CHECKED_ON_OPENING = (
    8_000_000  # bytes; a larger library is checked as it is backed up, off the window's thread
)


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _version(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Refuses what this release must not write to."""
    version = _pragma(connection, "user_version")
    try:
        used = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    except UnicodeDecodeError as error:
        raise faults.damaged(path) from error
    if used and _pragma(connection, "application_id") != APPLICATION_ID:
        raise StorageError(f"{path} is not a Starguild library. It was left untouched.")
    if version > migrations.latest():
        raise StorageError(f"{path} is from a newer Starguild Desktop. Update the app to open it.")
    return version


def _never_wait(status: int, _remaining: int, _total: int) -> None:
    # Python's backup would otherwise try again for as long as the lock is held.
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise StorageError("The library is locked by another program. Close that program and try again.")


class Database:
    """The connection to a library's SQLite file, and its transactions."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with plain_errors(self.path):
            folder.mkdir(parents=True, exist_ok=True)
            # SQLite would take a file cut down to nothing for a new library.
            if self.path.exists() and not self.path.stat().st_size and backups.listing(self.path):
                raise faults.damaged(self.path)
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
            version = _version(self.raw, self.path)
            doubted = self._doubt.exists()
            if doubted or self.path.stat().st_size <= CHECKED_ON_OPENING:
                faults.check(self.raw, self.path)
            if doubted:
                self._doubt.unlink()
            self.raw.execute("PRAGMA journal_mode = WAL")
            self.raw.execute("PRAGMA synchronous = FULL")  # an acknowledged action survives a power cut
        if not version:
            with self.writing() as connection:
                SQLModel.metadata.create_all(connection)
                self.raw.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.raw.execute(f"PRAGMA user_version = {migrations.latest()}")
        elif version < migrations.latest():
            backups.make(self.path, "before an upgrade")
            self._migrate(version)

    def _migrate(self, version: int) -> None:
        for reached, step in enumerate(migrations.STEPS[version - 1 :], version + 1):
            try:
                with self.writing():
                    step(self.raw)
                    self.raw.execute(f"PRAGMA user_version = {reached}")
            except Exception as error:
                raise StorageError(
                    f"The library could not be upgraded, and stays at version {reached - 1}. {error}"
                ) from error

    @property
    def _doubt(self) -> Path:
        return self.path.with_suffix(".doubted")

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Damage met in here has the library checked in full when it is next opened, whatever its size."""
        try:
            with plain_errors(self.path):
                yield
        except Damaged:
            with suppress(OSError):
                self._doubt.touch()
            raise

    def check(self) -> None:
        with self.reading():
            faults.check(self.raw, self.path)

    def restore(self, backup: backups.Backup) -> None:
        """Become that backup, in one transaction. What was here is backed up first."""
        if not backups.is_sound(backup):
            raise StorageError(f"The backup {backup.path.name} is damaged. Choose another.")
        with self.watched(), backups.reading(backup.path) as source:
            version = _version(source, backup.path)
            backups.make(self.path, "before a restore")
            source.backup(self.raw, progress=_never_wait)
        self._migrate(version)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.watched():
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of it is written, or none. An inner one joins the outer."""
        if self.raw.in_transaction:
            yield self._connection
            return
        with self.watched():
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
