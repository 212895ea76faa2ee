"""The log’s entries."""

from collections.abc import Mapping

from starguild_desktop.rules.documents.frozen import Frozen
from starguild_desktop.rules.documents.refs import Ref


class Span(Frozen):
    """A run of words in the log. It is always shown as plain text; `tone` picks its look."""

    text: str
    tone: str = ""
    alias: str = ""  # what the players see instead
    who: Ref = ""  # the person named


class Entry(Frozen):
    """One sentence of the log."""

    spans: tuple[Span, ...]
    detail: str = ""  # the arithmetic; it holds no names, so that aliases cannot leak
    scene: Ref = ""
    secret: bool = False
    ref: str = ""  # the exchange that wrote it, which conviction may amend
    about: int | None = None  # set on a referee's note: the entry that it annotates

    def text(self, *, public: bool = False) -> str:
        return "".join(span.alias if public and span.alias else span.text for span in self.spans)

    def disguised(self, disguises: Mapping[str, str | None]) -> "Entry":
        """With the aliases that its people have now, and secret if any of them is hidden now."""
        if not any(span.who in disguises for span in self.spans):
            return self
        aliases = [disguises.get(span.who, span.alias) for span in self.spans]
        spans = [span.but(alias=alias or "") for span, alias in zip(self.spans, aliases, strict=True)]
        return self.but(spans=spans, secret=self.secret or None in aliases)
