"""What is remembered of the usual data folder, outside it: that it held a library, and its second folder."""

import json
from contextlib import suppress
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.services.system import files, locations


def _key(folder: Path) -> str:
    """Return the key under which a data folder's last run is noted.

    It is empty for a portable or chosen folder, which leaves nothing on the machine.
    """
    usual = locations.usual_folder()
    return str(usual) if folder.resolve() == usual.resolve() else ""


def _read() -> dict[str, str]:
    """Read the second folders that were noted, by data folder.

    Each data folder has its own entry, since a roaming profile is shared between machines.
    """
    with suppress(OSError, ValueError):
        if isinstance(found := json.loads(locations.last_run_file().read_bytes()), dict):
            return {folder: second for folder, second in found.items() if isinstance(second, str)}
    return {}


def had_library(folder: Path) -> bool:
    key = _key(folder)
    return bool(key) and key in _read()


def second(folder: Path) -> Path | None:
    key = _key(folder)
    named = key and _read().get(key)
    return Path(named) if named else None


def note(folder: Path, second: Path | None) -> None:
    """Play goes on if it cannot be written."""
    key = _key(folder)
    if not key:
        return
    known = _read()
    named = str(second or "")
    if known.get(key) != named:
        with suppress(Refusal):
            files.make_folder(locations.last_run_file().parent)
            files.write(locations.last_run_file(), json.dumps(known | {key: named}).encode())
