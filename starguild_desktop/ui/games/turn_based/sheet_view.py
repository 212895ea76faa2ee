"""A person's sheet on screen, under their name and portrait."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.rules.games.turn_based.people import is_draft
from starguild_desktop.ui.choosers import choose_file
from starguild_desktop.ui.games.turn_based.kit import Kit, Part
from starguild_desktop.ui.widgets.fields import NotesField, labelled
from starguild_desktop.ui.widgets.labels import Chip, Label, heading, remark, title
from starguild_desktop.ui.widgets.layout import column, divider, holding, row, scrolling
from starguild_desktop.ui.widgets.lines import LinesView
from starguild_desktop.ui.widgets.portrait import PICTURES, Portrait, read_portrait
from starguild_desktop.ui.widgets.problems import Answering

COLUMNS = 3


class SheetView(QFrame):
    def __init__(self, kit: Kit, *buttons: QWidget, playable: bool = True, small: bool = False) -> None:
        super().__init__()
        self.setObjectName("card")
        self._kit, self._focus, self._playable = kit, kit.focus, playable
        self.portrait, self.name, self.rank = Portrait(self.choose_portrait), title(), Chip()
        self.about, self.warnings = remark(), Label(tone="accent", wrap=True)
        self.columns = [self._lines(f"Column {number + 1}") for number in range(COLUMNS)]
        self._sections: dict[str, tuple[QFrame, LinesView | Part]] = {}
        for name in (name for side in kit.sheet_sides for name in side):
            view = kit.section_view(name) or self._lines(name)
            head = [heading(name)] * isinstance(view, LinesView)
            self._sections[name] = (holding(column(*head, view, gap=4)), view)
        self.notes = NotesField("Notes", partial(kit.focus.type, "notes"))
        sides = (
            column(*(self._sections[name][0] for name in side), None, gap=12) for side in kit.sheet_sides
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
            view.chosen, view.ticked = self._kit.choose, self._kit.tick
            view.rolled = partial(self._kit.choose, at_once=True)
        return view

    def refresh(self) -> None:
        troupe, person = self._focus.troupe, self._focus.person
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
        focus, who = self._focus, self._focus.person.id

        def keep(path: Path) -> None:
            key = focus.troupe.workspace.add_portrait(read_portrait(path))
            focus.turned(who)
            focus.put("change the portrait", focus.person.but(portrait=key))

        choose_file(focus.shell, "Choose a portrait", PICTURES, keep)
