"""The Scene page of a troupe game, and adding NPCs to it from anywhere."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import ClassVar

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Change, Document
from starguild_desktop.rules.games.turn_based import turns, views
from starguild_desktop.rules.games.turn_based.encounter import MOST_MEMBERS, SIDES, Encounter
from starguild_desktop.rules.games.turn_based.people import NonPlayer, Person
from starguild_desktop.rules.games.turn_based.table import AnyTable
from starguild_desktop.services import library, search
from starguild_desktop.services.games.turn_based import AnyTroupe
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.turn_based import action_panel, builder
from starguild_desktop.ui.games.turn_based.action_panel import ActionPanel
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter, PersonContext
from starguild_desktop.ui.games.turn_based.builder import Builder
from starguild_desktop.ui.games.turn_based.forms import Options
from starguild_desktop.ui.games.turn_based.sheet_view import SheetView
from starguild_desktop.ui.page import Command, Offer, Shell
from starguild_desktop.ui.play.scene_page import ScenePage
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.fields import NotesField, Spin, Tick, labelled
from starguild_desktop.ui.widgets.forms import Form, ask
from starguild_desktop.ui.widgets.layout import card, column, holding, row
from starguild_desktop.ui.widgets.lists import Item
from starguild_desktop.ui.widgets.problems import Problem, attempt
from starguild_desktop.ui.widgets.roster import GaugeBar, Roster, Seat

_ORDER = re.compile(r"([0-9]{1,4}) ?[x×]? +(.+)", re.IGNORECASE)


def place_of(event: QKeyEvent) -> int | None:
    """The place in a list that a digit stands for. 0 is the tenth."""
    return "1234567890".index(event.text()) if event.text() in tuple("1234567890") else None


def reinforce(shell: Shell, troupe: AnyTroupe, person: Person, copies: int, *, hidden: bool = False) -> None:
    """Into the scene on show; or a new one, if that has ended or there is none."""
    page = shell.page(EncounterPage.title)
    assert isinstance(page, EncounterPage)
    scene = page.document()
    if not isinstance(scene, Encounter) or scene.ended:
        scene = troupe.new_scene(page.fresh_name("Scene"))
    if isinstance(person, NonPlayer):
        troupe.act(scene, turns.add_npcs, person, copies, hidden=hidden)
    else:
        troupe.act(scene, turns.add_characters, [person.id])
    page.open(scene.id)
    shell.tell(f"Added {f'{copies} × ' * isinstance(person, NonPlayer)}{person.name} to {scene.name}.")


def add_form(context: PersonContext, start: str = "") -> Form:
    workspace, table = context.troupe.workspace, context.table()
    absent = [each for each in table.party() if table.open_scene and not table.scene.find(each.id)]
    npcs = sorted(
        (each for each in library.listing(workspace) if each.kind == NonPlayer.kind),
        key=lambda each: each.name,
    )
    items = [
        *(Item(p.id, p.name, chip="Party") for p in absent),
        *(Item(n.id, n.name, tip=n.summary) for n in npcs),
    ]
    if not items:
        raise Refusal("There is nobody to add. Make an NPC first.")
    options = Options("Who joins", items, start, lambda: None)
    copies, hidden = Spin("How many", 1, MOST_MEMBERS), Tick("Hidden from the players")

    def keep() -> None:
        person = library.find(workspace, Person, options.choice) or workspace.get(Person, options.choice)
        reinforce(context.shell, context.troupe, person, copies.value(), hidden=hidden.isChecked())

    more = row(labelled(copies), hidden, None)
    return Form("Add to the scene", "Add", keep, options.search, options.search, options, more)


def offers(kind: type[AnyTroupe], shell: Shell, query: str) -> list[Offer]:
    """The finder's reading of "4 gua"."""
    match, troupe = _ORDER.fullmatch(query), kind(shell.workspace)
    if not match:
        return []

    def add(npc: Person) -> None:
        reinforce(shell, troupe, npc, int(match[1]))
        shell.go(EncounterPage.title)

    npcs = [each for each in library.listing(shell.workspace) if each.kind == NonPlayer.kind]
    return [
        Offer(f"Add {int(match[1])} × {npc.name}", npc.summary(), "Add", partial(add, npc))
        for index, _ in search.ranked(match[2], [each.name for each in npcs], 4)
        if (npc := library.find(shell.workspace, Person, npcs[index].id))
    ]


