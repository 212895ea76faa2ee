"""From launch to a window on X11: the frozen app against the source. Target: at most 1.2 times as long."""

import shutil
import sys
import tempfile
import time
from statistics import median

from desktop import plain_environment, running, until, x11

from installer.product import ROOT, SYSTEM, bundle

LAUNCHES = 9


def seconds(screen, command, home):
    began = time.perf_counter()
    with running(*command, env=plain_environment(DISPLAY=screen.display, HOME=home), cwd=ROOT) as app:
        until(screen.windows)
        taken = time.perf_counter() - began
        screen.quit(app)
    return taken


def run():
    frozen = bundle() / "starguild"
    if SYSTEM != "linux" or not frozen.exists() or not all(map(shutil.which, ("Xvfb", "openbox", "xdotool"))):
        return ["not measured: it needs Linux, Xvfb, openbox, xdotool and “python3 dev.py package”"]
    commands = ([frozen], [sys.executable, "-m", "starguild_desktop"])
    with x11() as screen, tempfile.TemporaryDirectory() as home:
        # They take turns, so that both meet the same load. The first turn makes the library and warms caches.
        turns = [[seconds(screen, command, home) for command in commands] for _ in range(LAUNCHES + 1)][1:]
    packaged, source = map(median, zip(*turns, strict=True))
    return [
        f"frozen {packaged:.2f} s, source {source:.2f} s (medians of {LAUNCHES})",
        f"ratio {packaged / source:.2f} (target 1.2)",
    ]
