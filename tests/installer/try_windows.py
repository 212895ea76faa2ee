"""The installer and zip in dist/, on Windows or under Wine. Run by name, after packaging and older_setup.py.

It installs into the real account, so it refuses to run where the app or its data already is.
"""

import ctypes
import os
import shutil
import subprocess
import winreg
from ctypes import wintypes
from pathlib import Path

import pytest
from desktop import output, passes_self_test, plain_environment, renamed, running, until

from installer.product import DIST, NAME, PACKAGE, VERSION, stem, work
from starguild_desktop.store.database import FILE_NAME

SETUP = DIST / f"{stem('windows')}-setup.exe"
HOME = Path(os.environ["LOCALAPPDATA"], "Programs", NAME)
DATA = Path(os.environ["LOCALAPPDATA"], NAME)
LAST_RUN = Path(os.environ["APPDATA"], NAME)
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs", f"{NAME}.lnk")
LISTING = rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{PACKAGE}"
USER32 = ctypes.windll.user32
WM_CLOSE, WM_KEYDOWN, WM_KEYUP, VK_RETURN, SW_MINIMIZE = 0x10, 0x100, 0x101, 0x0D, 6


def registry(key, name=""):
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except OSError:  # absent, or being deleted
        return None


def windows():
    found = []

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    def visit(handle, _):
        title = ctypes.create_unicode_buffer(200)
        USER32.GetWindowTextW(handle, title, 200)
        if USER32.IsWindowVisible(handle) and title.value.endswith(f"· {NAME}"):
            found.append(handle)
        return True

    USER32.EnumWindows(visit, 0)
    return found


def press_enter(window):
    for message in (WM_KEYDOWN, WM_KEYUP):
        USER32.PostMessageW(window, message, VK_RETURN, 0)


def saved():
    return {path: path.read_bytes() for path in DATA.rglob("*") if path.is_file()}


def uninstall():
    # The uninstaller hands over to a copy of itself, and returns at once.
    subprocess.run(registry(LISTING, "QuietUninstallString"), check=True)
    until(lambda: not registry(LISTING, "DisplayName") and not registry(r"Software\Classes\.starguild"))


@pytest.fixture
def user(tmp_path):
    assert not (registry(LISTING, "DisplayName") or HOME.exists() or DATA.exists()), f"{NAME} is in use here"
    yield {"env": plain_environment(PATH=os.environ["SYSTEMROOT"] + r"\system32"), "cwd": tmp_path}
    if registry(LISTING, "DisplayName"):
        uninstall()
    for folder in (HOME, DATA, LAST_RUN):
        shutil.rmtree(folder, ignore_errors=True)


def test_install_use_upgrade_and_uninstall(user):
    output(work() / "older/older.exe", "/S")
    assert (HOME / "_internal/gone/stale.dll").exists()
    (HOME / "_internal/my notes.txt").write_text("mine")
    output(SETUP, "/S")
    assert not (HOME / "_internal/gone").exists()
    assert SHORTCUT.exists()
    assert (HOME / "THIRD-PARTY-NOTICES.txt").exists()
    assert registry(LISTING, "DisplayVersion") == VERSION
    kind = registry(r"Software\Classes\.starguild")
    opener = registry(rf"Software\Classes\{kind}\shell\open\command")

    console, windowed = HOME / "starguild.exe", HOME / f"{NAME}.exe"
    assert passes_self_test(console, **user)
    with running(windowed, **user) as app:
        (window,) = until(windows)
        USER32.ShowWindow(window, SW_MINIMIZE)
        until(lambda: USER32.IsIconic(window))
        output(windowed, **user)
        until(lambda: not USER32.IsIconic(window))
        assert windows() == [window]
        (user["cwd"] / "friend").mkdir(exist_ok=True)
        output(console, "export", "Señor.starguild", "Dax Harrow", "--data-dir", "friend", **user)
        export = renamed(user["cwd"] / "Señor.starguild", "Dax Harrow", "Zed Newcomer")
        # What a double click runs. Wine's own shell ignores a user's file types.
        subprocess.run(opener.replace("%1", str(export)), check=True, timeout=60, **user)
        until(lambda: press_enter(window) or "Zed Newcomer" in output(console, "list", **user))
        assert subprocess.call([SETUP, "/S"]) == 2, "an open app is not upgraded"
        USER32.PostMessageW(window, WM_CLOSE, 0, 0)
        assert app.wait(60) == 0

    listing, before = output(console, "list", "--json", **user), saved()
    assert any(path.name == FILE_NAME for path in before)
    output(SETUP, "/S")
    assert saved() == before
    assert output(console, "list", "--json", **user) == listing

    before = saved()
    uninstall()
    assert saved() == before
    assert not SHORTCUT.exists()
    assert [path.name for path in HOME.rglob("*")] == ["_internal", "my notes.txt"]


def test_a_chosen_folder_is_used_and_then_removed(user, tmp_path):
    folder = tmp_path / "Señor’s games"
    subprocess.run(f'"{SETUP}" /S /D={folder}', check=True)
    assert output(folder / "starguild.exe", "--version", **user) == f"{NAME} {VERSION}"
    uninstall()
    assert not folder.exists()


def test_a_folder_that_cannot_be_written_costs_nothing(user, tmp_path):
    output(work() / "older/older.exe", "/S")
    (tmp_path / "file").touch()
    assert subprocess.call(f'"{SETUP}" /S /D={tmp_path / "file" / "folder"}') == 2
    assert (HOME / f"{NAME}.exe").exists()


def test_the_zip_runs_in_portable_mode(user, tmp_path):
    shutil.unpack_archive(DIST / f"{stem('windows')}.zip", tmp_path / "Señor’s stick")
    folder = tmp_path / "Señor’s stick" / PACKAGE
    (folder / "Starguild data").mkdir()
    assert "Dax Harrow" in output(folder / "starguild.exe", "list", **user)
    assert list((folder / "Starguild data").glob(FILE_NAME))
    assert not DATA.exists()
    assert passes_self_test(folder / "starguild.exe", **user)
