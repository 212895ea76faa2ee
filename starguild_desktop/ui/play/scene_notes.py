"""The referee's notes beside a scene."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QTextCursor

from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.services import operations
from starguild_desktop.ui.page import STORY, Shell
from starguild_desktop.ui.widgets.labels import explain
from starguild_desktop.ui.widgets.layout import Stack
from starguild_desktop.ui.widgets.markdown_field import MarkdownField
from starguild_desktop.ui.widgets.pending import is_marked
from starguild_desktop.ui.widgets.problems import Answering
from starguild_desktop.ui.widgets.time_sliced_task import TimeSlicedTask

if TYPE_CHECKING:
    from starguild_desktop.ui.widgets.prose_view import ProseView

_FIRST_WAIT = 60  # milliseconds: the page is drawn before Markdown's parser is loaded
_ON_THE_STORY_PAGE = ("open", "make", "check")


class SceneNotes(Stack):
    """A scene's notes as they are read, with links and rolls. A click or Shift+L opens their editor."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._scene_id = ""
        self._read_id = ""  # the scene whose notes the reader holds
        self.editor = MarkdownField(
            "Scene notes", self._typed, 0, "Scene notes, for your eyes only (Shift+L)"
        )
        self.editor.installEventFilter(self)
        self._desk = Answering((self.editor, 1))
        self._loader = TimeSlicedTask(self, self._load)
        self._loaded = False
        self.present(self._desk)

    @cached_property
    def reader(self) -> "ProseView":
        from starguild_desktop.ui.widgets.prose_view import ProseView

        reader = ProseView("Scene notes, as read", self._shell.workspace.portrait, self._act, 0.96)
        reader.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the scene
        reader.viewport().installEventFilter(self)
        explain(reader, "Click, or press Shift+L, to write.")
        return reader

    def show_scene(self, scene: Scene) -> None:
        self._scene_id = scene.id
        self.editor.show_text(scene.notes)
        self._draw()

    def write(self) -> None:
        self._show_editor()
        self.editor.setFocus()
        self.editor.moveCursor(QTextCursor.MoveOperation.End)

    def _show_editor(self) -> None:
        self.present(self._desk)
        self._desk.show()

    def _draw(self) -> None:
        scene = self._shell.workspace.find(Scene, self._scene_id)
        writing = self.window().focusWidget() is self.editor or is_marked(self.editor)
        if scene is None or writing or not scene.notes.strip():
            self._show_editor()
        elif self._loaded:
            self._read(scene)
        elif not self._loader.busy:
            self._desk.hide()
            self._loader.run(iter(()), after=_FIRST_WAIT)

    def _load(self) -> None:
        self._loaded = True
        self._draw()

    def _read(self, scene: Scene) -> None:
        from starguild_desktop.services.story.reading import Reading

        prose = Reading(self._shell.workspace).for_referee(scene.notes)
        self.reader.show_prose(prose, from_the_top=scene.id != self._read_id)
        self._read_id = scene.id
        self.present(self.reader)

    def _typed(self, text: str, merge: str) -> None:
        workspace = self._shell.workspace
        operations.edit(
            workspace, "edit the notes", workspace.get(Scene, self._scene_id).but(notes=text), merge
        )

    def _act(self, action: str) -> None:
        story = self._shell.page(STORY)
        story.open(self._scene_id)
        if action.partition(" ")[0] in _ON_THE_STORY_PAGE:
            self._shell.go(STORY)
        story.act(action)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.editor and event.type() == QEvent.Type.FocusOut:
            QTimer.singleShot(0, self, self._draw)
        elif watched is not self.editor and isinstance(event, QMouseEvent):
            clicked = (
                event.type() == QEvent.Type.MouseButtonRelease and event.button() == Qt.MouseButton.LeftButton
            )
            if clicked and not self.reader.anchorAt(event.position().toPoint()):
                self.write()
        return False
