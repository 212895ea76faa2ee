"""Controls that take a value. Each acts at once, and none is changed by the wheel."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QFrame,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from starguild_desktop.errors import StorageError
from starguild_desktop.rules.dice import parse_face
from starguild_desktop.rules.documents.totals import number
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets.buttons import ACROSS, ENTER, literal
from starguild_desktop.ui.widgets.labels import Label
from starguild_desktop.ui.widgets.layout import column, holding, row
from starguild_desktop.ui.widgets.problems import attempt, refuse

T = TypeVar("T")
Typed = Callable[[str, str], object]
"""Takes the text, and a key that merges one spell of typing into one undo step."""

_SPELLS = count()


def _claim(event: QEvent) -> QKeyEvent | None:
    """The key, if this event is Qt asking whether the widget wants it more than a shortcut does."""
    return event if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride else None


def _is_history(event: QEvent) -> bool:
    key = _claim(event)
    return bool(
        key and (key.matches(QKeySequence.StandardKey.Undo) or key.matches(QKeySequence.StandardKey.Redo))
    )


def labelled(field: QWidget, text: str = "") -> QFrame:
    # A field of fixed width must not hold its label to that width.
    below = row(field, None, gap=0) if field.minimumWidth() == field.maximumWidth() else field
    return holding(column(Label(text or field.accessibleName(), "muted", theme.SMALL), below, gap=2))


class Entry(QLineEdit):
    """A text box that stores nothing by itself: a search, or part of a form."""

    def __init__(
        self,
        name: str,
        changed: Callable[[], object] | None = None,
        hint: str | None = None,
        *,
        text: str = "",
    ) -> None:
        super().__init__()
        self.setText(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(name if hint is None else hint)
        if changed:
            self.textEdited.connect(lambda: attempt(self, changed))

    def suggest(self, words: Iterable[str]) -> None:
        if old := self.completer():
            old.deleteLater()
        completer = QCompleter(list(words), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.setCompleter(completer)

    def event(self, event: QEvent) -> bool:
        if _is_history(event) and not self.isUndoAvailable():
            event.ignore()
            return True
        return super().event(event)


class TextField(QLineEdit):
    """A text box that stores every keystroke, so no text is ever pending. Ctrl+Z is the app's own undo."""

    def __init__(self, name: str, typed: Typed, hint: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self._typed = typed
        self._spell = ""
        self._busy = False
        self._stored = self._before = ""
        self._refused = False
        self.textEdited.connect(self._edited)

    def _edited(self, text: str) -> None:
        if not self._spell:
            self._spell = f"typing {next(_SPELLS)}"
            self._before = self._stored
        self._busy = True
        try:
            self._refused = not attempt(self, partial(self._store, text))
        finally:
            self._busy = False

    def _store(self, text: str) -> None:
        try:
            self._typed(text, self._spell)
        except StorageError:
            self.setText(self._stored)  # the screen must not show what the file does not hold
            raise

    def show_text(self, text: str) -> None:
        changed = text != self._stored
        self._stored = text
        if not self._busy and (changed or not self.hasFocus()) and text != self.text():
            self._spell = ""
            self._refused = False
            self.setText(text)
            self.setCursorPosition(0)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            # Backspacing a name away stored its first letter last. Put the whole name back.
            if self._refused and not self.text().strip() and self._before and self.isVisible():
                self._edited(self._before)
            self._spell = ""
            self._refused = False
            self.show_text(self._stored)

    def event(self, event: QEvent) -> bool:
        if _is_history(event):
            event.ignore()
            return True
        return super().event(event)


class NotesField(QPlainTextEdit):
    """A box of several lines that stores every keystroke, as a `TextField` does."""

    def __init__(self, name: str, typed: Typed, lines: int = 4, hint: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setFixedHeight(theme.em(1.35 * lines + 1.4))
        self._typed = typed
        self._spell = ""
        self._busy = False
        self._stored = ""
        self.textChanged.connect(self._edited)

    def _edited(self) -> None:
        self._spell = self._spell or f"typing {next(_SPELLS)}"
        self._busy = True
        try:
            attempt(self, self._store)
        finally:
            self._busy = False

    def _store(self) -> None:
        try:
            self._typed(self.toPlainText(), self._spell)
        except StorageError:
            with QSignalBlocker(self):
                self.setPlainText(self._stored)
            raise

    def show_text(self, text: str) -> None:
        self._stored = text
        if not self._busy and text != self.toPlainText():
            self._spell = ""
            with QSignalBlocker(self):
                self.setPlainText(text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._spell = ""

    def event(self, event: QEvent) -> bool:
        if _is_history(event):
            event.ignore()
            return True
        return super().event(event)


class FaceBox(QLineEdit):
    """A box for the face of a real die. Letters and Ctrl+Z go on to the table's keys."""

    def __init__(self, name: str = "d20 face", hint: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint or name)
        self.setFont(theme.font(theme.LARGE))
        self.setFixedWidth(theme.em(9.6))

    def face(self, sides: int = 20) -> int | None:
        """None asks the app to roll. A wrong face stays, selected, to be typed over."""
        self.selectAll()
        return parse_face(self.text(), sides) if self.text().strip() else None

    def event(self, event: QEvent) -> bool:
        key = _claim(event)
        if key and (_is_history(key) or key.text().isalpha() or key.text() in ("?", "/", "[", "]")):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha():
            event.ignore()
        else:
            super().keyPressEvent(event)


class Spin(QSpinBox):
    """A box for a whole number. With `live` it acts on each digit; or else on Enter, an arrow or leaving."""

    def __init__(
        self,
        name: str,
        low: int,
        high: int,
        changed: Callable[[int], object] | None = None,
        live: bool = True,
        *,
        value: int = 0,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(low, high)
        self.setValue(value)
        self.setKeyboardTracking(live)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(theme.em(2.9 + 0.7 * max(len(str(low)), len(str(high)), 2)))
        self.lineEdit().inputRejected.connect(self._rejected)
        if changed:
            self.valueChanged.connect(lambda value: attempt(self, partial(changed, value)))

    def _rejected(self) -> None:
        low, high = number(self.minimum()), number(self.maximum())
        refuse(self, f"{self.accessibleName()} is a whole number from {low} to {high}.")

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def event(self, event: QEvent) -> bool:
        if _is_history(event):
            event.ignore()
            return True
        return super().event(event)


class Combo(QComboBox, Generic[T]):
    """A drop-down list. Its values stay on the Python side, where an enum stays an enum."""

    def __init__(
        self, name: str, options: Iterable[tuple[str, T]] = (), chosen: Callable[[T], object] | None = None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(24)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._options: list[tuple[str, T]] = []
        self.offer(options)
        if chosen:
            self.activated.connect(lambda: attempt(self, partial(chosen, self.value)))

    @property
    def value(self) -> T:
        return self._options[self.currentIndex()][1]

    def offer(self, options: Iterable[tuple[str, T]]) -> None:
        """Keeps the present choice, if it is still among them."""
        options = list(options)
        if options != self._options:
            kept = [self.value] if self._options else []
            self._options = options
            self.clear()
            self.setMinimumContentsLength(
                min(max((len(label) for label, _ in options), default=0) * 3 // 4, 15)
            )
            self.addItems([label for label, _ in options])
            for value in kept:
                self.show_value(value)

    def show_value(self, value: T) -> None:
        self.setCurrentIndex(next((i for i, (_, each) in enumerate(self._options) if each == value), 0))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + theme.em(2), theme.em(40)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def event(self, event: QEvent) -> bool:
        key = _claim(event)
        if key and key.text().isalpha() and not key.modifiers() & ~Qt.KeyboardModifier.ShiftModifier:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, *ACROSS) or event.text().isdigit():
            event.ignore()
        else:
            super().keyPressEvent(event)


class Tick(QCheckBox):
    """A check box that leaves Enter to its form."""

    def __init__(
        self, name: str, toggled: Callable[[bool], object] | None = None, *, on: bool = False
    ) -> None:
        super().__init__(literal(name))
        self.setChecked(on)
        self.setAccessibleName(name)
        if toggled:
            self.clicked.connect(lambda: attempt(self, partial(toggled, self.isChecked())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            event.ignore()
        else:
            super().keyPressEvent(event)
