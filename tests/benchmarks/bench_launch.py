"""From starting the process to a painted window, beside a bare PySide6 window with one sqlmodel query."""

import os
import subprocess
import sys
from time import perf_counter

from harness import beside, library, scratch

RUNS = 31  # fewer give an unsteady ratio on a shared machine
_BYTECODE = scratch()
# Reports once the first paint is done. The peak is read from /proc, as ru_maxrss carries the parent's over.
_WATCH = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

def report():
    QApplication.processEvents()
    print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1], flush=True)
    os._exit(0)

loop = QApplication.exec
QApplication.exec = lambda: QTimer.singleShot(0, report) or loop()
"""
_OURS = "from starguild_desktop.cli import main; main([])"
_BARE = """
from PySide6.QtWidgets import QLabel, QMainWindow
from sqlmodel import Field, Session, SQLModel, create_engine, select

class Setting(SQLModel, table=True):
    key: str = Field(primary_key=True)
    value: str

app = QApplication([])
with Session(create_engine(f"sqlite:///{os.environ['STARGUILD_DATA_DIR']}/library.sqlite3")) as session:
    label = QLabel(session.exec(select(Setting)).first().key)
window = QMainWindow()
window.setCentralWidget(label)
window.resize(1366, 768)
window.show()
QApplication.exec()
"""
# Each collects no garbage, and imports SQL before Qt, as the app does. Both are quicker so.
_FIRST = {_OURS: "import starguild_desktop.services.safety", _BARE: "import sqlmodel"}


def environment(folder):
    """The first round, which is not counted, compiles the bytecode that an installed copy has."""
    places = {"STARGUILD_DATA_DIR": str(folder), "PYTHONPATH": os.pathsep.join(sys.path)}
    return os.environ | places | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(_BYTECODE)}


def _launch(code, folder):
    start = perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", "import gc; gc.disable(); " + _FIRST[code] + _WATCH + code],
        env=environment(folder),
        capture_output=True,
        check=True,
    )
    return 1000 * (perf_counter() - start), int(done.stdout) / 1024


def run():
    cases = [(_BARE, library("sample")), (_OURS, library("sample")), (_OURS, library("large"))]
    rounds = [[_launch(*case) for case in cases] for _ in range(RUNS + 1)][1:]
    bare, sample, large = ([*zip(*runs, strict=True)] for runs in zip(*rounds, strict=True))
    return [
        beside("time against bare", sample[0], bare[0], 1.2),
        beside("memory against bare", sample[1], bare[1], 1.4, "MiB"),
        beside("time, large against sample", large[0], sample[0], 1.1),
        beside("memory, large against sample", large[1], sample[1], 1.1, "MiB"),
    ]
