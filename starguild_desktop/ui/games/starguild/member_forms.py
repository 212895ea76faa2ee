"""Forms about the people in a scene: who joins, one person's details, a timed effect, the scene's notes."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QKeyEvent

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starguild import roster, turns
from starguild_desktop.rules.games.starguild.cards import character_sheet, npc_card
from starguild_desktop.rules.games.starguild.npc import Npc
from starguild_desktop.rules.games.starguild.scenes import MEMBER_LIMIT, Contest, Fight, Side
from starguild_desktop.services import library, search
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starguild.action_panel import ActionPanel
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.person import Columns, ConditionView
from starguild_desktop.ui.games.starguild.roll_form import ActionForm, RollForm
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.fields import Combo, Entry, NotesField, Spin, TextField, Tick, labelled
from starguild_desktop.ui.widgets.labels import remark
from starguild_desktop.ui.widgets.layout import Flow, column, refill, row
from starguild_desktop.ui.widgets.lines import LinesView
from starguild_desktop.ui.widgets.lists import Item, ItemList
from starguild_desktop.ui.widgets.runs import Run

_PARTY = "the party"
_SHOWN = 200  # typing reaches the rest


class AddForm(ActionForm):
    hints = ("Type a name", "↑↓ choose", "Tab level and number", "Enter add", "Esc close")

    def __init__(self, context: StarguildContext) -> None:
        super().__init__(context)
        self.title.setText("Who joins?")
        self._known: list[tuple[str, str, str]] = []
        contest = isinstance(context.scene, Contest)
        self.search = Entry("Search characters and NPCs", self._narrow)
        self.choices = ItemList("Who can join", opened=lambda _who: self.accept())
        self.choices.empty = "Nobody has that name."
        self.choices.setFixedHeight(theme.em(12))
        self.level, self.count = Spin("Level", 0, 9), Spin("How many", 1, MEMBER_LIMIT)
        self.lane = Combo[str]("Side")
        regimes = [(f"A name from {name}", name) for name in context.play.content.regime_names()]
        self.regime = Combo("Names", [("Numbered", ""), *regimes])
        self.together, self.hidden = Tick("Ride together" if contest else "Share a turn"), Tick("Hidden")
        fields = [self.level, self.count, self.regime, *[self.lane] * contest]
        buttons = row(
            Button("Add", self.accept, "Enter", "primary"),
            Button("Close", self.done.emit, "Esc", "quiet"),
            None,
        )
        options = column(
            self.title,
            Flow(*map(labelled, fields)),
            Flow(self.together, self.hidden),
            self.problem,
            buttons,
            None,
        )
        self.setLayout(row((column(self.search, self.choices, gap=4), 1), (options, 1), gap=14))
        self.setFocusProxy(self.search)
        self.tab_through(self.search, *fields, self.together, self.hidden)

    def _narrow(self, current: str = "") -> None:
        found = self._known
        if query := self.search.text().strip():
            found = [
                found[index] for index, _ in search.ranked(query, [name for _, name, _ in found], _SHOWN)
            ]
        items = [
            Item(key, (Run(name, bold=True), Run(f"  {more}", "muted"))) for key, name, more in found[:_SHOWN]
        ]
        ids = [item.id for item in items]
        self.choices.show_items(items, current if current in ids else "".join(ids[:1]))

    def refresh(self) -> bool:
        context, table = self.context, self.context.table()
        absent = set(context.play.party_ids()) - {member.id for member in table.scene.members}
        found = [
            each
            for each in library.listing(context.shell.workspace)
            if each.id in absent or each.kind == Npc.kind
        ]
        found.sort(key=lambda each: (each.kind == Npc.kind, each.name.casefold()))
        self._known = [(_PARTY, "The whole party", "")] * (len(absent) > 1)
        self._known += [(each.id, each.name, each.summary) for each in found]
        self._narrow(self.choices.current_id)
        if isinstance(table.scene, Contest):
            lanes = [(f"With {table.actor(lane.driver).name}", lane.id) for lane in table.scene.lanes]
            self.lane.offer([("As usual", ""), ("A new side", roster.NEW_LANE), *lanes])
        return True

    def accept(self) -> None:
        context, chosen = self.context, self.choices.current_id
        lane = self.lane.value if self.lane.count() else ""
        if not chosen:
            raise Refusal("Nobody has that name. The NPCs page makes new ones.")
        if npc := context.play.npc(chosen):
            count, regime = self.count.value(), self.regime.value
            names = [
                context.play.content.make_name(regime, context.shell.workspace.dice)
                for _ in range(count * bool(regime))
            ]
            together, hidden = self.together.isChecked(), self.hidden.isChecked()
            context.act(
                roster.add_npcs,
                npc,
                self.level.value(),
                count,
                names=names,
                together=together,
                hidden=hidden,
                lane=lane,
            )
        else:
            context.act(
                roster.add_characters, context.play.party_ids() if chosen == _PARTY else [chosen], lane
            )
        super().accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.choices.relay(event):
            super().keyPressEvent(event)


class DetailsForm(ActionForm):
    hints = ("Arrows and Space mark a box", "Tab the rest", "Esc close")

    def __init__(self, action_panel: ActionPanel, who: str) -> None:
        context = action_panel.context
        super().__init__(context)
        self._who = who
        self.name = TextField("Name", lambda text, spell: context.act(roster.relabel, who, text, spell))
        self.alias = TextField(
            "Players see", lambda text, spell: self._edit("change an alias", spell, alias=text)
        )
        self.level = Spin("Level", 0, 9, lambda level: self._edit("change level", level=level), live=False)
        self.side = Combo(
            "Side", [(side.label, side) for side in Side], lambda side: self._edit("change side", side=side)
        )
        self.order = Spin(
            "Turn order", -99, 99, lambda order: context.act(turns.set_initiative, who, order), live=False
        )
        self.hidden = Tick("Hidden", lambda hidden: self._edit("hide" if hidden else "reveal", hidden=hidden))
        self.condition, self.columns = ConditionView(context), Columns()
        self.attacks, self.edges = LinesView("Conflict"), LinesView("Notes")
        self.columns.rolls_on(action_panel, lambda: who, (self.attacks, self.edges))
        self.notes, self._effects = remark(), Flow()
        npc, fight = bool(context.table().scene.member(who).npc), isinstance(context.scene, Fight)
        fields = [*[self.name, self.level] * npc, self.alias, self.side, *[self.order] * fight]
        top = row((self.title, 1), self.hidden, Button("Close", self.done.emit, "Esc", "quiet"))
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

    def _edit(self, label: str, merge: str = "", **changes: object) -> None:
        self.context.act(roster.edit_members, [self._who], label, merge, **changes)

    def refresh(self) -> bool:
        table = self.context.table()
        member, character = table.scene.find(self._who), table.character(self._who)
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
        sheet = character_sheet(character, table.house) if character else None
        if (
            sheet := npc_card(member.npc, member.level, table.house, every_skill=True)
            if member.npc
            else sheet
        ):
            self.columns.show_sheet(sheet)
            self.attacks.show_lines(sheet.section("Conflict").lines)
            self.edges.show_lines((*sheet.section("Notes").lines, *sheet.section("Edges and armour").lines))
            self.notes.say(sheet.section("Notes").text)
        return True


class EffectForm(RollForm):
    hints = ("Type its name", "Tab the rest", "Enter add", "Esc cancel")

    def __init__(self, context: StarguildContext, who: Sequence[str], timer: str) -> None:
        super().__init__(context, who, "Add")
        self.title.setText("Timed effect")
        self.face.hide()
        self.name = Entry("Effect", hint="Such as Smoke")
        self.checks, self.saves, self.turns = (
            Spin("Checks", -99, 99),
            Spin("Saves", -99, 99),
            Spin("Turns", 1, 99),
        )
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


class NotesForm(ActionForm):
    def __init__(self, context: StarguildContext) -> None:
        super().__init__(context)
        self.title.setText("The referee’s notes")
        self.notes = NotesField(
            "Scene notes",
            lambda text, spell: context.act(roster.edit_scene, "edit notes", spell, notes=text),
            8,
        )
        self.setLayout(
            column(
                row((self.title, 1), Button("Close", self.done.emit, "Esc", "quiet")),
                self.problem,
                self.notes,
            )
        )
        self.setFocusProxy(self.notes)

    def refresh(self) -> bool:
        self.notes.show_text(self.context.table().scene.notes)
        return True
