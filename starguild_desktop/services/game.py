"""What the shared code needs to know of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from starguild_desktop.rules.documents import Campaign, Document
from starguild_desktop.rules.documents.pack import ContentPack
from starguild_desktop.rules.play.ruleset import Ruleset
from starguild_desktop.services.stat_blocks.reader import CardReader
from starguild_desktop.services.system.locations import RESOURCES


class RowCodec(Protocol):
    """One kind of document as a spreadsheet's rows. Cells are keyed by their column's name."""

    @property
    def kind(self) -> type[Document]: ...

    @property
    def columns(self) -> tuple[str, ...]:
        """Return the column headings. The first is "Name", the only one required."""

    @property
    def aliases(self) -> Mapping[str, str]:
        """Return the other headings for columns, which count where the file lacks the column itself."""

    @property
    def guesses(self) -> Sequence[str]:
        """Return remarks on what the codec had to supply, in the rows read so far."""

    def read(self, cells: Mapping[str, str], base: Document | None, document_id: str) -> Document:
        """Read one row as a document, or refuse it by naming the column at fault.

        A column that the file lacks keeps its value from `base`.
        """

    def write(self, document: Document) -> Mapping[str, str]: ...


@dataclass(frozen=True)
class Game:
    """One game: what it stores, its rules, and what it ships with."""

    key: str
    title: str
    campaign: type[Campaign]
    pack: type[ContentPack]
    documents: tuple[type[Document], ...]  # every other kind that it stores
    rules: Ruleset[Any]
    sample_name: str
    fill_sample: Callable[[Any], str]  # a verb, for the table of a new, empty campaign
    readers: Callable[[], Sequence[type[CardReader]]] = tuple  # of its stat blocks, one for each kind of card
    # Its own spreadsheet, from the packs on and all packs. Without one, the readers make it.
    rows: Callable[[Sequence[Any], Sequence[Any]], RowCodec] | None = None
    # What `starguild npc` adds to its JSON, from the house rules, the card and its level.
    npc_figures: Callable[[Any, Any, int], dict[str, object]] = lambda _house, _npc, _level: {}

    resources: Path = RESOURCES  # holds its starter pack and its quick reference

    def pack_documents(self, document: Document) -> Sequence[Document]:
        """Return the documents that a pack adds to the library's lists. Any other document adds nothing."""
        return document.documents() if isinstance(document, self.pack) else ()

    def kinds(self) -> dict[str, type[Document]]:
        return {each.kind: each for each in (self.campaign, self.pack, *self.documents)}
