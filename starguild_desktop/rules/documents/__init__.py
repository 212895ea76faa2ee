"""What is stored: immutable documents, the log's entries, and a change to both."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from starguild_desktop.errors import Refusal

NAME_LIMIT = 120
TEXT_LIMIT = 100_000


def _one_line(text: str) -> str:
    text = text.strip()
    if len(text) > NAME_LIMIT:
        raise ValueError(f"can have at most {NAME_LIMIT} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in text):
        raise ValueError("must be one line of ordinary text")
    return text


def _not_empty(text: str) -> str:
    if not text:
        raise ValueError("cannot be empty")
    return text


Short = Annotated[str, AfterValidator(_one_line)]
Name = Annotated[Short, AfterValidator(_not_empty)]
Text = Annotated[str, Field(max_length=TEXT_LIMIT)]


def explain(error: ValidationError) -> str:
    """The first thing wrong, as a sentence that names the field."""
    first = error.errors()[0]
    place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
    cause = {"missing": "is missing", "extra_forbidden": "is not a known field"}.get(first["type"])
    if cause is None:
        cause = first["msg"].removeprefix("Value error, ")
        for subject in ("Input ", "String ", "Tuple "):
            cause = cause.removeprefix(subject)
    return f"The {place.replace('_', ' ')} {cause}." if place else f"{cause[0].upper()}{cause[1:]}."


class Frozen(BaseModel):
    # Unknown keys are refused, since dropping them would lose a newer release's data on the next write.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    in_play: ClassVar[tuple[str, ...]] = ()  # the fields that only play sets, which no pack editor offers

    @classmethod
    def of(cls, **fields: Any) -> Self:
        """Build from a user's input, refusing in plain words."""
        try:
            return cls(**fields)
        except ValidationError as error:
            raise Refusal(explain(error)) from error

    def but(self, **changes: Any) -> Self:
        """A changed copy. Unlike `model_copy`, it is validated."""
        return self.of(**{name: getattr(self, name) for name in type(self).model_fields} | changes)


class Document(Frozen):
    """One row of the library."""

    kind: ClassVar[str]
    listed_as: ClassVar[str] = ""  # the word that `starguild list` uses; empty for what it leaves out
    game_wide: ClassVar[bool] = False  # seen by every campaign of its game
    current_format: ClassVar[int] = 1

    format: int = 1
    id: Name
    name: Name

    @classmethod
    def upgrade(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Turn the stored form of an older format into the next one."""
        raise Refusal(f"There is no {cls.kind} format {stored['format']}.")

    def summary(self) -> str:
        """The line under the name in a list."""
        return ""

    def labels(self) -> tuple[str, ...]:
        """The tags that lists filter by."""
        return ()

    def needs(self) -> tuple[str, ...]:
        """The ids of the other documents that this one refers to."""
        return ()

    def disguises(self) -> dict[str, str | None]:
        """By id, the alias of each person in a scene: empty for none, and None if they are hidden."""
        return {}

    def pictures(self) -> tuple[str, ...]:
        """The hashes of the portraits that this one shows."""
        return ()


class Campaign(Document):
    kind = "campaign"

    packs_off: tuple[str, ...] = ()
    notes: Text = ""


class Span(Frozen):
    """A run of words in the log. It is always shown as plain text; `tone` picks its look."""

    text: str
    tone: str = ""
    alias: str = ""  # what the players see instead
    who: str = ""  # the id of the person named


class Entry(Frozen):
    spans: tuple[Span, ...]
    detail: str = ""  # the arithmetic; it holds no names, so that aliases cannot leak
    scene: str = ""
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


@dataclass(frozen=True)
class Change:
    """One undo step."""

    label: str
    put: tuple[Document, ...] = ()
    remove: tuple[str, ...] = ()
    log: tuple[Entry, ...] = ()
    amends: str = ""  # earlier entries with this `ref` are superseded
    merge: str = ""  # consecutive changes with the same key are undone together


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def named(items: Iterable[N], name: str) -> N | None:
    wanted = name.strip().casefold()
    return next((item for item in items if item.name.casefold() == wanted), None)
