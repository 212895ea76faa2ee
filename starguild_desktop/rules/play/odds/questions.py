"""What a game's players ask about their chances, answered as a table."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple


class Question(NamedTuple):
    """A question, and its exact answer for each row and column. Each heading maps to what `chance` takes."""

    title: str
    about: str  # how to read the table
    rows: Mapping[str, Any]
    columns: Mapping[str, Any]
    chance: Callable[[Any, Any], Fraction]

    def cells(self) -> list[list[Fraction]]:
        return [[self.chance(row, each) for each in self.columns.values()] for row in self.rows.values()]
