"""Take the manual's screenshots from the real window. With a folder, take every page in both themes there."""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import keys
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication
from referee import Referee

from starguild_desktop.rules.games.starguild.scenes import Chase, Fight
from starguild_desktop.rules.story.cast import CastMember
from starguild_desktop.rules.story.pages import Adventure
from starguild_desktop.services import campaigns, library, operations
from starguild_desktop.services.games import GAMES, open_workspace
from starguild_desktop.services.story import notebook, running_order
from starguild_desktop.services.system.dice import RandomDice


def save(referee: Referee, path: Path) -> None:
    referee.finish_thinking()
    referee.settle()
    referee.window.grab().save(str(path))
    print(path)


AT_HOME = """> [!read]
> The lift stops with a cough. Beyond it are ferns, lamplight, and a woman counting other people's money.

[[Baroness Varga]] will pay well for the manifest, and ask nothing. [[Old Pell]] pours the drinks.

Anyone who watches her hands may try `Intuition DC 20`. If they stay for supper, roll [[Table talk]].

> [!secret]
> She sold the same cargo twice, and needs the manifest to burn it.

## Where it can go
They take the money, or leave by way of [[Out through the market]].

- [ ] Who was the other buyer?
"""


def story(referee: Referee) -> None:
    workspace = referee.workspace
    varga = operations.cast(workspace, library.by_name(workspace, "Aristocrat"), 4)
    workspace.put("name", workspace.get(CastMember, varga).but(name="Baroness Varga", attitude="wary"))
    notebook.new_page(
        workspace, "Tables/Table talk", text="| d2 | Talk |\n|-|-|\n| 1 | Debts |\n| 2 | Ferns |"
    )
    notebook.new_page(workspace, "Places/Varga House", text="See [[Supper upstairs]].\n- [ ] Whose ferns?")
    page = notebook.new_page(workspace, "Places/Supper upstairs", text=AT_HOME)
    adventure = notebook.new_adventure(workspace, "The Twice-Sold Cargo")
    for part in (workspace.every(Fight)[0], page, workspace.every(Chase)[0]):
        running_order.add_part(workspace, workspace.get(Adventure, adventure.id), part)
    referee.window.go("Story", adventure.id)
    referee.press("N", "F8", "A", "Return")


def manual(referee: Referee, folder: Path) -> None:
    referee.window.set_look("theme", "dark")
    referee.press("Ctrl+2", "3", "]", "]", "]")
    save(referee, folder / "npcs.png")
    referee.press("Ctrl+4")
    referee.find("2 guard 3")
    referee.press("A", "Right", "Return")
    for face in (16, 6, 18):
        referee.enter(face)
        while referee.page.action_panel.prompt.prompt:
            referee.enter(15)
    save(referee, folder / "chase.png")
    referee.press("Ctrl+3")
    referee.find("4 guard 3")
    referee.press("Shift+J")
    referee.type("The barn burns")
    referee.press("Tab")
    referee.enter("Lethal TN 12, every round")
    referee.press("A", "Right", "Return")
    save(referee, folder / "combat.png")
    referee.press("Shift+Esc")
    story(referee)
    save(referee, folder / "story.png")
    referee.press("Shift+Esc", "Ctrl+1", "Shift+V")
    save(referee, folder / "party.png")
    referee.press("Ctrl+N", "Return", "Return", "Right", "Right")
    save(referee, folder / "wizard.png")
    referee.press("Escape")
    referee.window.go("Party", referee.workspace.active_ids(referee.workspace.game.rules.character)[0])
    campaigns.open_sample(referee.workspace, GAMES["starpunk"])
    for page in ("Chase", "Lab"):
        referee.window.go(page)
        save(referee, folder / f"starpunk-{page.lower()}.png")
    campaigns.open_sample(referee.workspace, GAMES["spurg"])
    referee.window.go("Scene")
    referee.press("1", "R", "Return", "Return", "Return")
    save(referee, folder / "spurg-chase.png")


def every_page(referee: Referee, folder: Path) -> None:
    for game in GAMES.values():
        for state in ("full", "empty"):
            if state == "full":
                campaigns.open_sample(referee.workspace, game)
            else:
                campaigns.create(
                    referee.workspace, game, "Долгая дорога домой · 長い帰り道 · and a very long name indeed"
                )
            for look in ("dark", "light"):
                referee.window.set_look("theme", look)
                for title in referee.window.titles:
                    referee.window.go(title)
                    save(
                        referee,
                        folder / f"{game.key}-{title}-{state}-{look}.png".lower().replace(" ", "-"),
                    )


def main(arguments: list[str]) -> None:
    app = QApplication([])
    if "Inter" in QFontDatabase.families():
        app.setFont(QFont("Inter", 10))
    folder = Path(arguments[0]) if arguments else Path(__file__).resolve().parents[1] / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        closing(open_workspace(Path(data), RandomDice(1))) as workspace,
    ):
        referee = Referee(lambda: workspace)
        referee.click("Got it")
        (every_page if arguments else manual)(referee, folder)
        if not arguments:
            keys.PAGE.write_text(keys.page(referee.window), encoding="utf-8", newline="\n")
        referee.close()


if __name__ == "__main__":
    main(sys.argv[1:])
