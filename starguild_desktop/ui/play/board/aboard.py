"""Who travels together in a chase, drawn from plain values."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QGridLayout, QSizePolicy, QWidget

from starguild_desktop.rules.documents.sheet import Box
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.boxes.fields import Tick
from starguild_desktop.ui.widgets.buttons import Button, literal
from starguild_desktop.ui.widgets.labels import Chip, Label, explain
from starguild_desktop.ui.widgets.layout import column, refill, row
from starguild_desktop.ui.widgets.problems import attempt

Chips = tuple[tuple[str, str], ...]  # each is its words and its tone


class Rider(NamedTuple):
    """Someone in a lane."""

    id: str
    name: str
    key: str = ""  # the digit that chooses them
    doing: str = ""
    chips: Chips = ()
    out: bool = False
    tip: str = ""


class Tally(NamedTuple):
    """A count of rounds, towards the number that ends it."""

    name: str
    reached: int
    goal: int
    fill: str
    last: str = ""  # the word in the last step


class Team(NamedTuple):
    """One side of a chase: who is in it, and how it stands."""

    id: str
    riders: tuple[Rider, ...]  # the first rolls
    tone: str
    role: str = ""
    title: str = ""  # such as its vehicle's name
    about: str = ""
    key: str = ""  # the one that arranges it
    tallies: tuple[Tally, ...] = ()
    boxes: tuple[Box, ...] = ()
    box_tips: tuple[str, ...] = ()
    beaten: bool = False


class LaneActions(NamedTuple):
    """What clicks on a team ask of its page."""

    choose: Callable[[str], object]  # a rider's id
    open: Callable[[str], object]  # the same, on a double click
    arrange: Callable[[str], object]  # a team's id
    set_tally: Callable[[str, int, int], object]  # a team's id, which tally, and its count
    toggle_box: Callable[[str, int], object]  # a team's id, and which box, from 1


class RiderCell(QAbstractButton):
    """A button for one rider: their digit, name and doing, with their conditions below or beside."""

    def __init__(self, actions: LaneActions, *, tall: bool) -> None:
        super().__init__()
        self.rider = Rider("", "")
        self.chosen = False
        self._tone = "text"
        self._below = ""
        self._tall = tall
        self._open = actions.open
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: attempt(self, partial(actions.choose, self.rider.id)))

    def show_rider(self, rider: Rider, chosen: str, tone: str = "text", below: str = "") -> None:
        """Show a rider. `below` takes the place of their conditions."""
        shown = (rider, rider.id == chosen, tone, below)
        if shown == (self.rider, self.chosen, self._tone, self._below):
            return
        self.rider, self.chosen, self._tone, self._below = shown
        said = (f"{rider.name} {rider.doing}".strip(), below, *(words for words, _ in rider.chips))
        words = " · ".join(filter(None, said))
        self.setText(literal(words))
        self.setAccessibleName(rider.name)
        explain(self, f"{words}\n{rider.tip}".strip())
        self.updateGeometry()
        self.update()

    @property
    def _indent(self) -> float:
        return theme.em(2.1 if self.rider.key or self._tall else 0.4)

    def sizeHint(self) -> QSize:
        if self._tall:
            return QSize(theme.em(15), theme.em(3.05))
        rider = self.rider
        words = paint.width(rider.name, bold=True) + paint.width(rider.doing, theme.SMALL)
        chips = sum(paint.chip_width(each) + 4 for each, _ in rider.chips)
        return QSize(round(self._indent + words + chips) + theme.em(3), theme.em(1.65))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(6), self.sizeHint().height())

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        attempt(self, partial(self._open, self.rider.id))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()  # a button would use the arrows to move the focus

    def paintEvent(self, _event: QPaintEvent) -> None:
        rider = self.rider
        rect = QRectF(self.rect())
        line = QRectF(self._indent, 0, rect.width() - self._indent - 3, theme.em(1.65))
        name = rider.name
        with paint.painting(self) as painter:
            if self.hasFocus():
                paint.focus_ring(painter, rect)
            elif self.chosen or self.underMouse():
                paint.plate(painter, rect, None, theme.colour("text" if self.chosen else "edge"))
            if rider.key:
                paint.cap(painter, theme.em(0.4), line.center().y(), rider.key)
            line.setLeft(line.left() + paint.side_mark(painter, line.left(), line.center().y(), self._tone))
            paint.words(painter, line, name, "muted" if rider.out else self._tone, bold=True)
            rest = line.adjusted(paint.width(name, bold=True) + theme.em(0.4), 0, 0, 0)
            paint.words(painter, rest, rider.doing, "muted", theme.SMALL)
            if self._tall:
                rest = QRectF(line.left(), line.bottom() - 2, line.width(), rect.height() - line.bottom())
            else:
                rest.setLeft(rest.left() + paint.width(rider.doing, theme.SMALL) + theme.em(0.4))
            if self._below:
                paint.words(painter, rest, self._below, "muted", theme.SMALL)
            else:
                paint.chips(painter, rest, rider.chips)


class TeamBoxes(QWidget):
    """The boxes that a whole team marks, such as Collision and Crash."""

    def __init__(self, toggle: Callable[[int], object]) -> None:
        super().__init__()
        self.ticks: list[Tick] = []
        self._toggle = toggle
        self._row = row()
        self.setLayout(self._row)

    def _clicked(self, box: int, _marked: bool) -> None:
        tick = self.ticks[box - 1]
        tick.setChecked(not tick.isChecked())  # the page shows it marked, unless it refuses
        self._toggle(box)

    def show_boxes(self, team: Team) -> None:
        names = [box.name for box in team.boxes]
        if names != [tick.accessibleName() for tick in self.ticks]:
            self.ticks = [Tick(name, partial(self._clicked, box)) for box, name in enumerate(names, 1)]
            for tick in self.ticks:
                tick.setObjectName("harm")
                tick.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            refill(self._row, self.ticks)
        for place, tick in enumerate(self.ticks):
            tick.setChecked(team.boxes[place].marked)
            explain(tick, team.box_tips[place] if team.box_tips else "")
        self.setVisible(bool(names))


class AboardStrip(QFrame):
    """The leading team in full: its vehicle, its boxes, and what each rider is doing."""

    ACROSS = 4

    def __init__(self, actions: LaneActions) -> None:
        super().__init__()
        self.cells: list[RiderCell] = []
        self._team_id = ""
        self._actions = actions
        self.role = Chip()
        self.title = Label(size=theme.LARGE, bold=True)
        self.about = Label(tone="muted", size=theme.SMALL)
        self.arrange = Button("Arrange", lambda: actions.arrange(self._team_id), look="quiet")
        self.boxes = TeamBoxes(lambda box: actions.toggle_box(self._team_id, box))
        self._grid = QGridLayout()
        self._grid.setSpacing(2)
        for place in range(self.ACROSS):
            self._grid.setColumnStretch(place, 1)
        head = row(self.role, self.title, self.about, self.arrange, None, self.boxes)
        layout = column(head, self._grid, gap=1)
        layout.setContentsMargins(theme.em(0.7), 4, theme.em(0.7), 4)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_team(self, team: Team, chosen: str) -> None:
        self._team_id = team.id
        self.role.say(team.role)
        self.title.say(team.title, team.tone)
        self.about.say(team.about)
        self.arrange.say("Arrange", team.key)
        self.boxes.show_boxes(team)
        while len(self.cells) < len(team.riders):
            self.cells.append(RiderCell(self._actions, tall=True))
            self._grid.addWidget(self.cells[-1], *divmod(len(self.cells) - 1, self.ACROSS))
        show_riders(self.cells, team.riders, chosen)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with paint.painting(self) as painter:
            paint.highlight(painter, QRectF(self.rect()))


def show_riders(cells: Sequence[RiderCell], riders: Sequence[Rider], chosen: str) -> None:
    """Show each rider in a cell, and hide the cells to spare."""
    for place, cell in enumerate(cells):
        cell.setVisible(place < len(riders))
        cell.show_rider(riders[place] if place < len(riders) else Rider("", ""), chosen)
