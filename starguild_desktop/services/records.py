"""Documents as the store keeps them."""

import json
from typing import Any, TypeVar

from pydantic import ValidationError

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, explain
from starguild_desktop.store.documents import Record, Summary

D = TypeVar("D", bound=Document)


def summarise(document: Document, game: str, campaign: str) -> Summary:
    home = "" if document.game_wide else campaign
    return Summary(
        document.id,
        document.kind,
        game,
        home,
        document.name,
        "\n".join(document.labels()),
        document.summary(),
    )


def to_record(document: Document, game: str, campaign: str) -> Record:
    # Every field is written, defaults too, so that a later release's defaults cannot change a running game.
    return Record(*summarise(document, game, campaign), document.model_dump_json())


def from_stored(kind: type[D], stored: Any) -> D:
    """Read a document's stored form, of this format or an older one."""
    version = stored.get("format", 1) if isinstance(stored, dict) else None
    if type(version) is not int:
        raise Refusal(f"It is not a {kind.kind}.")
    if version > kind.current_format:
        raise Refusal("It is from a newer Starguild Desktop. Update the app to open it.")
    if version < 1:
        raise Refusal(f"There is no {kind.kind} format {version}.")
    for older in range(version, kind.current_format):
        stored = kind.upgrade(stored | {"format": older}) | {"format": older + 1}
    try:
        return kind.model_validate(stored)
    except ValidationError as error:
        raise Refusal(explain(error)) from error


def from_record(record: Record, kinds: dict[str, type[Document]]) -> Document:
    if record.kind not in kinds:
        raise Refusal("It is from a newer Starguild Desktop. Update the app to open it.")
    try:
        return from_stored(kinds[record.kind], json.loads(record.body))
    except ValueError as error:
        raise Refusal("Its text is damaged.") from error
