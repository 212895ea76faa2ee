"""Bringing an older library's tables up to date."""

import sqlite3
from collections.abc import Callable

Migration = Callable[[sqlite3.Connection], object]

STEPS: tuple[Migration, ...] = ()
"""The first turns version 1 into 2, and so on. Each runs inside a transaction, so none may commit
or use `executescript`, which commits. A released step is never edited."""


def latest() -> int:
    return len(STEPS) + 1
