"""The lines of a sheet, as a model."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from starguild_desktop.rules.documents.sheet import Line, line_text
from starguild_desktop.ui.models.roles import DISPLAY, SPOKEN, TIP, Role
from starguild_desktop.ui.models.rows import RowsModel


class Allowed(NamedTuple):
    """What the user can do with a list's lines."""

    click: bool = False
    roll: bool = False
    tick: bool = False


def _words(line: Line) -> str:
    return ". ".join(filter(None, (line_text(line), line.explanation)))


class LinesModel(RowsModel[Line]):
    """A sheet's lines, which of them is lit, and what can be done with each."""

    def __init__(self) -> None:
        super().__init__(
            {
                DISPLAY: _words,
                SPOKEN: _words,
                TIP: attrgetter("explanation"),
                Role.NAME: attrgetter("label"),
                # One role for the whole line: the level slider has no time for a call to Qt for each field.
                Role.LINE: lambda line: line,
                Role.ACTIVE: lambda line: bool(line.key) and line.key == self._lit,
                Role.CLICKABLE: lambda line: bool(line.key) and self._allowed.click,
                Role.ROLLABLE: lambda _line: self._allowed.roll,
                Role.TICKED: lambda line: line.ticked if self._allowed.tick else None,
            }
        )
        self._lit = ""
        self._allowed = Allowed()

    def set_lines(self, lines: Sequence[Line], lit: str, allowed: Allowed) -> None:
        """`lit` is the key of the line that is shown as chosen."""
        if lit != self._lit or allowed != self._allowed:
            self._lit = lit
            self._allowed = allowed
            self.announce(Role.ACTIVE, Role.CLICKABLE, Role.ROLLABLE, Role.TICKED)
        self.set_rows(lines)
