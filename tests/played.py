"""The libraries that were played in under each released format, and what that release saw in them."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

from starguild_desktop.services.records import from_stored

FORMATS = Path(__file__).parent / "formats"


def expectations(game, version):
    home = FORMATS / "1" / "played" / game if version == 1 else FORMATS / str(version) / game
    found = json.loads((home / "expected.json").read_text(encoding="utf-8"))
    return SimpleNamespace(
        **found, version=version, folder=home, data=home if version == 1 else home / "played"
    )


def lay_out(game, folder, version=1):
    """Copy that game's data folder into place. Returns what is expected of it."""
    expected = expectations(game, version)
    for path in expected.data.rglob("*.sqlite"):
        copy = (folder / path.relative_to(expected.data)).with_suffix(".sqlite3")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return expected


def documents(workspace):
    return {each.id: each for kind in workspace.game.kinds().values() for each in workspace.every(kind)}


def read(workspace, snapshot):
    """The documents of a snapshot of format 1, as this release reads them."""
    kinds = workspace.game.kinds()
    return {key: from_stored(kinds[each["kind"]], each["body"]) for key, each in snapshot.items()}


def content(document, like):
    """In the form that format 3 lists it: with a page's text, and those marker words that it still has."""
    stored = document.model_dump_json()
    words = [word for word in like["words"] if word in stored]
    text = {"text": document.text} if "text" in like else {}
    return {"kind": document.kind, "name": document.name, "words": words, **text}
