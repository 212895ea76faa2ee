"""What one action writes."""

from dataclasses import dataclass

from starguild_desktop.rules.documents.document import Document
from starguild_desktop.rules.documents.entries import Entry


@dataclass(frozen=True)
class Change:
    """One undo step."""

    label: str
    put: tuple[Document, ...] = ()
    remove: tuple[str, ...] = ()
    log: tuple[Entry, ...] = ()
    amends: str = ""  # earlier entries with this `ref` are superseded
    merge: str = ""  # consecutive changes with the same key are undone together
    amends_steps: tuple[int, ...] = ()  # all that these steps logged is superseded
