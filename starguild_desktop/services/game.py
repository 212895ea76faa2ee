"""What the shared code needs to know of a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from starguild_desktop.rules.documents import Campaign, Document
from starguild_desktop.rules.sheet import Sheet

if TYPE_CHECKING:
    from starguild_desktop.services.workspace import Workspace


@dataclass(frozen=True)
class Game:
    key: str
    title: str
    campaign: type[Campaign]
    pack: type[Document]
    documents: tuple[type[Document], ...]  # every other kind that it stores
    fill_sample: Callable[["Workspace"], None]  # into the current, empty campaign
    sample_name: str
    pack_documents: Callable[[Document], Sequence[Document]]  # what a pack adds to the library's lists
    sheet: Callable[["Workspace", Document, int], Sheet | None]  # at a level, for documents that scale

    def kinds(self) -> dict[str, type[Document]]:
        return {each.kind: each for each in (self.campaign, self.pack, *self.documents)}
