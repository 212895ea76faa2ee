"""The NPC library: a card, the slider that scales it, and the odds beside it."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import NAME_LIMIT, Change, named
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.games.starguild import chances, forecast, roster
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.cards import npc_card
from starguild_desktop.rules.games.starguild.npc import LEVELS, Npc
from starguild_desktop.rules.games.starguild.scenes import MEMBER_LIMIT
from starguild_desktop.services import library
from starguild_desktop.services.workspace import Summary, new_id
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starguild import shares
from starguild_desktop.ui.games.starguild.action_panel import ActionPanel
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.forecast_panel import ForecastPanel
from starguild_desktop.ui.games.starguild.level_slider import LevelSlider
from starguild_desktop.ui.games.starguild.person import Columns, prime
from starguild_desktop.ui.games.starguild.reinforce import reinforce
from starguild_desktop.ui.games.starguild.stats_editor import StatsEditor
from starguild_desktop.ui.library.library_list import LibraryList
from starguild_desktop.ui.page import Command, Page, Shell
from starguild_desktop.ui.play.scene_page import teaching
from starguild_desktop.ui.shell.file_menu import print_preview
from starguild_desktop.ui.widgets.buttons import ENTER, Button
from starguild_desktop.ui.widgets.charts import OddsBars
from starguild_desktop.ui.widgets.fields import NotesField, Spin, TextField, labelled
from starguild_desktop.ui.widgets.labels import Chip, Label, heading, remark, title
from starguild_desktop.ui.widgets.layout import Stack, card, column, divider, holding, row, scrolling
from starguild_desktop.ui.widgets.lines import LinesView
from starguild_desktop.ui.widgets.problems import Answering, Problem, attempt

_FIRST_SHOWN = "starguild-starter/rancher"
PARTY_COUNTED = 8  # the odds and the forecast are for this many characters at most


class NpcPage(Page):
    title, icon, kinds = "NPCs", "card", (Npc.kind,)
    keys = (("← → or 0–9", "Level"), ("↑ ↓", "Another NPC"), ("Enter", "Add to combat"))

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.context = StarguildContext(shell)
        self.play, self._editing, self._attack = self.context.play, "", ""
        self._stored: object = None
        self._every: list[Summary] = []
        self._party: list[Actor] = []
        self.editor: _Editor | None = None
        self.shelf = LibraryList("NPCs", self._choose, Button("+ New", self._new, look="quiet"))
        self.name, self.rank, self.description = title(), Chip(tone="dazed"), remark()
        self.slider = LevelSlider(self._slid)
        self.edit = Button("Edit", self._edit, "E")
        self.delete = Button("Delete", self._delete)
        buttons = (
            self.delete,
            Button("Duplicate", self._duplicate),
            Button("Print", partial(print_preview, shell)),
            self.edit,
        )
        head = card(row(self.name, self.rank, None, *buttons, gap=6), self.description, self.slider, gap=4)
        self.columns, self.extras, self.notes = Columns(), LinesView("Notes"), Label(wrap=True)
        self.conflict = LinesView("Conflict", roomy=True)
        self._notes = holding(column(divider(), heading("Notes"), self.extras, self.notes, gap=5))
        self.card = scrolling(
            column(self.columns, self._notes, divider(), heading("Conflict"), self.conflict, None, gap=6)
        )
        self.middle = Stack()
        self.count = Spin("How many", 1, MEMBER_LIMIT, lambda _count: self._forecast())
        self.count.show_value(3)
        adders = (
            Button("Add to chase", partial(self._add, "Chase")),
            Button("Add to combat", partial(self._add, "Combat"), "Enter", "primary"),
        )
        foot = card(row(Label("How many", "muted"), self.count, None, *adders), margin=10)
        self.odds, self.forecast = OddsBars(), ForecastPanel(self.slider.setValue)
        self.back = Button("Back", self._put_away, "Esc", "quiet")
        home = holding(column(self.odds, divider(), (self.forecast, 1), gap=8))
        self.action_panel = ActionPanel(self.context, home, self.back, narrow=True)
        self.action_panel.setFixedWidth(theme.em(26))
        self.columns.rolls_on(self.action_panel, self._guest, (self.extras,))
        self.conflict.chosen, self.conflict.rolled = self._pick_attack, self._roll_attack
        self.body = holding(
            row((column(head, (card(self.middle), 1), foot, gap=10), 1), self.action_panel, gap=10)
        )
        self.empty = teaching(
            "An NPC is one card that scales from novice to legend.",
            Button("New NPC", self._new, look="primary"),
        )
        self.stack = Stack()
        self.setLayout(row(self.shelf, (self.stack, 1), gap=10))
        level = self.recall("level")
        self.slider.blockSignals(True)
        self.slider.setValue(int(level) if level in map(str, LEVELS) else 0)
        self.slider.blockSignals(False)
        self.action_panel.dismiss()

    @property
    def npc(self) -> Npc:
        if self.context.guest is None:
            raise Refusal("There is no NPC yet. Ctrl+N makes one.")
        return self.context.guest[0]

    @property
    def subject(self) -> str:
        return self.context.guest[0].id if self.context.guest else ""

    @property
    def level(self) -> int:
        return self.slider.value()

    def actor(self) -> Actor:
        return Actor.of_npc(self.npc, self.slider.value(), self.play.house)

    def _guest(self) -> str:
        return roster.bring_in(self.context.table(), self.npc, self.slider.value())

    def open(self, subject: str) -> None:
        self._choose(subject)
        self.shelf.reveal(subject)

    def _choose(self, subject: str) -> None:
        self.action_panel.dismiss()
        super().open(subject)

    def refresh(self) -> None:
        if (stored := (library.packs(self.workspace), self.workspace.summaries(Npc))) != self._stored:
            mine = (each._replace(tags=f"{each.tags}\nMine".strip()) for each in stored[1])
            self._stored, self._every = stored, [*library.pack_summaries(self.workspace, Npc), *mine]
        wanted = chain((self.recall("subject"), _FIRST_SHOWN), (each.id for each in self._every))
        npc = next(filter(None, map(self.play.npc, wanted)), None)
        self.context.guest = (npc, self.slider.value()) if npc else None
        self.shelf.show_all(self._every, self.subject)
        self.stack.present(self.body if npc else self.empty)
        if npc is None:
            return
        editing = self._editing == npc.id
        if editing and not self.editor:
            self.editor = _Editor(self)
        self.middle.present(self.editor.area if editing and self.editor else self.card)
        self.edit.say("Done" if editing else "Edit")
        self.delete.setVisible(bool(self.workspace.find(Npc, npc.id)))
        self.name.setText(npc.name)
        self.description.say(npc.description[:400])
        self._party = self.play.party(PARTY_COUNTED)
        self._draw()
        self.action_panel.refresh()
        self.back.setVisible(self.action_panel.home.isHidden())

    def _slid(self) -> None:
        self.context.guest = (self.npc, self.slider.value())
        self._draw()
        if self.action_panel.form:
            self.action_panel.refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.remember("level", str(self.slider.value()))

    def _draw(self) -> None:
        """All that depends on the level."""
        npc, actor = self.npc, self.actor()
        sheet = npc_card(npc, actor.level, actor.house)
        attack = named(actor.attacks, self._attack) or named(actor.attacks, forecast.strongest(actor).name)
        attack = attack or actor.attacks[0]
        self.rank.setText(sheet.subtitle)
        notes = sheet.section("Notes")
        if self.editor and self._editing == npc.id:
            self.editor.refresh()
        else:
            self.columns.show_sheet(sheet)
            self.extras.show_lines(notes.lines)
            self.notes.say(notes.text)
            self._notes.setVisible(bool(notes.lines or notes.text))
            self.conflict.show_lines(sheet.section("Conflict").lines, f"attack:{attack.name}")
        self.action_panel.home_title = f"One {attack.name} attack"
        basis = f"Against DC {attack.dc}, misses included. {shares.EXACT}"
        odds = ((each, chances.attack_odds(actor, attack, each)) for each in self._party)
        self.odds.show_bars(
            [(shares.save_shares(found, attack.track), each.name, basis) for each, found in odds]
        )
        self._forecast()

    def _forecast(self) -> None:
        foe = Actor.of_npc(self.npc, 0, self.play.house)
        fighters = [forecast.Fighter(each, True, forecast.strongest(each)) for each in self._party]
        fighters += [forecast.Fighter(foe, False, forecast.strongest(foe))] * self.count.value()
        self.forecast.show_fight(
            fighters, self.slider.value(), f"Party against {self.count.value()} × {foe.name}"
        )

    def _pick_attack(self, line: Line) -> None:
        self._attack = line.label
        self._put_away()

    def _roll_attack(self, line: Line) -> None:
        self._attack = line.label
        prime(self.action_panel, self._guest(), line)

    def _put_away(self) -> None:
        self.action_panel.dismiss()
        self.refresh()
        self.shell.settle()

    def _add(self, page: str) -> None:
        reinforce(self.shell, page, self.npc, self.slider.value(), self.count.value())

    def _own(self, label: str, npc: Npc, *, edit: bool) -> None:
        self.workspace.put(label, npc)
        self._editing = npc.id * edit
        self.open(npc.id)
        self.take_keys()

    def _new(self) -> None:
        self._own("new NPC", Npc(id=new_id(), name="New NPC"), edit=True)

    def _duplicate(self) -> None:
        copy = self.npc.but(id=new_id(), name=f"{self.npc.name[: NAME_LIMIT - 5]} copy")
        self._own(f"duplicate {self.npc.name}", copy, edit=True)

    def _edit(self) -> None:
        if not self.workspace.find(Npc, self.npc.id):
            self._own(f"copy {self.npc.name}", self.npc.but(id=new_id()), edit=True)
            self.shell.tell("This is your own copy. The pack’s card stays as it was.")
            return
        self._editing = "" if self._editing == self.npc.id else self.npc.id
        self.open(self.npc.id)
        self.take_keys()

    def _delete(self) -> None:
        npc = self.npc
        if not self.workspace.find(Npc, npc.id):
            raise Refusal(f"{npc.name} belongs to a pack, and goes only when the pack is switched off.")
        rows = [item.id for item in self.shelf.list.rows]
        after = rows[rows.index(npc.id) + 1 :] + rows[::-1] if npc.id in rows else rows
        self.workspace.commit(Change(f"delete {npc.name}", remove=(npc.id,)))
        self.open(next((each for each in after if each != npc.id), npc.id))
        self.shell.tell(f"Deleted {npc.name}. Undo brings it back.")

    def take_keys(self) -> None:
        if self.editor and self._editing == self.subject and not self.action_panel.keys_to:
            self.editor.name.setFocus()
            self.editor.name.selectAll()
        else:
            (self.action_panel.keys_to or self.shelf).setFocus()

    def problem_label(self) -> Problem | None:
        return self.action_panel.problem

    def commands(self) -> Sequence[Command | None]:
        return [
            Command(
                "Search NPCs",
                lambda: self.shelf.search.setFocus(Qt.FocusReason.ShortcutFocusReason),
                "Ctrl+F",
            ),
            Command("New NPC", self._new, "Ctrl+N"),
            Command("Edit this NPC", self._edit, "E"),
            Command("Duplicate this NPC", self._duplicate, "Ctrl+D"),
            Command("Delete this NPC", self._delete, "Del"),
            None,
            Command("One more", lambda: self.count.setValue(self.count.value() + 1), "]"),
            Command("One fewer", lambda: self.count.setValue(self.count.value() - 1), "["),
            Command("Add to combat", partial(self._add, "Combat")),
            Command("Add to chase", partial(self._add, "Chase"), "Shift+C"),
            *(
                Command(
                    f"Find the level for {'a' if word == 'deadly' else 'an'} {word} fight",
                    partial(self.forecast.find_level, word),
                    "F" * (word == "even"),
                )
                for word, _ in forecast.DIFFICULTIES
            ),
            None,
            *self.action_panel.commands(self._guest, lambda: [self._guest()])[:5],
        ]

    def hints(self) -> Sequence[str]:
        return self.action_panel.hints() or (
            "←→ level",
            "↑↓ NPC",
            "[ ] how many",
            "Enter add to combat",
            "E edit",
            "F even fight",
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, editing = event.key(), self._editing == self.subject
        if not self.context.guest:
            event.ignore()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.slider.setValue(self.slider.value() + (1 if key == Qt.Key.Key_Right else -1))
        elif event.text().isascii() and event.text().isdigit():
            self.slider.setValue(int(event.text()))
        elif key in ENTER and not editing:
            attempt(self, partial(self._add, "Combat"))
        elif key == Qt.Key.Key_Escape:
            attempt(self, self._edit if editing else self._put_away)
            self.take_keys()
        else:
            event.ignore()


class _Editor(StatsEditor):
    def __init__(self, page: NpcPage) -> None:
        super().__init__(page.play, lambda: page.npc, page.actor)
        self._page = page
        self.name = TextField("Name", partial(self._type, "name"))
        self.tags = TextField("Tags", self._tag, "Separated by commas")
        self.description = TextField("Description", partial(self._type, "description"))
        self.notes = NotesField("Notes", partial(self._type, "notes"), 3)
        words = Answering(row(labelled(self.name), labelled(self.tags)))
        self.area = scrolling(column(words, labelled(self.description), self, labelled(self.notes), None))

    def _type(self, field: str, text: str, spell: str) -> None:
        self.change(f"edit {field}", lambda npc: npc.but(**{field: text}), spell)

    def _tag(self, text: str, spell: str) -> None:
        tags = dict.fromkeys(filter(None, (each.strip() for each in text.replace(";", ",").split(","))))
        self.change("edit tags", lambda npc: npc.but(tags=tuple(tags)), spell)

    def refresh(self) -> None:
        npc, actor = self._page.npc, self.actor()
        self.name.show_text(npc.name)
        self.tags.show_text(", ".join(npc.tags))
        self.description.show_text(npc.description)
        self.notes.show_text(npc.notes)
        self.columns.show_sheet(npc_card(npc, actor.level, actor.house, every_skill=True))
        super().refresh()
