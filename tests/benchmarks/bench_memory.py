"""Resident memory after 5,000 actions, beside that after 500, in a process of its own. Linux only."""

import os
import subprocess
import sys
from pathlib import Path


def resident():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def play():
    from bench_attack import attack
    from harness import beside, window_on

    with window_on("sample") as referee:
        for number in range(5000):
            if number == 500:
                early = resident()
            if number % 5 == 0:
                referee.press("N")
            elif number % 5 == 1:
                referee.press("Ctrl+Z")
            else:
                referee.press("A", "Escape") if number % 50 == 2 else referee.settle()
                attack(referee, number)
        print(beside("after 5,000 against after 500", [resident()], [early], 1.1, "MiB"))


def run():
    command = [sys.executable, "-c", "import bench_memory; bench_memory.play()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, check=True
    ).stdout.splitlines()
