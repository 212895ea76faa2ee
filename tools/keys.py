"""The text of docs/keys.md, from the window's own commands."""

from pathlib import Path

from starguild_desktop.services import campaigns
from starguild_desktop.services.games import GAMES

PAGE = Path(__file__).resolve().parents[1] / "docs" / "keys.md"
OPENING = """# Keys

`?` lists these in the window, and the menus show them. On macOS, Ctrl is ⌘ and Alt is ⌥.

Letters work outside text boxes, and inside the box for a die's face. In that box, type the face and press
Enter, or press Enter alone to have it rolled. Tab reaches every control, and the bottom line explains the
number under the cursor.

Ctrl+K finds characters, NPCs, scenes, notes, rules and commands. It rolls dice, such as `2d6+1`, or
`2d6+1 = 4, 3` with real ones. In Starguild, `4 gua 3` adds four level-3 guards to the open scene.
"""


def table(keys):
    return "\n".join(["| Key | Does |", "|---|---|", *(f"| {key} | {what} |" for key, what in keys)])


def page(window):
    games = {}
    for game in GAMES.values():
        campaigns.open_sample(window.workspace, game)
        games[game.title] = window.menus.key_groups()
    lists = [groups.pop("Everywhere") for groups in games.values()]
    shared = [
        key for key in lists[0] if all(key in each for each in lists) and not key[1].startswith("Go to")
    ]
    parts = [OPENING, "## Everywhere", table([("Ctrl+1, Ctrl+2…", "Go to that page"), *shared])]
    for (title, groups), everywhere in zip(games.items(), lists, strict=True):
        own = [key for key in everywhere if key not in shared and not key[1].startswith("Go to")]
        parts += [f"## {title}", *[table(own)] * bool(own)]
        parts += [f"### {name}\n\n{table(keys)}" for name, keys in groups.items() if keys]
    return "\n\n".join(part.strip() for part in parts) + "\n"
