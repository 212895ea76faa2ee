"""A page that shows one scene of several, beside its log."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Change, Document
from starguild_desktop.services.workspace import Summary, new_id
from starguild_desktop.ui import theme
from starguild_desktop.ui.page import Command, Page, Shell
from starguild_desktop.ui.panels.log import LogPanel
from starguild_desktop.ui.widgets.buttons import Button, MenuButton, MenuItem, popup
from starguild_desktop.ui.widgets.forms import ask
from starguild_desktop.ui.widgets.labels import Chip, Label, title
from starguild_desktop.ui.widgets.layout import Stack, card, row
from starguild_desktop.ui.widgets.problems import attempt

LISTED = 25  # scenes in the menu; the finder reaches the rest


def teaching(sentence: str, *buttons: QWidget) -> QFrame:
    """An empty page: one sentence, and the buttons that fill it."""
    words = Label(sentence, "muted", theme.LARGE, wrap=True)
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return card(None, words, row(None, *buttons, None), None, gap=14)


class ScenePage(Page):
    shows_scenes = True
    noun = "scene"
    lesson = ""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shown = ""
        self.name, self.status = title(), Chip()
        self.picker = MenuButton("Scenes", self._picker_items, "quiet")
        self.more = MenuButton("More", self.menu_items)
        self.log, self.stack = LogPanel(shell), Stack()
        self.log.setMinimumWidth(theme.em(16))
        self.log.setMaximumWidth(theme.em(28))
        makers = [
            Button(each.label, each.run, look="plain" if n else "primary")
            for n, each in enumerate(self.makers())
        ]
        self.empty = teaching(self.lesson, *makers)
        self.empty.setFocusProxy(makers[0])
        self.stack.present(self.empty)
        self.setLayout(row((self.stack, 3), (self.log, 1), gap=10))

    def header(self, *buttons: QWidget) -> QHBoxLayout:
        return row(self.name, self.status, self.picker, None, *buttons, gap=6)

    def makers(self) -> Sequence[Command]:
        """The ways to start a scene here."""
        return ()

    def show_scene(self, scene: Document | None) -> None:
        self.stack.present(self.empty)

    def summaries(self) -> list[Summary]:
        """Those still to play first, and the newest first."""
        kinds = self.workspace.game.kinds()
        found = self.workspace.summaries(*(kinds[kind] for kind in self.kinds))
        readable = (each for each in reversed(found) if each.id not in self.workspace.problems)
        return sorted(readable, key=lambda each: bool(each.tags))

    def document(self) -> Document | None:
        found = self.workspace.find(Document, self.recall("subject"))
        if found and found.kind in self.kinds:
            return found
        others = (self.workspace.find(Document, each.id) for each in self.summaries())
        return next(filter(None, others), None)

    def required(self) -> Document:
        if scene := self.document():
            return scene
        raise Refusal(f"There is no {self.noun} yet. Ctrl+N prepares one.")

    @property
    def subject(self) -> str:
        return scene.id if (scene := self.document()) else ""

    def refresh(self) -> None:
        turned = self.workspace.find(Document, self._shown)
        scene = self.document()
        before, self._shown = self._shown, scene.id if scene else ""
        if scene:
            self.name.setText(scene.name)
        self.show_scene(scene)
        self.log.show_scene(scene.id if scene else None)
        if self.isVisible() and turned and turned.kind not in self.kinds:
            self.shell.show_document(turned)  # a fight became a chase, or undo turned it back
        elif self.isVisible() and before != self._shown:
            self.take_keys()

    def begin(self, change: Change) -> None:
        """Commit a new scene, and show it."""
        self.workspace.commit(change)
        self.shell.go(self.title, change.put[0].id)

    def fresh_name(self, word: str) -> str:
        taken = {each.name for each in self.summaries()}
        return next(name for number in range(1, len(taken) + 2) if (name := f"{word} {number}") not in taken)

    def _picker_items(self) -> list[MenuItem]:
        scenes = [
            (
                f"{'✓ ' * (each.id == self.subject)}{each.name}\t{each.summary}",
                partial(self.shell.go, self.title, each.id),
            )
            for each in self.summaries()[:LISTED]
        ]
        return [*scenes, None, *((each.label, each.run) for each in (*self.makers(), *self._upkeep()))]

    def menu_items(self) -> list[MenuItem]:
        return [(f"{each.label}\t{each.key}", each.run) if each else None for each in self.commands()]

    def offer_menu(self, widget: QWidget) -> None:
        """Give that widget the page's commands on a right click."""
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(
            lambda at: popup(widget, self.menu_items(), widget.mapToGlobal(at))
        )

    def _rename(self) -> None:
        def keep(name: str) -> None:
            self.workspace.put(f"rename the {self.noun}", self.required().but(name=name))

        self.shell.float_over(ask(f"Rename the {self.noun}", "Rename", "Name", keep, self.required().name))

    def _duplicate(self) -> None:
        scene = self.required()
        self.begin(
            Change(
                f"duplicate {scene.name}", (self.copied(scene, new_id(), self.fresh_name(scene.name[:110])),)
            )
        )

    def copied(self, scene: Document, key: str, name: str) -> Document:
        return scene.but(id=key, name=name)

    def _delete(self) -> None:
        scene = self.required()
        self.workspace.commit(Change(f"delete {scene.name}", remove=(scene.id,)))
        self.shell.tell(f"Deleted {scene.name}. Undo brings it back.")

    def _upkeep(self) -> list[Command]:
        return [
            Command(f"Rename this {self.noun}…", self._rename, "F2"),
            Command(f"Duplicate this {self.noun}", self._duplicate),
            Command(f"Delete this {self.noun}", self._delete),
        ]

    def scene_commands(self) -> list[Command | None]:
        choose = partial(
            attempt,
            self,
            lambda: popup(self.picker if self.picker.isVisible() else self, self._picker_items()),
        )
        return [Command("Open another scene…", choose, "O"), *self.makers(), *self._upkeep()]
