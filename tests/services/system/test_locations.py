import sys

import platformdirs
import pytest
from platformdirs import macos, unix, user_data_path, user_log_path, windows

from starguild_desktop.services.system import locations
from starguild_desktop.services.system.locations import data_folder, last_run_file, log_folder

USUAL = user_data_path("Starguild Desktop", appauthor=False)


@pytest.fixture
def stick(tmp_path, monkeypatch):
    """A standalone app on a USB stick."""
    monkeypatch.delenv("STARGUILD_DATA_DIR")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "starguild"))
    return tmp_path.resolve()


@pytest.mark.parametrize("program", ["starguild", "Starguild Desktop.app/Contents/MacOS/starguild"])
def test_a_folder_beside_the_program_turns_on_portable_mode(stick, monkeypatch, program):
    monkeypatch.setattr(sys, "executable", str(stick / program))
    assert data_folder() == USUAL
    assert log_folder(USUAL) == user_log_path("Starguild Desktop", appauthor=False)
    (stick / "Starguild data").mkdir()
    assert data_folder() == stick / "Starguild data"
    assert log_folder(data_folder()) == stick / "Starguild data/logs"


def test_a_chosen_folder_beats_portable_mode(stick, monkeypatch):
    (stick / "Starguild data").mkdir()
    monkeypatch.setenv("STARGUILD_DATA_DIR", str(stick / "set"))
    assert data_folder() == stick / "set"
    assert data_folder(str(stick / "given")) == stick / "given"


def test_a_folder_beside_python_means_nothing(stick, monkeypatch):
    (stick / "Starguild data").mkdir()
    monkeypatch.delattr(sys, "frozen")
    assert data_folder() == USUAL


@pytest.mark.parametrize("system", [unix.Unix, macos.MacOS, windows.Windows])
def test_the_last_run_is_remembered_outside_the_usual_folder(system, tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "PlatformDirs", system)
    monkeypatch.setattr(windows, "get_win_folder", lambda name: str(tmp_path / name))
    assert not last_run_file().is_relative_to(locations.usual_folder())
