"""Exporting, importing and backing up the large library, and the longest that the window stands still."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from time import perf_counter

from harness import scratch, window_on
from PySide6.QtWidgets import QApplication

from starguild_desktop.services import safety
from starguild_desktop.services.sharing import exporting
from starguild_desktop.services.sharing.imports import importing
from starguild_desktop.ui.widgets.time_sliced_task import TimeSlicedTask

FILES = {
    "10,000 NPCs as CSV": "npcs.csv",
    "the campaign as .zip": "all.zip",
    "as .starguild": "all.starguild",
}


def _watched(what, start, finished):
    marks = [perf_counter()]
    start()
    while not finished():
        marks.append(perf_counter())
        QApplication.processEvents()
    marks.append(perf_counter())
    pauses = sorted(1000 * (after - before) for before, after in pairwise(marks))
    over = sum(each > 100 for each in pauses)
    verdict = f"MISSED {over} times" if over else "met"
    return f"{what}: {marks[-1] - marks[0]:.1f} s, longest pause {pauses[-1]:.0f} ms (at most 100: {verdict})"


def _timed(referee, what, work):
    referee.finish_thinking()
    task = TimeSlicedTask(referee.window, lambda: None)
    return _watched(what, lambda: task.run(work), lambda: not task.busy)


def _importing(workspace, path):
    plan = yield from importing.preview(workspace, path)
    return (yield from importing.carry_out(workspace, plan))


def run():
    folder = scratch()
    with window_on("large") as referee, ThreadPoolExecutor(1) as thread:
        referee.finish_thinking()
        backup = thread.submit(safety.back_up_from_any_thread, referee.workspace)
        yield _watched("back up and check", lambda: None, backup.done)
        for what, name in FILES.items():
            yield _timed(
                referee, f"export {what}", exporting.exporting(referee.workspace, folder / name, (), 0)
            )
    for name in FILES.values():
        with window_on("sample") as referee:
            what = f"import {name} ({(folder / name).stat().st_size / 1e6:.0f} MB)"
            yield _timed(referee, what, _importing(referee.workspace, folder / name))
