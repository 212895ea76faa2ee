"""Writing a large import a little at a time, as one transaction and one undo step."""

from collections.abc import Sequence
from itertools import islice

from starguild_desktop.services.game import Game
from starguild_desktop.services.system.work import Work, aside
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.store import documents, history, log, trash
from starguild_desktop.store.documents import Record

_BATCH = 100
FEW = 500  # documents and entries, which are written at once


def committing(
    workspace: Workspace,
    label: str,
    game: Game,
    campaign_id: str,
    after: dict[str, Record | None],
    entries: Sequence[log.OldEntry],
    for_the_trash: Sequence[Record],
) -> Work[None]:
    """As `Workspace.commit_records`. Dropped before its commit has begun, it writes nothing."""
    size = len(after) + len(entries)
    if size <= FEW or workspace.database.raw.in_transaction:
        yield 1.0
        workspace.commit_records(label, game, campaign_id, after, entries, for_the_trash)
        return
    before: dict[str, Record] = {}
    committed = False

    def commit() -> None:
        nonlocal committed
        database.raw.commit()
        committed = True

    try:
        with workspace.database.twin() as database, database.writing() as connection:
            for record in for_the_trash:
                trash.add(database, record)
            step = history.record(database, campaign_id, label, {}, {})
            waiting = iter(after.items())
            for done in range(0, len(after), _BATCH):
                batch = dict(islice(waiting, _BATCH))
                before |= documents.records(database, list(batch))
                history.revise(connection, step, before, batch, done)
                yield done / size
            for done in log.adopting(database, campaign_id, step, entries) if entries else ():
                yield (len(after) + done) / size
            yield from aside(commit)
    finally:
        if committed:
            workspace.take_in(game, campaign_id, step, before, after)
