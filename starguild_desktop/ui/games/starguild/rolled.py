"""The dice of the last action, and the conviction that may still be spent on them."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.documents.totals import number
from starguild_desktop.rules.games.starguild.actions import prompts, resolve
from starguild_desktop.rules.games.starguild.exchange import Exchange, Roll
from starguild_desktop.rules.games.starguild.table import AnyStarguildTable
from starguild_desktop.ui import theme
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import Chip, Label, explain, heading, remark, title
from starguild_desktop.ui.widgets.layout import column, row

CELLS = 3


class _Cell(QFrame):
    """One roll that has been made."""

    def __init__(self, offer_conviction: Callable[[str], object]) -> None:
        super().__init__()
        self.key = ""
        self.who = Label(bold=True)
        self.what = heading()
        self.total = title()
        self.result = Chip()
        self.working = remark()
        self.conviction = Button("", lambda: offer_conviction(self.key))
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
        self.what.setText(prompts.caption(roll))
        explain(self.what, roll.target.explained(sign=False) if roll.target else "")
        self.total.setText(number(roll.total))
        explain(self.total, roll.arithmetic())
        self.result.say(roll.result, roll.tone or "plain")
        self.working.setText(roll.working())
        self.conviction.say(f"Conviction {dots}", key)
        self.conviction.setVisible(bool(dots))


class Rolled(QFrame):
    """The last few rolls in full, and the earlier ones in a line."""

    def __init__(self, offer_conviction: Callable[[str], object], *, narrow: bool) -> None:
        super().__init__()
        self.earlier = remark()
        self.conviction = Button("Conviction", lambda: offer_conviction(""), catalogue.SPEND.key, "quiet")
        self.conclusion = Label(bold=True, wrap=True)
        self.cells = [_Cell(offer_conviction) for _ in range(CELLS)]
        cells = (
            column(*self.cells, gap=10)
            if narrow
            else row(*((cell, 1) for cell in self.cells), gap=theme.em(1.2))
        )
        self.setLayout(column(self.conclusion, row((self.earlier, 1), self.conviction), cells, None, gap=4))

    def show_exchange(
        self, table: AnyStarguildTable, exchange: Exchange | None, room: int, amending: str
    ) -> int:
        """Show the rolls, and return how many cells they fill.

        `amending` is the roll that conviction is being spent on.
        """
        rolls = exchange.rolls if exchange else ()
        open_to = [roll for roll in rolls if not resolve.conviction_bar(table, roll)]
        # Ahead of later rolls come one that conviction can still change, and then a round's best.
        checks = (roll for roll in rolls if roll.key.startswith("check:") and roll.target is None)
        best = max(checks, key=lambda roll: roll.total, default=None)
        ranked = sorted(rolls, key=lambda roll: (roll.key == amending, roll in open_to[-1:], roll is best))
        kept = ranked[max(0, len(rolls) - room) :]
        shown = [roll for roll in rolls if roll in kept]
        for index, cell in enumerate(self.cells):
            cell.setVisible(index < len(shown))
        for cell, roll in zip(self.cells, shown, strict=False):
            points = table.actor(roll.actor).conviction if roll in open_to and not amending else 0
            dots = ("●" * points).ljust(table.house.conviction_pool, "○") if points else ""
            cell.show_roll(roll, dots, "C" if roll in open_to[-1:] else "")
        others: dict[str, list[str]] = {}
        for roll in rolls:
            if roll not in shown:
                others.setdefault(roll.name, []).append(roll.result or number(roll.total))
        self.earlier.say(" · ".join([f"{name}: {', '.join(each)}" for name, each in others.items()][-12:]))
        self.conviction.setVisible(bool(open_to) and not shown)
        self.conclusion.say(exchange.conclusion if exchange else "")
        return len(shown)
