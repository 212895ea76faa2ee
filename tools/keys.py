"""The text of docs/keys.md, from the window's own commands."""

import re
from collections import defaultdict
from pathlib import Path

from starguild_desktop.services import campaigns
from starguild_desktop.services.games import GAMES
from starguild_desktop.ui.library.library_page import LibraryPage
from starguild_desktop.ui.library.scaling_page import ScalingPage
from starguild_desktop.ui.play.lane_page import LanePage
from starguild_desktop.ui.play.roster_page import RosterPage
from starguild_desktop.ui.play.scene_page import ScenePage

PAGE = Path(__file__).resolve().parents[1] / "docs" / "keys.md"
TURN_BASED = ("SPURG", "Scattered Stars")
# By heading: the title of a page, or the class of several.
GROUPS = {
    "Everywhere": "Everywhere",
    "The Story page": "Story",
    "Every list of characters, NPCs or craft": LibraryPage,
    "The Party page": "Party",
    "A list of NPCs or craft": ScalingPage,
    "Every scene": ScenePage,
    "A scene with turns": RosterPage,
    "A chase or task with lanes": LanePage,
    "The Odds page": "Odds",
    "The Rules page": "Rules",
}
OPENING = """# Keys

`?` lists these in the window, and the menus show them. On macOS, Ctrl is ⌘ and Alt is ⌥.

Letters work outside text boxes, and inside the empty box for a die.
Outside boxes and forms, Backspace does what Del does.
Tab reaches every control, and the bottom line explains the number under the cursor.

Ctrl+K finds characters, NPCs, scenes, pages, notes, rules and commands. It rolls dice, such as `2d6+1`, or
`2d6+1 = 4, 3` with real ones. With nothing typed it lists recent rolls.
Enter never runs a near miss: ↓ chooses it.
`4 gua` adds four guards to the open scene, and `4 gua 3` makes them level 3.
"""


def table(rows, *more):
    head = ("Key", "Does", *more)
    return "\n".join(f"| {' | '.join(each)} |" for each in (head, ["---"] * len(head), *rows))


def uses_of_keys(window):
    """By key and meaning, the games and pages that have it. Also each game's pages, by title."""
    uses, every = defaultdict(set), {}
    for game in GAMES.values():
        campaigns.open_sample(window.workspace, game)
        every[game.title] = {"Everywhere": object, "Story": object}
        every[game.title] |= {each.title: each for each in window.game_pages.pages}
        for title, keys in window.menus.key_groups().items():
            for key, what in keys:
                if not what.startswith("Go to") and not re.fullmatch(r"Alt\+\d", key):
                    uses[key, "New" if key == "Ctrl+N" else what].add((game.title, title))
    return uses, every


def shared(uses, places):
    """Take out of `uses` the keys that those places have in three games or more."""
    games = dict.fromkeys(game for game, _ in places)
    rows = []
    for (key, what), pages in uses.items():
        lacking = [game for game in games if not {each for each in places if each[0] == game} <= pages]
        if len(games) - len(lacking) >= 3:
            rows.append((key + "".join(f" ({game} differs)" for game in lacking), what))
            pages -= {each for each in places if each[0] not in lacking}
    return rows


def page(window):
    """Each key is said once: under the pages that all have it, or else under the games that do."""
    uses, every = uses_of_keys(window)
    parts = [OPENING]
    for heading, which in GROUPS.items():
        places = [
            (game, title)
            for game, pages in every.items()
            for title, kind in pages.items()
            if (title == which if isinstance(which, str) else issubclass(kind, which))
        ]
        going = [("Ctrl+0, Ctrl+1…", "Go to that page")] * (heading == "Everywhere")
        parts += [f"## {heading}", table([*going, *shared(uses, places)])]
    for games in (("Starguild",), ("Starpunk",), TURN_BASED, *((game,) for game in TURN_BASED)):
        rows = []
        for (key, what), pages in uses.items():
            titles = [title for title in every[games[0]] if all((game, title) in pages for game in games)]
            pages -= {(game, title) for game in games for title in titles}
            if titles:
                rows.append((key, what, ", ".join(titles)))
        parts += [f"## {' and '.join(games)}", table(rows, "On")]
    return "\n\n".join(part.strip() for part in parts) + "\n"
