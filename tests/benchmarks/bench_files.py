"""Exporting, importing and backing up the large library."""

from contextlib import closing
from time import perf_counter

from harness import library, scratch

from starguild_desktop.services import exporting, importing, safety
from starguild_desktop.services.games import open_workspace
from starguild_desktop.services.work import finish


def _timed(what, action):
    start = perf_counter()
    action()
    return f"{what}: {perf_counter() - start:.1f} s"


def run():
    folder = scratch()
    with closing(open_workspace(library("large"))) as large, closing(open_workspace(scratch())) as new:

        def load(path):
            finish(importing.carry_out(new, finish(importing.preview(new, path))))

        return [
            _timed("back up and check", lambda: safety.back_up(large)),
            _timed("export 10,000 NPCs as CSV", lambda: exporting.export(large, folder / "npcs.csv")),
            _timed("import them", lambda: load(folder / "npcs.csv")),
            _timed("undo that", new.undo),
            _timed("export the campaign", lambda: exporting.export(large, folder / "all.starguild")),
            _timed("import it", lambda: load(folder / "all.starguild")),
            f"its file: {(folder / 'all.starguild').stat().st_size / 1e6:.0f} MB",
        ]
