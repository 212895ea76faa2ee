"""A person's sheet on screen, under their name and portrait."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.rules.games.turn_based.people import is_draft
from starguild_desktop.ui.choosers import choose_file
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter, StepView
from starguild_desktop.ui.widgets.fields import NotesField, labelled
from starguild_desktop.ui.widgets.labels import Chip, Label, heading, remark, title
from starguild_desktop.ui.widgets.layout import column, divider, holding, row, scrolling
from starguild_desktop.ui.widgets.lines import LinesView
from starguild_desktop.ui.widgets.portrait import PICTURES, Portrait, read_portrait
from starguild_desktop.ui.widgets.problems import Answering

COLUMNS = 3


class SheetView(QFrame):
    def __init__(
        self, adapter: GameAdapter, *buttons: QWidget, playable: bool = True, small: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self._adapter, self._context, self._playable = adapter, adapter.context, playable
        self.portrait, self.name, self.rank = Portrait(self.choose_portrait), title(), Chip()
        self.about, self.warnings = remark(), Label(tone="accent", wrap=True)
        self.columns = [self._lines(f"Column {number + 1}") for number in range(COLUMNS)]
        self._sections: dict[str, tuple[QFrame, LinesView | StepView]] = {}
        for name in (name for side in adapter.sheet_sides for name in side):
            view = adapter.section_view(name) or self._lines(name)
            head = [heading(name)] * isinstance(view, LinesView)
            self._sections[name] = (holding(column(*head, view, gap=4)), view)
        self.notes = NotesField("Notes", partial(adapter.context.type, "notes"))
        sides = (
            column(*(self._sections[name][0] for name in side), None, gap=12) for side in adapter.sheet_sides
        )
        body = column(
            self.warnings,
            row(*((column(view, None), 1) for view in self.columns), gap=14),
            divider(),
            row(*zip(sides, (6, 5), strict=True), gap=16),
            Answering(labelled(self.notes)),
            None,
        )
        body.setContentsMargins(0, 0, 6, 0)
        words = column(row(self.name, self.rank, None, *buttons, gap=6), self.about, gap=2)
        self.setLayout(column(row(self.portrait, (words, 1), gap=12), divider(), scrolling(body), margin=12))
        self._small = small
        self.portrait.setVisible(not small)

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self.columns[0].setFocus()  # not a focus proxy, which would make Tab skip the buttons above

    def _lines(self, name: str) -> LinesView:
        view = LinesView(name)
        if self._playable:
            view.chosen, view.ticked = self._adapter.choose, self._adapter.tick
            view.rolled = partial(self._adapter.choose, at_once=True)
        return view

    def refresh(self) -> None:
        troupe, person = self._context.troupe, self._context.person
        sheet = troupe.rules.sheet(person, troupe.campaign)
        self.portrait.show_person(sheet.title, troupe.workspace.portrait(sheet.portrait))
        self.name.setText(sheet.title)
        self.rank.say(*(("Draft", "dazed") if is_draft(person) else (sheet.subtitle, "plain")))
        states = (words for words, tone in troupe.rules.conditions(person, troupe.campaign) if tone != "good")
        self.about.say("" if self._small else " · ".join(filter(None, (sheet.description, *states))))
        self.warnings.say(sheet.section("Warnings").text)
        for number, lines in enumerate(self.columns):
            found = sheet.columns[number] if number < len(sheet.columns) else ()
            lines.show_lines([each for each in found if self._playable or each.ticked is None])
        for name, (frame, view) in self._sections.items():
            shown = sheet.section(name).lines
            frame.setVisible(bool(shown) and (self._playable or all(each.ticked is None for each in shown)))
            if isinstance(view, LinesView):
                view.show_lines(shown)
            else:
                view.refresh()
        self.notes.show_text(person.notes)

    def choose_portrait(self) -> None:
        context, who = self._context, self._context.person.id

        def keep(path: Path) -> None:
            key = context.troupe.workspace.add_portrait(read_portrait(path))
            context.turned(who)
            context.put("change the portrait", context.person.but(portrait=key))

        choose_file(context.shell, "Choose a portrait", PICTURES, keep)
