import sys

import pytest
from platformdirs import user_data_path, user_log_path

from starguild_desktop.services.system.locations import data_folder, log_folder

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
