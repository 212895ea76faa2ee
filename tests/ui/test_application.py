"""The running process: what macOS asks of it, its garbage, and a start that fails."""

import subprocess
import sys

import pytest
from PySide6.QtGui import QAction

from starguild_desktop import cli
from starguild_desktop.ui import app
from starguild_desktop.ui.shell import main_window

# In a process of its own, since the tests' QApplication is not the app's.
FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from starguild_desktop.ui import app

def double_click():
    try:
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(sys.argv[1]))
        print(*{type(each).__name__ for each in QApplication.allWidgets() if each.isVisible()})
    finally:
        QApplication.exit()

app.start_qt()
QTimer.singleShot(0, double_click)
sys.exit(app.run())
"""
RESTYLE = """
import gc, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QLabel
from starguild_desktop.ui import app

class Busy(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.StyleChange and not made:
            made.extend([] for _ in range(100_000))
        return False

def gone():
    print("gone")
    QApplication.exit()

def restyle():
    stray = QLabel()
    stray.itself = stray
    stray.ensurePolished()
    stray.destroyed.connect(gone)
    del stray
    QApplication.instance().installEventFilter(busy)
    next(each for each in QApplication.topLevelWidgets() if hasattr(each, "zoom")).zoom(1)
    print("restyled")

app.start_qt()
made, busy = [], Busy()
QTimer.singleShot(0, restyle)
sys.exit(app.run())
"""


def test_a_stray_widget_is_collected_after_a_restyle_and_not_during_it(pytestconfig):
    command = [sys.executable, "-c", RESTYLE]
    said = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True, timeout=120)
    assert said.split() == ["restyled", "gone"]


@pytest.mark.usefixtures("empty_folder")
def test_a_file_open_event_offers_the_import(tmp_path, pytestconfig):
    export = tmp_path / "Señor.starguild"
    assert cli.main(["export", str(export)]) == 0
    command = [sys.executable, "-c", FINDER, export]
    shown = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True, timeout=120)
    assert "ImportPanel" in shown.split()


def test_only_about_and_quit_move_to_the_application_menu(referee):
    roles = {each.text(): each.menuRole() for each in referee.window.actions()}
    assert {text: role for text, role in roles.items() if role != QAction.MenuRole.NoRole} == {
        "About Starguild Desktop": QAction.MenuRole.AboutRole,
        "Quit": QAction.MenuRole.QuitRole,
    }


def test_a_fault_while_starting_is_logged_and_frees_the_library(qapp, folder, monkeypatch):
    monkeypatch.setattr(main_window, "MainWindow", lambda workspace: 1 / 0)
    assert app.run() == 1
    assert "ZeroDivisionError" in (folder / "logs/faults.log").read_text("utf-8")
    assert cli.main(["sample", "starguild"]) == 0
