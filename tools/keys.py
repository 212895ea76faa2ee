"""The text of docs/keys.md, from the window's own commands."""

from pathlib import Path

from starguild_desktop.services import campaigns
from starguild_desktop.services.games import GAMES
from starguild_desktop.ui.library.library_page import LibraryPage
from starguild_desktop.ui.play.scene_page import ScenePage

PAGE = Path(__file__).resolve().parents[1] / "docs" / "keys.md"
OPENING = """# Keys

`?` lists these in the window, and the menus show them. On macOS, Ctrl is ⌘ and Alt is ⌥.

Letters work outside text boxes, and inside the empty box for a die's face. In that box, type the face and
press Enter, or press Enter alone to have it rolled. Outside boxes and forms, Backspace does what Del does.
Tab reaches every control, and the bottom line explains the number under the cursor.

Ctrl+K finds characters, NPCs, scenes, pages, notes, rules and commands. It rolls dice, such as `2d6+1`, or
`2d6+1 = 4, 3` with real ones. With nothing typed it lists recent rolls.
Enter never runs a near miss: ↓ chooses it.
`4 gua` adds four guards to the open scene, and in Starguild `4 gua 3` makes them level 3.
"""


def table(keys):
    return "\n".join(["| Key | Does |", "|---|---|", *(f"| {key} | {what} |" for key, what in keys)])


def common(groups):
    """The keys that all of those have, with the same words."""
    return [key for key in groups[0] if all(key in each for each in groups)]


def page(window):
    games, kinds = {}, {"On every scene": [], "On every list of characters, NPCs or craft": []}
    for game in GAMES.values():
        campaigns.open_sample(window.workspace, game)
        groups = games[game.title] = window.menus.key_groups()
        for keys, base in zip(kinds.values(), (ScenePage, LibraryPage), strict=True):
            keys += [groups[each.title] for each in window.game_pages.pages if issubclass(each, base)]
    kinds["On the Story page"] = [groups["Story"] for groups in games.values()]
    lists = [groups.pop("Everywhere") for groups in games.values()]
    shared = [key for key in common(lists) if not key[1].startswith("Go to")]
    parts = [OPENING, "## Everywhere", table([("Ctrl+0, Ctrl+1…", "Go to that page"), *shared])]
    for title, groups in kinds.items():
        parts += [f"## {title}", table(same := common(groups))]
        for keys in groups:
            keys[:] = [key for key in keys if key not in same]
    for (title, groups), everywhere in zip(games.items(), lists, strict=True):
        parts.append(f"## {title}")
        if own := [key for key in everywhere if key not in shared and not key[1].startswith("Go to")]:
            parts.append(table(own))
        parts += [f"### {name}\n\n{table(keys)}" for name, keys in groups.items() if keys]
    return "\n\n".join(part.strip() for part in parts) + "\n"
