"""A .deb and a .tar.gz, from the same folder."""

import gzip
import hashlib
import os
import re
import shutil
import tarfile
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path

from installer.contents import CARRIED_ON_LINUX
from installer.product import APP_ID, DIST, PACKAGE, ROOT, VERSION, bundle, filled, run, stem, within, work

TOOLS = ("dpkg-deb", "dpkg-query", "dpkg-shlibdeps", "objdump", "strip")
ADVICE = "Build on Debian or Ubuntu, with dpkg-dev and binutils installed."
HERE = Path(__file__).parent
HOME = f"usr/lib/{PACKAGE}"
# For these dpkg names the builder's own version, which Ubuntu 22.04 lacks. Qt calls only their oldest parts.
_ANY_VERSION = re.compile(r"(libx11-xcb1|libzstd1) \(>= [^)]+\)")


def _files(folder: Path, pattern: str = "*") -> list[Path]:
    return sorted(path for path in folder.rglob(pattern) if path.is_file() and not path.is_symlink())


def _slim(folder: Path) -> None:
    """Drop debugging data from Python and its extensions. Qt ships without, and must stay unmodified."""
    ours = [path for path in _files(folder, "*.so*") if not {"PySide6", "shiboken6"} & set(path.parts)]
    run("strip", "--strip-debug", *ours)
    for path in folder.rglob("*"):  # whatever the builder's umask
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path == folder / "starguild" else 0o644)
    folder.chmod(0o755)


def dependencies(root: Path) -> dict[str, str]:
    """What the libraries really link to, in dpkg's words. Only printing to a printer is optional."""
    libraries = _files(root / HOME, "*.so*")
    printing = [path for path in libraries if path.parent.name == "printsupport"]
    needed = [root / HOME / "starguild", *(path for path in libraries if path not in printing)]
    (root.parent / "debian").mkdir(exist_ok=True)
    (root.parent / "debian/control").touch()  # dpkg-shlibdeps insists on one
    ours = (f"-l{folder}" for folder in sorted({path.parent for path in libraries}))
    options = ("-O", "--warnings=0", "--ignore-missing-info", *ours)
    lines = run("dpkg-shlibdeps", *options, *needed, "-dRecommends", *printing, cwd=root.parent).splitlines()
    found = (_ANY_VERSION.sub(r"\1", line).removeprefix("shlibs:").split("=", 1) for line in lines)
    return {"RECOMMENDS": "libcups2"} | {field.upper(): packages for field, packages in found}


def desktop_files(root: Path, icons: Path) -> None:
    """The menu entry, icons, AppStream data, file type and documents. dpkg's triggers refresh caches."""
    now = datetime.now(UTC)
    today = now.date()
    changes = filled(HERE / "changelog", DATE=format_datetime(now))
    files = {
        f"applications/{PACKAGE}.desktop": filled(HERE / "entry.desktop").encode(),
        f"metainfo/{APP_ID}.metainfo.xml": filled(HERE / "metainfo.xml", DATE=today).encode(),
        f"mime/packages/{PACKAGE}.xml": filled(HERE / "mime.xml").encode(),
        f"doc/{PACKAGE}/changelog.gz": gzip.compress(changes.encode(), mtime=0),
        "man/man1/starguild.1.gz": gzip.compress(filled(HERE / "starguild.1", DATE=today).encode(), mtime=0),
        f"doc/{PACKAGE}/copyright": (ROOT / "LICENSE").read_bytes()
        + f"\nFor Qt, Python and the other parts, see /{HOME}/THIRD-PARTY-NOTICES.txt.\n".encode(),
        f"icons/hicolor/scalable/apps/{PACKAGE}.svg": (ROOT / "resources/icons/app.svg").read_bytes(),
    }
    for icon in icons.glob("*.png"):
        files[f"icons/hicolor/{icon.stem}x{icon.stem}/apps/{PACKAGE}.png"] = icon.read_bytes()
    for name, content in files.items():
        path = root / "usr/share" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def deb() -> Path:
    root = work() / "deb/root"
    shutil.rmtree(root.parent, ignore_errors=True)
    shutil.copytree(bundle(), root / HOME, symlinks=True)
    (root / HOME / "README.txt").unlink()  # it is about the portable folder
    for library in (root / HOME / "_internal").glob("lib*"):
        # Depends brings these, and the system keeps them up to date.
        if CARRIED_ON_LINUX.match(library.name) and not library.name.startswith("libpython"):
            library.unlink()
    (root / "usr/bin").mkdir()
    (root / "usr/bin/starguild").symlink_to(f"../lib/{PACKAGE}/starguild")
    desktop_files(root, work() / "icons")
    files, architecture = _files(root), run("dpkg", "--print-architecture")
    (root / "DEBIAN").mkdir()
    sums = (f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n" for path in files)
    (root / "DEBIAN/md5sums").write_text("".join(sums), "utf-8")
    size = sum(path.stat().st_size for path in files) // 1024
    control = filled(HERE / "control", ARCHITECTURE=architecture, KILOBYTES=size, **dependencies(root))
    (root / "DEBIAN/control").write_text(control, "utf-8")
    target = DIST / f"{PACKAGE}_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, target)
    return target


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def pack() -> Iterator[Path]:
    os.umask(0o022)
    _slim(bundle())
    archive = DIST / f"{stem('linux')}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(bundle(), PACKAGE, filter=_anonymous)
    yield archive
    yield within(deb(), 45)
