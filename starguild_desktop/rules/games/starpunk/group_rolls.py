"""One trait roll, asked of several people at once."""

from collections.abc import Sequence

from starguild_desktop.rules.games.starpunk import resolve
from starguild_desktop.rules.games.starpunk.scenes import DueRoll
from starguild_desktop.rules.games.starpunk.table import StarpunkTable


def roll_traits(table: StarpunkTable, steps: Sequence[DueRoll]) -> str:
    """Each rolls in turn. Those who use real dice are asked for them."""
    resolve.require_settled(table)
    table.set(shown=())
    table.push(*steps)
    resolve.advance(table)
    return f"{len(steps)} {steps[0].trait} rolls"
