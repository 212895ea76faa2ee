"""The versions of each document that have come in from files, or gone out to them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import insert, select
from sqlmodel import SQLModel

from starguild_desktop.store.database import Database

_PASSAGE, _LOG = (SQLModel.metadata.tables[name] for name in ("passage", "log"))


class Passage(NamedTuple):
    """One version of a document, on its way in or out."""

    document: str
    form: str  # the sort of file
    came_in: bool
    digest: str  # of the body that the library held then; empty where the file held something else
    content: str  # a digest of what the file held
    lineage: str  # the stamps of the versions that it was made from and then its own, parted by spaces
    place: str = ""  # the path of a file that cannot hold a lineage
    time: float = 0  # when such a file was last saved
    body: str = ""  # of a character, for a later merge to start from
    step: int = 0  # the import that it is undone with


def standing(database: Database, ids: Sequence[str]) -> dict[str, list[Passage]]:
    """Return the standing passages of a few hundred documents, by id and oldest first.

    A document whose imports were all undone has an empty list.
    """
    query = select(_PASSAGE.c.undone, *_PASSAGE.c[Passage._fields]).where(_PASSAGE.c.document.in_(ids))
    found: dict[str, list[Passage]] = defaultdict(list)
    with database.reading() as connection:
        for undone, *fields in connection.execute(query.order_by(_PASSAGE.c.step, _PASSAGE.c.id)).all():
            passage = Passage._make(fields)
            found[passage.document] += [] if undone else [passage]
    return dict(found)


def add(database: Database, passages: Sequence[Passage]) -> None:
    with database.writing() as connection:
        connection.execute(insert(_PASSAGE), [each._asdict() | {"undone": False} for each in passages])


def logged_times(database: Database, campaign: str) -> set[float]:
    """Return the times of a campaign's entries and notes, struck out or not.

    Those that went when an import was undone are left out.
    """
    undone_imports = select(_PASSAGE.c.step).where(_PASSAGE.c.document == campaign, _PASSAGE.c.undone)
    query = select(_LOG.c.time).where(
        _LOG.c.campaign == campaign, ~(_LOG.c.undone & _LOG.c.step.in_(undone_imports))
    )
    with database.reading() as connection:
        return set(connection.scalars(query))
