"""Ids for what is imported."""

import hashlib


def derived_id(*parts: str) -> str:
    """The same parts always give the same id, so importing a file twice finds the first import."""
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]
