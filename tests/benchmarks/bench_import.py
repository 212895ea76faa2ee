"""Importing 10,000 NPCs from a spreadsheet, beside 1,000."""

from contextlib import closing
from functools import partial
from time import perf_counter

from harness import beside, interleaved, library, scratch

from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.services.games import open_workspace
from starguild_desktop.services.sharing import exporting
from starguild_desktop.services.sharing.imports import importing


def _load(path, count, _round):
    with closing(open_workspace(library("sample"))) as workspace:

        def work():
            yield from importing.carry_out(workspace, (yield from importing.preview(workspace, path)))

        start = perf_counter()
        list(work())
        taken = perf_counter() - start
        assert len(workspace.summaries(Npc)) == count
        return taken


def run():
    folder, steps = scratch(), []
    with closing(open_workspace(library("large"))) as large:
        npcs = [npc.but(name=f"{npc.name} {number}") for number, npc in enumerate(large.every(Npc))]
        for count in (10_000, 1_000):
            list(exporting.exporting(large, folder / f"{count}.csv", npcs[:count], 0))
            steps.append(partial(_load, folder / f"{count}.csv", count))
    del npcs, large
    return [beside("10,000 against 1,000", *interleaved(5, *steps), 12)]
