"""The libraries that were played in under the first release, and what that release saw in them."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

from starguild_desktop.services.records import from_stored

PLAYED = Path(__file__).parent / "formats" / "1" / "played"


def lay_out(game, folder):
    """Copy that game's data folder into place. Returns what is expected of it."""
    for path in (PLAYED / game).rglob("*.sqlite"):
        copy = (folder / path.relative_to(PLAYED / game)).with_suffix(".sqlite3")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return SimpleNamespace(**json.loads((PLAYED / game / "expected.json").read_text(encoding="utf-8")))


def documents(workspace):
    return {each.id: each for kind in workspace.game.kinds().values() for each in workspace.every(kind)}


def read(workspace, snapshot):
    """A snapshot's documents, as this release reads them."""
    kinds = workspace.game.kinds()
    return {key: from_stored(kinds[each["kind"]], each["body"]) for key, each in snapshot.items()}
