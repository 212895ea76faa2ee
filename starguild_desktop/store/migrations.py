"""Bringing an older library's tables up to date."""

import json
import sqlite3
from collections.abc import Callable

from starguild_desktop.store import old_log

Migration = Callable[[sqlite3.Connection], object]
UPGRADE_DUE = "upgrade_due"
"""The setting that is on until `services/party/upgrading.py` has done what needs the games' rules."""


def _named_revision(text: str | None) -> str | None:
    try:
        _, kind, game, campaign, name, _, _, body = json.loads(text or "")
    except (ValueError, TypeError):
        return text  # none, or damaged: undo passes it over
    fields = {"kind": kind, "game": game, "campaign": campaign, "name": name, "body": body}
    return json.dumps(fields, ensure_ascii=False)


def _state_and_named_revisions(connection: sqlite3.Connection) -> None:
    """Give a document's state a column of its own, and name the fields of each revision.

    Version 1 kept a state as a tag, and a revision as an array of the document's columns.
    """
    # The table is made anew, since an added column would lie behind each body, where lists must not read.
    connection.execute("ALTER TABLE document RENAME TO old_document")
    connection.execute(
        """CREATE TABLE document (
            id VARCHAR NOT NULL, kind VARCHAR NOT NULL, game VARCHAR NOT NULL, campaign VARCHAR NOT NULL,
            name VARCHAR NOT NULL, tags VARCHAR NOT NULL, summary VARCHAR NOT NULL, state VARCHAR NOT NULL,
            created FLOAT NOT NULL, trashed FLOAT, body VARCHAR NOT NULL, PRIMARY KEY (id))"""
    )
    connection.execute(
        """INSERT INTO document
        SELECT id, kind, game, campaign, name, CASE state WHEN 'active' THEN tags ELSE '' END, summary, state,
            created, trashed, body
        FROM (SELECT *, CASE
            WHEN kind = 'character' AND tags = 'Draft' THEN 'draft'
            WHEN kind != 'npc' AND tags IN ('Ended', 'Over') THEN 'ended'
            ELSE 'active' END AS state FROM old_document)"""
    )
    connection.execute("DROP TABLE old_document")
    connection.execute("CREATE INDEX document_by_home ON document (game, campaign, kind, state)")
    connection.execute("ALTER TABLE step ADD COLUMN place INTEGER")
    connection.create_function("named_revision", 1, _named_revision)
    connection.execute(
        'UPDATE revision SET "before" = named_revision("before"), "after" = named_revision("after")'
    )


def _log_by_time(connection: sqlite3.Connection) -> None:
    """Add an index on the log's times, by which evenings are found."""
    connection.execute("CREATE INDEX log_by_time ON log (campaign, time)")


def _passages(connection: sqlite3.Connection) -> None:
    """Add the table of what has come in and gone out, which imports go by.

    Nothing is known of what did so before this upgrade.
    """
    connection.execute(
        """CREATE TABLE passage (
            id INTEGER NOT NULL, document VARCHAR NOT NULL, step INTEGER NOT NULL, undone BOOLEAN NOT NULL,
            form VARCHAR NOT NULL, came_in BOOLEAN NOT NULL, digest VARCHAR NOT NULL,
            content VARCHAR NOT NULL, lineage VARCHAR NOT NULL, place VARCHAR NOT NULL, time FLOAT NOT NULL,
            body VARCHAR NOT NULL, PRIMARY KEY (id))"""
    )
    connection.execute("CREATE INDEX ix_passage_document ON passage (document)")
    connection.execute("CREATE INDEX ix_passage_step ON passage (step)")
    connection.execute(
        """CREATE TRIGGER passage_follows_undo AFTER UPDATE OF undone ON step
        BEGIN UPDATE passage SET undone = new.undone WHERE step = new.id; END"""
    )


def _numbers_out_of_the_log(connection: sqlite3.Connection) -> None:
    """Take the numbers out of the first release's entries, which it did each time that players read one."""
    old = connection.execute(
        """SELECT log.id, game, CAST(log.body AS BLOB) FROM log JOIN document ON document.id = log.campaign
        WHERE instr(log.body, '"public_detail":"') = 0"""
    )
    changed = []
    for key, game, stored in old:
        body = stored.decode(errors="replace")
        if (upgraded := old_log.upgraded(game, body)) != body:
            changed.append((upgraded, key))
    connection.executemany("UPDATE log SET body = ? WHERE id = ?", changed)


def _to_version_4(connection: sqlite3.Connection) -> None:
    _passages(connection)
    _numbers_out_of_the_log(connection)
    connection.execute("INSERT OR REPLACE INTO setting (key, value) VALUES (?, 'yes')", (UPGRADE_DUE,))


STEPS: tuple[Migration, ...] = (_state_and_named_revisions, _log_by_time, _to_version_4)
"""The first turns version 1 into 2, and so on. Each runs inside a transaction, so none may commit
or use `executescript`, which commits. A released step is never edited."""


def latest() -> int:
    return len(STEPS) + 1
