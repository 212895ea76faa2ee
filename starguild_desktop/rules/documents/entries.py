"""The log’s entries, and what is kept of the people whom they name."""

from collections.abc import Mapping

from starguild_desktop.rules.documents.frozen import Frozen
from starguild_desktop.rules.documents.refs import Ref

LOOSE_DICE = "dice"
"""The `ref` of dice rolled for no rule."""
Chips = tuple[tuple[str, str], ...]  # words and tone


class Span(Frozen):
    """A run of words in the log. It is always shown as plain text; `tone` picks its look."""

    text: str
    tone: str = ""
    alias: str = ""  # that of the person named, when this was written
    who: Ref = ""  # the person named
    public: str | None = None  # what the players read instead, where the words give away a number


class Entry(Frozen):
    """One sentence of the log."""

    spans: tuple[Span, ...]
    detail: str = ""  # the arithmetic, which is the referee's
    public_detail: str | None = None  # the players' part of it; None in the first release's entries
    involves: tuple[Ref, ...] = ()  # those whom it would give away without naming them
    scene: Ref = ""
    secret: bool = False
    ref: str = ""  # the exchange that wrote it, which conviction may amend
    about: int | None = None  # set on a referee's note: the entry that it annotates
    ledger: bool = False  # something was gained or spent

    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def is_note(self) -> bool:
        return self.spans[0].tone == "note"

    @property
    def is_outcome(self) -> bool:
        """Return whether the entry records a lasting change, as against a roll along the way."""
        if self.spans[0].tone == "heading":
            return not self.text().startswith("Round ")
        return self.ledger or any(span.tone in ("harm", "social") for span in self.spans)

    def people(self) -> set[str]:
        """Return the ids of everyone whom the entry names or involves."""
        return {*self.involves, *(span.who for span in self.spans)} - {""}

    def disguised(self, disguises: Mapping[str, str | None]) -> "Entry":
        """Return the entry as it is stored: with its people's aliases, and secret for good if any
        is hidden.
        """
        here = [disguises[who] for who in self.people() if who in disguises]
        if all(alias == "" for alias in here):
            return self
        spans = [span.but(alias=disguises.get(span.who) or "") for span in self.spans]
        return self.but(spans=spans, secret=self.secret or None in here)


class Identity(Frozen):
    """Someone's real name, and how the players know them in one scene."""

    who: Ref
    name: str
    hidden: bool = False
    alias: str = ""

    @property
    def secret(self) -> bool:
        return self.hidden or bool(self.alias)


class Unseen(Frozen):
    """How an NPC's condition has changed since the players last had a good look at them."""

    who: Ref
    # On their row of the player screen, where other chips come and go in the open.
    gained: Chips = ()
    lost: Chips = ()
    marks: Chips | None = None  # of one of the cast, as last seen, if those have changed

    known_by = ("who",)
    indivisible = True

    def as_seen(self, now: Chips) -> Chips:
        """Return their row's chips as the players last saw them."""
        kept = tuple(each for each in now if each not in self.gained)
        return (*(each for each in self.lost if each not in kept), *kept)


class DeletedScene(Frozen):
    """What the log still needs of a scene that was played and then deleted."""

    scene: Ref
    secrets: tuple[Identity, ...] = ()
