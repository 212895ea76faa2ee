"""What the Crew and Hangar pages share."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.games.starpunk.details import mark, mend
from starguild_desktop.ui.games.starpunk.editors import Editor
from starguild_desktop.ui.library.library_page import EDIT, LibraryPage
from starguild_desktop.ui.page import Command
from starguild_desktop.ui.panels.sheet_view import SheetView
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import Message
from starguild_desktop.ui.widgets.layout import column, holding, row, scrolling


class StarpunkLibraryPage(LibraryPage[StarpunkContext]):
    """A page that lists the crew's own, which keep their wounds, beside the stock that scenes copy."""

    context_type = StarpunkContext
    own_tag = "Crew"
    lacking = ""  # what to do while the crew has none of its own

    def lay_out_sheet(
        self, sheet: SheetView, editor: Editor, side: QWidget, starter: Command, *buttons: QWidget
    ) -> None:
        """`starter` makes the first of the crew's own."""
        context = self.context
        self._editor = editor
        condition = sheet.lines["Condition"]
        condition.boxed = lambda line, box: mark(context.change, context.person, line, box)
        condition.chosen = lambda line: mend(context.change, context.person, line)
        start = Button(starter.label, starter.run, look="primary")
        self._first_step = holding(row((Message(self.lacking, "muted", wrap=True), 1), start))
        self.lay_out(sheet, side, buttons=buttons, under=[self._first_step])

    def editor(self, mode: str) -> QWidget:
        area = scrolling(column(self._editor))
        area.setFocusProxy(self._editor)
        return area

    def draw(self, sheet: Sheet, view: QWidget) -> None:
        shown = self.context.person
        editing = self.mode == EDIT
        own = self.workspace.summaries(self.workspace.game.kinds()[self.kinds[0]])
        self._first_step.setVisible(not (editing or own))
        if self.side:
            self.side.setVisible(not editing)
        if editing:
            self._editor.show_subject(shown)
        else:
            self.sheet.show_sheet(sheet, without=["Condition"] if shown.game_wide else [])

    def own_commands(self) -> Sequence[Command | None]:
        return [
            Command("Add to the chase", partial(self.add_to_scene, "Chase"), "C"),
            Command("Add to the battle", partial(self.add_to_scene, "Battle"), "A"),
            None,
        ]
