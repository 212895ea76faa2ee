"""The library's tables."""

from sqlalchemy import Connection, MetaData, event
from sqlmodel import Field, Index, SQLModel


class DocumentRow(SQLModel, table=True):
    """A stored document. Lists read only the summary columns, so `body` comes last."""

    __tablename__ = "document"
    __table_args__ = (Index("document_by_home", "game", "campaign", "kind", "state"),)

    id: str = Field(primary_key=True)
    kind: str
    game: str
    campaign: str  # empty for what every campaign of the game shares
    name: str
    tags: str  # one to a line
    summary: str
    state: str  # active, draft or ended
    created: float
    trashed: float | None = None
    body: str


class StepRow(SQLModel, table=True):
    """One undo step."""

    __tablename__ = "step"
    # Log entries outlive their steps and name them, so an id must never be used twice.
    __table_args__ = {"sqlite_autoincrement": True}

    id: int | None = Field(default=None, primary_key=True)
    campaign: str = Field(index=True)
    label: str
    undone: bool = False
    place: int | None = None  # rises as the campaign's steps are done, undone and redone; null from version 1


class RevisionRow(SQLModel, table=True):
    """One document before and after one step, in the forms of `revisions`. Null where it did not exist."""

    __tablename__ = "revision"

    step: int = Field(primary_key=True)
    document: str = Field(primary_key=True)
    before: str | None
    after: str | None


class LogRow(SQLModel, table=True):
    """One entry of the log."""

    __tablename__ = "log"
    __table_args__ = (Index("log_by_scene", "campaign", "scene"), Index("log_by_time", "campaign", "time"))

    id: int | None = Field(default=None, primary_key=True)
    campaign: str = Field(index=True)
    scene: str
    step: int = Field(index=True)
    time: float
    ref: str = Field(index=True)
    about: int | None = Field(default=None, index=True)
    secret: bool
    undone: bool = False
    amended_by: int | None = Field(default=None, index=True)
    words: str  # case-folded, for searching
    body: str


class PassageRow(SQLModel, table=True):
    """A version of a document that came in from a file or went out to one, as `passages.Passage` has it."""

    __tablename__ = "passage"

    id: int | None = Field(default=None, primary_key=True)
    document: str = Field(index=True)
    step: int = Field(index=True)
    undone: bool
    form: str
    came_in: bool
    digest: str
    content: str
    lineage: str
    place: str
    time: float
    body: str


# A passage outlives its step, so it keeps its own note of whether that was undone.
_FOLLOW_UNDO = """CREATE TRIGGER IF NOT EXISTS passage_follows_undo AFTER UPDATE OF undone ON step
BEGIN UPDATE passage SET undone = new.undone WHERE step = new.id; END"""


@event.listens_for(SQLModel.metadata, "after_create")
def _add_triggers(_metadata: MetaData, connection: Connection, **_options: object) -> None:
    connection.exec_driver_sql(_FOLLOW_UNDO)


class PortraitRow(SQLModel, table=True):
    """An image, under its hash."""

    __tablename__ = "portrait"

    hash: str = Field(primary_key=True)
    image: bytes


class SettingRow(SQLModel, table=True):
    """A preference, or the user's place."""

    __tablename__ = "setting"

    key: str = Field(primary_key=True)
    value: str
