"""The menu bar. It registers the commands that work on every page."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from PySide6.QtWidgets import QMenu, QMenuBar

from starguild_desktop.rules.documents import Campaign, Holder
from starguild_desktop.rules.play.party_member import PartyMember
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import About, Command, Handler
from starguild_desktop.ui.commands.registry import folded
from starguild_desktop.ui.page import Page, Shell
from starguild_desktop.ui.panels.log import LogBook, export_recap, write_note
from starguild_desktop.ui.shell import story_commands
from starguild_desktop.ui.shell.campaign_menu import campaign_commands, switches
from starguild_desktop.ui.shell.file_menu import Drops, file_commands
from starguild_desktop.ui.shell.help.key_list import KeyList
from starguild_desktop.ui.widgets.buttons import fill_menu, literal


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


def _going_to(title: str) -> Command:
    return catalogue.GO_TO.get(title) or Command(f"Go to {title}", About.APP)


class Menus:
    """The menu bar: the commands of the window, and those of the page on show."""

    def __init__(self, window: Window, bar: QMenuBar) -> None:
        self._window = window
        self._registry = window.registry
        if not bar.window().findChild(Drops):
            Drops(window)
        for old in bar.findChildren(QMenu):
            old.clear()
            old.deleteLater()
        bar.clear()
        self._page_menu = QMenu(bar)
        self._page_menu.aboutToShow.connect(self._registry.grey_out)
        self._page_menu.aboutToHide.connect(self._registry.enable_all)
        for title, handlers in self._shared().items():
            if title == "&Table":
                bar.addMenu(self._page_menu)
            fill_menu(bar.addMenu(title), [each and self._registry.add(each) for each in handlers], bar)

    def _going(self) -> list[Handler]:
        window = self._window
        pages = window.game_pages.pages
        own = [each.title for each in pages if not (each.within or each.title in catalogue.GO_TO)]
        return [
            (catalogue.GO_TO_OWN_PAGE if title in own else _going_to(title)).does(
                partial(window.go, title), f"Go to {title}"
            )
            for title in window.titles
        ]

    def _shared(self) -> dict[str, Sequence[Handler | None]]:
        """List each menu's commands, with None for a separator."""
        window = self._window
        return {
            "&File": [*file_commands(window), None, catalogue.QUIT.does(window.close)],
            "Ca&mpaign": [
                catalogue.SWITCH_CAMPAIGN.does(window.choose_campaign),
                *campaign_commands(window),
                None,
                Command("Export a recap for the players…", About.APP).does(
                    partial(export_recap, window, secrets=False)
                ),
                Command("Export a recap with secrets…", About.APP).does(
                    partial(export_recap, window, secrets=True)
                ),
            ],
            "&Edit": [
                catalogue.UNDO.does(window.undo),
                catalogue.REDO.does(window.redo),
                None,
                catalogue.FIND.does(window.find_anything),
            ],
            "&Table": [
                *window.game_pages.commands(window),
                None,
                *story_commands.table_commands(window),
                catalogue.MONEY.does(self._gear),
                None,
                catalogue.NOTE.does(lambda: write_note(window, window.logging_to)),
                catalogue.READ_LOG.does(lambda: window.float_over(LogBook(window))),
                None,
                catalogue.PLAYER_SCREEN.does(window.toggle_players),
                catalogue.PLAYERS_VIEW.does(window.look_as_players),
                catalogue.BLANK.does(window.blank_players),
                catalogue.TAKE_DOWN.does(partial(story_commands.take_down, window)),
                catalogue.NEXT_SCREENFUL.does(window.turn_players_page),
            ],
            "&View": [
                *self._going(),
                None,
                Command("Theme: follow the system", About.APP).does(
                    partial(window.set_look, "theme", "system")
                ),
                Command("Theme: dark", About.APP).does(partial(window.set_look, "theme", "dark")),
                Command("Theme: light", About.APP).does(partial(window.set_look, "theme", "light")),
                None,
                catalogue.LARGER.does(partial(window.zoom, 1)),
                catalogue.SMALLER.does(partial(window.zoom, -1)),
            ],
            "&Help": [
                catalogue.MANUAL.does(self._manual),
                catalogue.ALL_KEYS.does(self._list_keys),
                Command("Welcome", About.APP).does(partial(window.show_welcome, True)),
                Command("About Starguild Desktop", About.APP).does(self._about),
            ],
        }

    def _gear(self) -> None:
        """Open that of whoever is on show; or else the party's."""
        window = self._window
        if not window.current.pay():
            shown = window.current.on_show()
            holder = window.workspace.find(Holder, shown.id if shown else "") or window.workspace.campaign
            window.show_gear(holder.id, paying=isinstance(holder, Campaign | PartyMember))

    def _about(self) -> None:
        from starguild_desktop.ui.shell.help.about import About as AboutPanel

        self._window.float_over(AboutPanel(self._window.workspace.database.path.parent))

    def show_page(self, page: Page) -> None:
        menu = self._page_menu
        menu.setTitle(page.title)
        if self._registry.show_page(page.commands()):
            for submenu in menu.findChildren(QMenu):
                submenu.clear()  # or its keys would work until it is deleted
                submenu.deleteLater()
            menu.clear()
            fill_menu(menu, folded(self._registry.on_page), menu)
        menu.menuAction().setVisible(bool(self._registry.on_page))

    def name_steps(self, undo: str, redo: str) -> None:
        self._registry[catalogue.UNDO].setText(literal(f"Undo {undo}".strip()))
        self._registry[catalogue.REDO].setText(literal(f"Redo {redo}".strip()))

    def commands(self) -> list[Handler]:
        """List all that the finder offers."""
        others = (each._replace(label=f"Switch to {each.label}") for each in switches(self._window))
        return [*self._registry.handlers(), *others]

    def _manual(self) -> None:
        from starguild_desktop.ui.shell.help.manual import Manual

        self._window.float_over(Manual(self._window.workspace))

    def _list_keys(self) -> None:
        window = self._window
        own = catalogue.own_keys(window.workspace.game.title, window.game_pages.keys)
        window.float_over(KeyList([*catalogue.GROUPS, own]))
