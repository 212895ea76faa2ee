"""One side of an undo step: a document's body, either whole or as edits to the other side's.

Nothing that is worked out from a body is kept, so a later release may word its lists as it likes.
"""

import hashlib
import json
from collections import Counter
from typing import NamedTuple

from starguild_desktop.store.documents import Record

Edit = str | list[int]
"""A piece of new text, or where a run of the old text's pieces starts and stops. Commas part the pieces."""


def _edits(old: str, new: str) -> list[Edit]:
    pieces = old.split(",")
    places = dict(zip(pieces, range(len(pieces)), strict=True))
    counts = Counter(pieces)
    edits: list[Edit] = []
    run = [0, 0]
    place = 0
    for piece in new.split(","):
        matches = place < len(pieces) and pieces[place] == piece
        # A piece that stands only once, such as an id, finds the place again after a move or an insertion.
        if not matches and counts.get(piece) == 1:
            place = places[piece]
            matches = True
        if not matches:
            edits.append(piece)
        elif edits and edits[-1] is run and run[1] == place:
            run[1] += 1
        else:
            run = [place, place + 1]
            edits.append(run)
        place += 1
    return edits


def _edited(old: str, edits: list[Edit]) -> str:
    pieces = old.split(",")
    return ",".join(edit if isinstance(edit, str) else ",".join(pieces[edit[0] : edit[1]]) for edit in edits)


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
        """`other` is the step's other side. The columns that lists read are left for the caller to fill."""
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
