"""The players' view, inside the referee's own window."""

from functools import partial

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.play.public import PublicView
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.services.story import copies, showing
from starguild_desktop.ui import theme
from starguild_desktop.ui.page import STORY, Shell
from starguild_desktop.ui.panels.task_panel import TaskPanel
from starguild_desktop.ui.play.players.player_screen import Miniature
from starguild_desktop.ui.shell.players import Players
from starguild_desktop.ui.widgets.boxes.fields import TextField, labelled
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import heading, remark
from starguild_desktop.ui.widgets.layout import column, holding, row
from starguild_desktop.ui.widgets.views.lists import Item, ItemList


class PlayersView(TaskPanel):
    """A panel with the player screen as it is now, and a list of every copy that the players hold."""

    def __init__(self, shell: Shell, players: Players) -> None:
        super().__init__(shell, "What the players see", 84, 51)
        self._players = players
        self.theirs = Miniature()
        self.state = remark()
        self.scene_title = TextField("This scene’s title, for the players", self._give_title)
        self._titled = labelled(self.scene_title)
        self.take_down = Button("Take it down", partial(showing.take_down, self.workspace))
        self.held = ItemList("Their notebook", self._look_at, partial(shell.go, STORY))
        self.held.empty = "Nothing yet. Whatever you show is kept here."
        self.take_back = Button("Take it back", self._take_back)
        screen = column(self.theirs, row((self.state, 1), self.take_down), self._titled, None)
        notebook = holding(column(heading("Their notebook"), (self.held, 1), row(self.take_back, None)))
        notebook.setFixedWidth(theme.em(22))
        foot = row((self.problem, 1), None, self.close_button("Close"))
        sides = row((screen, 1), notebook, gap=theme.em(1.6))
        self.setLayout(column(self.title, (sides, 1), foot, gap=10, margin=18))
        self.setFocusProxy(self.held)
        self.refresh()

    def _give_title(self, title: str, merge: str) -> None:
        scene = self._players.scene()
        if scene:
            showing.give_title(self.workspace, scene, title, merge)

    def _look_at(self, key: str) -> None:
        copier = copies.Copier(self.workspace, self.workspace.get(Document, key))
        self.theirs.show_view(PublicView("", handout=copier.handout(copier.copy())))
        self.state.setText(f"This is their copy of {copier.document.name}, in their notebook.")
        self.take_back.show()
        self.take_down.hide()

    def _take_back(self) -> None:
        document = self.workspace.get(Document, self.held.current_id)
        showing.take_back(self.workspace, document)
        self.shell.tell(f"The players no longer have anything of {document.name}.")

    def _item(self, document: Document) -> Item:
        given = copies.stored_copy(document)
        title = f"They know it as “{given.title}”" if given and given.title else "They have no title for it"
        return Item(document.id, document.name, (title,))

    def refresh(self) -> None:
        view = self._players.view()
        self.theirs.show_view(view)
        self.state.setText(self._players.explanation())
        self.take_down.setVisible(view.handout is not None)
        scene: Scene | None = self._players.scene()
        self._titled.setVisible(scene is not None)
        if scene:
            self.scene_title.setPlaceholderText(scene.but(given=None).public_title)
            self.scene_title.show_text(scene.given.title if scene.given else "")
        self.held.show_items([self._item(each) for each in copies.held(self.workspace)], "")
        self.take_back.hide()
