"""Forms about the people in a scene: who joins, one person’s details, and a timed effect."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.starguild import roster, turns
from starguild_desktop.rules.games.starguild.cards import character_sheet, npc_card
from starguild_desktop.rules.games.starguild.npc import Npc
from starguild_desktop.rules.games.starguild.ruleset import AnyStarguildTable
from starguild_desktop.rules.games.starguild.scenes import Contest, Fight, Side
from starguild_desktop.ui.games.starguild.action_panel import StarguildPanel
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.person import ConditionView, roll_from
from starguild_desktop.ui.games.starguild.roll_form import RollForm
from starguild_desktop.ui.library.sheet_view import Columns
from starguild_desktop.ui.play.action_panel import ActionForm
from starguild_desktop.ui.play.scene_forms import AddForm
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.fields import Combo, Entry, Spin, TextField, Tick, labelled
from starguild_desktop.ui.widgets.labels import remark
from starguild_desktop.ui.widgets.layout import Flow, column, refill, row
from starguild_desktop.ui.widgets.lines import LinesView


class StarguildAddForm(AddForm[StarguildContext]):
    """The form for who joins, which also asks for a level, names, and whether they go together."""

    def __init__(self, context: StarguildContext) -> None:
        level = Spin("Level", 0, 9)
        regimes = [(f"A name from {name}", name) for name in context.play.content.regime_names()]
        regime = Combo("Names", [("Numbered", ""), *regimes])
        lane = Combo[str]("Side")
        if isinstance(context.scene, Contest):
            together = Tick("Ride together")
            super().__init__(context, level, regime, lane, ticks=[together])
        else:
            together = Tick("Share a turn")
            super().__init__(context, level, regime, ticks=[together])
        self.level = level
        self.regime = regime
        self.lane = lane
        self.together = together

    def refresh(self) -> bool:
        table = self.context.table()
        if isinstance(table.scene, Contest):
            lanes = [(f"With {table.actor(lane.driver).name}", lane.id) for lane in table.scene.lanes]
            self.lane.offer([("As usual", ""), ("A new side", roster.NEW_LANE), *lanes])
        return super().refresh()

    def join(self, table: AnyStarguildTable, sources: Sequence[Document]) -> str:
        lane = self.lane.value if self.lane.count() else ""
        hidden = self.hidden.isChecked()
        if not isinstance(npc := sources[0], Npc):
            return roster.add_characters(table, [each.id for each in sources], lane, hidden=hidden)
        return roster.add_npcs(
            table,
            npc,
            self.level.value(),
            self.count.value(),
            regime=self.regime.value,
            together=self.together.isChecked(),
            hidden=hidden,
            lane=lane,
        )


class DetailsForm(ActionForm[StarguildContext]):
    """A form with one person's marks and sheet, and all that can be set by hand about them."""

    hints = ("Arrows and Space mark a box", "Tab the rest", "Esc close")

    def __init__(self, action_panel: StarguildPanel, who: str) -> None:
        context = action_panel.context
        super().__init__(context)
        self._who = who
        self.name = TextField("Name", lambda text, spell: context.act(roster.relabel, who, text, spell))
        self.alias = TextField(
            "Players see", lambda text, spell: context.act(context.play.rules.set_alias, [who], text, spell)
        )
        self.level = Spin("Level", 0, 9, self._set_level, live=False)
        self.side = Combo("Side", [(side.label, side) for side in Side], self._set_side)
        self.order = Spin(
            "Turn order", -99, 99, lambda order: context.act(turns.set_initiative, who, order), live=False
        )
        self.hidden = Tick("Hidden", lambda _hidden: context.act(context.play.rules.hide, [who]))
        self.condition = ConditionView(context)
        self.columns = Columns()
        self.attacks = LinesView("Conflict")
        self.edges = LinesView("Notes")
        roll_from((*self.columns.views, self.attacks, self.edges), action_panel, lambda: who)
        self.notes = remark()
        self._effects = Flow()
        fields: list[QWidget] = [self.alias, self.side]
        if context.table().scene.member(who).npc:
            fields = [self.name, self.level, *fields]
        if isinstance(context.scene, Fight):
            fields.append(self.order)
        top = row((self.title, 1), self.hidden, self.close_button("Close", "quiet"))
        beside = column(Flow(*map(labelled, fields)), self._effects, self.attacks, self.edges, None, gap=4)
        self.setLayout(
            column(
                top,
                self.problem,
                row((self.condition, 1), (beside, 1), gap=14),
                self.columns,
                self.notes,
                gap=4,
            )
        )
        self.setFocusProxy(self.condition.lines)
        self.tab_through(
            self.condition.lines, self.condition.recover, self.condition.regain, *fields, self.hidden
        )

    def _set_level(self, level: int) -> None:
        self.context.act(roster.edit_members, [self._who], "change level", level=level)

    def _set_side(self, side: Side) -> None:
        self.context.act(roster.edit_members, [self._who], "change side", side=side)

    def refresh(self) -> bool:
        table = self.context.table()
        member = table.scene.find(self._who)
        character = table.character(self._who)
        if member is None:
            return False
        self.title.setText(table.actor(member.id).name)
        self.name.show_text(member.label)
        self.alias.show_text(member.alias)
        self.level.show_value(member.level)
        self.side.show_value(member.side)
        self.order.show_value(member.initiative or 0)
        self.hidden.setChecked(member.hidden)
        self.condition.show_person(member.id)
        effects = (
            [each for each in table.scene.effects if each.on == member.id]
            if isinstance(table.scene, Fight)
            else []
        )
        refill(
            self._effects,
            [
                Button(f"End {each.name}", partial(self.context.act, turns.remove_effect, each), look="chip")
                for each in effects
            ],
        )
        sheet: Sheet | None
        if member.npc:
            sheet = npc_card(member.npc, member.level, table.house, every_skill=True)
        else:
            sheet = character_sheet(character, table.house) if character else None
        if sheet:
            self.columns.show_sheet(sheet)
            self.attacks.show_lines(sheet.section("Conflict").lines)
            self.edges.show_lines((*sheet.section("Notes").lines, *sheet.section("Edges and armour").lines))
            self.notes.say(sheet.section("Notes").text)
        return True


