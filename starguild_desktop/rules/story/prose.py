"""A page as blocks of styled pieces. The screen, the printer and the player screen all draw this value."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from starguild_desktop.rules.story.links import Link

READ = "read"
SECRET = "secret"  # it can never be given to the players
GUARDED = "for the referee"  # it is theirs only if it is ticked; no callout can be typed with this kind


class Piece(NamedTuple):
    """A stretch of a paragraph in one style, or a picture."""

    text: str
    styles: frozenset[str] = frozenset()  # such as bold, code, comment, chip or problem
    link: Link | None = None
    action: str = ""  # what a click does, as a word and its subject
    tip: str = ""
    picture: str = ""  # its hash

    def styled(self, *styles: str) -> "Piece":
        return self._replace(styles=self.styles | set(styles))


class Shape(StrEnum):
    """The kinds of block."""

    PARAGRAPH = auto()
    HEADING = auto()
    ITEM = auto()  # of a list
    QUOTE = auto()  # or a callout
    CODE = auto()
    RULE = auto()
    TABLE = auto()
    ROW = auto()
    CELL = auto()


class Block(NamedTuple):
    """A paragraph, or something that holds other blocks."""

    shape: Shape
    pieces: tuple[Piece, ...] = ()  # of a callout, its title
    children: tuple["Block", ...] = ()
    label: str = ""  # an item's bullet or number, or a callout's kind
    level: int = 0  # of a heading
    line: int = 0  # where it starts in the text, from 0
    ticked: bool | None = None  # of an item with a box
    holder: str = ""  # the document that such an item is in, if it has been gathered from elsewhere

    @property
    def words(self) -> str:
        return "".join(each.text for each in self.pieces)


Prose = tuple[Block, ...]


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from walk(block.children)


def with_pieces(blocks: Iterable[Block], change: Callable[[Piece], Iterable[Piece]]) -> Prose:
    return tuple(
        each._replace(
            pieces=tuple(new for piece in each.pieces for new in change(piece)),
            children=with_pieces(each.children, change),
        )
        for each in blocks
    )


def read_aloud(blocks: Iterable[Block]) -> list[Block]:
    """List the read-aloud blocks that the players may be shown, which leaves out any inside a secret."""
    found = []
    for block in blocks:
        if block.shape is Shape.QUOTE and block.label == READ:
            found.append(block)
        elif block.label not in (SECRET, GUARDED):
            found += read_aloud(block.children)
    return found
