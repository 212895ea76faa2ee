"""What the window shows of unstored words: a bar for those without a box, and a shield behind a form."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.services.system.direction import isolated
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.widgets.boxes.drafts import Drafts
from starguild_desktop.ui.widgets.boxes.forms import FINISH_FIRST
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import Label
from starguild_desktop.ui.widgets.layout import row
from starguild_desktop.ui.widgets.problems import refuse

_QUOTED = 200  # characters, which is more than a line shows


class DraftBar(QFrame):
    """The last words that were left unstored, until they are discarded or their form takes them back."""

    def __init__(self, shell: Shell, drafts: Drafts) -> None:
        super().__init__()
        self.setObjectName("popover")
        self._shell = shell
        self._drafts = drafts
        self._where = Label(tone="accent")
        self._words = Label()
        copy = Button("Copy the text", self._copy)
        discard = Button("Discard it", self._discard, look="quiet")
        self.setLayout(row(self._where, (self._words, 1), copy, discard, margin=7))
        drafts.changed.connect(self.refresh)

    def refresh(self) -> None:
        left = self._drafts.left
        self.setVisible(bool(left))
        if left:
            number = f" (1 of {len(left)})" if left[1:] else ""
            self._where.setText(f"Not stored{number} · {isolated(left[-1].where)}:")
            self._words.setText(" ".join(left[-1].text.strip()[:_QUOTED].split()))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._drafts.left[-1].text)
        self._shell.tell("The text is copied. It stays here until you discard it.")

    def _discard(self) -> None:
        self._drafts.discard(self._drafts.left[-1])
        if not self._drafts.left:
            self._shell.current.take_keys()


class Shield(QWidget):
    """A clear sheet under a floating panel. It takes the clicks that would close the panel."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._panel: QWidget | None = None
        self.hide()
        window.installEventFilter(self)

    def protect(self, panel: QWidget | None) -> None:
        if panel is not self._panel:
            self._panel = panel
            self.setVisible(panel is not None)
            if panel:
                self.setGeometry(self.window().rect())
                self.raise_()
                panel.raise_()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self.window().rect())
        return False

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        refuse(self, FINISH_FIRST)
