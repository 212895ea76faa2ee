"""What every package says about the app, and where a build keeps its files."""

import os
import platform
import subprocess
import sys
import tomllib
from pathlib import Path
from string import Template

from starguild_desktop import __version__

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
DIST = ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")

NAME = "Starguild Desktop"
PACKAGE = "starguild-desktop"
VERSION = __version__
PUBLISHER = "The Starguild Desktop contributors"
APP_ID = "app.starguild.desktop"
FACTS = {
    "NAME": NAME,
    "PACKAGE": PACKAGE,
    "VERSION": VERSION,
    "PUBLISHER": PUBLISHER,
    "APP_ID": APP_ID,
    "SUMMARY": PROJECT["description"],
    "EXTENSION": "starguild",
    "MIME_TYPE": "application/x-starguild",
    "FILE_KIND": "Starguild Desktop export",
}


def work(system: str = SYSTEM) -> Path:
    return Path(os.environ.get("STARGUILD_BUILD_DIR") or ROOT / "build").resolve() / system


def bundle(system: str = SYSTEM) -> Path:
    """The frozen app, as PyInstaller leaves it."""
    return work(system) / (f"{NAME}.app" if system == "macos" else PACKAGE)


def stem(system: str) -> str:
    machine = platform.machine().lower().replace("amd64", "x86_64")
    return f"{PACKAGE}-{VERSION}-{system}-{machine}"


def filled(template: Path, **more: object) -> str:
    return Template(template.read_text("utf-8")).substitute(FACTS, **more)


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """Returns what it printed. Its complaints go straight to the terminal."""
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, encoding="utf-8", errors="replace")
    if done.returncode:
        print(done.stdout, file=sys.stderr)
    done.check_returncode()
    return done.stdout.strip()


def within(package: Path, megabytes: int) -> Path:
    size = package.stat().st_size / 1e6
    if size > megabytes:
        sys.exit(f"{package.name} is {size:.1f} MB, and may be at most {megabytes}. See what it has gained.")
    return package
