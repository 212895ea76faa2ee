"""The Crew page: Wild Cards and Extras."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.starpunk import actions, resolve
from starguild_desktop.rules.games.starpunk.craft import Craft
from starguild_desktop.rules.games.starpunk.people import MOST_BENNIES, Hero, Npc, Person
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui.choosers import choose_file
from starguild_desktop.ui.games.starpunk.action_panel import ActionPanel
from starguild_desktop.ui.games.starpunk.context import GUEST, StarpunkContext
from starguild_desktop.ui.games.starpunk.declaring import DamageForm, TraitForm
from starguild_desktop.ui.games.starpunk.editors import PersonEditor
from starguild_desktop.ui.games.starpunk.shelf_page import SheetView, ShelfPage
from starguild_desktop.ui.page import Command, Shell
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import remark
from starguild_desktop.ui.widgets.portrait import PICTURES, Portrait, read_portrait
from starguild_desktop.ui.widgets.problems import Problem


class CrewPage(ShelfPage):
    title, icon, kinds, noun = "Crew", "person", (Hero.kind, Npc.kind), "people"
    own, stock = Hero, Npc
    lesson = "A Wild Card or an Extra is a few trait dice, some Bennies and room for wounds."
    lacking = "These are NPCs. The players have no characters yet: Ctrl+N makes one."

    def __init__(self, shell: Shell) -> None:
        context = self.context = StarpunkContext(shell)
        editor = PersonEditor(self.change, lambda: context.play.content.weapons)
        super().__init__(shell, SheetView("Condition", "Weapons"), editor)
        for view in self.view.columns:
            view.chosen = self._prime
        home = remark("Click a trait to see its odds and roll it, with real dice or without.")
        self.action_panel = ActionPanel(context, home, Button("Trait", self._roll, "K", "quiet"), narrow=True)
        self.action_panel.title.setText("Rolls")
        self.portrait = Portrait(self._choose_portrait)
        self.lay_out(self.action_panel, self.portrait)

    def makers(self) -> Sequence[Command]:
        return [
            Command("New character", self._new_hero, "Ctrl+N"),
            Command("New NPC", lambda: self.keep("new NPC", Npc(id=new_id(), name="New NPC")), "Shift+N"),
        ]

    def _new_hero(self) -> None:
        self.keep("new character", Hero(id=new_id(), name="New character", bennies=self.play.house.bennies))

    def open(self, subject: str) -> None:
        self.action_panel.discard()
        super().open(subject)

    def draw(self, shown: Person | Craft) -> None:
        assert isinstance(shown, Person)
        self.context.guest = shown if isinstance(shown, Npc) else None
        self.portrait.show_person(shown.name, self.workspace.portrait(shown.portrait))
        self.action_panel.refresh()

    def _hero(self) -> Hero:
        if not isinstance(shown := self.required(), Hero):
            raise Refusal(f"{shown.name} is a card that scenes copy. Wounds and Bennies go on the copy.")
        return shown

    def _roll(self, trait: str = "") -> None:
        shown = self.required()
        if self.editing:
            self.run("E")
        self.action_panel.open(
            TraitForm(self.context, [shown.id if isinstance(shown, Hero) else GUEST], trait, narrow=True)
        )

    def _prime(self, line: Line) -> None:
        self._roll(line.label)

    def _hurt(self) -> None:
        hero = self._hero()
        if self.editing:
            self.run("E")
        self.action_panel.open(DamageForm(self.context, [hero.id], narrow=True))

    def _bennies(self, step: int) -> None:
        hero = self._hero()
        if not 0 <= hero.bennies + step <= MOST_BENNIES:
            raise Refusal(f"{hero.name} has {counted(hero.bennies, 'Benny', 'Bennies')} already.")
        self.change("give a Benny" if step > 0 else "take a Benny", bennies=hero.bennies + step)

    def _choose_portrait(self) -> None:
        who = self.required().id
        if not self.workspace.find(Person, who):
            raise Refusal("This sheet belongs to a pack. E makes your own copy, which can have a portrait.")

        def keep(path: Path) -> None:
            portrait = self.workspace.add_portrait(read_portrait(path))
            self.workspace.put("change the portrait", self.workspace.get(Person, who).but(portrait=portrait))

        choose_file(self.shell, "Choose a portrait", PICTURES, keep)

    def take_keys(self) -> None:
        if self.action_panel.keys_to and not self.editing:
            self.action_panel.keys_to.setFocus()
        else:
            super().take_keys()

    def problem_label(self) -> Problem | None:
        return self.action_panel.problem_label

    def commands(self) -> Sequence[Command | None]:
        act = self.context.act
        return [
            *super().commands(),
            Command("Trait roll", self._roll, "K"),
            Command("Damage from a hazard", self._hurt, "T"),
            Command("Spend a Benny on this roll", lambda: act(resolve.spend_benny), "R"),
            Command("End Shaken with a Benny", lambda: act(actions.unshake, self._hero().id), "D"),
            Command("Give a Benny", partial(self._bennies, 1), "]"),
            Command("Take a Benny", partial(self._bennies, -1), "["),
            Command("Choose a portrait…", self._choose_portrait),
        ]

    def hints(self) -> Sequence[str]:
        usual = ("↑↓ sheet", "E edit", "K trait roll", "T damage", "[ ] Bennies", "C add to the chase")
        return ("Tab next field", "Esc done") if self.editing else self.action_panel.hints() or usual
