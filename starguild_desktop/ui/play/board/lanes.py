"""The board of a chase or the like: the leading team, over a lane for each of the others."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget

from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing.charts import Chevrons
from starguild_desktop.ui.play.board.aboard import (
    AboardStrip,
    Chips,
    LaneActions,
    RiderCell,
    Team,
    TeamBoxes,
    show_riders,
)
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import Label
from starguild_desktop.ui.widgets.layout import Flow, column, holding, row

_SHARES = (10, 9, 9)  # of a lane's spare width: its name, and each tally
_GAP = 14


class _Conditions(QWidget):
    """A line of chips."""

    def __init__(self) -> None:
        super().__init__()
        self._chips: Chips = ()
        self.setFixedHeight(theme.em(1.4))

    def show_chips(self, chips: Chips) -> None:
        self._chips = chips
        self.setVisible(bool(chips))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with paint.painting(self) as painter:
            paint.chips(painter, QRectF(self.rect()), self._chips)


def _in_columns(name: QWidget, first: QWidget, second: QWidget, marks: QWidget) -> QFrame:
    """Make a row that is sized by the columns' shares alone, so that every lane lines up with the
    headings.
    """
    for each in (name, first, second):
        each.setSizePolicy(QSizePolicy.Policy.Ignored, each.sizePolicy().verticalPolicy())
    return holding(row(*zip((name, first, second), _SHARES, strict=True), marks, gap=_GAP))


class LaneRow(QFrame):
    """One team's lane: who rolls, both tallies, its marks, and its passengers."""

    def __init__(self, team_id: str, actions: LaneActions) -> None:
        super().__init__()
        self._actions = actions
        self.driver = RiderCell(actions, tall=True)
        self.passengers: list[RiderCell] = []
        self.arrange = Button("⋯", partial(actions.arrange, team_id), look="quiet")
        self.tallies = [Chevrons("", partial(actions.set_tally, team_id, which)) for which in (0, 1)]
        self.boxes = TeamBoxes(partial(actions.toggle_box, team_id))
        self.conditions = _Conditions()
        for tally in self.tallies:
            tally.setMinimumHeight(theme.em(1.9))
            tally.setMaximumHeight(theme.em(4.4))
            tally.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        first, second = (holding(column(None, (tally, 4), None, gap=0)) for tally in self.tallies)
        name = holding(row((self.driver, 1), self.arrange, gap=0))
        self.marks = holding(column(None, row(self.boxes, None), self.conditions, None, gap=3))
        self._aboard = Flow(gap=2)
        layout = column((_in_columns(name, first, second, self.marks), 1), self._aboard, gap=0)
        layout.setContentsMargins(0, 3, 0, 2)
        self.setLayout(layout)

    def show_team(self, team: Team, chosen: str, *, passengers: bool) -> None:
        driver, *others = team.riders
        if not passengers:
            others = []
        about = " · ".join(filter(None, (team.about, team.title)))
        self.driver.show_rider(driver._replace(out=driver.out or team.beaten), chosen, team.tone, about)
        self.arrange.setAccessibleName(f"Arrange {driver.name}’s side")
        self.arrange.setToolTip(f"Arrange this side ({team.key})" if team.key else "Arrange this side")
        for steps, tally in zip(self.tallies, team.tallies, strict=True):
            steps.setAccessibleName(f"{driver.name}: {tally.name}")
            cells = [*map(str, range(1, tally.goal)), tally.last or str(tally.goal)]
            steps.show_steps(cells, tally.reached, tally.fill)
        self.boxes.show_boxes(team)
        self.conditions.show_chips((("Beaten", "plain"), *driver.chips) if team.beaten else driver.chips)
        while len(self.passengers) < len(others):
            self.passengers.append(RiderCell(self._actions, tall=False))
            self._aboard.addWidget(self.passengers[-1])
        show_riders(self.passengers, others, chosen)
        self.setMaximumHeight(theme.em(8.5 + 1.8 * len(others)))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with paint.painting(self) as painter:
            paint.rule(painter, 0, self.width(), 0)


class LaneBoard(QScrollArea):
    """The leading team's strip over a row for each lane. It scrolls once the lanes cannot shrink further.

    `corner` goes at the end of the headings, and `below` under the last lane.
    """

    def __init__(self, actions: LaneActions, corner: QWidget, below: QWidget) -> None:
        super().__init__()
        self.setAccessibleName("Lanes")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setObjectName("clear")
        self._actions = actions
        self._chosen = ""
        self.strip = AboardStrip(actions)
        self.rows: dict[str, LaneRow] = {}
        self.headings = [Label(tone="muted", size=theme.SMALL) for _ in _SHARES]
        name, first, second = self.headings
        name.setIndent(4)
        self._corner = holding(row(None, corner))
        head = _in_columns(name, first, second, self._corner)
        self._rows = column(gap=0)
        head.setContentsMargins(0, 4, 0, 3)
        self._body = column(self.strip, head, (self._rows, 100), below, None, gap=0)
        self.setWidget(holding(self._body))

    def sizeHint(self) -> QSize:
        return QSize(theme.em(40), theme.em(8))

    def show_teams(
        self, leader: Team | None, lanes: Sequence[Team], headings: Sequence[str], chosen: str = ""
    ) -> None:
        """Show the lanes and the leader, who may have one too.

        `headings` go over the name and the two tallies.
        """
        self.strip.setVisible(leader is not None)
        if leader:
            self.strip.show_team(leader, chosen)
        for label, words in zip(self.headings, headings, strict=True):
            label.setText(words if lanes else "")
        self._keep_rows([team.id for team in lanes])
        boxes = (sum(paint.width(box.name) + theme.em(2.3) for box in team.boxes) for team in lanes)
        marks = max(theme.em(17.5), round(max(boxes, default=0)))
        self._corner.setFixedWidth(marks)
        for team in lanes:
            self.rows[team.id].marks.setFixedWidth(marks)
            self.rows[team.id].show_team(team, chosen, passengers=not leader or team.id != leader.id)
        if chosen != self._chosen:
            self._chosen = chosen
            for cell in self.findChildren(RiderCell):
                if cell.chosen and cell.isVisible():
                    self.ensureWidgetVisible(cell, 0, theme.em(1))

    def _keep_rows(self, ids: list[str]) -> None:
        if ids == list(self.rows):
            return
        for key, old in self.rows.items():
            self._rows.removeWidget(old)
            if key not in ids:
                old.hide()
                old.deleteLater()
        self.rows = {key: self.rows.get(key) or LaneRow(key, self._actions) for key in ids}
        for each in self.rows.values():
            self._rows.addWidget(each, 1)
            each.show()
