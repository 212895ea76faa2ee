"""A step of the level slider, with its odds and repaint, while the forecast runs, in the large library."""

import statistics
from time import perf_counter

from bench_forecast import FOES
from harness import p95, window_on
from PySide6.QtWidgets import QApplication

from starguild_desktop.services import library


def _steps(referee, name):
    page = referee.window.go("NPCs", library.by_name(referee.workspace, name).id)
    times = []
    for number in range(360):
        if number % 36 == 0:  # another party or card, so that nothing is remembered and the forecast is busy
            page._grounds = page.forecast._grounds = ()
            page.refresh()
        referee.settle()
        start = perf_counter()
        page.slider.setValue(abs(number % 18 - 9))
        QApplication.processEvents()
        times.append(1000 * (perf_counter() - start))
    return times


def run():
    for game, name in FOES.items():
        with window_on("large", game) as referee:
            times = _steps(referee, name)
        verdict = "met" if p95(times) <= 16 else "MISSED"
        yield (
            f"{game}: median {statistics.median(times):.1f} ms, "
            f"p95 {p95(times):.1f} ms (at most 16: {verdict})"
        )
