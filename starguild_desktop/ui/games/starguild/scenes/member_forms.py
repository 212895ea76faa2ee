"""Forms about the people in a scene: who joins, and one person’s details."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starguild.actions import roster
from starguild_desktop.rules.games.starguild.people.npc import Cast, Npc
from starguild_desktop.rules.games.starguild.scene_kinds import Contest, Fight
from starguild_desktop.rules.games.starguild.scenes import turns
from starguild_desktop.rules.games.starguild.sheets.cards import character_sheet, npc_card
from starguild_desktop.rules.games.starguild.table import AnyStarguildTable
from starguild_desktop.rules.play import effects
from starguild_desktop.rules.play.scene import Side
from starguild_desktop.ui.drawing.lines import LinesView
from starguild_desktop.ui.games.starguild.action_panel import StarguildPanel
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.person import ConditionView, roll_from
from starguild_desktop.ui.panels.sheet_view import Columns
from starguild_desktop.ui.play.actions.action_form import ActionForm
from starguild_desktop.ui.play.actions.scene_forms import AddForm
from starguild_desktop.ui.widgets.boxes.fields import Combo, Spin, TextField, Tick, labelled
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import remark
from starguild_desktop.ui.widgets.layout import Flow, column, refill, row
from starguild_desktop.ui.widgets.styled_text import Run
from starguild_desktop.ui.widgets.views.lists import Item

_OPPONENT = "an opponent"


class StarguildAddForm(AddForm[StarguildContext]):
    """The form for who joins, which also asks for names, and whether they go together."""

    def __init__(self, context: StarguildContext) -> None:
        regimes = [(f"A name from {name}", name) for name in context.play.content.regime_names()]
        regime = Combo("Names", [("Numbered", ""), *regimes])
        lane = Combo[str]("Side")
        if isinstance(context.scene, Contest):
            together = Tick("On one side")
            super().__init__(context, regime, lane, ticks=[together])
            self.search.setPlaceholderText("A name; or one and a bonus, as in Vault security +6")
        else:
            together = Tick("Share a turn")
            super().__init__(context, regime, ticks=[together])
        self.regime = regime
        self.lane = lane
        self.together = together

    def refresh(self) -> bool:
        table = self.context.table()
        if isinstance(table.scene, Contest):
            lanes = [(f"With {table.actor(lane.driver).name}", lane.id) for lane in table.scene.lanes]
            self.lane.offer([("As usual", ""), ("A new side", roster.NEW_LANE), *lanes])
        return super().refresh()

    def improvised(self, typed: str) -> list[Item]:
        opponent = roster.read_opponent(typed) if isinstance(self.context.scene, Contest) else None
        if opponent is None:
            return []
        name, bonus = opponent
        return [Item(_OPPONENT, (Run(name, bold=True), Run(f"  {signed(bonus)} on every roll", "muted")))]

    def accept(self) -> None:
        opponent = roster.read_opponent(self.query()[1])
        if opponent and self.choices.current_id == _OPPONENT:
            name, bonus = opponent
            verb = partial(
                roster.add_opponents,
                name=name,
                bonus=bonus,
                count=self.count.value(),
                lane=self.lane.value,
                together=self.together.isChecked(),
                hidden=self.hidden.isChecked(),
            )
            self.context.act(verb)
            self.done.emit()
        else:
            super().accept()

    def join(self, table: AnyStarguildTable, sources: Sequence[Document]) -> str:
        lane = self.lane.value if self.lane.count() else ""
        hidden = self.hidden.isChecked()
        if isinstance(member := sources[0], Cast):
            return roster.add_cast(table, member, lane, hidden=hidden)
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
            "Turn order",
            -99,
            99,
            lambda order: context.act_at(Fight, turns.set_initiative, who, order),
            live=False,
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
        self.bonus = Spin(
            "Bonus", -99, 99, lambda bonus: context.act(roster.set_bonus, who, bonus), live=False
        )
        member = context.table().member(who)
        if member.npc:
            fields = [self.name, self.level if member.bonus is None else self.bonus, *fields]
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
        if not table.scene.holds(self._who):
            return False
        member = table.member(self._who)
        character = table.character(self._who)
        self.title.setText(table.actor(member.id).name)
        self.name.show_text(member.label)
        self.alias.show_text(member.alias)
        self.level.show_value(member.level)
        self.side.show_value(member.side)
        self.order.show_value(member.initiative or 0)
        self.hidden.setChecked(member.hidden)
        self.condition.show_person(member.id)
        self.bonus.show_value(member.bonus or 0)
        refill(
            self._effects,
            [
                Button(f"End {each.name}", partial(self.context.act, effects.end, each), look="chip")
                for each in table.scene.effects_on(member.id)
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
