"""Removing the portraits that nothing can show again."""

import re

from starguild_desktop.store.database import Database

# Any hash counts, in any field, so that a record which is damaged or newer keeps its picture too.
_HASH = re.compile(rb'"([0-9a-f]{64})')
_TEXTS = """SELECT CAST(body AS BLOB) FROM document
    UNION ALL SELECT CAST("before" AS BLOB) FROM revision
    UNION ALL SELECT CAST("after" AS BLOB) FROM revision"""


def remove_unused(database: Database) -> None:
    """Delete the pictures that nothing names.

    A picture stays while any document, in the trash or out of it, or any undo or redo step names it.
    """
    with database.writing():
        unused = {key.encode() for (key,) in database.raw.execute("SELECT hash FROM portrait")}
        for (text,) in database.raw.execute(_TEXTS):
            if not unused:
                break
            unused.difference_update(_HASH.findall(text or b""))
        database.raw.executemany("DELETE FROM portrait WHERE hash = ?", [(key.decode(),) for key in unused])
