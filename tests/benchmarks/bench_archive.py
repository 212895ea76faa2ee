"""The most memory that the window takes to export or import a 500 MB archive, beside the idle window."""

import subprocess
import sys
from contextlib import closing
from random import Random

from bench_launch import environment
from harness import beside, library, scratch
from story_kit import png

from starguild_desktop.rules.story.pages import Picture
from starguild_desktop.services.games import open_workspace
from starguild_desktop.services.workspace import new_id

PICTURES, SIZE = 250, 2_000_000
_WORK = """
import os, pathlib, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

def peak():
    print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1], flush=True)

def work():
    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    peak()
    from starguild_desktop.services.sharing import exporting, importing
    from starguild_desktop.services.system.work import finish
    path = pathlib.Path(sys.argv[1])
    if path.exists():
        finish(importing.carry_out(window.workspace, finish(importing.preview(window.workspace, path))))
    else:
        exporting.export(window.workspace, path)
    QApplication.processEvents()
    peak()
    os._exit(0)

loop = QApplication.exec
QApplication.exec = lambda: QTimer.singleShot(1000, work) or loop()
from starguild_desktop.cli import main; main([])
"""


def _with_maps():
    """Noise after each picture's end makes it large, and keeps it from being packed smaller."""
    folder, random = library("sample"), Random(1)
    with closing(open_workspace(folder)) as workspace:
        images = (workspace.add_portrait(png("#345678") + random.randbytes(SIZE)) for _ in range(PICTURES))
        workspace.put(
            "fill", *(Picture(id=new_id(), name=f"{n}.png", image=key) for n, key in enumerate(images))
        )
    return folder


def run():
    path = scratch() / "campaign.zip"
    for what, folder in (("export", _with_maps()), ("import", library("sample", "spurg"))):
        command = [sys.executable, "-c", _WORK, str(path)]
        done = subprocess.run(command, env=environment(folder), capture_output=True, check=True)
        idle, most = (int(each) / 1024 for each in done.stdout.split())
        yield beside(f"{what} {path.stat().st_size / 1e6:.0f} MB", [most], [idle], 1.5, "MiB")
