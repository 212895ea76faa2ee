"""The skill tree on the sheet, with a column for each part of a rating."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QStatusTipEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QStyle

from starguild_desktop.rules.documents.sheet import line_text
from starguild_desktop.rules.documents.totals import number as figures
from starguild_desktop.rules.games.scattered_stars import sheets
from starguild_desktop.rules.games.scattered_stars.content import by_name, lineage
from starguild_desktop.rules.games.scattered_stars.people import Character
from starguild_desktop.rules.games.scattered_stars.ratings import Branch, Tree
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter, StepView
from starguild_desktop.ui.models.rows import Index
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.buttons import ENTER, Button
from starguild_desktop.ui.widgets.labels import Label, heading
from starguild_desktop.ui.widgets.layout import column, row
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.rows_view import RowsView

COLUMNS = (("Start", 2.5), ("Exp", 2.2), ("Other", 2.8), ("Rating", 3.6))  # and each one's width in ems
ROW, BOX = 1.55, 1.6


class _Rows(RowsView[Branch]):
    def __init__(self, adapter: GameAdapter) -> None:
        super().__init__("Skills")
        self._adapter, self.ticks = adapter, False
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setFixedHeight(0)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(12), self.maximumHeight())

    def row_words(self, row: Branch) -> str:
        return line_text(sheets.skill_line(row, ticks=self.ticks)) + ", ticked" * row.skill.ticked

    def row_tip(self, row: Branch) -> str:
        return sheets.branch_words(row)

    def row_size(self, row: Branch) -> QSize:
        return QSize(0, theme.em(ROW))

    def paint_row(self, painter: QPainter, rect: QRectF, number: int, state: QStyle.StateFlag) -> None:
        branch = self.rows[number]
        skill, trained = branch.skill, branch.source == branch.skill.name
        if state & QStyle.StateFlag.State_MouseOver:
            paint.plate(painter, rect, theme.colour("raised"), radius=4)
        if state & QStyle.StateFlag.State_HasFocus:
            paint.plate(painter, rect, None, theme.colour("box"), 4)
        if self.ticks:
            side = theme.em(0.95)
            paint.box(painter, QRectF(3, rect.center().y() - side / 2, side, side), skill.ticked, "accent")
        parts = [figures(each) if each else "" for each in (branch.starting, skill.experience, skill.other)]
        rating = f"{'▾' * branch.capped}{branch.rating.value}%" if branch.source else "–"
        right = rect.right()
        for (name, wide), text in reversed(list(zip(COLUMNS, (*parts, rating), strict=True))):
            strong = trained and name == COLUMNS[-1][0]
            tone = "muted" if not strong else "accent" if branch.capped else "text"
            place = QRectF(right - theme.em(wide), rect.top(), theme.em(wide) - 2, rect.height())
            paint.words(painter, place, text, tone, bold=strong, align=paint.RIGHT)
            right -= theme.em(wide) * (bool(text) or any(parts))
        left = theme.em((BOX if self.ticks else 0.4) + 0.8 * branch.depth)
        place = QRectF(left, rect.top(), right - left + theme.em(0.6), rect.height())
        paint.words(painter, place, branch.label, "text" if trained else "muted", bold=branch.category)

    def _run(self, action: Callable[..., object]) -> None:
        # A library NPC is only looked at: it has to join a scene to roll.
        if self.current and self._adapter.context.table().find(self._adapter.context.who):
            attempt(self, partial(action, sheets.skill_line(self.current, ticks=self.ticks)))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.current and self.hasFocus():
            QApplication.sendEvent(
                self, QStatusTipEvent(f"{self.current.skill.name}: {self.row_tip(self.current)}")
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        x = event.position().x()
        if event.button() == Qt.MouseButton.LeftButton:
            choose = partial(self._adapter.choose, at_once=x > self.width() - theme.em(COLUMNS[-1][1]))
            self._run(self._adapter.tick if self.ticks and x < theme.em(BOX) else choose)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._run(self._adapter.choose)
        elif event.key() == Qt.Key.Key_Space and self.ticks:
            self._run(self._adapter.tick)
        else:
            super().keyPressEvent(event)


class SkillTree(StepView):
    def __init__(self, adapter: GameAdapter) -> None:
        super().__init__()
        self._context, self.view = adapter.context, _Rows(adapter)
        heads = [Label(name, "muted", 0.8) for name, _ in COLUMNS]
        for head, (_, wide) in zip(heads, COLUMNS, strict=True):
            head.setFixedWidth(theme.em(wide))
            head.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.fold, self._whole = Button("", self._unfold, look="quiet"), False
        self.setLayout(column(row(heading("Skills"), None, *heads, gap=0), self.view, self.fold, gap=4))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def _unfold(self) -> None:
        self._whole = not self._whole
        self.refresh()

    def refresh(self) -> None:
        figure = self._context.person
        branches = Tree(figure, self._context.troupe.campaign.house).branches()
        sheet = by_name(figure.skills)
        used = (each.skill for each in branches if each.source == each.skill.name or each.skill.ticked)
        wanted = {kind.name for skill in used for kind in lineage(skill.name, sheet)}
        spare = sum(each.skill.name not in wanted for each in branches)
        self.fold.say(f"{'Hide' if self._whole else 'Show'} {spare} untrained")
        self.fold.setVisible(bool(spare))
        branches = [each for each in branches if self._whole or each.skill.name in wanted]
        self.view.ticks = isinstance(figure, Character)
        self.view.store.set_rows(branches)
        self.view.setFixedHeight(theme.em(ROW) * len(branches))
        self.view.viewport().update()
        # Qt passes a new height up one layout at a time, and would paint the sheet in between.
        for widget in (self, self.parentWidget()):
            if widget and (layout := widget.layout()):
                layout.activate()
