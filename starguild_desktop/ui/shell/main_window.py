"""The one window: a rail of pages around the open campaign."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QMoveEvent, QResizeEvent, QStatusTipEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStatusBar, QWidget
from shiboken6 import isValid

from starguild_desktop.errors import Refusal, StorageError
from starguild_desktop.rules.documents import Document
from starguild_desktop.services import log
from starguild_desktop.services.campaigns import ARRIVED
from starguild_desktop.services.game import Game
from starguild_desktop.services.games import package
from starguild_desktop.services.story import LAST_TIME, calendar
from starguild_desktop.services.system.direction import isolated
from starguild_desktop.services.workspace import Changed, Workspace
from starguild_desktop.ui import theme
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.registry import Registry
from starguild_desktop.ui.page import STORY, Page, Pages
from starguild_desktop.ui.play.actions.action_form import ActionForm
from starguild_desktop.ui.shell.campaign_menu import make_my_character, switcher_items
from starguild_desktop.ui.shell.chrome import FinderButton, Floater, Rail, Tabs
from starguild_desktop.ui.shell.menus import Menus
from starguild_desktop.ui.shell.places import upgrade_places
from starguild_desktop.ui.shell.players import Players
from starguild_desktop.ui.shell.unfinished import DraftBar, Shield
from starguild_desktop.ui.widgets.boxes.cursor import keeping_cursor
from starguild_desktop.ui.widgets.boxes.drafts import Drafts
from starguild_desktop.ui.widgets.boxes.fields import NotesField, TextField
from starguild_desktop.ui.widgets.boxes.forms import is_filling_in
from starguild_desktop.ui.widgets.buttons import Button, MenuButton
from starguild_desktop.ui.widgets.key_names import key_name, with_native_keys
from starguild_desktop.ui.widgets.labels import Chip, Label, Message, StatusMessage, explain
from starguild_desktop.ui.widgets.layout import Roomy, Stack, column, divider, holding, row
from starguild_desktop.ui.widgets.pending import land_typing, refused_boxes
from starguild_desktop.ui.widgets.problems import Problem, attempt, refuse

ZOOMS = ("0.9", "1.0", "1.1", "1.25", "1.5", "1.75", "2.0")


def shipped_pages(game: Game) -> Pages:
    """Return a game's pages.

    They are imported when first wanted, so that starting up pays for only one game.
    """
    pages: Pages = import_module(f"starguild_desktop.ui.games.{package(game.key)}.pages").PAGES
    return pages


class MainWindow(QMainWindow):
    """The window: a rail of one game's pages, with the menus, the finder and the player screen."""

    def __init__(self, workspace: Workspace, pages_of: Callable[[Game], Pages] = shipped_pages) -> None:
        super().__init__()
        self.workspace = workspace
        self._pages_of = pages_of
        self._players = Players(self, self.come_forward)
        self.players = self._players.screen
        self._touched: frozenset[str] = frozenset()  # by the last change
        self._problem: Problem | None = None
        self._warning = ""  # stays above the page until Esc
        self._text_refused = False  # whether the status line was last drawn with refused text on show
        self._floater = Floater(self, lambda: self.current.take_keys())
        self.drafts = Drafts(self, workspace.database.path.parent, self._place_of)
        self._shield = Shield(self)
        self.drafts.changed.connect(self._drafts_changed)
        self._warned_of_loss = False  # since the drafts last changed
        self.registry = Registry(self)
        self._build()
        self._greet()
        if self.drafts.left:
            QTimer.singleShot(0, self, self._resume_typing)  # once the page is on show
        if not self.restoreGeometry(QByteArray.fromBase64(workspace.recall("geometry").encode())):
            self.resize(self.screen().availableSize().boundedTo(theme.FIRST_SIZE))
            if self.screen().availableSize().height() < theme.FIRST_SIZE.height() + theme.em(4):
                self.setWindowState(Qt.WindowState.WindowMaximized)  # the frame needs room too
        self._at_rest = QTimer(self, singleShot=True, interval=1000)
        self._at_rest.timeout.connect(self._keep_geometry)
        if workspace.recall("players") == "open":
            self.toggle_players()
        workspace.subscribe(self._changed)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)

    # Building

    def _build(self) -> None:
        """Build everything that depends on the campaign, the theme or the size of type."""
        workspace = self.workspace
        zoom = self.workspace.recall("zoom")
        theme.apply(workspace.recall("theme", "system"), float(zoom) if zoom in ZOOMS else 1.0)
        theme.dress(self)
        self._floater.close()
        self._problem = None
        self.game_pages = self._pages_of(workspace.game)
        self._pages: dict[str, Page] = {}
        self._stack = Stack()
        self._rail = Rail(self.game_pages.pages, self.go)
        self._tabs = Tabs(self.game_pages.pages, self.go)
        self._stack.setMinimumSize(theme.em(84), theme.em(40))
        self.registry.close()
        self.registry = Registry(self)
        self.menus = Menus(self, self.menuBar())
        self._switcher = MenuButton("", partial(switcher_items, self), "quiet")
        self.undo_button = Button("", self.undo, look="quiet")
        self._players_button = Button("Player screen", self.toggle_players)
        peek = Button("Players’ view", self.look_as_players, look="quiet")
        explain(peek, "See what the players see, and what they have been given.")
        for button in (self._switcher, self.undo_button, peek):
            button.setMinimumWidth(theme.em(5.5))  # with large text, the bar must not widen the window
        self.date = Label(tone="muted")
        top = row(
            (row(self._switcher, Chip(workspace.game.title), self.date, None), 1),
            (FinderButton(self.find_anything), 1),
            (row(None, self.undo_button, peek, self._players_button), 1),
            margin=6,
        )
        self._damage = Label(tone="harm", wrap=True)
        saved = "Everything is saved as you go. Ctrl+Z undoes, and ? lists the keys."
        welcome = Message(f"{self.game_pages.welcome} {saved}", wrap=True)
        player = Button("I am a player…", partial(make_my_character, self))
        dismiss = Button("Got it", partial(self.show_welcome, False))
        self._welcome = holding(row((welcome, 1), player, dismiss, margin=7), "popover")
        unfinished = DraftBar(self, self.drafts)
        body = column(self._welcome, unfinished, self._damage, self._tabs, (Roomy(self._stack), 1), margin=10)
        self.setCentralWidget(holding(row(self._rail, (column(top, divider(), (body, 1), gap=0), 1), gap=0)))
        unfinished.refresh()
        sample = workspace.recall(f"sample/{workspace.game.key}") == workspace.campaign_id
        self._welcome.setVisible(sample and workspace.recall("welcome") == "show")
        self.message: StatusMessage = StatusMessage(size=theme.SMALL)
        self._saved = Label(size=theme.SMALL)
        self.show_saved()
        status = QStatusBar(sizeGripEnabled=False)
        status.addWidget(holding(row(QWidget(), (self.message, 1), self._saved, margin=3)), 1)
        self.setStatusBar(status)
        first = self.game_pages.first if sample else self.game_pages.pages[0].title
        upgrade_places(workspace)
        last = workspace.recall(f"page/{workspace.campaign_id}")
        self.go(last if last in self.titles else first)

    def _greet(self) -> None:
        """Show a character who has just been imported, or else show a returning referee what happened last
        time.
        """
        workspace = self.workspace
        if arrived := workspace.find(Document, workspace.recall(ARRIVED)):
            workspace.remember(ARRIVED, "")
            self.show_document(arrived)
        elif not workspace.campaign.at_home and calendar.is_returning(workspace, self.scene_id):
            self.go(STORY, LAST_TIME)

    def _follow_system_theme(self) -> None:
        if self.workspace.recall("theme", "system") != "system":
            return
        if is_filling_in(self) or refused_boxes() or not attempt(self, land_typing):
            QTimer.singleShot(1000, self, self._follow_system_theme)  # rebuilding now would lose the typing
        else:
            with keeping_cursor(self):
                self._build()

    def set_look(self, key: str, value: str) -> None:
        land_typing()
        if any(form.isVisible() for form in self.findChildren(ActionForm)):
            raise Refusal("Finish or close the open form first, since this draws the window anew.")
        self.workspace.remember(key, value)
        with keeping_cursor(self):
            self._build()

    def zoom(self, step: int) -> None:
        now = self.workspace.recall("zoom")
        wanted = ZOOMS.index(now if now in ZOOMS else "1.0") + step
        if not 0 <= wanted < len(ZOOMS):
            raise Refusal(f"The text is as {'large' if step > 0 else 'small'} as it goes.")
        self.set_look("zoom", ZOOMS[wanted])

    def show_welcome(self, shown: bool) -> None:
        self.workspace.remember("welcome", "show" if shown else "")
        self._welcome.setVisible(shown)
        self.current.take_keys()

    # Pages

    @property
    def current(self) -> Page:
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    @property
    def scene_id(self) -> str:
        return self.workspace.recall(f"scene/{self.workspace.campaign_id}")

    @property
    def logging_to(self) -> str:
        """Return the id of the scene that a note or a loose roll belongs to, or an empty string."""
        return self.scene_id if self.current.shows_scenes else ""

    @property
    def titles(self) -> list[str]:
        """List every page's, in the order of the rail."""
        return [STORY, *(page.title for page in self.game_pages.pages)]

    def _page_type(self, title: str) -> type[Page]:
        if title == STORY:
            from starguild_desktop.ui.story.page import StoryPage

            return StoryPage
        return next(kind for kind in self.game_pages.pages if kind.title == title)

    def built(self, title: str) -> Page:
        """Return the page with that title, building it if need be. It may be out of date."""
        if title not in self._pages:
            self._pages[title] = self._page_type(title)(self)
            self._pages[title].setParent(self._stack)
        return self._pages[title]

    def page(self, title: str) -> Page:
        page = self.built(title)
        page.refresh()
        return page

    def go(self, title: str, subject: str = "") -> Page:
        page = self.page(title)
        self._floater.close()
        if subject:
            page.open(subject)
        self._stack.present(page)
        self._rail.light(page.within or title)
        self._tabs.light(page)
        self.workspace.remember(f"page/{self.workspace.campaign_id}", title)
        self.settle()
        self.clear_error()
        page.take_keys()
        return page

    def show_document(self, document: Document) -> None:
        if title := self.game_pages.title_for(document.kind):
            self.go(title, document.id)

    def _changed(self, changed: Changed) -> None:
        if changed.everything:
            self._build()
            self._greet()
        else:
            self._touched = changed.ids
            focused = self.focusWidget()
            self.show_saved()
            self.current.refresh()
            self.settle()
            # Qt hands the keyboard to any neighbour of a control that goes away.
            if focused and not focused.isVisible() and not self._floater.panel and self.isVisible():
                self.current.take_keys()

    def undo(self) -> None:
        self._follow(self.workspace.undo())

    def redo(self) -> None:
        self._follow(self.workspace.redo())

    def _follow(self, message: str) -> None:
        """Show the scene that undo or redo changed, if it is out of sight."""
        kinds = {kind for page in self.game_pages.pages if page.shows_scenes for kind in page.kinds}
        if self.current.subject not in self._touched and len(self._touched) < 20:
            found = (self.workspace.find(Document, each) for each in self._touched)
            if len(scenes := [each for each in found if each and each.kind in kinds]) == 1:
                self.show_document(scenes[0])
        self.tell(message)

    def settle(self) -> None:
        """Bring the frame up to date with the page."""
        workspace = self.workspace
        page = self.current
        if page.shows_scenes:
            workspace.remember(f"scene/{workspace.campaign_id}", page.subject)
            if page.public and page.subject:
                workspace.remember(f"shown/{workspace.campaign_id}", page.subject)
        undo, redo = (workspace.step_label(back=back) for back in (True, False))
        self.menus.show_page(page)
        self.menus.name_steps(undo, redo)
        self.undo_button.say(f"↶ Undo {undo}" if undo else "Nothing to undo")
        self.undo_button.setEnabled(bool(undo))
        explain(self.undo_button, key_name(catalogue.UNDO.key))
        self._switcher.say(f"{workspace.campaign.name} ▾")
        self.date.setText(f"Evening {log.tonight(workspace):,} · day {workspace.campaign.day:,}")
        # Qt reads [*] in a title as its own "modified" marker, unless it is doubled.
        name = isolated(workspace.campaign.name).replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name} · Starguild Desktop")
        self._show_warnings()
        self.show_hints()
        self._show_players()

    def show_hints(self) -> None:
        if self.message.tone == "muted":
            self._hint()

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()

    def choose_campaign(self) -> None:
        self._switcher.click()

    def float_over(self, panel: QWidget) -> None:
        self._floater.open(panel)

    def show_gear(self, holder_id: str, *, paying: bool = False) -> None:
        from starguild_desktop.ui.party.gear_panel import GearPanel

        self.float_over(GearPanel(self, holder_id, paying=paying))

    def find_anything(self) -> None:
        from starguild_desktop.ui.shell.finder import Finder

        self.float_over(Finder(self, self.game_pages, self.menus.commands(), self.logging_to))

    # Words that are not stored

    def _place_of(self, box: QWidget) -> tuple[str, str]:
        campaign = self.workspace.campaign_id
        panel = self._floater.panel
        if panel and panel.isAncestorOf(box):
            title = panel.accessibleName()
            return f"{campaign}/{title}", title.partition(". ")[0] or self.current.title
        page = self.current
        who = getattr(getattr(page, "context", None), "who", "")  # whose card is beside a scene
        shown = page.on_show()
        return f"{campaign}/{page.title}/{page.subject}/{who}", (shown and shown.name) or page.title

    def _drafts_changed(self) -> None:
        self._warned_of_loss = False
        panel = self._floater.panel
        self._shield.protect(panel if panel and self.drafts.boxes_in(panel) else None)

    def _resume_typing(self) -> None:
        """Put left drafts back in the text boxes on show.

        A box that shares its name with another on show might not be the right one, and is passed over.
        """
        every = self.current.findChildren(QWidget)
        boxes = [each for each in every if isinstance(each, TextField | NotesField) and each.isVisible()]
        names = [box.accessibleName() for box in boxes]
        for box in boxes:
            if isValid(box) and names.count(box.accessibleName()) == 1:
                box.store.resume()

    def _keep_drafts(self) -> bool:
        """Write out the drafts, and return whether the window may close.

        Words that can be written nowhere hold it open, once.
        """
        try:
            self.drafts.close()
        except Refusal as refusal:
            if not self._warned_of_loss:
                self._warned_of_loss = True
                self.warn(f"What you typed cannot be kept. {refusal} Copy it elsewhere, then close again.")
                return False
        return True

    # The player screen

    def _show_players(self) -> None:
        self._players.refresh()
        self._players_button.say(self._players.state())

    def toggle_players(self) -> None:
        self._players.toggle()
        self._show_players()

    def look_as_players(self) -> None:
        from starguild_desktop.ui.shell.players_view import PlayersView

        self.float_over(PlayersView(self, self._players))

    def open_players(self) -> None:
        self._players.open()
        self._show_players()

    def blank_players(self) -> None:
        self._players.blank()
        self._show_players()

    def turn_players_page(self) -> None:
        self._players.turn_page()

    # What an editor of notes asks for. The story's services are imported when it first does.

    def link_names(self, typed: str, *, pictures: bool) -> Sequence[str]:
        from starguild_desktop.services.story import notebook

        return notebook.link_names(self.workspace, typed, pictures=pictures)

    def keep_picture(self, name: str, image: bytes) -> str:
        from starguild_desktop.services.story import notebook
        from starguild_desktop.ui.drawing.pictures import require_readable

        require_readable(name, image)
        return notebook.add_picture(self.workspace, name, image).name

    def example_check(self) -> str:
        return self.workspace.game.rules.dealings.example

    # Messages

    def _hint(self) -> None:
        hints = self.current.typing_hints() or self.registry.hints()
        self.message.say("      ".join((*hints, "? all keys")), "muted")

    def tell(self, text: str, tone: str = "text") -> None:
        self.message.say(" ".join(text.split()), tone)
        explain(self.message, with_native_keys(text))

    def show_saved(self) -> None:
        if self.workspace.database.unwritable:
            self._saved.say("Read-only  ", "harm")
        elif refused_boxes():
            self._saved.say("Not saved  ", "harm")
        else:
            self._saved.say("Saved  ", "muted")

    def _follow_refused_text(self) -> None:
        if self._text_refused != bool(refused_boxes()):
            self._text_refused = not self._text_refused
            self.show_saved()

    def show_unsaved(self, why: str) -> None:
        self._saved.say("Not saved  ", "harm")
        self._damage.say(why)

    def warn(self, text: str) -> None:
        """Say something about the library, above the page, until Esc is pressed."""
        self._warning = f"{text} Esc hides this." if text else ""
        self._show_warnings()

    def _show_warnings(self) -> None:
        warnings = list(self.workspace.problems.values())[:3]
        if warnings:
            warnings.append("Nothing is deleted, and the rest works as usual.")
        if why := self.workspace.database.unwritable:
            warnings.append(f"{why} You can read, print and export. To change anything, start the app again.")
        self._damage.say(" ".join((self._warning, *warnings)).strip())

    def clear_error(self) -> None:
        self._follow_refused_text()
        problem, self._problem = self._problem, None
        if problem and isValid(problem):
            problem.say("")
        self._hint()

    def refused(self, refusal: Refusal, where: Problem | None) -> None:
        self.current.refresh()
        self._follow_refused_text()
        if isinstance(refusal, StorageError):
            self.show_unsaved(str(refusal))
        self._problem = where or self._floater.problem or self.current.problem_label()
        if self._problem:
            self._problem.say(str(refusal))
        self.tell(str(refusal), "harm")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QStatusTipEvent):
            if event.tip():
                self.tell(event.tip())
            return True
        return super().event(event)

    def moveEvent(self, _event: QMoveEvent) -> None:
        self._at_rest.start()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._at_rest.start()

    def _keep_geometry(self) -> None:
        self._at_rest.stop()
        self.workspace.remember("geometry", self.saveGeometry().toBase64().toStdString())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self._warning:
                self.warn("")
            self.clear_error()
            self.current.take_keys()
        elif event.text().isprintable() and event.text().strip():
            refuse(self, f"{event.text().upper()} does nothing here. Press ? for the keys.")

    def closeEvent(self, event: QCloseEvent) -> None:
        if focused := QApplication.focusWidget():
            focused.clearFocus()  # a number being typed is kept on leaving its box
        if not self._keep_drafts():
            event.ignore()
            if focused and isValid(focused):
                focused.setFocus()
            return
        self._keep_geometry()
        self.players.close()
        super().closeEvent(event)
