"""Exporting, importing and backing up the large library."""

from contextlib import closing
from itertools import pairwise
from time import process_time

from harness import library, scratch

from starguild_desktop.services import safety
from starguild_desktop.services.games import open_workspace
from starguild_desktop.services.sharing import exporting, importing


def _timed(what, work):
    """Processor time, and the longest that the window would have to wait."""
    marks = [process_time()]
    marks += [process_time() for _ in work]
    marks.append(process_time())
    longest = max(after - before for before, after in pairwise(marks))
    return f"{what}: {marks[-1] - marks[0]:.1f} s, longest pause {longest:.1f} s"


def run():
    folder = scratch()
    with closing(open_workspace(library("large"))) as large, closing(open_workspace(scratch())) as new:

        def load(name):
            yield from importing.carry_out(new, (yield from importing.preview(new, folder / name)))

        start = process_time()
        safety.back_up(large)
        lines = [f"back up and check, off the window's thread: {process_time() - start:.1f} s"]
        for what, name in (("10,000 NPCs as CSV", "npcs.csv"), ("the campaign", "all.starguild")):
            lines.append(_timed(f"export {what}", exporting.exporting(large, folder / name, (), 0)))
            lines.append(_timed(f"import it ({(folder / name).stat().st_size / 1e6:.0f} MB)", load(name)))
            new.undo()
        return lines
