"""Starguild’s part in the action panel: its last rolls, and conviction after the fact."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.calls import read_call
from starguild_desktop.rules.games.starguild.actions import prompts, resolve
from starguild_desktop.rules.games.starguild.exchange import Exchange, Initiative, Strike
from starguild_desktop.rules.games.starguild.offers.attack import offer_attack
from starguild_desktop.rules.games.starguild.offers.check import offer_check
from starguild_desktop.rules.games.starguild.offers.threat import offer_threat
from starguild_desktop.rules.games.starguild.offers.treatment import offer_treatment
from starguild_desktop.rules.games.starguild.people.condition import Condition
from starguild_desktop.rules.games.starguild.scenes import recovery, turns
from starguild_desktop.rules.games.starguild.table import AnyStarguildTable
from starguild_desktop.rules.play.rolling.offer import Describe, Picks
from starguild_desktop.rules.play.rolling.prompt import Prompt, Reply
from starguild_desktop.services import log
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import Handler
from starguild_desktop.ui.games.starguild import commands as own
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.rolled import CELLS, Rolled
from starguild_desktop.ui.play.actions.action_form import ActionForm
from starguild_desktop.ui.play.actions.action_panel import ActionPanel
from starguild_desktop.ui.play.actions.offer_form import OfferForm


class StarguildPanel(ActionPanel[StarguildContext]):
    """Starguild's action panel, which also shows the last rolls and takes conviction on them.

    `home` shows when there are no rolls to read; or with `beside`, whenever no roll is waiting.
    """

    def __init__(
        self,
        context: StarguildContext,
        home: QWidget,
        *tools: QWidget,
        narrow: bool = False,
        beside: bool = False,
    ) -> None:
        rolled = Rolled(lambda key: self.conviction(key), narrow=narrow)
        super().__init__(context, home, *tools, results=rolled, narrow=narrow)
        self.rolled = rolled
        self._beside = beside
        self._dismissed: Exchange | None = None
        self._convincing = ""  # the key of the roll that conviction is being spent on

    def declare(self, make: Callable[[], ActionForm[StarguildContext]]) -> None:
        if scene := self.context.scene:
            turns.require_settled(scene)
        self.context.someone()
        self.open(make())

    def offer(self, describe: Describe[AnyStarguildTable], picks: Picks | None = None) -> None:
        self.declare(lambda: OfferForm(self.context, describe, picks))

    def dismiss(self) -> None:
        """Put the last rolls away. Conviction brings them back."""
        self.discard()
        self._dismissed = self.context.table().scene.exchange

    def _is_stale(self, exchange: Exchange | None) -> bool:
        return bool(exchange and not exchange.awaiting and log.is_stale(self.context.workspace, exchange.id))

    def conviction(self, key: str = "") -> None:
        table = self.context.table()
        if self._is_stale(table.scene.exchange):
            raise Refusal("That roll was made on an earlier evening. It is too late for conviction.")
        self._convincing = resolve.open_to_conviction(table, key).key
        self._dismissed = None
        self.close_form()

    def pending(self, table: AnyStarguildTable, modifier: int = 0) -> Prompt | None:
        exchange = table.scene.exchange
        for roll in exchange.rolls if exchange else ():
            if exchange and roll.key == self._convincing and not resolve.conviction_bar(table, roll):
                return prompts.conviction(exchange, roll)
        self._convincing = ""
        return super().pending(table, modifier)

    def answer(self, prompt: Prompt, reply: Reply) -> None:
        if not self._convincing:
            super().answer(prompt, reply)
            return
        key, self._convincing = self._convincing, ""
        try:
            self.context.act(resolve.spend_conviction, read_call(reply.typed), key)
        except Refusal:
            self._convincing = key
            raise

    def drop(self) -> None:
        if self._convincing:
            self._convincing = ""
            self.redraw()
        else:
            super().drop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._convincing and event.key() == Qt.Key.Key_Escape:
            self.drop()
        else:
            event.ignore()

    def showing(self, table: AnyStarguildTable) -> Exchange | None:
        """Return the rolls on show. The next turn puts them away, and so does the next evening."""
        exchange = table.scene.exchange
        if exchange is None or exchange.awaiting or self._convincing:
            return exchange
        past = exchange.turns_since or isinstance(exchange.declared, Initiative)
        return None if past or exchange == self._dismissed or self._is_stale(exchange) else exchange

    def show_results(self, table: AnyStarguildTable, prompt: Prompt | None) -> None:
        exchange = self.showing(table)
        room = 0 if self._beside else CELLS
        if prompt:
            room = 1 if self._narrow else 2
        filled = self.rolled.show_exchange(table, exchange, room, self._convincing)
        self.rolled.setVisible(bool(exchange and exchange.rolls))
        self.rolls.setStretchFactor(self.rolled, 0 if self._narrow else 2 * max(1, filled))
        home = not (prompt if self._beside else exchange)
        self.home.setVisible(home)
        self.line.setVisible(home and bool(exchange))
        self.title.setText(self._name(exchange) if exchange and not home else self.home_title)

    def _name(self, exchange: Exchange) -> str:
        table = self.context.table()
        declared = exchange.declared
        if isinstance(declared, Strike) and table.present([declared.attacker]):
            targets = ", ".join(table.actor(who).name for who in table.present(declared.targets))
            return f"{table.actor(declared.attacker).name} → {targets} · {declared.attack.name}"
        return exchange.title[:1].upper() + exchange.title[1:]

    def second_thoughts(self) -> list[Handler]:
        return [
            catalogue.SPEND.does(
                self.conviction,
                "Spend conviction on the last roll",
                lambda: resolve.open_to_conviction(self.context.table(), ""),
            )
        ]

    def commands(
        self, acting: Callable[[], str], chosen: Callable[[], Sequence[str]], attack: Handler | None = None
    ) -> list[Handler]:
        """List the commands that roll. `acting` gives who acts, and `chosen` who is selected."""
        context = self.context

        def condition() -> Condition:
            """Return that of whoever acts, unless it is someone else who is selected."""
            return context.table().actor(acting()).condition if acting() in chosen() else Condition()

        return [
            attack or catalogue.ATTACK.does(lambda: self.offer(partial(offer_attack, acting()))),
            catalogue.CHECK.does(lambda: self.offer(partial(offer_check, chosen())), "Skill check…"),
            catalogue.HARM.does(
                lambda: self.offer(partial(offer_threat, chosen())), "Threat or horror save…"
            ),
            catalogue.MEND.does(
                lambda: self.offer(partial(offer_treatment, chosen()[0])), "Medic’s treatment…"
            ),
            *self.second_thoughts(),
            catalogue.SHAKE_OFF.does(
                lambda: context.act(recovery.shake_off, acting(), "dazed"),
                "Clear Dazed",
                lambda: condition().dazed,
            ),
            own.STAND_UP.does(
                lambda: context.act(recovery.shake_off, acting(), "prone"), when=lambda: condition().prone
            ),
        ]
