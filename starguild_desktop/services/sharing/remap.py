"""Giving documents new ids, and every reference to them too, without knowing their game."""

import hashlib
import re
from collections.abc import Collection, Container, Mapping
from itertools import count
from typing import Any

from starguild_desktop.rules.documents import NAME_LIMIT, Campaign, Document

# An id that the app made cannot turn up by chance, so it is followed anywhere, even inside a longer key.
_MADE = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")
_PROSE = frozenset(("name", "label", "alias", "description", "notes", "text"))


def derived_id(*parts: str) -> str:
    """The same parts always give the same id, so importing a file twice finds the first import."""
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]


def swapped(value: Any, ids: Mapping[str, str], references: Collection[str] = (), key: str = "") -> Any:
    """An id typed by hand may be an ordinary word. It is followed only as an `id`, or among `references`."""
    if isinstance(value, dict):
        return {swapped(name, ids): swapped(each, ids, references, name) for name, each in value.items()}
    if isinstance(value, list):
        return [swapped(each, ids, references, key) for each in value]
    if not isinstance(value, str) or key in _PROSE:
        return value
    if value in ids and (key == "id" or value in references):
        return ids[value]
    return _MADE.sub(lambda found: ids.get(found[0], found[0]), value)


def remapped(document: Document, ids: Mapping[str, str]) -> Document:
    if not ids:
        return document
    references = (*document.needs(), *(document.packs_off if isinstance(document, Campaign) else ()))
    stored = document.model_dump(mode="json", by_alias=True)
    changed = swapped(stored, ids, references)
    return document if changed == stored else document.of(**changed)


def copy_name(name: str, taken: Container[str]) -> str:
    """“Guard copy”, or else “Guard copy 2”, and so on."""
    endings = (" copy" + f" {number}" * (number > 1) for number in count(1))
    return next(each for end in endings if (each := name[: NAME_LIMIT - len(end)] + end) not in taken)
