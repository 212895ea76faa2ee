"""Buttons that show their key, rows of choices, and menus."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.key_names import with_native_keys
from starguild_desktop.ui.widgets.labels import explain
from starguild_desktop.ui.widgets.layout import Flow, refill
from starguild_desktop.ui.widgets.pending import land_typing
from starguild_desktop.ui.widgets.problems import attempt

Action = Callable[[], object]


class Submenu(NamedTuple):
    """A menu within a menu."""

    title: str
    items: Sequence["MenuItem"]


MenuItem = tuple[str, Action] | QAction | Submenu | None
"""None is a separator."""

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
# The step that each arrow key stands for.
ACROSS: Mapping[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
DOWN: Mapping[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def literal(text: str) -> str:
    """Escape each & in text for a menu or a button, where it would mark a shortcut."""
    return text.replace("&", "&&")


class Button(QPushButton):
    """A button that shows its key. `look` is "plain", "primary", "quiet" or "chip"."""

    def __init__(self, text: str, action: Action, key: str = "", look: str = "plain") -> None:
        super().__init__()
        self.words = ""
        self.key = ""
        self.look = look
        self.say(text, key)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        # A click leaves the keyboard where it was, so that Enter and the digits go on working.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: attempt(self, partial(self._run, action, key)))

    def _run(self, action: Action, key: str) -> None:
        if key != "Esc":  # a button that cancels needs nothing to be readable
            land_typing()
        action()

    def say(self, text: str, key: str | None = None) -> None:
        if text and text == self.words and key is None:
            return
        self.words = text
        if key is not None:
            self.key = with_native_keys(key)
        self.setText(literal(text))
        self.setAccessibleName(text.removesuffix(" ▾"))
        self.updateGeometry()

    def _cap(self) -> float:
        return paint.cap_width(self.key) + theme.em(0.55) if self.key else 0

    def _lettering(self) -> tuple[float, bool]:
        return theme.SMALL if self.look == "chip" else 1.0, self.look == "primary"

    def sizeHint(self) -> QSize:
        room, height = {"chip": (1.3, 1.7), "quiet": (0.9, 2.0)}.get(self.look, (1.7, 2.3))
        wide = min(paint.width(self.words, *self._lettering()), theme.em(24))
        return QSize(round(wide + self._cap()) + theme.em(room), theme.em(height))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(theme.em(9), theme.em(3)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not self.isCheckable():
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, _event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        lit = self.isEnabled() and (self.underMouse() or self.isDown())
        radius = rect.height() / 2 if self.look == "chip" else 6
        ground, ink = theme.colour("selected" if lit else "raised"), theme.colour("text")
        if self.look == "chip" or self.isChecked():
            ground, ink = theme.chip("dazed" if self.isChecked() else "plain")
        elif self.look == "primary" and self.isEnabled():
            ground, ink = theme.colour("primary").lighter(108 if lit else 100), theme.colour("ink")
        elif not self.isEnabled() or (self.look == "quiet" and not lit):
            ink = theme.colour("muted" if self.isEnabled() else "box")
        edge = theme.colour("edge") if self.look == "plain" else ink if self.isChecked() else None
        with paint.painting(self) as painter:
            if self.look != "quiet" or lit or self.isChecked():
                paint.plate(painter, rect, ground, edge, radius)
            if self.hasFocus():
                for inset in (0, 1):
                    ring = rect.adjusted(inset, inset, -inset, -inset)
                    paint.plate(painter, ring, None, theme.colour("text"), radius)
            wide = min(paint.width(self.words, *self._lettering()), rect.width() - self._cap() - 6)
            left = (rect.width() - wide - self._cap()) / 2
            paint.words(painter, QRectF(left, 0, wide, rect.height()), self.words, ink, *self._lettering())
            if self.key:
                tone = "ink" if self.look == "primary" and self.isEnabled() else "muted"
                paint.cap(painter, left + wide + theme.em(0.55), rect.center().y(), self.key, tone)


def fill_menu(menu: QMenu, items: Iterable[MenuItem], source: QWidget) -> None:
    for item in items:
        if item is None:
            menu.addSeparator()
        elif isinstance(item, QAction):
            menu.addAction(item)
        elif isinstance(item, Submenu):
            fill_menu(menu.addMenu(literal(item.title)), item.items, source)
        else:
            menu.addAction(literal(item[0]), partial(attempt, source, item[1]))


def popup(source: QWidget, items: Iterable[MenuItem], at: QPoint | None = None) -> None:
    """Open a menu under that widget, without blocking."""
    menu = QMenu(source)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill_menu(menu, items, source)
    menu.popup(at or source.mapToGlobal(source.rect().bottomLeft()))
    if menu.actions():
        menu.setActiveAction(menu.actions()[0])


class MenuButton(Button):
    """A button that opens a menu. The items are asked for each time."""

    def __init__(self, text: str, items: Callable[[], Iterable[MenuItem]], look: str = "plain") -> None:
        super().__init__(f"{text} ▾", lambda: popup(self, items()), look=look)


class Choices(QWidget):
    """A wrapping row of chips, of which some are on."""

    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__()
        self._choose = choose
        self._flow = Flow(gap=5)
        self.setLayout(self._flow)
        self.buttons: dict[str, Button] = {}

    def explain(self, tips: Mapping[str, str]) -> None:
        for option, button in self.buttons.items():
            explain(button, tips.get(option, ""))

    def offer(self, options: Sequence[str], *chosen: str) -> None:
        if list(dict.fromkeys(options)) != list(self.buttons):
            self.buttons = {each: Button(each, partial(self._choose, each), look="chip") for each in options}
            refill(self._flow, self.buttons.values())
        for option, button in self.buttons.items():
            button.setCheckable(True)
            button.setChecked(option in chosen)
