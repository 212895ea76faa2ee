"""The desk: where an action is declared, its dice are taken, and its result is read."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from starguild_desktop.rules.games.starguild import recovery, turns
from starguild_desktop.rules.games.starguild.exchange import Exchange, Initiative, Strike
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starguild.aim_form import AimForm
from starguild_desktop.ui.games.starguild.check_form import CheckForm, TreatForm
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.roll_form import ActionForm
from starguild_desktop.ui.games.starguild.roll_panel import RollPanel
from starguild_desktop.ui.games.starguild.threat_form import ThreatForm
from starguild_desktop.ui.page import Command
from starguild_desktop.ui.widgets.labels import Label
from starguild_desktop.ui.widgets.layout import column, divider, holding, row, scrolling
from starguild_desktop.ui.widgets.problems import Problem


class ActionPanel(QFrame):
    """`home` shows when there are no dice to read; or with `beside`, whenever none is awaited."""

    def __init__(
        self,
        context: StarguildContext,
        home: QWidget,
        *tools: QWidget,
        narrow: bool = False,
        beside: bool = False,
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self.context, self.home, self._beside = context, home, beside
        self.form: ActionForm | None = None
        self.home_title = ""
        self._dismissed: Exchange | None = None
        self.problem, self.title = Problem(), Label(size=theme.LARGE, bold=True)
        self.rolls = RollPanel(context, narrow=narrow)
        self._head = holding(column(row((self.title, 1), *tools, gap=4), divider(), gap=6))
        self._line = divider()
        self._body = column(self._head, self.problem, home, self._line, self.rolls, None, gap=6)
        self.area = scrolling(self._body)
        self._inside = self.area.widget() or self
        self.setLayout(column(self.area, margin=12))
        self._least = 0
        self.spare = theme.em(13)  # the height that it leaves to the rest of its column

    def fit(self, least: int) -> None:
        """From now on be as tall as the contents, between that and most of the page."""
        self._least = least
        self.setFixedHeight(least)
        self._inside.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and (page := self.parentWidget()):
            wanted = self._body.totalHeightForWidth(self.width() - 24) + 26
            self.setFixedHeight(max(self._least, min(wanted, page.height() - self.spare)))
        return False

    @property
    def keys_to(self) -> QWidget | None:
        """The widget that must have the keyboard, if there is one."""
        return self.form or self.rolls.keys_to

    def hints(self) -> Sequence[str]:
        if self.form:
            return self.form.hints
        return (
            "Type the face",
            "Enter roll",
            "Shift+Enter roll the rest",
            "C conviction",
            "Esc drop",
        ) * self.rolls.asking

    def open(self, form: ActionForm) -> None:
        self.discard()
        self.form = form
        form.done.connect(self.close_form)
        self._body.insertWidget(2, form)
        form.show()
        self._changed()

    def declare(self, make: Callable[[], ActionForm]) -> None:
        if scene := self.context.scene:
            turns.require_settled(scene)
        self.context.someone()
        self.open(make())

    def discard(self) -> None:
        form, self.form = self.form, None
        if form:
            self._body.removeWidget(form)
            form.hide()
            form.deleteLater()

    def close_form(self) -> None:
        self.discard()
        self._changed()

    def _changed(self) -> None:
        shell = self.context.shell
        shell.current.refresh()
        shell.settle()
        shell.current.take_keys()
        self.area.verticalScrollBar().setValue(0)

    def dismiss(self) -> None:
        """Put the last rolls away. Conviction brings them back."""
        self.discard()
        self._dismissed = self.context.table().scene.exchange

    def conviction(self) -> None:
        self.discard()
        self._dismissed = None
        self.rolls.offer_conviction()

    def refresh(self) -> None:
        table, was_asking = self.context.table(), self.rolls.asking
        focused = QApplication.focusWidget()
        inside = bool(focused and self.isAncestorOf(focused))
        if self.form and not self.form.refresh():
            self.discard()
        exchange = table.scene.exchange
        if (
            exchange
            and not exchange.awaiting
            and (exchange == self._dismissed or isinstance(exchange.declared, Initiative))
        ):
            exchange = None
        self.rolls.show_exchange(exchange)
        home = not (self.form or (self.rolls.asking if self._beside else exchange))
        self._head.setVisible(not self.form)
        self.home.setVisible(home)
        self.rolls.setVisible(bool(exchange) and not self.form)
        self._line.setVisible(home and bool(exchange))
        self.title.setText(self._name(exchange) if exchange and not home else self.home_title)
        lost = inside and not (focused and focused.isVisible())
        if self.isVisible() and (lost or self.rolls.asking != was_asking):
            self.context.shell.current.take_keys()

    def _name(self, exchange: Exchange) -> str:
        table, declared = self.context.table(), exchange.declared
        if isinstance(declared, Strike) and table.present([declared.attacker]):
            targets = ", ".join(table.actor(who).name for who in table.present(declared.targets))
            return f"{table.actor(declared.attacker).name} → {targets} · {declared.attack.name}"
        return exchange.title[:1].upper() + exchange.title[1:]

    def commands(
        self, acting: Callable[[], str], chosen: Callable[[], Sequence[str]]
    ) -> list[Command | None]:
        """`acting` is who acts, and `chosen` who is selected."""
        context = self.context
        return [
            Command("Attack", lambda: self.declare(lambda: AimForm(context, acting())), "A"),
            Command("Skill check", lambda: self.declare(lambda: CheckForm(context, chosen())), "K"),
            Command(
                "Threat or horror save", lambda: self.declare(lambda: ThreatForm(context, chosen())), "T"
            ),
            Command("Medic’s treatment", lambda: self.declare(lambda: TreatForm(context, chosen()[0])), "M"),
            Command("Spend conviction on the last roll", self.conviction, "C"),
            Command("Clear Dazed", lambda: context.act(recovery.shake_off, acting(), "dazed"), "D"),
            Command("Stand up", lambda: context.act(recovery.shake_off, acting(), "prone"), "U"),
        ]
