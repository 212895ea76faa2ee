"""Ids for what is imported."""

import hashlib
import unicodedata


def pack_id(game: str, name: str) -> str:
    """Return the id for a pack file that gives none.

    Libraries hold these ids, so this way of folding the name must never change.
    """
    apart = unicodedata.normalize("NFKD", name.casefold())
    return derived_id(game, ascii("".join(each for each in apart if not unicodedata.combining(each))))


def derived_id(*parts: str) -> str:
    """Return an id that the same parts always give, so that importing a file twice finds the first import."""
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]
