"""What the shared code needs to know of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from starguild_desktop.rules.documents import Campaign, Document
from starguild_desktop.rules.documents.sheet import Sheet

if TYPE_CHECKING:
    from starguild_desktop.services.workspace import Workspace


class RowCodec(Protocol):
    """One kind of document as a spreadsheet's rows. Cells are keyed by their column's name."""

    @property
    def kind(self) -> type[Document]: ...

    @property
    def columns(self) -> tuple[str, ...]:
        """The first is "Name", the only one required."""

    @property
    def aliases(self) -> Mapping[str, str]:
        """Other headings for a column, which count where the file lacks the column itself."""

    def read(self, cells: Mapping[str, str], base: Document | None, document_id: str) -> Document:
        """A column that the file lacks keeps its value from `base`. Refuses by naming the column."""

    def write(self, document: Document) -> Mapping[str, str]: ...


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
    levels: range = range(1)  # those that `sheet` takes
    # Printing wipes its values and rules lines under its empty sections. Without one, a new character's.
    blank: Callable[["Workspace"], Sheet] | None = None
    party: Callable[["Workspace"], Sheet] | None = None  # without one, the heads of the characters' sheets
    rows: Callable[["Workspace"], RowCodec] | None = None  # for CSV

    def kinds(self) -> dict[str, type[Document]]:
        return {each.kind: each for each in (self.campaign, self.pack, *self.documents)}
