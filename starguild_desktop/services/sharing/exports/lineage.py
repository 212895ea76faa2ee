"""Which versions a document was made from, so that a newer file can be told from an older one."""

import hashlib
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from starguild_desktop.store.passages import Passage

STAMPS_KEPT = 200  # two versions that are further apart than this count as both changed
Stamps = tuple[str, ...]
"""One for each version that has been in a file, oldest first. The last is the document's own."""


class Form(StrEnum):
    """A sort of file. Libraries hold these words."""

    EXPORT = auto()
    ADVENTURE = auto()  # an export that leaves play behind
    FIRST_EXPORT = auto()  # of format 1; neither it nor any below holds a lineage
    SHEET = auto()
    BLOCKS = auto()
    PACK = auto()
    NOTES = auto()


class Lineage(NamedTuple):
    """What an export says of one of its documents."""

    digest: str  # of the document as it was written, which shows an edit by hand
    stamps: Stamps


def digest(content: str | bytes) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()[:16]


def stamps_of(passage: Passage | None) -> Stamps:
    return tuple(passage.lineage.split()) if passage else ()


def followed_by(stamps: Stamps, content: str) -> Stamps:
    """Return the stamps with one added for a new version.

    The new stamp is worked out, so an export that could not be noted is still known.
    """
    return (*stamps, digest(" ".join((*stamps[-1:], content))))[-STAMPS_KEPT:]


def joined(ours: Stamps, theirs: Stamps) -> Stamps:
    return (*(each for each in ours if each not in theirs), *theirs)[-STAMPS_KEPT:]


def latest(passages: Sequence[Passage]) -> Passage | None:
    """Return the last passage of a version that the library itself held, or None."""
    return next((each for each in reversed(passages) if each.digest), None)


def present(passages: Sequence[Passage], held: str) -> Stamps:
    """Return the stamps of the version that is here now, whose digest is `held`."""
    last = latest(passages)
    return stamps_of(last) if last and last.digest == held else followed_by(stamps_of(last), held)


def last_import(passages: Sequence[Passage]) -> int:
    """Return the undo step of the last import, or 0 if there was none.

    What was made from an import is undone with it, or it would claim changes that it no longer has.
    """
    return passages[-1].step if passages else 0


def last_in_common(passages: Sequence[Passage], ours: Stamps, theirs: Stamps) -> list[Passage]:
    """Return the latest kept versions that both sides were made from.

    There are two where files crossed in the post.
    """
    both = set(ours) & set(theirs)
    shared = {stamps_of(each)[-1]: each for each in passages if each.body and stamps_of(each)[-1] in both}
    earlier = {stamp for each in shared.values() for stamp in stamps_of(each)[:-1]}
    return [each for stamp, each in shared.items() if stamp not in earlier]
