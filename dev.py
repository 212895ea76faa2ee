#!/usr/bin/env python3
"""Set up this checkout and run a chore in it.

usage: python3 dev.py COMMAND [ARGUMENTS]

  run [ARGUMENTS]    open the app, or run one of its subcommands
  test [ARGUMENTS]   run the tests on every core, with no display; arguments go to pytest
  lint               check style, formatting, types and layers
  screenshots        remake the pictures in the documentation
  bench [ARGUMENTS]  run the benchmarks
  package            build this system's standalone packages into dist/
"""

import ctypes
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

# An old Python must be able to parse the whole file to get this far, so it avoids new syntax such as :=.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Starguild Desktop needs Python 3.11 to 3.15, and this is Python {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
STAMP = VENV / "installed.txt"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

INSTALLERS = {"apt-get": "install -y --no-install-recommends", "dnf": "install -y", "pacman": "-S --needed"}
# Each library that Qt's wheel leaves to the system, with its package for each of INSTALLERS.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1 libglvnd-egl libglvnd",
    "libGL.so.1": "libgl1 libglvnd-glx libglvnd",
    "libX11.so.6": "libx11-6 libX11 libx11",
    "libbrotlidec.so.1": "libbrotli1 libbrotli brotli",
    "libdbus-1.so.3": "libdbus-1-3 dbus-libs dbus",
    "libfontconfig.so.1": "libfontconfig1 fontconfig fontconfig",
    "libfreetype.so.6": "libfreetype6 freetype freetype2",
    "libglib-2.0.so.0": "libglib2.0-0 glib2 glib2",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2 krb5-libs krb5",
    "libxkbcommon.so.0": "libxkbcommon0 libxkbcommon libxkbcommon",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1 libX11-xcb libx11",
    "libxcb-cursor.so.0": "libxcb-cursor0 xcb-util-cursor xcb-util-cursor",
    "libxcb-icccm.so.4": "libxcb-icccm4 xcb-util-wm xcb-util-wm",
    "libxcb-image.so.0": "libxcb-image0 xcb-util-image xcb-util-image",
    "libxcb-keysyms.so.1": "libxcb-keysyms1 xcb-util-keysyms xcb-util-keysyms",
    "libxcb-randr.so.0": "libxcb-randr0 libxcb libxcb",
    "libxcb-render-util.so.0": "libxcb-render-util0 xcb-util-renderutil xcb-util-renderutil",
    "libxcb-render.so.0": "libxcb-render0 libxcb libxcb",
    "libxcb-shape.so.0": "libxcb-shape0 libxcb libxcb",
    "libxcb-shm.so.0": "libxcb-shm0 libxcb libxcb",
    "libxcb-sync.so.1": "libxcb-sync1 libxcb libxcb",
    "libxcb-util.so.1": "libxcb-util1 xcb-util xcb-util",
    "libxcb-xfixes.so.0": "libxcb-xfixes0 libxcb libxcb",
    "libxcb-xkb.so.1": "libxcb-xkb1 libxcb libxcb",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0 libxkbcommon-x11 libxkbcommon-x11",
}
WAYLAND_LIBRARIES = {"libwayland-cursor.so.0": "libwayland-cursor0 libwayland-cursor wayland"}
# A bundle is made from every library that Qt may load, and from a Python that is a library too.
PACKAGING_LIBRARIES = {"libcups.so.2": "libcups2 cups-libs libcups"}
PACKAGING_TOOLS = {"dpkg-shlibdeps": "dpkg-dev dpkg-dev dpkg", "objdump": "binutils binutils binutils"}
FONT_PACKAGES = "fonts-dejavu-core dejavu-sans-fonts ttf-dejavu"
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")
LINTERS = ("ruff check", "ruff format --check", "mypy", "lint-imports", "python tools/lint_pages.py")
SCRIPTS = {
    "screenshots": "tools/screenshots.py",
    "bench": "tests/benchmarks/run.py",
    "package": "-m installer",
}


def set_up_step(*command: str | Path) -> bool:
    # On stderr, so that a first `run … --json` still prints only JSON.
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_font() -> bool:
    return any(any(Path(folder).expanduser().rglob("*.[ot]t[fc]")) for folder in FONT_FOLDERS)


def missing_for_qt(window: bool) -> list[str]:
    libraries = dict(QT_LIBRARIES)
    if window and os.environ.get("DISPLAY"):
        libraries.update(X11_LIBRARIES)
    if window and os.environ.get("WAYLAND_DISPLAY"):
        libraries.update(WAYLAND_LIBRARIES)
    missing = [packages for library, packages in libraries.items() if not loads(library)]
    return missing if has_font() else [*missing, FONT_PACKAGES]


def missing_for_packaging() -> list[str]:
    libraries = X11_LIBRARIES | WAYLAND_LIBRARIES | PACKAGING_LIBRARIES
    if sys.base_prefix == "/usr":
        python = f"libpython3.{sys.version_info.minor}"
        libraries[f"{python}.so.1.0"] = f"{python} python3-libs python"
    missing = [packages for library, packages in libraries.items() if not loads(library)]
    return missing + [packages for tool, packages in PACKAGING_TOOLS.items() if not shutil.which(tool)]


