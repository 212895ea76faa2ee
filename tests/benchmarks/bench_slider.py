"""A step of the level slider, with its odds and repaint, while the forecast runs."""

import statistics
from functools import partial
from time import perf_counter

from harness import beside, interleaved, p95, window_on
from PySide6.QtWidgets import QApplication


def _step(referee, number):
    page = referee.page
    if not page.forecast.task.busy:
        page.count.setValue(3 + page.count.value() % 2)
    referee.settle()
    start = perf_counter()
    page.slider.setValue(abs(number % 18 - 9))
    QApplication.processEvents()
    return perf_counter() - start


def run():
    times = {"sample": [], "large": []}
    for size in list(times) * 10:  # short turns, because a shared machine changes speed by the second
        with window_on(size) as referee:
            referee.window.go("NPCs")
            times[size] += interleaved(36, partial(_step, referee))[0]
    return [
        *(
            f"{size}: median {statistics.median(each):.1f} ms, p95 {p95(each):.1f} ms (at most 16)"
            for size, each in times.items()
        ),
        beside("large against sample", times["large"], times["sample"], 1.2),
    ]
