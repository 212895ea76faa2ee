"""How a chase or the like will end."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.play.rolling.prompt import Share
from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing.charts import OddsBar
from starguild_desktop.ui.widgets.labels import Label, explain, heading
from starguild_desktop.ui.widgets.layout import column, row


class EndingBar(QFrame):
    """A bar of the ways that it can end, under a heading and one further risk."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = heading()
        self.risk = Label(size=theme.SMALL)
        self.bar = OddsBar("How it ends", legend=False)
        self.setLayout(column(row(self.heading, None, self.risk), self.bar, gap=4))

    def show_ending(self, title: str, shares: Sequence[Share], assumed: str, risk: str = "") -> None:
        self.heading.setText(title)
        self.risk.say(risk)
        self.bar.show_shares(shares, basis=assumed)
        for label in (self.heading, self.risk):
            explain(label, assumed)
