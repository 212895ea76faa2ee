"""The ways to connect to a library's file."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PurePath


def uri(path: PurePath) -> str:
    """Return a path as a URI for SQLite.

    SQLite refuses a host after `file://`, so a network path goes whole after an empty host.
    """
    written = path.as_uri()
    if written.startswith("file:///"):
        return written
    return written.replace("file://", "file:////", 1)


def existing(path: Path, options: str) -> closing[sqlite3.Connection]:
    """Connect to a database without making the file if it is missing.

    `options` are SQLite's own, such as `mode=ro`.
    """
    return closing(sqlite3.connect(f"{uri(path.resolve())}?{options}", uri=True))


def beside(library: Path, suffix: str) -> Path:
    """Return the path of one of the files that SQLite keeps next to the library, such as "-wal"."""
    return library.with_name(library.name + suffix)


def make_durable(connection: sqlite3.Connection) -> None:
    """Have each commit survive a power cut."""
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # macOS otherwise leaves it in the drive's own cache


def in_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    source.execute(
        "SELECT count(*) FROM sqlite_master"
    )  # fails at a lock, where the copy would wait for ever
    copy = sqlite3.connect(":memory:", isolation_level=None)
    try:
        copy.execute("PRAGMA temp_store = MEMORY")
        source.backup(copy)
    except BaseException:
        copy.close()
        raise
    return copy


def read_without_writing(library: Path) -> sqlite3.Connection:
    """Return a copy of the library in memory, with whatever a crash left in the write-ahead log."""
    try:
        with existing(library, "mode=ro") as source:
            return in_memory(source)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
    # Even a reader needs the "-shm" file. It is not there and cannot be made, so nobody is writing.
    log = beside(library, "-wal")
    options = "mode=ro&immutable=1"
    if log.exists() and log.stat().st_size:
        options = "mode=ro&vfs=win32-none" if sys.platform == "win32" else "mode=ro&vfs=unix-none"
    with existing(library, options) as source:
        source.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps the log's index in memory instead
        return in_memory(source)
