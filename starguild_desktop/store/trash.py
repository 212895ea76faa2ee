"""Deleted documents. Their rows stay, marked with the time, until the trash is emptied."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, delete, insert, or_, select
from sqlmodel import SQLModel

from starguild_desktop.store import documents
from starguild_desktop.store.database import Database
from starguild_desktop.store.documents import Record

_DOCUMENT, _REVISION, _STEP, _LOG = (
    SQLModel.metadata.tables[name] for name in ("document", "revision", "step", "log")
)


class Trashed(NamedTuple):
    """A document in the trash."""

    id: str
    kind: str
    game: str
    name: str
    summary: str
    trashed: float


def _seen(game: str, campaign: str) -> ColumnElement[bool]:
    ours = and_(_DOCUMENT.c.game == game, _DOCUMENT.c.campaign.in_((campaign, "")))
    return and_(_DOCUMENT.c.trashed.is_not(None), or_(ours, _DOCUMENT.c.kind == "campaign"))


def listing(database: Database, game: str, campaign: str) -> list[Trashed]:
    """List the trashed documents that the campaign once saw, and every deleted campaign, newest first."""
    query = select(*_DOCUMENT.c[Trashed._fields]).where(_seen(game, campaign))
    with database.reading() as connection:
        return list(map(Trashed._make, connection.execute(query.order_by(_DOCUMENT.c.trashed.desc())).all()))


def records(database: Database, item: Trashed) -> list[Record]:
    """Return a trashed item's record and, for a campaign, those of the contents that went with it."""
    wanted = or_(_DOCUMENT.c.id == item.id, _DOCUMENT.c.campaign == item.id)
    query = select(*_DOCUMENT.c[Record._fields]).where(wanted, _DOCUMENT.c.trashed == item.trashed)
    with database.reading() as connection:
        return list(map(Record._make, connection.execute(query).all()))


def among(database: Database, ids: Sequence[str]) -> dict[str, Record]:
    """Return, by id, the records that are in the trash among a few hundred `ids`."""
    wanted = and_(_DOCUMENT.c.id.in_(ids), _DOCUMENT.c.trashed.is_not(None))
    with database.reading() as connection:
        rows = connection.execute(select(*_DOCUMENT.c[Record._fields]).where(wanted))
        return {row.id: Record(*row) for row in rows}


def of_kind(database: Database, kind: str) -> dict[str, Record]:
    """Return, by id, every record of that kind that is in the trash, in any campaign."""
    wanted = and_(_DOCUMENT.c.kind == kind, _DOCUMENT.c.trashed.is_not(None))
    with database.reading() as connection:
        rows = connection.execute(select(*_DOCUMENT.c[Record._fields]).where(wanted))
        return {row.id: Record(*row) for row in rows}


def add(database: Database, record: Record) -> None:
    """Put a record straight into the trash, with no undo step."""
    now = time.time()
    with database.writing() as connection:
        connection.execute(insert(_DOCUMENT), record._asdict() | {"created": now, "trashed": now})


def empty(database: Database, game: str, campaign: str) -> None:
    """Delete for good what the campaign sees in the trash.

    A deleted campaign takes its contents, history and log with it, and the steps that would bring it back.

    Any other document stays whole in the undo steps, since the scenes in them may still name it.
    """
    listed = (
        select(_DOCUMENT.c.id).where(_seen(game, campaign), _DOCUMENT.c.kind == "campaign").correlate(None)
    )
    touched = select(_REVISION.c.step).where(_REVISION.c.document.in_(listed))
    with database.writing() as connection:
        connection.execute(delete(_LOG).where(_LOG.c.campaign.in_(listed)))
        connection.execute(delete(_STEP).where(or_(_STEP.c.campaign.in_(listed), _STEP.c.id.in_(touched))))
        connection.execute(delete(_REVISION).where(_REVISION.c.step.not_in(select(_STEP.c.id))))
        # Contents first: SQLite may read `listed` after it has begun deleting the campaigns in it.
        connection.execute(
            delete(_DOCUMENT).where(_DOCUMENT.c.campaign.in_(listed), _DOCUMENT.c.kind != "campaign")
        )
        connection.execute(delete(_DOCUMENT).where(_seen(game, campaign)))
        documents.write(connection, {})
