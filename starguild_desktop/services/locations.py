"""Where the app's own files and the user's data are."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parents[1]
# An installed wheel has the resources inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def data_folder(chosen: str | None = None) -> Path:
    chosen = chosen or os.environ.get("STARGUILD_DATA_DIR")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return user_data_path("Starguild Desktop", appauthor=False)
