"""A character's sheet on screen, to play from or to edit."""

from functools import partial

from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.condition import Condition
from starguild_desktop.ui.games.starguild.action_panel import ActionPanel
from starguild_desktop.ui.games.starguild.person import Columns, ConditionView, prime
from starguild_desktop.ui.games.starguild.stats_editor import StatsEditor
from starguild_desktop.ui.games.starguild.wizard_steps import Draft
from starguild_desktop.ui.widgets.fields import NotesField, TextField, labelled
from starguild_desktop.ui.widgets.labels import heading, remark
from starguild_desktop.ui.widgets.layout import column, divider, row, scrolling
from starguild_desktop.ui.widgets.lines import LinesView
from starguild_desktop.ui.widgets.problems import Answering


class SheetView(QFrame):
    def __init__(self, action_panel: ActionPanel, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.columns, self.condition = Columns(), ConditionView(action_panel.context)
        self.lists = {
            name: LinesView(name) for name in ("Conflict", "Edges and armour", "Background", "Advances")
        }
        conflict, edges, background, advances = self.lists.values()
        self.columns.rolls_on(action_panel, lambda: draft.id, (edges,))
        conflict.chosen = lambda line: prime(action_panel, draft.id, line)
        self._unarmed = remark("No weapons or favourite social attacks. Edit adds them.")
        self.gear = NotesField("Gear", partial(draft.type, "gear"), 5)
        self.notes = NotesField("Notes", partial(draft.type, "notes"), 5)
        play = row(
            (column(heading("Condition"), self.condition, gap=4), 6),
            (column(heading("Conflict"), self._unarmed, conflict, edges, None, gap=4), 5),
            gap=16,
        )
        story = row(
            (column(heading("Background"), background, None, gap=4), 1),
            (column(heading("Advances"), advances, None, gap=4), 1),
            gap=16,
        )
        words = Answering(row(labelled(self.gear), labelled(self.notes), gap=16))
        self.setLayout(
            column(scrolling(column(self.columns, divider(), play, divider(), story, words, None)))
        )
        self.setFocusProxy(self.columns.views[0])

    def show_sheet(self, sheet: Sheet) -> None:
        self.columns.show_sheet(sheet)
        self.condition.show_person(self._draft.id)
        for name, view in self.lists.items():
            view.show_lines(sheet.section(name).lines)
        self._unarmed.setVisible(not sheet.section("Conflict").lines)
        self.gear.show_text(sheet.section("Gear").text)
        self.notes.show_text(sheet.section("Notes").text)


class SheetEditor(QFrame):
    def __init__(self, draft: Draft) -> None:
        super().__init__()

        def actor() -> Actor:
            return Actor.of_character(draft.character.but(condition=Condition()), draft.play.house)

        self.name = TextField("Name", partial(draft.type, "name"))
        self.stats = StatsEditor(draft.play, lambda: draft.character, actor)
        self.setLayout(column(scrolling(column(Answering(labelled(self.name)), self.stats, None))))
        self.setFocusProxy(self.name)

    def show_sheet(self, sheet: Sheet) -> None:
        self.name.show_text(sheet.title)
        self.stats.columns.show_sheet(sheet)
        self.stats.refresh()
