"""The Chase and Battle pages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.odds import percent
from starguild_desktop.rules.documents import Change, Document
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.games.starpunk import actions, attacks, movement, resolve, rolls, roster, rounds
from starguild_desktop.rules.games.starpunk.craft import Ship
from starguild_desktop.rules.games.starpunk.scenes import Battle, Chase, Fate, Scene, Side, Unit
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.games.starpunk.traits import chance_of
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui.games.starpunk.action_panel import ActionPanel
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.games.starpunk.declaring import (
    AttackForm,
    DamageForm,
    Declaration,
    ManoeuvreForm,
    TraitForm,
)
from starguild_desktop.ui.games.starpunk.details import DetailsForm, mark
from starguild_desktop.ui.games.starpunk.scene_forms import AddForm, CardsForm, SetupForm
from starguild_desktop.ui.games.starpunk.track import Track
from starguild_desktop.ui.page import Command, Shell
from starguild_desktop.ui.play.scene_page import ScenePage
from starguild_desktop.ui.widgets.buttons import ENTER, Button
from starguild_desktop.ui.widgets.labels import remark
from starguild_desktop.ui.widgets.layout import card, column, holding
from starguild_desktop.ui.widgets.lines import LinesView
from starguild_desktop.ui.widgets.problems import Problem, attempt


def _weapon_line(table: StarpunkTable, unit: Unit, choice: attacks.Choice) -> Line:
    plan, weapon = attacks.likely_plan(table, unit.id, choice), choice.arms[0].weapon
    if plan.bars or not plan.shots:
        why = plan.bars or ("Nobody is left to fire at.",)
        words = why[0] if why[0].startswith(f"{choice.name} ") else f"{choice.name}: {why[0]}"
        return Line(words, explanation=" ".join(why), key=choice.name, quiet=True)
    step = plan.shots[0].step
    gunner = table.person(step.person)
    assert gunner
    hits = f"{percent(chance_of(rolls.trait_roll(table, step, gunner)))} to hit"
    why_so = f"At {table.name(step.target)}: Shooting {step.bonus.continued()} against {step.against.value}."
    detail = f"{weapon.figures()}, at {table.name(step.target)}"
    return Line(choice.name, hits, why_so, detail, choice.name)


def _advice(table: StarpunkTable, unit: Unit) -> str:
    open_to = [each.name for each in movement.manoeuvres(table, unit.id) if not each.bars]
    listed = ", ".join(open_to[:3]) + "…" * (len(open_to) > 3)
    return f"M manoeuvres: {listed}\n" * bool(open_to) + "N ends the turn."


class TrackPage(ScenePage):
    scene_kind: ClassVar[type[Scene]]
    action_panel: ActionPanel
    keys = (
        ("1–9, 0", "Select, or target, that row"),
        ("← →", "In a form: choose the weapon or manoeuvre"),
        ("+ −", "In a form: modifier"),
    )

    def __init__(self, shell: Shell) -> None:
        context = self.context = StarpunkContext(shell)
        super().__init__(shell)
        self.track = Track(
            self._boxed,
            self._pointed,
            self.details,
            lambda key, position: context.act(roster.place, key, position),
        )
        self.track.empty = "Nobody is here yet. Press J to add craft, or people on foot."
        self.offer_menu(self.track)
        self.weapons, self.about = LinesView("Weapons"), remark()
        self.weapons.chosen = lambda line: self.action_panel.open(
            AttackForm(context, context.table().scene.turn, line.key)
        )
        tools = (
            Button(label, partial(self.run, key), key, "quiet")
            for label, key in (
                ("Attack", "A"),
                ("Manoeuvre", "M"),
                ("Trait", "K"),
                ("Cards", "C"),
                ("Details", "I"),
            )
        )
        self.action_panel = ActionPanel(context, holding(column(self.weapons, self.about, None)), *tools)
        self.next = Button("", partial(self.run, "N"), "N", "primary")
        buttons = (
            Button("Add", partial(self.run, "J")),
            Button("Set up", partial(self.run, "S")),
            self.more,
            self.next,
        )
        self.body = holding(
            column(
                (card(self.header(*buttons), self.track, gap=4, margin=12), 6), (self.action_panel, 5), gap=10
            )
        )

    def makers(self) -> Sequence[Command]:
        return [Command(f"New {self.noun}", self.new, "Ctrl+N")]

    def blank(self) -> Scene:
        """A new scene. If the crew has one ship that is not a wreck, it is there."""
        table = self.context.play.table(self.scene_kind(id=new_id(), name=self.fresh_name(self.title)))
        if len(ships := [each for each in self.workspace.every(Ship) if not each.wrecked]) == 1:
            roster.add(table, ships[0], Side.PARTY)
        return table.scene

    def new(self) -> None:
        self.begin(Change(f"new {self.noun}", (self.blank(),)))

    def show_scene(self, scene: Document | None) -> None:
        if self.context.scene_id != (wanted := scene.id if scene else ""):
            self.context.scene_id = wanted
            self.action_panel.discard()
        self.stack.present(self.body if scene else self.empty)
        if isinstance(scene, Scene):
            self.public = bool(scene.round)  # one that is being prepared stays off the player screen
            self._draw(self.context.table())
            self.action_panel.refresh()

    def _draw(self, table: StarpunkTable) -> None:
        scene = table.scene
        self.status.say(scene.status(), "dazed" if scene.outcome else "plain")
        self.track.show_table(table)
        unit = None if scene.outcome else scene.find(scene.turn)
        last = all(each.acted or each.id == scene.turn for each in table.running())
        self.next.say("Next round" if scene.round and last else "Next turn" if scene.turn else "Deal")
        self.next.setEnabled(not scene.outcome)
        armed = attacks.choices(table, unit) if unit and not table.out(unit) and not scene.steps else []
        self.weapons.show_lines([_weapon_line(table, unit, each) for each in armed] if unit else ())
        if unit:
            self.action_panel.title.setText(f"{table.name(unit.id)}’s turn, on the {unit.card}")
            self.about.setText(_advice(table, unit))
        else:
            waiting = "C enters real cards, and N deals them here." * (not scene.outcome)
            self.action_panel.title.setText(
                scene.outcome or ("Next to act" if scene.turn else "Waiting for cards")
            )
            self.about.setText(
                f"{'N goes on.' if scene.turn and waiting else waiting}\n\n{scene.notes[:600]}".strip()
            )

    def take_keys(self) -> None:
        ((self.action_panel.keys_to or self.track) if self.context.scene_id else self.empty).setFocus()

    def problem_label(self) -> Problem | None:
        return self.action_panel.problem_label if self.context.scene_id else None

    def _acting(self) -> str:
        """Whoever is selected, or else has the turn."""
        scene = self.context.table().scene
        if key := next(iter(self.track.selected), scene.turn if scene.find(scene.turn) else ""):
            return key
        raise Refusal(
            "Select a token first, by its digit or with a click."
            if scene.units
            else "Nobody is here yet. J adds someone."
        )

    def _aboard(self) -> list[str]:
        table = self.context.table()
        return [person.id for person in table.aboard(table.scene.unit(self._acting()))]

    def _boxed(self, key: str, line: Line, box: int) -> None:
        mark(self.context.changer(roster.edit_subject, key), self.context.table().subject(key), line, box)

    def _pointed(self, key: str) -> None:
        if isinstance(self.action_panel.form, Declaration):
            self.track.clearSelection()
            self.take_keys()
            self.action_panel.form.point_at(key)

    def details(self, key: str) -> None:
        self.action_panel.open(DetailsForm(self.action_panel, key))

    def _next(self) -> None:
        self.context.act(rounds.next_turn)
        self.track.clearSelection()
        if rounds.cardless(self.context.table()):
            self.action_panel.open(CardsForm(self.context))
        else:
            self.action_panel.close_form()

    def _waive(self) -> None:
        if not isinstance(self.action_panel.form, Declaration):
            raise Refusal(
                "W allows an attack or manoeuvre that the rules bar. Declare one first, with A or M."
            )
        self.action_panel.form.waive()

    def _unshake(self) -> None:
        table = self.context.table()
        shaken = [person for key in self._aboard() if (person := table.person(key)) and person.shaken]
        self.context.act(
            actions.unshake, max(shaken, key=lambda each: each.bennies).id if shaken else self._acting()
        )

    def _nudge(self, step: int) -> None:
        unit = self.context.table().scene.unit(self._acting())
        self.context.act(roster.place, unit.id, unit.position + step)

    def _hide(self) -> None:
        unit = self.context.table().scene.unit(self._acting())
        self.context.act(
            roster.edit_unit, unit.id, "reveal" if unit.hidden else "hide", hidden=not unit.hidden
        )

    def commands(self) -> Sequence[Command | None]:
        context, act, show, acting = self.context, self.context.act, self.action_panel.open, self._acting

        def guarded(run: Callable[[], object]) -> None:
            self.required()
            run()

        own = (
            Command("Next turn, or deal", self._next, "N"),
            Command("Attack", lambda: show(AttackForm(context, acting())), "A"),
            Command(
                "Manoeuvre: dogfight, join or break away", lambda: show(ManoeuvreForm(context, acting())), "M"
            ),
            Command("Allow what the rules bar", self._waive, "W"),
            Command("Trait roll", lambda: show(TraitForm(context, self._aboard())), "K"),
            Command(
                "Damage from a hazard", lambda: show(DamageForm(context, [acting(), *self._aboard()])), "T"
            ),
            Command("Spend a Benny on this roll", lambda: act(resolve.spend_benny), "R"),
            Command("End Shaken with a Benny", self._unshake, "D"),
            Command("Enter real cards…", lambda: show(CardsForm(context)), "C"),
            None,
            Command("Details, stations and wounds", lambda: self.details(acting()), "I"),
            Command("Give them the turn", lambda: act(rounds.give_turn, acting()), "Shift+N"),
            Command("Move the token on", partial(self._nudge, 1), "]"),
            Command("Move the token back", partial(self._nudge, -1), "["),
            Command("They give up", lambda: act(roster.set_fate, acting(), Fate.GAVE_UP), "G"),
            Command("They are caught", lambda: act(roster.set_fate, acting(), Fate.CAUGHT), "Shift+G"),
            Command("Hide or reveal", self._hide, "H"),
            Command("Remove the selected", lambda: act(roster.remove, *self.track.selected), "Del"),
            None,
            Command("Add a token…", lambda: show(AddForm(context)), "J"),
            Command("Set up the track, and notes…", lambda: show(SetupForm(context)), "S"),
        )
        return [
            *(each and each._replace(run=partial(guarded, each.run)) for each in own),
            *self.scene_commands(),
        ]

    def hints(self) -> Sequence[str]:
        usual = (
            "N next",
            "A attack",
            "M manoeuvre",
            "C real cards",
            "I details",
            "[ ] move",
            "J add",
            "1–9 select",
        )
        return (self.action_panel.hints() or usual) if self.context.scene_id else ()

    def _digit(self, place: int) -> None:
        if place >= len(self.track.rows):
            raise Refusal(f"No token has the number {place + 1}.")
        if not (self.action_panel.form and self.action_panel.form.point_at(self.track.rows[place].id)):
            self.track.go_to(place)
            self.track.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.context.scene_id:
            event.ignore()
        elif event.text().isascii() and event.text().isdigit():
            attempt(self, partial(self._digit, (int(event.text()) - 1) % 10))
        elif event.key() in ENTER and self.track.hasFocus() and self.action_panel.keys_to:
            self.take_keys()
        elif event.key() in ENTER and self.track.hasFocus() and self.track.selected:
            attempt(self, partial(self.details, self.track.selected[0]))
        else:
            if event.key() == Qt.Key.Key_Escape:
                self.track.clearSelection()
            event.ignore()


class ChasePage(TrackPage):
    title, icon, kinds, noun, scene_kind = "Chase", "chevrons", (Chase.kind,), "chase", Chase
    lesson = "A chase deals cards, moves tokens along a track, and can turn into a dogfight."


class BattlePage(TrackPage):
    title, icon, kinds, noun, scene_kind = "Battle", "sights", (Battle.kind,), "battle", Battle
    lesson = "A battle is for capital ships, their fighter screens, and dogfights with nowhere to run."
