"""Documents as the store keeps them."""

import json
import re
from typing import TypeVar

from pydantic import ValidationError

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, Entry, explain
from starguild_desktop.rules.documents.document import NEWER, STORED
from starguild_desktop.rules.names import searchable
from starguild_desktop.services.spelling import did_you_mean
from starguild_desktop.services.system.files import quoted
from starguild_desktop.store.documents import Record, Summary
from starguild_desktop.store.log import NewEntry

D = TypeVar("D", bound=Document)


def noun(kind: str, *, capital: bool = False) -> str:
    """Return the name of a kind of document in plain words."""
    words = re.sub(r"[-_]", " ", kind)
    return "NPC" if kind == "npc" else words.capitalize() if capital else words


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
        document.state().value,
    )


def to_record(document: Document, game: str, campaign: str) -> Record:
    # Every field is written, defaults too, so that a later release's defaults cannot change a running game.
    return Record(*summarise(document, game, campaign), document.model_dump_json())


def to_log_row(entry: Entry) -> NewEntry:
    words = searchable(f"{entry.text()} {entry.detail}")
    return NewEntry(entry.scene, entry.ref, entry.about, entry.secret, words, entry.model_dump_json())


def explain_entry(error: ValidationError, stored: dict[str, object]) -> str:
    """Explain an error as `explain` does, but offer the nearest word and name the entry at fault."""
    first = error.errors()[0]
    words = explain(error)
    if first["type"] in ("enum", "literal_error") and isinstance(first["input"], str):
        choices = re.findall(r"'([^']+)'", str(first.get("ctx", {}).get("expected")))
        if hint := did_you_mean(first["input"], choices):
            words = f"{words.partition(' should be')[0]} cannot be “{quoted(first['input'])}”.{hint}"
    match first["loc"]:
        case (str(table), int(number), *deeper) if isinstance(entries := stored.get(table), list):
            match entries[number : number + 1]:
                case [{"name": str(name)}]:
                    place = f"{table.replace('_', ' ')} {number + 1}"
                    rest = words.removeprefix(f"The {place} ")
                    return f"In {place} (“{quoted(name)}”), the {'' if deeper else 'entry '}{rest}"
    return words


def from_stored(kind: type[D], stored: object) -> D:
    """Read a document's stored form, of this format or an older one."""
    if not isinstance(stored, dict):
        raise Refusal(f"It is not a {kind.kind}.")
    try:
        return kind.model_validate(stored, context=STORED)
    except ValidationError as error:
        raise Refusal(explain_entry(error, stored)) from error


def from_record(record: Record, kinds: dict[str, type[Document]]) -> Document:
    if record.kind not in kinds:
        raise Refusal(NEWER)
    try:
        return from_stored(kinds[record.kind], json.loads(record.body))
    except (ValueError, RecursionError) as error:
        raise Refusal("Its text is damaged.") from error
