"""Setting a scene up: who is in it, its track, and real cards."""

import re
from functools import partial

from PySide6.QtGui import QKeyEvent

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starpunk import roster, rounds
from starguild_desktop.rules.games.starpunk.craft import Craft, Ship
from starguild_desktop.rules.games.starpunk.people import Hero, Npc
from starguild_desktop.rules.games.starpunk.scenes import LENGTHS, MOST_UNITS, RANGES, Chase, Side
from starguild_desktop.services import search
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starpunk.action_panel import ActionForm
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.games.starpunk.editors import Fields
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.fields import Combo, Entry, Spin, TextField, Tick, labelled
from starguild_desktop.ui.widgets.labels import remark
from starguild_desktop.ui.widgets.layout import Flow, column, row
from starguild_desktop.ui.widgets.lists import Item, ItemList

SIDES = [(side.label, side) for side in Side]
FOUND = 50
_KINDS = {Ship.kind: "Crew’s ship", Craft.kind: "Craft", Hero.kind: "On foot", Npc.kind: "On foot"}


def numbered(query: str) -> tuple[int, str] | None:
    """Such as `3 gnat` or `3x gnat`."""
    match = re.fullmatch(r"([0-9]{1,4}) ?[x×]? +(.+)", query.strip())
    return (int(match[1]), match[2]) if match else None


def usual_side(kind: str) -> Side:
    return Side.PARTY if kind in (Hero.kind, Ship.kind) else Side.FOES


class AddForm(ActionForm):
    """A new token; or with `aboard`, someone to join that craft."""

    hints = ("Type to search", "↑↓ choose", "Tab how many", "Enter add", "Esc close")

    def __init__(self, context: StarpunkContext, aboard: str = "") -> None:
        super().__init__(context)
        self._aboard = aboard
        self.title.setText(
            f"Bring someone aboard {context.table().name(aboard)}" if aboard else "Add a token"
        )
        self.search = Entry("Search craft and people", self._typed)
        self.found = ItemList("Craft and people", opened=lambda _key: self.accept())
        self.found.empty = "Nothing matches."
        self.count, self.hidden = Spin("How many", 1, MOST_UNITS), Tick("Hidden from the players")
        self.side: Combo[Side | None] = Combo("Side", [("Its usual side", None), *SIDES])
        settings = (labelled(self.count), labelled(self.side))
        buttons = row(
            Button("Add", self.accept, "Enter", "primary"),
            Button("Close", self.done.emit, "Esc", "quiet"),
            None,
        )
        left = column(self.title, self.search, row(*settings, None), self.hidden, buttons, self.problem, None)
        self.setLayout(row((left, 1), (self.found, 1), gap=16))
        for widget in (*settings, self.hidden) if aboard else ():
            widget.hide()
        self.setFocusProxy(self.search)
        self.tab_through(self.search, self.count, self.side, self.hidden, self.found)

    def _query(self) -> tuple[int | None, str]:
        """A leading number is how many, unless it is part of a name."""
        text = self.search.text().strip()
        names = (each.name for each in self.context.play.listing(Ship, Craft, Hero, Npc))
        if (found := numbered(text)) and not any(
            search.folded(text) in search.folded(each) for each in names
        ):
            return found
        return None, text

    def _typed(self) -> None:
        self.refresh()
        if (number := self._query()[0]) is not None:
            self.count.show_value(number)

    def refresh(self) -> bool:
        play, table = self.context.play, self.context.table()
        people = play.listing(Hero, Npc)
        every = (
            people
            if self._aboard
            else [each for each in (*play.listing(Ship, Craft), *people) if not table.carrier(each.id)]
        )
        if query := self._query()[1]:
            every = [every[index] for index, _ in search.ranked(query, [each.name for each in every], FOUND)]
        items = [
            Item(each.id, each.name, (each.summary,), _KINDS[each.kind] * (not self._aboard))
            for each in every[:FOUND]
        ]
        self.found.show_items(items, None if items == self.found.rows or not items else items[0].id)
        return not self._aboard or bool(table.scene.find(self._aboard))

    def accept(self) -> None:
        source = self.context.play.source(self.found.current_id)
        if source is None:
            raise Refusal("Nothing matches. Try fewer letters.")
        if self._aboard and not isinstance(source, Craft):
            self.context.act(roster.seat, self._aboard, source)
        else:
            side = self.side.value or usual_side(source.kind)
            self.context.act(roster.add, source, side, self.count.value(), hidden=self.hidden.isChecked())
        super().accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.found.relay(event):
            super().keyPressEvent(event)


