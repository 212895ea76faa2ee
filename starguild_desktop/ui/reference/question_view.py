"""A question about the odds, answered by a table."""

from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.play.odds.questions import Question
from starguild_desktop.ui.drawing.heat_map import HOPE, HeatMap
from starguild_desktop.ui.widgets.labels import Label, remark, title
from starguild_desktop.ui.widgets.layout import column, row


class QuestionView(QFrame):
    """A heat map under its question, with the exact figure for the chosen cell."""

    def __init__(self) -> None:
        super().__init__()
        self.title = title()
        self.about = remark()
        self.reading = Label(bold=True)
        self.map = HeatMap(HOPE)
        self.map.selectionModel().currentChanged.connect(lambda *_cells: self._read())
        self.setLayout(column(row(self.title, None, self.reading), self.about, (self.map, 1)))

    def show_question(self, question: Question) -> None:
        self.title.setText(question.title)
        self.about.setText(f"{question.about} Exact, with fair dice.")
        self.map.show_cells(list(question.columns), list(question.rows), question.cells())
        self._read()

    def _read(self) -> None:
        at = self.map.currentIndex()
        cells = self.map.chances
        if at.isValid():
            chance = cells.rows[at.row()][at.column()]
            self.reading.setText(
                f"{cells.names[at.row()]} · {cells.columns[at.column()]}: {float(chance):.2%}"
            )
