"""What the players have been given: a stored copy, which later edits do not reach."""

import re
from typing import Self

from starguild_desktop.rules.documents import Document, Frozen, Short

SHOWN = "Shown"
_PICTURE = re.compile(r"!\[\[([0-9a-f]{64})\.png\]\]")
_ITEM = re.compile(r"(?:-|[0-9]+[.)]) ")


def picture_text(image: str) -> str:
    """Return a picture as a copy holds it: by its hash, since a file's name may tell more than it does."""
    return f"![[{image}.png]]"


def pinned_picture(name: str) -> str:
    """Return the hash, if that is how a copy names a picture."""
    found = _PICTURE.fullmatch(f"![[{name}]]")
    return found[1] if found else ""


class Given(Frozen):
    """The players' copy of a page, a picture, or what was read aloud of a person or a scene."""

    title: Short = ""
    blocks: tuple[str, ...] = ()  # each in Markdown
    read_aloud: tuple[str, ...] = ()  # those of the blocks that came one passage at a time
    trimmed: bool = False  # the referee left out some of what was proposed, so nothing new is proposed

    indivisible = True

    @property
    def text(self) -> str:
        parts = []
        for before, block in zip(("", *self.blocks), self.blocks, strict=False):
            parts += ["\n" if _ITEM.match(before) and _ITEM.match(block) else "\n\n", block]
        return "".join(parts[1:])

    def pictures(self) -> tuple[str, ...]:
        return tuple(_PICTURE.findall(self.text))


class Presentable(Document):
    """Something of the referee's, of which the players have only what is in `given`."""

    given: Given | None = None

    def given_pictures(self) -> tuple[str, ...]:
        return self.given.pictures() if self.given else ()

    def duplicated(self, new_id: str, name: str) -> Self:
        return super().duplicated(new_id, name).but(given=None)
