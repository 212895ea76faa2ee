"""Reading and writing the files that a user chooses."""

import os
import re
import tempfile
from pathlib import Path

from starguild_desktop.errors import Refusal

SIZE_LIMIT = 50_000_000
_DEVICES = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def file_name(name: str) -> str:
    """That name, without an extension, made legal on Windows, macOS and Linux."""
    name = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", name).split())
    name = name.encode(errors="ignore")[:180].decode(errors="ignore").strip(" .") or "Unnamed"
    return f"_{name}" if _DEVICES.fullmatch(name) else name


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from error
    if len(content) > SIZE_LIMIT:
        raise Refusal(f"{path.name} is over the limit of {SIZE_LIMIT // 1_000_000} MB.")
    return content


def write(path: Path, content: bytes) -> None:
    """A file that is already there is replaced whole, or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".starguild-") as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