def install_system_packages(missing: list[str]) -> str | None:
    """Install with apt if that needs no password. Otherwise return what to tell the user."""
    commands = {
        tool: [tool, *options.split(), *sorted({row.split()[column] for row in missing})]
        for column, (tool, options) in enumerate(INSTALLERS.items())
    }
    if shutil.which("apt-get"):
        sudo = [] if is_root() else ["sudo", "-n"]
        if succeeds(*sudo, "apt-get", "--version"):
            print("Installing missing system packages:", *commands["apt-get"], file=sys.stderr)
            set_up_step(*sudo, "apt-get", "update")
            if set_up_step(*sudo, *commands["apt-get"]):
                return None
    tools = [tool for tool in commands if shutil.which(tool)][:1] or list(commands)
    lines = "\nor\n".join(f"  {'' if is_root() else 'sudo '}{' '.join(commands[tool])}" for tool in tools)
    return f"Some system packages are missing. Install them, then try again:\n{lines}"


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def unmet_requirement() -> str:
    """What this system lacks for PySide6 6.12. pip would say only that it found no version."""
    if sys.version_info >= (3, 16):
        return f"Python 3.11 to 3.15, and this is Python {platform.python_version()}"
    if sys.platform == "darwin":
        name, found, needed = "macOS", platform.mac_ver()[0], "14.4"
    else:
        name, found = platform.libc_ver()
        needed = "2.39" if platform.machine() == "aarch64" else "2.34"
    if name in ("macOS", "glibc") and numbers(found) < numbers(needed):
        return f"{name} {needed} or newer, and this is {name} {found}"
    return ""


def numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")[:2]]


def make_venv() -> None:
    if importlib.util.find_spec("ensurepip") is None:
        # Debian and Ubuntu package this part of the standard library separately.
        advice = install_system_packages([f"python3.{sys.version_info.minor}-venv python3-pip python-pip"])
        if advice:
            sys.exit(advice)
    print(f"Making {VENV}", file=sys.stderr)
    if VENV.exists():
        shutil.rmtree(VENV)
    venv.create(VENV, with_pip=True, symlinks=sys.platform != "win32")


def install_project(tools: bool) -> None:
    """Bring .venv up to date. Its stamp holds where it was made, from what, and with which extra."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = [str(ROOT), hashlib.sha256(recipe).hexdigest(), ".[dev]" if tools else "."]
    stamp = STAMP.read_text("utf-8", "replace").splitlines() if STAMP.exists() else []
    if stamp[:1] != wanted[:1] or not succeeds(PYTHON, "-c", ""):
        make_venv()
        stamp = []
    if stamp in (wanted, [*wanted[:2], ".[dev]"]):
        return
    # An interrupted install leaves no stamp, and so starts afresh next time.
    STAMP.unlink(missing_ok=True)
    pip = ("-m", "pip", "install", "--disable-pip-version-check", "-c", "constraints.txt", "-e", wanted[2])
    installed = set_up_step(PYTHON, *pip)
    # One that only failed, say for want of a network, must not cost the user what already worked.
    STAMP.write_text("\n".join(wanted if installed else stamp), "utf-8")
    if not installed:
        sys.exit("The Python packages could not be installed: see pip's message above.")


def set_up(command: str, arguments: list[str]) -> None:
    unmet = unmet_requirement()
    if unmet:
        sys.exit(f"Starguild Desktop needs {unmet}.")
    missing = missing_for_qt(window=command != "test") if sys.platform == "linux" else []
    if command == "package" and sys.platform == "linux":
        missing += missing_for_packaging()
    advice = install_system_packages(missing) if missing and command != "lint" else None
    if advice and command == "run" and arguments:
        print(advice, file=sys.stderr)  # Most subcommands work without Qt.
    elif advice:
        sys.exit(advice)
    install_project(tools=command != "run")


def parallel_options(arguments: list[str]) -> list[str]:
    """Choose the options that use every core. They go first, so that the user's own -n wins."""
    # A package trial installs a program and uses it, so its steps must run in order.
    trial = any(Path(word).name.startswith("try_") for word in arguments)
    without_xdist = any(word.endswith("no:xdist") for word in arguments)
    if trial or without_xdist or "--pdb" in arguments or "--trace" in arguments:
        return []
    return ["-n", "auto", "--dist", "worksteal"]


def perform(command: str, arguments: list[str]) -> int:
    if command == "run":
        # In the caller's folder, so that relative file names mean what they seem to.
        return subprocess.call([PYTHON, "-m", "starguild_desktop", *arguments])
    if command == "test":
        pytest = ["-m", "pytest", *parallel_options(arguments), *arguments]
        # Without bytecode, each of the many processes that the tests start compiles the app again.
        settings = {"QT_QPA_PLATFORM": "offscreen", "PYTHONDONTWRITEBYTECODE": ""}
        if sys.platform == "win32":  # where offscreen finds no fonts by itself
            settings["QT_QPA_FONTDIR"] = str(Path(os.environ["WINDIR"], "Fonts"))
        return subprocess.call([PYTHON, *pytest], cwd=ROOT, env=os.environ | settings)
    if command == "lint":
        failed = []
        for linter in LINTERS:
            program, *options = linter.split()
            if subprocess.call([PYTHON.parent / program, *options], cwd=ROOT):
                failed.append(linter)
        print(f"Failed: {', '.join(failed)}" if failed else "All linters passed.")
        return 1 if failed else 0
    return subprocess.call([PYTHON, *SCRIPTS[command].split(), *arguments], cwd=ROOT)


def main(words: list[str]) -> int:
    if not words or words[0] not in ("run", "test", "lint", *SCRIPTS):
        asked = words[:1] in (["-h"], ["--help"])
        print(__doc__, file=sys.stdout if asked else sys.stderr)
        return 0 if asked else 2
    try:
        set_up(words[0], words[1:])
        return perform(words[0], words[1:])
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Setting up {VENV} failed: {error}")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
