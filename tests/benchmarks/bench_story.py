"""The Story page among 5,000 pages, 2,000 cast and 500 pictures: each key against a frame, and start-up."""

import statistics
from contextlib import closing
from random import Random
from time import perf_counter

from bench_launch import _OURS, RUNS, _launch
from harness import beside, library, p95, window_on

from starguild_desktop.rules.story.pages import Page
from starguild_desktop.services.games import open_workspace


def _timed(referee, step, *args):
    """Until the window is painted. What goes on between keys is left to finish first."""
    referee.finish_thinking()
    start = perf_counter()
    step(*args)
    referee.settle()
    return 1000 * (perf_counter() - start)


def _typing(referee, box, words):
    times = []
    for word in words:
        referee.press(*box)
        times += [_timed(referee, referee.type, letter) for letter in word]
        referee.press("Esc")
    return times


def _line(what, times):
    verdict = "met" if p95(times) <= 16 else "MISSED"
    figures = f"median {statistics.median(times):.1f} ms, p95 {p95(times):.1f}, longest {max(times):.0f}"
    return f"{what}: {figures} (p95 at most 16: {verdict})"


def _opening_on_the_story(size):
    folder = library(size)
    with closing(open_workspace(folder)) as workspace:
        page = workspace.summaries(Page)[:1]
        workspace.remember(f"page/{workspace.campaign_id}", "Story")
        workspace.remember(f"place/{workspace.campaign_id}/Story/subject", page[0].id if page else "")
    return folder


def run():
    with window_on("story") as referee:
        first = _timed(referee, referee.press, "Ctrl+0")
        pages = Random(1).sample(referee.workspace.summaries(Page), 150)
        words = [each.name.lower()[:9] for each in pages[:25]]
        lines = [
            f"first visit: {first:.0f} ms",
            _line("following a link", [_timed(referee, referee.page.open, each.id) for each in pages]),
            _line("the next page in the tree", [_timed(referee, referee.press, "Down") for _ in range(90)]),
            _line("a key in the story's search", _typing(referee, ["Ctrl+F"], words)),
            _line("a key in Ctrl+K", _typing(referee, ["Ctrl+K"], words)),
        ]
        referee.page.open(pages[0].id)
        lines.append(_line("a letter in a page", _typing(referee, ["E"], words)))
    for where, prepared in (("the fight", library), ("the Story page", _opening_on_the_story)):
        folders = [prepared("sample"), prepared("story")]
        rounds = [[_launch(_OURS, each)[0] for each in folders] for _ in range(RUNS + 1)][1:]
        sample, story = zip(*rounds, strict=True)
        lines.append(beside(f"start-up on {where}, against the sample", story, sample, 1.1))
    return lines
