from pathlib import Path

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from starguild_desktop import __version__
from starguild_desktop.services.system import locations
from starguild_desktop.ui.shell.help.about import About


def ask(referee):
    referee.find("About Starguild Desktop")


def test_it_gives_the_version_the_folders_and_the_credits(referee, folder):
    ask(referee)
    games = ("Alex White", "Starpunk", "SPURG", "Scattered Stars")
    for words in (__version__, str(folder), str(folder / "logs"), "unofficial", "MIT", "LGPL", *games):
        assert words in referee.text
    referee.click("Copy version and folders")
    assert f"Data folder: {folder}" in QApplication.clipboard().text()
    referee.press("Escape")
    assert not referee.widgets(About)


@pytest.mark.parametrize("works", [True, False])
def test_a_folder_opens_or_the_reason_is_given(referee, folder, monkeypatch, works):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()) or works)
    ask(referee)
    referee.click("Open the log folder")
    assert list(map(Path, opened)) == [folder / "logs"]
    assert (folder / "logs").is_dir()
    assert referee.problems == ([] if works else [f"No file manager would open {folder / 'logs'}"])


def test_a_standalone_app_shows_its_licences(referee, tmp_path, monkeypatch):
    (tmp_path / "icons").mkdir()
    (tmp_path / "icons/app.svg").write_bytes((locations.RESOURCES / "icons/app.svg").read_bytes())
    (tmp_path / "LICENSE.txt").write_text("Ours")
    (tmp_path / "THIRD-PARTY-NOTICES.txt").write_text("<b>Theirs</b>")
    monkeypatch.setattr(locations, "RESOURCES", tmp_path)
    ask(referee)
    referee.click("Licences")
    assert referee.named("Licence texts").toPlainText() == "Ours\n<b>Theirs</b>"
    referee.press("Escape")
    assert not referee.widgets(About)
