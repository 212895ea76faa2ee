"""Ids for what is imported."""

import hashlib
import unicodedata


def pack_id(game: str, name: str) -> str:
    """For a pack file that gives no id. Libraries hold these, so this way of folding must never change."""
    apart = unicodedata.normalize("NFKD", name.casefold())
    return derived_id(game, ascii("".join(each for each in apart if not unicodedata.combining(each))))


def derived_id(*parts: str) -> str:
    """The same parts always give the same id, so importing a file twice finds the first import."""
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]