class CardsForm(ActionForm):
    hints = ("Type a card, such as 10s, qh or joker", "Tab next token", "Enter deal", "Esc cancel")

    def __init__(self, context: StarpunkContext) -> None:
        super().__init__(context)
        table = context.table()
        rounds.require_both_sides(table)
        self.title.setText("Enter the cards")
        self.entries: dict[str, Entry] = {}
        for unit in table.running():
            entry = self.entries[unit.id] = Entry(table.name(unit.id), hint="Deal one")
            entry.setText(unit.card)
            entry.setFixedWidth(theme.em(10.5))
        first = next(iter(self.entries.values()))
        first.selectAll()
        note = remark(
            "A rank and a suit: 10s, qh, 2c, ad or joker. A box left empty is dealt from the app’s deck."
        )
        buttons = row(
            Button("Deal", self.accept, "Enter", "primary"),
            Button("Cancel", self.done.emit, "Esc", "quiet"),
            None,
        )
        self.setLayout(
            column(self.title, note, Flow(*map(labelled, self.entries.values())), self.problem, buttons, None)
        )
        self.setFocusProxy(first)
        self.tab_through(*self.entries.values())

    def refresh(self) -> bool:
        return {unit.id for unit in self.context.table().running()} == set(self.entries)

    def accept(self) -> None:
        self.context.act(rounds.set_cards, {key: entry.text() for key, entry in self.entries.items()})
        super().accept()


class SetupForm(ActionForm):
    def __init__(self, context: StarpunkContext) -> None:
        super().__init__(context)
        chase = isinstance(context.table().scene, Chase)
        self.title.setText("The track")
        fields = self.fields = Fields(context.changer(roster.edit_scene))
        gaps = [(f"{gap}: {RANGES[gap] if gap else 'level'}", gap) for gap in range(len(RANGES))]
        parts = [fields.spin("length", "Increments", LENGTHS[0], LENGTHS[-1])]
        self.obstructions: list[TextField] = []
        if chase:
            quarters = [("As the house rule", None), ("Yes", True), ("No", False)]
            parts += [
                fields.combo("head_start", "Head start", gaps, 9),
                fields.combo("prey", "The prey", SIDES),
                fields.combo("close_quarters", "Close quarters", quarters, 12),
            ]
            self.obstructions = [
                TextField(
                    f"At close quarters, what spoils a shot across {gap}",
                    partial(self._obstruct, gap - 2),
                    "no clear shot",
                )
                for gap in (2, 3, 4)
            ]
        else:
            parts.append(fields.combo("opening_gap", "Opening range", gaps, 9))
        fields.setLayout(
            column(Flow(*parts, gap=10), row(*map(labelled, self.obstructions)), fields.notes(), gap=6)
        )
        head = row(self.title, None, Button("Done", self.done.emit, "Esc"))
        self.setLayout(column(head, self.problem, fields, None, gap=4))
        self.setFocusProxy(fields.controls["length"])

    def _obstruct(self, place: int, text: str, spell: str) -> None:
        scene = self.context.table().scene
        assert isinstance(scene, Chase)
        words = (*scene.obstructions[:place], text, *scene.obstructions[place + 1 :])
        self.context.act(roster.edit_scene, "edit an obstruction", spell, obstructions=words)

    def refresh(self) -> bool:
        scene = self.context.table().scene
        self.fields.show_fields(scene)
        # After the first deal, tokens are moved by hand instead.
        self.fields.controls["head_start" if isinstance(scene, Chase) else "opening_gap"].setEnabled(
            not scene.round
        )
        if isinstance(scene, Chase):
            for field, words in zip(self.obstructions, scene.obstructions, strict=True):
                field.show_text(words)
        return True
