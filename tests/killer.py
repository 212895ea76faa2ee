"""Killing a writer at random moments. Run as a script, this is the writer."""

import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

from starguild_desktop.rules.documents import Entry, Span
from starguild_desktop.rules.documents.change import Change
from starguild_desktop.rules.games.starguild.npc import Npc
from starguild_desktop.services import log, safety
from starguild_desktop.services.games import open_workspace

PAIR = ("left", "right")


def count(workspace):
    """How many actions the library holds. Refuses a state that is part of one action and part of another."""
    names = {npc.name if (npc := workspace.find(Npc, key)) else "0" for key in PAIR}
    (name,) = names
    logged = [each.entry.text() for each in log.read(workspace, scene="count", limit=1)]
    assert (logged or ["0"]) == [name]
    assert name == "0" or workspace.step_label(back=True) == f"count {name}"
    return int(name)


def write_forever(folder):
    workspace = open_workspace(folder)
    for number in range(count(workspace) + 1, 10**9):
        pair = tuple(Npc(id=key, name=str(number), notes=f"{number} " * 2000) for key in PAIR)
        entry = Entry(spans=(Span(text=str(number)),), scene="count")
        workspace.commit(Change(f"count {number}", pair, log=(entry,)))
        print(number, flush=True)
        if number % 25 == 0:
            safety.back_up(workspace)


def kill_repeatedly(folder, times, seed=1):
    """Returns how many actions were acknowledged."""
    random, acknowledged = Random(seed), 0
    path = {"PYTHONPATH": str(Path(__file__).parents[1])}
    for _ in range(times):
        arguments = [sys.executable, __file__, str(folder)]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, env=os.environ | path) as writer:
            first = writer.stdout.readline()
            time.sleep(random.uniform(0, 0.15))
            writer.kill()
            acknowledged = int((first + writer.stdout.read()).splitlines()[-1])
        with closing(open_workspace(folder)) as workspace:
            workspace.database.check()
            assert count(workspace) in (acknowledged, acknowledged + 1)
        for newest in safety.listing(folder)[:1]:
            assert safety.last_good(folder) == newest
    return acknowledged


if __name__ == "__main__":
    write_forever(Path(sys.argv[1]))
