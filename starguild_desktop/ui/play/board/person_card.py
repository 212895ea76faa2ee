"""What stays in view beside any scene: one person's card, and the referee's notes."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.play import effects
from starguild_desktop.rules.play.table import AnyTable
from starguild_desktop.ui import theme
from starguild_desktop.ui.panels.sheet_view import SheetView
from starguild_desktop.ui.play.board.scene_notes import SceneNotes
from starguild_desktop.ui.play.context import AnyContext
from starguild_desktop.ui.widgets.labels import Label, heading, remark
from starguild_desktop.ui.widgets.layout import column, divider, scrolling

_MOST, _IN_PLAY = 0.5, 0.25  # of the height, for the notes


class PersonCard(QFrame):
    """The card of whoever is selected or acting, over the scene's notes. A game supplies its `sheet`."""

    def __init__(self, sheet: SheetView, context: AnyContext) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName("Card")
        self.sheet = sheet
        self._shown: Sheet | None = None
        self._who = ""
        self._begun = False  # long notes matter more than a card, until the scene begins
        self.name = Label(size=theme.LARGE, bold=True, wrap=True)
        self.about = remark(size=theme.SMALL)
        self.states = Label(tone="accent", size=theme.SMALL, wrap=True)
        self.notes = SceneNotes(context)
        self.notes.changed.connect(self._fit_notes)
        self.area = scrolling(column(self.states, sheet, None, gap=4))
        head = column(self.name, self.about, gap=0)
        self.setLayout(
            column(head, (self.area, 1), divider(), heading("Notes"), self.notes, gap=4, margin=10)
        )

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_notes()

    def _fit_notes(self) -> None:
        if self.notes.is_editing:
            height = round(self.height() * _MOST)
        else:
            height = min(
                self.notes.whole_height(), round(self.height() * (_IN_PLAY if self._begun else _MOST))
            )
        self.notes.setFixedHeight(max(theme.em(3), height))

    def show_person(self, table: AnyTable, who: str, sheet: Sheet | None, about: str = "") -> None:
        """Show someone's card, or only their name if there is no sheet."""
        scene = table.scene
        here = scene.find(who)
        self._begun = scene.begun
        self.notes.refresh()
        self.name.setText(table.name(who) if here else "Nobody is here yet")
        self.about.say(here.note or "Only a name" if here and here.name_only else about)
        self.states.say("\n".join(effects.story(table, each) for each in scene.effects_on(who)))
        if here and here.name_only:
            sheet = None
        self.sheet.setVisible(sheet is not None)
        if sheet and (sheet, who) != (self._shown, self._who):
            self.sheet.show_sheet(sheet)
        if who != self._who:
            self.area.verticalScrollBar().setValue(0)
        self._shown, self._who = sheet, who
