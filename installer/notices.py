"""The licences of everything in a bundle, gathered from what the build really used."""

import platform
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from installer import contents
from installer.product import ROOT, SYSTEM, filled, run

TEXTS = ROOT / "installer/licences"
QT = ("pyside6-essentials", "shiboken6")  # their wheels hold no licence text
Notice = tuple[str, str]


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def _of_python() -> Notice:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    licence = next(path for place in places for path in sorted(place.glob("LICENSE*.txt")))
    return f"Python {platform.python_version()}", _read(licence)


def _of_library(library: metadata.Distribution) -> Notice:
    files = [
        Path(str(file.locate()))
        for file in library.files or []
        if file.parts[0].endswith(".dist-info") and re.match(r"(?i)licen[cs]e|copying|notice", file.name)
    ]
    if not files:
        sys.exit(f"{library.name} comes with no licence text. Add its notice to installer/notices.py.")
    return f"{library.name} {library.version}", "\n".join(map(_read, files))


def _of_debian(binaries: Iterable[Path]) -> Iterator[Notice]:
    # Merged /usr gives each library two paths, of which dpkg knows one.
    patterns = [f"*/{path.resolve().name}" for path in binaries if contents.from_linux(str(path))]
    owners = run("dpkg-query", "--search", *patterns).splitlines() if patterns else []
    for package in sorted({line.split(":")[0] for line in owners}):
        yield package, _read(Path("/usr/share/doc", package, "copyright"))


def text(binaries: Iterable[Path]) -> str:
    libraries = contents.libraries()
    notices = [
        ("Qt and Qt for Python: GNU LGPL 3", _read(TEXTS / "LGPL-3.0.txt")),
        ("GNU GPL 3", _read(TEXTS / "GPL-3.0.txt")),
        *((f"In Qt: {path.stem}", _read(path)) for path in sorted(TEXTS.glob("in-qt/*.txt"))),
        _of_python(),
        *(_of_library(library) for name, library in libraries.items() if name not in QT),
        *(_of_debian(binaries) if SYSTEM == "linux" else ()),
    ]
    preface = filled(TEXTS / "preface.txt", QT=libraries[QT[0]].version, PYTHON=platform.python_version())
    return preface + "".join(f"\n{'=' * 80}\n{title}\n{'=' * 80}\n{body}" for title, body in notices)


def write(folder: Path, binaries: Iterable[Path]) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    texts = {"LICENSE.txt": _read(ROOT / "LICENSE"), "THIRD-PARTY-NOTICES.txt": text(binaries)}
    for name, words in texts.items():
        (folder / name).write_text(words, "utf-8")
    return [folder / name for name in texts]
