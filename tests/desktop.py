"""Running a packaged app as its user does: away from the checkout, with nothing of Python or Qt set up."""

import json
import os
import subprocess
import time
from contextlib import contextmanager

from starguild_desktop.services.games import TITLES

TITLE = " Starguild Desktop$"


def plain_environment(**more):
    ours = ("PYTHON", "QT_", "STARGUILD_", "VIRTUAL_ENV", "WAYLAND_", "XDG_", "DBUS_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: str(value) for name, value in more.items()}


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert done.returncode == 0, (
        f"{command} ended with {done.returncode}:\n{(done.stdout + done.stderr)[-3000:]}"
    )
    return done.stdout.strip()


def passes_self_test(*program, **options):
    passed = json.loads(output(*program, "self-test", "--json", **options))["passed"]
    return all(any(line.startswith(game) for line in passed) for game in TITLES.values())


def renamed(export, old, new):
    export.write_text(export.read_text("utf-8").replace(old, new), "utf-8")
    return export


def until(ready, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := ready()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class X11:
    def __init__(self, display):
        self.display = display

    def do(self, *words):
        """xdotool's answer, which is empty if it found nothing."""
        environment = plain_environment(DISPLAY=self.display)
        return subprocess.run(
            ["xdotool", *words], env=environment, capture_output=True, text=True
        ).stdout.strip()

    def windows(self):
        return self.do("search", "--onlyvisible", "--name", TITLE).split()

    def active(self):
        return self.do("getactivewindow")

    def quit(self, process):
        until(lambda: self.active() in self.windows())
        self.do("key", "ctrl+q")
        return process.wait(60)


@contextmanager
def x11():
    """A display of its own, with a window manager."""
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with running("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1440x900x24", **quiet) as server:
        screen = X11(f":{server.stdout.readline().strip()}")
        with running("openbox", env=plain_environment(DISPLAY=screen.display), **quiet):
            until(lambda: screen.do("get_num_desktops"))
            yield screen