class EncounterPage(ScenePage):
    title, icon, kinds = "Scene", "sights", (Encounter.kind,)
    keys = (
        ("↑ ↓ or 1–9", "Choose someone"),
        ("Shift or Ctrl + click", "Choose several"),
        ("Drag", "Reorder"),
    )
    adapter_type: ClassVar[type[GameAdapter]]

    def __init__(self, shell: Shell) -> None:
        self.lesson = self.adapter_type.lesson
        super().__init__(shell)
        self.troupe = self.adapter_type.troupe(self.workspace)
        self.context = PersonContext(shell, self.troupe)
        self.adapter = self.adapter_type(self.context)
        self._drawing = False
        self.roster = Roster(lambda *_box: None, lambda _who: None, lambda _who: self._edit(), self._moved)
        self.roster.empty = "Nobody is here yet. J adds someone."
        self.roster.selectionModel().selectionChanged.connect(lambda *_change: self._selected())
        self.offer_menu(self.roster)
        self.advance = Button("Next turn", partial(self._do, turns.next_turn), "N", "primary")
        head = self.header(Button("Add", self._add, "J"), self.more, self.advance)
        self.sheet, self.action_panel = (
            SheetView(self.adapter, Button("Edit", self._edit, "E", "quiet"), small=True),
            ActionPanel(self.adapter),
        )
        self.body = holding(column((card(head, self.roster, gap=0), 1), (self.sheet, 1), gap=10))
        layout = self.layout()
        assert isinstance(layout, QHBoxLayout)
        layout.removeWidget(self.log)
        self.side = holding(column(self.action_panel, (self.log, 1), gap=10))
        self.side.setFixedWidth(theme.em(25))
        layout.addWidget(self.side)

    @cached_property
    def builder(self) -> Builder:
        return Builder(self, self.adapter, partial(self._build, ""))

    @property
    def building(self) -> bool:
        return bool(self.context.who) and self.recall("building") == f"{self.context.scene}{self.context.who}"

    def _build(self, key: str) -> None:
        self.remember("building", key)
        self.refresh()
        self.shell.settle()
        self.take_keys()

    def _edit(self) -> None:
        self._build(f"{self.context.scene}{self.context.person.id}")

    def makers(self) -> Sequence[Command]:
        return [Command("New scene", self._new, "Ctrl+N")]

    def _new(self) -> None:
        self.begin(Change("new scene", (self.troupe.new_scene(self.fresh_name("Scene")),)))

    def copied(self, scene: Document, key: str, name: str) -> Document:
        assert isinstance(scene, Encounter)
        members = [each.but(npc=each.npc and each.npc.but(due=())) for each in scene.members]
        return scene.but(id=key, name=name, members=members)

    def _seat(self, table: AnyTable, person: Person) -> Seat:
        scene, rules = table.scene, table.rules
        member = scene.member(person.id)
        hidden = (("Hidden from players", "plain"),) * member.hidden
        chips = (
            *(("Must roll", "dazed"),) * bool(person.due),
            *rules.conditions(person, table.campaign),
            *hidden,
        )
        about = SIDES[member.side] + f" · seen as {member.alias}" * bool(member.alias)
        active = scene.turn == person.id and not scene.ended
        order, why = str(member.rank[0]) if member.rank else "", rules.rank_words(member.rank)
        gauges = tuple(
            GaugeBar(views.gauge_words(each), each.value, each.most)
            for each in rules.gauges(person, table.campaign)
        )
        return Seat(
            person.id,
            order,
            person.name,
            member.side,
            about,
            (),
            chips,
            active,
            rules.is_out(person),
            why,
            gauges,
        )

    def show_scene(self, scene: Document | None) -> None:
        self.context.scene = scene.id if scene else ""
        if not isinstance(scene, Encounter):
            self.context.who, self.context.others, self.action_panel.owing = "", (), ""
            self.action_panel.hide()
            super().show_scene(scene)
            return
        table = self.context.table()
        people = table.present()
        self.status.say(scene.status)
        self.public = bool(scene.round)
        self.advance.say("Resume" if scene.ended else "Next turn" if scene.round else "Start")
        self._drawing = True
        self.roster.show_seats([self._seat(table, each) for each in people])
        self._drawing = False
        self._draw()

    def _selected(self) -> None:
        if not self._drawing:
            self._draw()

    def _draw(self) -> None:
        """The subject is whoever is being edited, else selected, else acting."""
        context, seats = self.context, self.roster.rows
        context.others = self.roster.selected
        edited = (seat.id for seat in seats if self.recall("building") == f"{context.scene}{seat.id}")
        context.who = next(
            iter((*edited, *context.others, *(s.id for s in seats if s.active), *(s.id for s in seats))), ""
        )
        before = self.stack.currentWidget()
        self.stack.present(self.builder if self.building else self.body)
        self.side.setVisible(not self.building)
        self.sheet.setVisible(bool(context.who))
        self.action_panel.show()
        if context.who:
            (self.builder if self.building else self.sheet).refresh()
        if (self.action_panel.refresh() or before is not self.stack.currentWidget()) and self.isVisible():
            self.take_keys()

    def take_keys(self) -> None:
        if self.building:
            self.builder.take_keys()
        else:
            (
                self.empty
                if not self.context.scene
                else self.action_panel.face
                if self.action_panel.owing
                else self.roster
            ).setFocus()

    def problem_label(self) -> Problem | None:
        return self.builder.problem if self.building else self.action_panel.problem

    def _do(self, verb: Callable[..., str], *args: object, **changes: object) -> None:
        self.troupe.act(self.required().id, verb, *args, **changes)

    def _moved(self, who: str, before: str) -> None:
        self._do(turns.move, who, before)

    def _add(self) -> None:
        self.adapter.float(add_form(self.context))

    def _hide(self) -> None:
        hidden = not self.context.table().scene.member(self.context.person.id).hidden
        self._do(turns.edit_member, self.context.people, "hide" if hidden else "reveal", hidden=hidden)

    def _side(self, side: str) -> None:
        self._do(turns.edit_member, self.context.people, "change sides", side=side)

    def _alias(self) -> None:
        people, now = self.context.people, self.context.table().scene.member(self.context.who).alias

        def keep(alias: str) -> None:
            self._do(turns.edit_member, people, "set an alias", alias=alias)

        self.adapter.float(ask("The name that the players see", "Set", "Alias", keep, now))

    def _notes(self) -> None:
        scene = self.context.table().scene

        def typed(text: str, merge: str) -> None:
            self.workspace.put(
                "edit the notes", self.workspace.get(Encounter, scene.id).but(notes=text), merge=merge
            )

        notes = NotesField("Scene notes", typed, 10)
        notes.show_text(scene.notes)
        self.adapter.float(Form(f"Notes on {scene.name}", "Done", lambda: None, notes, notes))

    def commands(self) -> Sequence[Command | None]:
        if self.building:
            return self.builder.commands()
        context, do = self.context, self._do
        return [
            Command("Next turn", partial(do, turns.next_turn), "N"),
            *self.adapter.commands(),
            None,
            Command("Add someone…", self._add, "J"),
            Command("Edit them", self._edit, "E"),
            Command("Give them the turn", lambda: do(turns.give_turn, context.person.id), "G"),
            Command("Move them earlier", lambda: do(turns.nudge, context.person.id, -1), "Alt+Up"),
            Command("Move them later", lambda: do(turns.nudge, context.person.id, 1), "Alt+Down"),
            Command("Hide or reveal them", self._hide, "V"),
            Command("Give them an alias…", self._alias),
            *(Command(f"Side: {words}", partial(self._side, side)) for side, words in SIDES.items()),
            Command("Remove them", lambda: do(turns.remove, *context.people), "Del"),
            None,
            Command("Scene notes…", self._notes),
            *self.scene_commands(),
        ]

    def hints(self) -> Sequence[str]:
        if self.building:
            return builder.HINTS
        return (
            action_panel.HINTS
            if self.action_panel.owing
            else ("N next turn", "1–9 choose", *self.adapter.hints, "J add")
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place = place_of(event)
        if place is not None and place < len(self.roster.rows) and not self.building:
            attempt(self, partial(self.roster.go_to, place))
        else:
            event.ignore()
