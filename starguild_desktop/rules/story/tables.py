"""Random tables: those whose first heading is a die."""

import re
from typing import NamedTuple

from starguild_desktop.errors import Refusal
from starguild_desktop.rules import dice
from starguild_desktop.rules.story.prose import Block, Piece, Prose, Shape, walk

_DIE = re.compile(r"([0-9]{0,2})d([0-9]{1,4}|%)", re.IGNORECASE)
_RANGE = re.compile(r"([0-9]{1,6})(?: *(?:[-–—−]|to|\.\.) *([0-9]{1,6})| *(\+))?")


class RandomTable(NamedTuple):
    """A table that can be rolled on."""

    die: dice.Expression
    title: str
    rows: tuple[tuple[tuple[range, ...], Block], ...]
    problem: str  # what is wrong with its ranges

    def result(self, total: int) -> tuple[Piece, ...]:
        for ranges, row in self.rows:
            if any(total in each for each in ranges):
                cells = [each.pieces for each in row.children[1:] if each.pieces]
                return tuple(piece for cell in cells for piece in (Piece(" · "), *cell))[1:]
        return (Piece(f"the table has no row for {total}"),)


def _ranges(cell: str, top: int) -> tuple[range, ...] | None:
    """Read a cell such as “1–3”, “4, 5” or “11+” as ranges, or return None if it cannot be read."""

    def number(digits: str) -> int:
        return int(digits) or (top if top in (10, 100) else 0)  # as those dice print their top face

    found = [_RANGE.fullmatch(part.strip()) for part in cell.split(",")]
    ranges = [
        range(number(each[1]), (top if each[3] else number(each[2] or each[1])) + 1) for each in found if each
    ]
    return tuple(ranges) if len(ranges) == len(found) and all(ranges) else None


def _listed(numbers: list[int]) -> str:
    runs: list[list[int]] = []
    for each in numbers:
        if runs and runs[-1][1] == each - 1:
            runs[-1][1] = each
        else:
            runs.append([each, each])
    words = [str(low) if low == high else f"{low}–{high}" for low, high in runs]
    return ", ".join(words[:6]) + ("…" if words[6:] else "")


def _problem(ranges: list[range], totals: range) -> str:
    """Describe what is wrong with a table's ranges, or return an empty string.

    It takes one sweep, since a table may have a thousand rows and a die as many sides.
    """
    missing: list[int] = []
    twice: set[int] = set()
    reached = totals.start
    for each in sorted(ranges, key=lambda each: each.start):
        if each.start < totals.start or each.stop > totals.stop:
            outside = each.start if each.start < totals.start else each.stop - 1
            return f"Its dice cannot roll {outside}."
        missing += range(reached, each.start)
        if len(twice) < 1000:
            twice.update(range(each.start, min(reached, each.stop)))
        reached = max(reached, each.stop)
    missing += range(reached, totals.stop)
    if missing:
        return f"This table has no row for {_listed(missing)}."
    return f"This table has two rows for {_listed(sorted(twice))}. The first counts." if twice else ""


def random_table(block: Block) -> RandomTable | None:
    if block.shape is not Shape.TABLE:
        return None
    head, *body = block.children
    typed = _DIE.fullmatch(head.children[0].words.strip())
    try:
        die = dice.parse(typed[0]) if typed else None
    except Refusal:
        die = None
    if die is None:
        return None
    (pool,) = die.pools
    totals = range(pool.count, pool.count * pool.sides + 1)
    rows = []
    problem = ""
    for row in body:
        ranges = _ranges(row.children[0].words, totals[-1])
        rows.append((ranges or (), row))
        if ranges is None and any(cell.pieces for cell in row.children):
            problem = problem or f"“{row.children[0].words[:20]}” is not a range, such as 1–3."
    title = " · ".join(filter(None, (each.words for each in head.children[1:])))
    problem = problem or _problem([each for ranges, _ in rows for each in ranges], totals)
    return RandomTable(die, title, tuple(rows), problem)


def table_under(blocks: Prose, heading: str = "") -> RandomTable | None:
    """Return the first random table, or the first after `heading`, or None if there is none."""
    reached = not heading
    for block in walk(blocks):
        reached = reached or (block.shape is Shape.HEADING and block.words.casefold() == heading.casefold())
        if reached and (table := random_table(block)):
            return table
    return None
