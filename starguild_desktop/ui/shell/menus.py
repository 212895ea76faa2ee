"""The menu bar. Its commands also fill the finder and the key list."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from starguild_desktop.rules.documents import Campaign, Holder
from starguild_desktop.rules.play.party_member import PartyMember
from starguild_desktop.ui.page import Command, Page, Shell, folded
from starguild_desktop.ui.panels.log import LogBook, export_recap, write_note
from starguild_desktop.ui.shell import story_commands
from starguild_desktop.ui.shell.campaign_menu import campaign_commands, switches
from starguild_desktop.ui.shell.file_menu import Drops, file_commands
from starguild_desktop.ui.shell.key_list import KeyList
from starguild_desktop.ui.widgets.buttons import literal
from starguild_desktop.ui.widgets.forms import require_no_draft
from starguild_desktop.ui.widgets.key_names import key_name
from starguild_desktop.ui.widgets.pending import land_typing
from starguild_desktop.ui.widgets.problems import attempt

Commands = Sequence[Command | None]
_ALSO = {
    "Ctrl+Shift+Z": "Ctrl+Y",
    "Ctrl++": "Ctrl+=",
    "Del": "Backspace",  # which is what a MacBook's Delete key sends
}
# macOS moves these to the application menu. Qt would otherwise guess, and take any "Settings…" too.
_ROLES = {"About Starguild Desktop": QAction.MenuRole.AboutRole, "Quit": QAction.MenuRole.QuitRole}


def _keyed(commands: Commands) -> list[tuple[str, str]]:
    return [(key_name(each.key), each.label.removesuffix("…")) for each in commands if each and each.key]


class Window(Shell, Protocol):
    """What the menus ask of the window, beyond what its pages do."""

    @property
    def logging_to(self) -> str: ...

    @property
    def titles(self) -> list[str]: ...

    def close(self) -> bool: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...
    def choose_campaign(self) -> None: ...
    def find_anything(self) -> None: ...
    def toggle_players(self) -> None: ...
    def look_as_players(self) -> None: ...
    def blank_players(self) -> None: ...
    def turn_players_page(self) -> None: ...
    def set_look(self, key: str, value: str) -> None: ...
    def zoom(self, step: int) -> None: ...
    def show_welcome(self, shown: bool) -> None: ...


class Menus:
    """The menu bar: the commands of the window, and those of the page on show."""

    def __init__(self, window: Window, bar: QMenuBar) -> None:
        self._window = window
        self._bar = bar
        self._widget = bar.window()
        if not self._widget.findChild(Drops):
            Drops(window)
        for old in self._bar.findChildren(QMenu):
            self._empty(old)
            old.deleteLater()
        self._bar.clear()
        self._fixed = self._shared()
        self._own: Commands = ()
        self._menus = {title: self._bar.addMenu(title) for title in self._fixed}
        for title, commands in self._fixed.items():
            self._fill(self._menus[title], commands)
        self._page_menu = QMenu(self._bar)
        self._bar.insertMenu(self._menus["&Table"].menuAction(), self._page_menu)
        self._undo, self._redo = self._menus["&Edit"].actions()[:2]

    def _shared(self) -> dict[str, Commands]:
        window = self._window
        pages = enumerate(window.titles)
        return {
            "&File": [*file_commands(window), None, Command("Quit", window.close, "Ctrl+Q")],
            "Ca&mpaign": [
                Command("Switch campaign…", window.choose_campaign, "Ctrl+Shift+O"),
                *campaign_commands(window),
                None,
                Command("Export a recap for the players…", partial(export_recap, window, secrets=False)),
                Command("Export a recap with secrets…", partial(export_recap, window, secrets=True)),
            ],
            "&Edit": [
                Command("Undo", window.undo, "Ctrl+Z"),
                Command("Redo", window.redo, "Ctrl+Shift+Z"),
                None,
                Command("Find, add or roll…", window.find_anything, "Ctrl+K"),
            ],
            "&Table": [
                *window.game_pages.commands(window),
                None,
                *story_commands.table_commands(window),
                Command("Gear and money, or a scene’s loot…", self._gear, "$"),
                None,
                Command("Write a note in the log…", lambda: write_note(window, window.logging_to), "L"),
                Command("Read and search the log", lambda: window.float_over(LogBook(window)), "Ctrl+L"),
                None,
                Command("Show or hide the player screen", window.toggle_players, "F5"),
                Command("See what the players see", window.look_as_players, "Shift+F5"),
                Command("Blank the player screen", window.blank_players, "B"),
                story_commands.take_down_command(window),
                Command("Next screenful of what is on show", window.turn_players_page, "F7"),
            ],
            "&View": [
                *(Command(f"Go to {title}", partial(window.go, title), f"Ctrl+{n}") for n, title in pages),
                None,
                Command("Theme: follow the system", partial(window.set_look, "theme", "system")),
                Command("Theme: dark", partial(window.set_look, "theme", "dark")),
                Command("Theme: light", partial(window.set_look, "theme", "light")),
                None,
                Command("Larger text", partial(window.zoom, 1), "Ctrl++"),
                Command("Smaller text", partial(window.zoom, -1), "Ctrl+-"),
            ],
            "&Help": [
                Command("Manual", self._manual, "F1"),
                Command("All keys", self._list_keys, "?"),
                Command("Welcome", partial(window.show_welcome, True)),
                Command("About Starguild Desktop", self._about),
            ],
        }

    def _gear(self) -> None:
        """That of whoever is on show; or else the party's."""
        from starguild_desktop.ui.party.gear_panel import GearPanel

        window = self._window
        if not window.current.pay():
            shown = window.current.on_show()
            holder = window.workspace.find(Holder, shown.id if shown else "") or window.workspace.campaign
            window.float_over(GearPanel(window, holder.id, paying=isinstance(holder, Campaign | PartyMember)))

    def _about(self) -> None:
        from starguild_desktop.ui.shell.about import About

        self._window.float_over(About(self._window.workspace.database.path.parent))

    def _empty(self, menu: QMenu) -> None:
        # Not QMenu.clear: the action whose command led here must outlive the call.
        for action in menu.actions():
            if submenu := QMenu.menuInAction(action):
                self._empty(submenu)
                submenu.deleteLater()
            menu.removeAction(action)
            self._widget.removeAction(action)
            action.deleteLater()

    def _fill(self, menu: QMenu, commands: Commands) -> None:
        for each in folded(commands):
            if each is None:
                menu.addSeparator()
            elif isinstance(each, Command):
                self._add(menu, each)
            else:
                submenu = menu.addMenu(each[0])
                for command in each[1]:
                    self._add(submenu, command)

    def _add(self, menu: QMenu, command: Command) -> None:
        action = QAction(literal(command.label), menu)
        action.setShortcuts([QKeySequence(key) for key in (command.key, _ALSO.get(command.key)) if key])
        action.setMenuRole(_ROLES.get(command.label, QAction.MenuRole.NoRole))
        action.setAutoRepeat(command.key.startswith(("Ctrl+", "Alt+")))
        action.triggered.connect(partial(self._run, command))
        menu.addAction(action)
        self._widget.addAction(action)

    def _run(self, command: Command, *_checked: object) -> None:
        def run() -> None:
            land_typing()
            require_no_draft(self._widget)
            command.run()

        attempt(self._widget, run)

    def show_page(self, page: Page) -> None:
        commands = page.commands()
        if [each and (each.label, each.key) for each in commands] != [
            each and (each.label, each.key) for each in self._own
        ] or self._page_menu.title() != page.title:
            self._own = commands
            self._empty(self._page_menu)
            self._page_menu.setTitle(page.title)
            self._page_menu.menuAction().setVisible(bool(commands))
            self._fill(self._page_menu, commands)

    def name_steps(self, undo: str, redo: str) -> None:
        self._undo.setText(literal(f"Undo {undo}".strip()))
        self._redo.setText(literal(f"Redo {redo}".strip()))

    def commands(self) -> list[Command]:
        shared = (each for commands in self._fixed.values() for each in commands)
        others = (each._replace(label=f"Switch to {each.label}") for each in switches(self._window))
        return [each for each in (*self._own, *shared, *others) if each]

    def _manual(self) -> None:
        from starguild_desktop.ui.shell.manual import Manual

        self._window.float_over(Manual(self._window.workspace))

    def _list_keys(self) -> None:
        groups = self.key_groups().items()
        first = (self._window.current.title, "Everywhere")
        self._window.float_over(KeyList(sorted(groups, key=lambda group: group[0] not in first)))

    def key_groups(self) -> dict[str, Sequence[tuple[str, str]]]:
        window = self._window
        return {
            **{
                page.title: [*_keyed(page.commands()), *page.keys] for page in map(window.page, window.titles)
            },
            "Everywhere": [key for commands in self._fixed.values() for key in _keyed(commands)],
        }
