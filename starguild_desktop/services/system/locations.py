"""Where the app's own files and the user's data are."""

import os
import sys
from pathlib import Path

from platformdirs import user_data_path, user_log_path, user_preference_path

_NAME = "Starguild Desktop"
_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel or a bundle has the resources inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
PORTABLE = "Starguild data"


def portable_folder() -> Path | None:
    """Return the folder named `PORTABLE` beside a standalone app, which is its data folder, or None."""
    if not getattr(sys, "frozen", False):
        return None
    program = Path(sys.executable).resolve()
    if program.match("*.app/Contents/MacOS/*"):
        program = program.parents[2]
    folder = program.with_name(PORTABLE)
    return folder if folder.is_dir() else None


def usual_folder() -> Path:
    return user_data_path(_NAME, appauthor=False)


def last_run_file() -> Path:
    """Return the path of the file that notes the last run.

    The file must outlast the usual folder, which on Windows and macOS is also the one for configuration.
    """
    return user_preference_path(_NAME, appauthor=False, roaming=True) / "last-run.json"


def data_folder(chosen: str | None = None) -> Path:
    chosen = chosen or os.environ.get("STARGUILD_DATA_DIR")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return portable_folder() or usual_folder()


def log_folder(data: Path) -> Path:
    """Return the folder for logs.

    A portable or chosen data folder holds its own logs, so that nothing is left on the machine.
    """
    return user_log_path(_NAME, appauthor=False) if data == usual_folder() else data / "logs"
