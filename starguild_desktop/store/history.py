"""Undo steps: each document's value before and after, written in the same transaction as the change."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import SQLModel

from starguild_desktop.store import documents, log
from starguild_desktop.store.database import Database
from starguild_desktop.store.documents import Record

STEPS_KEPT = 500
_STEP, _REVISION = SQLModel.metadata.tables["step"], SQLModel.metadata.tables["revision"]

_OURS = select(_STEP.c.id, _STEP.c.label).where(_STEP.c.campaign == bindparam("home"))
_DONE = _OURS.where(~_STEP.c.undone).order_by(_STEP.c.id.desc())
_UNDONE = _OURS.where(_STEP.c.undone).order_by(_STEP.c.id)
_NEXT = {True: _DONE.limit(1), False: _UNDONE.limit(1)}
_TOO_OLD = _DONE.offset(STEPS_KEPT - 1)
_NEW = insert(_REVISION)
_REVISE = _NEW.on_conflict_do_update(index_elements=["step", "document"], set_={"after": _NEW.excluded.after})
_FORGET = (
    delete(_REVISION).where(_REVISION.c.step == bindparam("old")),
    delete(_STEP).where(_STEP.c.id == bindparam("old")),
)


class UndoStep(NamedTuple):
    id: int
    label: str


class Travel(NamedTuple):
    step: UndoStep
    changed: dict[str, tuple[Record | None, Record | None]]  # from, to
    skipped: list[str]  # the names of shared documents that another campaign has changed since


def _packed(record: Record | None) -> str | None:
    return json.dumps(record, ensure_ascii=False) if record else None


def _unpacked(text: str | None) -> Record | None:
    return Record(*json.loads(text)) if text else None


def next_step(database: Database, campaign: str, *, back: bool) -> UndoStep | None:
    with database.reading() as connection:
        row = connection.execute(_NEXT[back], {"home": campaign}).first()
    return UndoStep(*row) if row else None


def _open_step(connection: Connection, campaign: str, label: str) -> int:
    stale = [
        {"old": row[0]}
        for query in (_UNDONE, _TOO_OLD)
        for row in connection.execute(query, {"home": campaign})
    ]
    for statement in _FORGET if stale else ():
        connection.execute(statement, stale)
    return connection.execute(
        insert(_STEP), {"campaign": campaign, "label": label, "undone": False}
    ).lastrowid


def record(
    database: Database,
    campaign: str,
    label: str,
    before: dict[str, Record],
    after: dict[str, Record | None],
    *,
    into: int | None = None,
) -> int:
    """Write documents as a new step, or as more of the step `into`. Returns the step's id."""
    with database.writing() as connection:
        step = into or _open_step(connection, campaign, label)
        revisions = [
            {"step": step, "document": key, "before": _packed(before.get(key)), "after": _packed(state)}
            for key, state in after.items()
        ]
        if revisions:
            connection.execute(_REVISE, revisions)
        documents.write(connection, after)
    return step


def travel(database: Database, campaign: str, *, back: bool) -> Travel | None:
    """Undo or redo one step. None if there is none."""
    with database.writing() as connection:
        step = next_step(database, campaign, back=back)
        if step is None:
            return None
        rows = connection.execute(select(_REVISION).where(_REVISION.c.step == step.id)).all()
        present = documents.records(database, [row.document for row in rows])
        result = Travel(step, {}, [])
        for row in rows:
            source, target = map(_unpacked, (row.after, row.before) if back else (row.before, row.after))
            now = present.get(row.document)
            if now == source:
                result.changed[row.document] = (now, target)
            elif now != target:
                result.skipped.append(next(each.name for each in (now, source, target) if each))
        documents.write(connection, {key: target for key, (_, target) in result.changed.items()})
        connection.execute(update(_STEP).where(_STEP.c.id == step.id).values(undone=back))
        log.set_undone(connection, step.id, back)
    return result


def clear(database: Database, campaign: str) -> None:
    with database.writing() as connection:
        stale = [{"old": row[0]} for row in connection.execute(_OURS, {"home": campaign})]
        for statement in _FORGET if stale else ():
            connection.execute(statement, stale)


def hand_over(database: Database, step: int, campaign: str) -> None:
    """Make it a step of another campaign. Its log entries stand, for if their own leaves the trash."""
    with database.writing() as connection:
        log.set_undone(connection, step, False)
        connection.execute(update(_STEP).where(_STEP.c.id == step).values(campaign=campaign))
