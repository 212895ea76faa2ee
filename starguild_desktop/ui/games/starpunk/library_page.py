"""What the Party, NPCs and Hangar pages share."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.ui.games.starpunk.building.editors import Editor
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.games.starpunk.details import mark, mend
from starguild_desktop.ui.library.library_page import EDIT, LibraryPage
from starguild_desktop.ui.panels.sheet_view import SheetView
from starguild_desktop.ui.widgets.layout import column, scrolling


class StarpunkLibraryPage(LibraryPage[StarpunkContext]):
    """A library page with Starpunk's sheet and editor. The campaign's own keep their wounds."""

    context_type = StarpunkContext

    def lay_out_sheet(self, sheet: SheetView, editor: Editor, side: QWidget, *buttons: QWidget) -> None:
        context = self.context
        self._editor = editor
        condition = sheet.lines["Condition"]
        condition.boxed = lambda line, box: mark(context.change, context.person, line, box)
        condition.chosen = lambda line: mend(context.change, context.person, line)
        self.lay_out(sheet, side, buttons=buttons, under=self.under_the_name())

    def under_the_name(self) -> Sequence[QWidget]:
        return ()

    def editor(self, mode: str) -> QWidget:
        area = scrolling(column(self._editor))
        area.setFocusProxy(self._editor)
        return area

    def draw(self, sheet: Sheet, view: QWidget) -> None:
        shown = self.context.person
        editing = self.mode == EDIT
        if self.side:
            self.side.setVisible(not editing)
        if editing:
            self._editor.show_subject(shown)
        else:
            self.sheet.show_sheet(sheet, without=["Condition"] if shown.game_wide else [])
