"""The dice of the last action: those rolled, the one awaited, and conviction after the fact."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.rules.documents.totals import number
from starguild_desktop.rules.games.starguild import resolve
from starguild_desktop.rules.games.starguild.exchange import Exchange, Roll, Strike
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starguild import shares
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.widgets.buttons import ENTER, Button
from starguild_desktop.ui.widgets.charts import OddsBar
from starguild_desktop.ui.widgets.fields import FaceBox
from starguild_desktop.ui.widgets.labels import Chip, Label, explain, heading, remark, title
from starguild_desktop.ui.widgets.layout import Flow, column, holding, row
from starguild_desktop.ui.widgets.problems import Problem, attempt

CELLS = 3


def _caption(roll: Roll) -> str:
    return ", ".join(filter(None, (roll.title, roll.against)))


class _Rolled(QFrame):
    def __init__(self, panel: "RollPanel") -> None:
        super().__init__()
        self.key = ""
        self.who, self.what, self.total = Label(bold=True), heading(), title()
        self.result, self.working = Chip(), remark()
        self.conviction = Button("", lambda: panel.offer_conviction(self.key))
        self.setLayout(
            column(
                self.what,
                self.who,
                row(self.total, self.result, None),
                self.working,
                row(self.conviction, None),
                None,
                gap=3,
            )
        )

    def show_roll(self, roll: Roll, dots: str, key: str) -> None:
        self.key = roll.key
        self.who.setText(roll.name)
        self.what.setText(_caption(roll))
        explain(self.what, roll.target.explained(sign=False) if roll.target else "")
        self.total.setText(number(roll.total))
        explain(self.total, roll.arithmetic())
        self.result.say(roll.result, roll.tone or "plain")
        self.working.setText(roll.working())
        self.conviction.say(f"Conviction {dots}", key)
        self.conviction.setVisible(bool(dots))


class RollPanel(QFrame):
    def __init__(self, context: StarguildContext, *, narrow: bool) -> None:
        super().__init__()
        self._context, self._narrow = context, narrow
        self._amending = ""  # the key of the roll that conviction is being spent on
        self._asked: object = None
        self.problem = Problem()
        self.earlier, self.conclusion = remark(), Label(bold=True, wrap=True)
        self.cells = [_Rolled(self) for _ in range(CELLS)]
        self.what, self.who, self.bonus, self.odds = heading(), Label(bold=True), remark(), OddsBar()
        self.face = FaceBox()
        self.roll_button = Button("Roll for them", self._answer, "Enter")
        self.face.textChanged.connect(
            lambda text: self.roll_button.say("Use this face" if text else "Roll for them")
        )
        self._rest = Button("Roll the rest", partial(self._answer, hurry=True), look="quiet")
        explain(self._rest, "Shift+Enter")
        self._drop = Button("Drop", self._escape, "Esc", "quiet")
        buttons = Flow(self.face, self.roll_button, self._rest, self._drop)
        self._prompt = holding(
            column(self.what, self.who, buttons, self.problem, self.bonus, self.odds, None, gap=4)
        )
        parts = (*((cell, 0 if narrow else 2) for cell in self.cells), (self._prompt, 0 if narrow else 5))
        cells = column(*parts, gap=10) if narrow else row(*parts, gap=theme.em(1.2))
        self.setLayout(column(self.earlier, cells, self.conclusion, gap=6))

    @property
    def asking(self) -> bool:
        return self._asked is not None

    @property
    def keys_to(self) -> QWidget | None:
        return self.face if self.asking else None

    def offer_conviction(self, key: str = "") -> None:
        self._amending = resolve.amendable(self._context.table(), key).key
        self._redraw()

    def _redraw(self) -> None:
        page = self._context.shell.current
        page.refresh()
        self._context.shell.settle()
        page.take_keys()

    def show_exchange(self, exchange: Exchange | None) -> None:
        table = self._context.table()
        rolls = exchange.rolls if exchange else ()
        open_to = [roll for roll in rolls if not resolve.conviction_bar(table, roll)]
        amending = next((roll for roll in open_to if roll.key == self._amending), None)
        asked = amending or (exchange.awaiting if exchange else None)
        self._amending = amending.key if amending else ""
        room = CELLS - bool(asked) - (self._narrow and bool(asked))
        # A roll that conviction can still change stays in sight, ahead of later ones.
        kept = sorted(rolls, key=lambda roll: (roll is amending, roll in open_to[-1:]))[-room:]
        shown = [roll for roll in rolls if roll in kept]
        for index, cell in enumerate(self.cells):
            cell.setVisible(index < len(shown))
        for cell, roll in zip(self.cells, shown, strict=False):
            points = table.actor(roll.actor).conviction if roll in open_to and not amending else 0
            dots = ("●" * points).ljust(table.house.conviction_pool, "○") if points else ""
            cell.show_roll(roll, dots, "C" * (roll in open_to[-1:]))
        others = [f"{roll.name}: {roll.result or number(roll.total)}" for roll in rolls if roll not in shown]
        self.earlier.say(" · ".join(others[-12:]))
        self.conclusion.say(exchange.conclusion if exchange else "")
        self._prompt.setVisible(bool(asked))
        identity = (exchange.id, asked.key, bool(amending)) if exchange and asked else None
        if identity != self._asked:
            self.face.clear()
        self._asked = identity
        if exchange and asked:
            self._ask(asked, bool(amending), isinstance(exchange.declared, Strike))

    def _ask(self, roll: Roll, amending: bool, attack: bool) -> None:
        die = "d6 face" if amending else "d20 face"
        self.face.setPlaceholderText(die)
        self.face.setAccessibleName(die)
        self.what.setText(f"Conviction on {_caption(roll)}" if amending else _caption(roll))
        self.who.setText(roll.name)
        target = (
            f"  {roll.against.partition(' ')[0]} {roll.target.explained(sign=False)}."
            if roll.track and roll.target
            else ""
        )
        self.bonus.setText(
            f"Adds a d6 to {number(roll.total)}." if amending else f"{roll.bonus.explained()}.{target}"
        )
        odds = (shares.conviction_shares if amending else shares.roll_shares)(roll, attack=attack)
        self.odds.show_shares(odds, basis="Exact." if amending else shares.EXACT)
        self.odds.setVisible(bool(odds))
        self._rest.setVisible(not amending)
        self._drop.say("Keep the point" if amending else "Drop")

    def _answer(self, *, hurry: bool = False) -> None:
        if key := self._amending:
            face, self._amending = self.face.face(6), ""
            self._context.act(resolve.spend_conviction, face, key)
        else:
            self._context.act(resolve.answer, self.face.face(), hurry=hurry)

    def _escape(self) -> None:
        if self._amending:
            self._amending = ""
            self._redraw()
        else:
            self._context.act(resolve.drop)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.asking and event.key() in ENTER:
            attempt(
                self, partial(self._answer, hurry=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            )
        elif self.asking and event.key() == Qt.Key.Key_Escape:
            attempt(self, self._escape)
        else:
            event.ignore()
