"""A per-user installer and a zip."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from installer.product import DIST, FACTS, NAME, PACKAGE, PUBLISHER, VERSION, bundle, run, stem, within, work

# NSIS's own installer leaves it off the PATH.
TOOLS = (shutil.which("makensis", path=os.environ.get("PROGRAMFILES(X86)", "") + "/NSIS") or "makensis",)
ADVICE = "Install NSIS 3."
NUMBERS = tuple(map(int, [*re.findall(r"\d+", VERSION)[:3], 0]))


def version_info(program: str) -> object:
    """What Explorer and Task Manager say of an .exe."""
    from PyInstaller.utils.win32 import versioninfo as v  # type: ignore[import-untyped]

    words = {
        "CompanyName": PUBLISHER,
        "FileDescription": NAME,
        "FileVersion": VERSION,
        "LegalCopyright": f"{PUBLISHER}, MIT licence",
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    table = v.StringTable("040904B0", [v.StringStruct(*pair) for pair in words.items()])
    language = v.VarFileInfo([v.VarStruct("Translation", [0x0409, 0x04B0])])
    return v.VSVersionInfo(v.FixedFileInfo(NUMBERS, NUMBERS), [v.StringFileInfo([table]), language])


def removals(folder: Path) -> str:
    """The uninstaller names each file, and removes a folder only once it is empty, so a user's files stay."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def setup(frozen: Path, icon: Path, target: Path, scratch: Path) -> Path:
    (scratch / "removals.nsh").write_text(removals(frozen), "utf-8-sig")
    defines = FACTS | {
        "NUMBERS": ".".join(map(str, NUMBERS)),
        "KILOBYTES": sum(path.stat().st_size for path in frozen.rglob("*")) // 1024,
        "FILES": frozen / "*",
        "ICON": icon,
        "REMOVALS": scratch / "removals.nsh",
        "TARGET": target,
        # NSIS for Windows has only 32-bit stubs, and a plain Wine runs only 64-bit ones.
        "STUB": "x86-unicode" if sys.platform == "win32" else "amd64-unicode",
    }
    options = (f"-D{name}={value}" for name, value in defines.items())
    run(TOOLS[0], "-V2", "-WX", *options, Path(__file__).with_name("setup.nsi"))
    return target


def pack() -> Iterator[Path]:
    scratch, name = work("windows"), stem("windows")
    yield within(setup(bundle("windows"), scratch / "icons/app.ico", DIST / f"{name}-setup.exe", scratch), 40)
    yield Path(shutil.make_archive(str(DIST / name), "zip", scratch, PACKAGE))
