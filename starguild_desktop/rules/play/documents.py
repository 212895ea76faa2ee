"""How rules read a campaign's stored documents."""

from typing import Protocol, TypeVar

from starguild_desktop.rules.documents import Document

D = TypeVar("D", bound=Document)


class Documents(Protocol):
    """A campaign's documents, as they are stored."""

    def find(self, kind: type[D], document_id: str) -> D | None: ...

    def every(self, kind: type[D]) -> list[D]: ...

    def active_ids(self, kind: type[Document]) -> list[str]: ...

    def referring_to(self, document_id: str) -> list[Document]: ...

    def tagged_ids(self, kind: type[Document], tag: str) -> list[str]: ...

    def names(self, kind: type[Document]) -> list[str]: ...

    def is_taken(self, document_id: str) -> bool:
        """Return whether anything in the library has that id, in any campaign or in the trash."""
