"""Who is at each station of the crew's ship."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QGridLayout

from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.ui.play.board.aboard import LaneActions, Rider, RiderCell, show_riders


class Stations(QFrame):
    """A row of those aboard one craft, each with their station, wounds and Bennies."""

    ACROSS = 4

    def __init__(self, opened: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName("Stations")
        self.cells: list[RiderCell] = []
        self._actions = LaneActions(opened, opened, opened, lambda *_tally: None, lambda *_box: None)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)
        for place in range(self.ACROSS):
            self._grid.setColumnStretch(place, 1)

    def show_table(self, table: StarpunkTable, *, crowded: bool) -> None:
        """Show the crew of the first craft with a player's character aboard.

        In a crowd, its card has to do.
        """
        crewed = (
            each for each in table.scene.units if any(table.is_players(post.person) for post in each.posts)
        )
        riders = []
        for post in next((each.posts for each in crewed), ()):
            if person := table.person(post.person):
                bennies = [(counted(person.bennies, "Benny", "Bennies"), "good")] if person.wild else []
                riders.append(
                    Rider(person.id, person.name, "", post.station, (*person.harm(), *bennies), person.out)
                )
        while len(self.cells) < len(riders):
            self.cells.append(RiderCell(self._actions, tall=True))
            self._grid.addWidget(self.cells[-1], *divmod(len(self.cells) - 1, self.ACROSS))
        show_riders(self.cells, riders, "")
        self.setVisible(bool(riders) and not crowded)
