"""One side of an undo step: a document's body, either whole or as edits to the other side's.

Nothing that is worked out from a body is kept, so a later release may word its lists as it likes.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from starguild_desktop.store.documents import Record

Edit = str | list[int]
"""A piece of new text, or where a run of the old text's pieces starts and stops. Commas part the pieces."""
Sides = tuple[str | None, str | None]
"""A document before a step and after it, both packed."""


def _alike(old: list[str], start: int, new: list[str], at: int) -> int:
    """Count how many pieces are the same from `start` in the old and `at` in the new.

    Most are, so they are compared in blocks.
    """
    length = 0
    for block in (256, 16, 1):
        while len(same := old[start + length : start + length + block]) == block:
            if same != new[at + length : at + length + block]:
                break
            length += block
    return length


def _edits(old_text: str, new_text: str) -> list[Edit]:
    old = old_text.split(",")
    new = new_text.split(",")
    counts = Counter(old)
    edits: list[Edit] = []
    place = 0  # in the old
    at = 0  # in the new
    while at < len(new):
        length = _alike(old, place, new, at)
        # A piece that stands only once, such as an id, finds the place again after a move or an insertion.
        if not length and counts.get(new[at]) == 1:
            place = old.index(new[at])
            length = _alike(old, place, new, at)
        edits.append([place, place + length] if length else new[at])
        place += length or 1
        at += length or 1
    return edits


def _edited(old: str, edits: list[Edit]) -> str:
    pieces = old.split(",")
    return ",".join(edit if isinstance(edit, str) else ",".join(pieces[edit[0] : edit[1]]) for edit in edits)


def _composed(first: list[Edit], then: list[Edit]) -> list[Edit]:
    """Return the edits that do `first` and then `then`, without needing the text that lies between them."""
    middle: list[str | int] = []  # each piece of that text: new, or by its place in the old
    for edit in first:
        middle += [edit] if isinstance(edit, str) else range(*edit)
    edits: list[Edit] = []
    for edit in then:
        for piece in [edit] if isinstance(edit, str) else middle[edit[0] : edit[1]]:
            last = edits[-1] if edits else ""
            if isinstance(last, list) and last[1] == piece:
                last[1] += 1
            else:
                edits.append(piece if isinstance(piece, str) else [piece, piece + 1])
    return edits


def _digest(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:32]


class Side(NamedTuple):
    """A document before a step, or after it. It has either a body, or a digest and edits."""

    kind: str
    game: str
    campaign: str
    name: str
    body: str = ""
    digest: str = ""
    edits: list[Edit] | None = None

    def record(self, key: str, other: Record | None) -> Record:
        """Return this side of a step as a record, given `other`, the step's other side.

        The columns that lists read are left for the caller to fill.
        """
        body = _edited(other.body, self.edits) if other and self.edits else self.body
        return Record(key, self.kind, self.game, self.campaign, self.name, "", "", "", body)

    def is_exactly(self, record: Record) -> bool:
        if self.digest:
            return self.digest == _digest(record.body)
        return self.body == record.body


def packed(record: Record | None, other: Record | None) -> str | None:
    if record is None:
        return None
    fields: dict[str, object] = {name: getattr(record, name) for name in ("kind", "game", "campaign", "name")}
    # What campaigns share is kept whole: another may rewrite it, even in a newer format, and change it back.
    if other and record.campaign:
        fields |= {"digest": _digest(record.body), "edits": _edits(other.body, record.body)}
    else:
        fields["body"] = record.body
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def unpacked(text: str | None) -> Side | None:
    return Side(**json.loads(text)) if text else None


def worked_out(
    present: Record | None, key: str, steps: Mapping[int, Sides]
) -> dict[int, tuple[Record | None, Record | None]]:
    """Return a document as it was before and after each of its steps, which come oldest first.

    A step that is damaged, or that no longer fits the others, is left out.
    """
    known = {_digest(present.body): present} if present else {}
    found: dict[int, tuple[Record | None, Record | None]] = {}

    def whole(side: Side | None, other: Side | None) -> Record | None:
        if side is None:
            return None
        record = known.get(side.digest)
        if record is None:
            record = side.record(key, known[other.digest] if other and side.digest else None)
            known[_digest(record.body)] = record
        return record

    # Steps that are done lead back from the present, and those that are undone lead on from it.
    for step in (*reversed(list(steps)), *steps):
        with suppress(KeyError, ValueError, TypeError):
            before, after = map(unpacked, steps[step])
            found[step] = (whole(before, after), whole(after, before))
    return found


def _across(far: str | None, middle: str | None) -> str | None:
    """Rewrite `far`, which may be edits to `middle`, so that it needs only what `middle` needs."""
    side, via = unpacked(far), unpacked(middle)
    if not (side and side.edits and via):
        return far
    fields: dict[str, object] = {name: getattr(side, name) for name in ("kind", "game", "campaign", "name")}
    if via.edits:
        fields |= {"digest": side.digest, "edits": _composed(via.edits, side.edits)}
    else:
        fields["body"] = _edited(via.body, side.edits)
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def joined(first: Sides, second: Sides) -> Sides | None:
    """Join two steps of one document into one.

    Return None if either is damaged, or something else came between them.
    """
    try:
        left, found = (
            side and (side.digest or _digest(side.body)) for side in map(unpacked, (first[1], second[0]))
        )
        if left != found:
            return None
        return _across(first[0], second[0]), _across(second[1], first[1])
    except (ValueError, TypeError):
        return None
