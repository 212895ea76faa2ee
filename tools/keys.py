"""The text of docs/keys.md, from the window's own commands."""

import re
from collections import defaultdict
from pathlib import Path

from starguild_desktop.services import campaigns
from starguild_desktop.services.games import GAMES
from starguild_desktop.ui.library.library_page import LibraryPage
from starguild_desktop.ui.play.scene_page import ScenePage

PAGE = Path(__file__).resolve().parents[1] / "docs" / "keys.md"
TURN_BASED = ("SPURG", "Scattered Stars")
OPENING = """# Keys

`?` lists these in the window, and the menus show them. On macOS, Ctrl is ⌘ and Alt is ⌥.

Letters work outside text boxes, and inside the empty box for a die's face. In that box, type the face and
press Enter, or press Enter alone to have it rolled. Outside boxes and forms, Backspace does what Del does.
Tab reaches every control, and the bottom line explains the number under the cursor.

Ctrl+K finds characters, NPCs, scenes, pages, notes, rules and commands. It rolls dice, such as `2d6+1`, or
`2d6+1 = 4, 3` with real ones. With nothing typed it lists recent rolls.
Enter never runs a near miss: ↓ chooses it.
`4 gua` adds four guards to the open scene, and `4 gua 3` makes them level 3.
"""


def table(keys):
    return "\n".join(["| Key | Does |", "|---|---|", *(f"| {key} | {what} |" for key, what in keys)])


def where(pages, every):
    """Such as "Party, NPCs; Chase (SPURG)". `every` has the pages of each game."""
    titles = dict.fromkeys(title for _, title in pages)
    whole = [
        title for title in titles if all((game, title) in pages for game in every if title in every[game])
    ]
    own = defaultdict(list)
    for game in every:
        own[", ".join(title for title in titles if title not in whole and (game, title) in pages)].append(
            game
        )
    parts = [", ".join(whole), *(f"{found} ({', '.join(games)})" for found, games in own.items() if found)]
    return "; ".join(filter(None, parts))


def by_use(uses, every):
    rows = (f"| {key} | {what} | {where(pages, every)} |" for (key, what), pages in uses.items())
    return "\n".join(["| Key | Does | On |", "|---|---|---|", *rows]) if uses else ""


def page(window):
    """Each key is said once: under the pages that all have it, or else under the games that do."""
    uses, every = defaultdict(list), {}
    groups = {"Everywhere": [], "On every scene": [], "On every list of characters, NPCs or craft": []}
    groups["On the Story page"] = []
    for game in GAMES.values():
        campaigns.open_sample(window.workspace, game)
        every[game.title] = window.menus.key_groups()
        for title, keys in every[game.title].items():
            for key in keys:
                if not key[1].startswith("Go to") and not re.fullmatch(r"Alt\+\d", key[0]):
                    uses[key].append((game.title, title))
        everywhere, scenes, lists, story = groups.values()
        everywhere.append((game.title, "Everywhere"))
        story.append((game.title, "Story"))
        for places, base in ((scenes, ScenePage), (lists, LibraryPage)):
            places += [(game.title, each.title) for each in window.game_pages.pages if issubclass(each, base)]
    parts = [OPENING]
    for title, places in groups.items():
        same = [key for key, pages in uses.items() if set(places) <= set(pages)]
        going = [("Ctrl+0, Ctrl+1…", "Go to that page")] * (title == "Everywhere")
        parts += [f"## {title}", table([*going, *same])]
        for key in same:
            uses[key] = [each for each in uses[key] if each not in places]
    sections = defaultdict(dict)
    for key, pages in uses.items():
        games = tuple(dict.fromkeys(game for game, _ in pages))
        sections[games if len(games) == 1 or games == TURN_BASED else tuple(every)][key] = pages
    for games in (tuple(every), *((game,) for game in every), TURN_BASED):
        found = {key: pages for key, pages in sections[games].items() if pages}
        if found:
            title = "In several games" if len(games) > 2 else " and ".join(games)
            parts += [f"## {title}", by_use(found, {game: every[game] for game in games})]
    return "\n\n".join(part.strip() for part in parts) + "\n"
