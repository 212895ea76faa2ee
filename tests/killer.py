"""Killing a process at random moments: as it plays, as it upgrades a library, and as it restores a backup."""

import multiprocessing
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import cycle, islice
from random import Random

import played

from starguild_desktop.rules.documents import Entry, Span
from starguild_desktop.rules.documents.change import Change
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.services import log, safety
from starguild_desktop.services.games import GAMES, open_workspace
from starguild_desktop.store import backups, migrations
from starguild_desktop.store.database import FILE_NAME, Database

PAIR = ("left", "right")

# A fork server imports the app once, where each new interpreter would take a second. Windows has none.
if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(
        ["starguild_desktop.services.safety", "starguild_desktop.services.games.starguild.game"]
    )
else:
    PROCESSES = multiprocessing.get_context("spawn")


def kill(work, folder, after, *arguments):
    """Kill `work` that many seconds after it first says something. Returns all that it said."""
    ours, theirs = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(target=work, args=(folder, theirs.send, *arguments))
    process.start()
    theirs.close()
    with ours:
        try:
            said = [ours.recv()]
            time.sleep(after)
            assert process.is_alive()
        finally:
            process.kill()
            process.join()
        with suppress(EOFError, OSError):
            while True:
                said.append(ours.recv())
    return said


# During play


def count(workspace):
    """How many actions the library holds. Refuses a state that is part of one action and part of another."""
    names = {npc.name if (npc := workspace.find(Npc, key)) else "0" for key in PAIR}
    (name,) = names
    logged = [each.entry.text() for each in log.read(workspace, scene="count", limit=1)]
    assert (logged or ["0"]) == [name]
    assert name == "0" or workspace.step_label(back=True) == f"count {name}"
    return int(name)


def act(workspace, number):
    pair = tuple(Npc(id=key, name=str(number), notes=f"{number} " * 200) for key in PAIR)
    entry = Entry(spans=(Span(text=str(number)),), scene="count")
    workspace.commit(Change(f"count {number}", pair, log=(entry,)))


def write_forever(folder, say):
    workspace = open_workspace(folder)
    for number in range(count(workspace) + 1, 10**9):
        act(workspace, number)
        say(number)
        if number % 25 == 0:
            safety.back_up(workspace)


def kill_repeatedly(folder, times, seed=1):
    """Returns how many actions were acknowledged."""
    random = Random(seed)
    acknowledged = 0
    for _ in range(times):
        acknowledged = kill(write_forever, folder, random.uniform(0, 0.15))[-1]
        with closing(open_workspace(folder)) as workspace:
            workspace.database.check()
            assert count(workspace) in (acknowledged, acknowledged + 1)
        for newest in safety.listing(folder)[:1]:
            assert safety.last_good(folder) == newest
    return acknowledged


# During an upgrade


def upgrade(folder, say, from_the_step):
    """The step itself is over in milliseconds, so some kills are timed from its start."""
    first, *later = migrations.STEPS

    def announced(connection):
        say("migrating")
        first(connection)

    migrations.STEPS = (announced, *later)
    if not from_the_step:
        say("opening")
    Database(folder)
    say("upgraded")
    time.sleep(600)


def tables(folder):
    with closing(Database(folder)) as database:
        database.check()
        return list(database.raw.iterdump())


def kill_upgrades(folder, times, seed=1):
    """Each library must end as one whose upgrade was left alone does. Returns where the kills fell."""
    random = Random(seed)
    whole = {}
    seconds = {}  # that an upgrade takes on this machine, so that the kills reach its end
    fell = Counter()
    for game in islice(cycle(GAMES), times):
        if game not in whole:
            played.lay_out(game, folder / game)
            start = time.perf_counter()
            Database(folder / game).close()
            seconds[game] = time.perf_counter() - start
            whole[game] = tables(folder / game)
        played.lay_out(game, folder / "killed")
        from_the_step = random.random() < 0.7
        after = random.uniform(0, seconds[game] * (0.5 if from_the_step else 1.5))
        said = kill(upgrade, folder / "killed", after, from_the_step)
        fell[said[-1]] += 1
        if said[-1] == "upgraded":
            with closing(sqlite3.connect(folder / "killed" / FILE_NAME)) as connection:
                assert connection.execute("PRAGMA user_version").fetchone() == (migrations.latest(),)
        assert tables(folder / "killed") == whole[game]
        every = safety.listing(folder / "killed")
        assert every[0].reason == backups.BEFORE_UPGRADE
        assert all(map(backups.is_sound, every))
        shutil.rmtree(folder / "killed")
    return fell


# During a restore


def restore_forever(folder, say, old):
    workspace = open_workspace(folder)
    for number, backup in cycle(old.items()):
        say(("restoring", number))
        safety.restore(workspace, backup)
        say(("restored", number))


def kill_restores(folder, times, seed=1):
    """The library must be wholly one state or the next, and tonight's must be in it or in a backup."""
    random = Random(seed)
    fell = Counter()
    with closing(open_workspace(folder / "played")) as workspace:
        old = {}
        for number in (1, 2):
            act(workspace, number)
            old[number] = safety.back_up(workspace)
        act(workspace, 3)
    with closing(open_workspace(shutil.copytree(folder / "played", folder / "timed"))) as workspace:
        start = time.perf_counter()
        safety.restore(workspace, old[1])
        seconds = time.perf_counter() - start
    for _ in range(times):
        killed = shutil.copytree(folder / "played", folder / "killed")
        said = kill(restore_forever, killed, random.uniform(0, 3 * seconds), old)
        fell["in the first" if len(said) == 1 else "later"] += 1
        acknowledged = [3, *(number for word, number in said if word == "restored")][-1]
        with closing(open_workspace(killed)) as workspace:
            workspace.database.check()
            now = count(workspace)
            assert now in (acknowledged, said[-1][1])
            safety.back_up(workspace)
        assert all(map(backups.is_sound, safety.listing(killed)))
        assert "count 3" in map(backups.last_step, safety.listing(killed))
        shutil.rmtree(killed)
    return fell