class EffectForm(RollForm):
    """A form that puts a timed effect on some people in a fight."""

    hints = ("Type its name", "Tab the rest", "Enter add", "Esc cancel")

    def __init__(self, context: StarguildContext, who: Sequence[str], timer: str) -> None:
        super().__init__(context, who, "Add")
        self.title.setText("Timed effect")
        self.face.hide()
        self.name = Entry("Effect", hint="Such as Smoke")
        self.checks = Spin("Checks", -99, 99)
        self.saves = Spin("Saves", -99, 99)
        self.turns = Spin("Turns", 1, 99)
        self.at_end = Combo("Ends at", [("The start of", False), ("The end of", True)])
        self.until = Combo("Whose turn", [(each.name, each.id) for each in context.people()])
        self.until.show_value(timer)
        fields = (self.name, self.turns, self.checks, self.saves, self.at_end, self.until)
        self.setLayout(
            column(self.title, self.people, Flow(*map(labelled, fields)), self.problem, self.buttons)
        )
        self.setFocusProxy(self.name)
        self.tab_through(*fields)

    def refresh(self) -> bool:
        self.show_people()
        return isinstance(self.context.scene, Fight)

    def accept(self) -> None:
        if not self.chosen:
            raise Refusal("Choose who it affects first.")
        timing = (self.until.value, self.turns.value())
        self.context.act(
            turns.add_effect,
            self.chosen,
            self.name.text(),
            *timing,
            at_end=self.at_end.value,
            checks=self.checks.value(),
            saves=self.saves.value(),
        )
        super().accept()
