"""Scattered Stars at the table: challenges, attacks, harm, training and days."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.games.scattered_stars import challenges, growth, ratings, sheets
from starguild_desktop.rules.games.scattered_stars.content import MOST_RATING, SkillKind, by_name
from starguild_desktop.rules.games.scattered_stars.house_rules import HouseRules
from starguild_desktop.rules.games.scattered_stars.people import Character, Due, Figure, StarsTable
from starguild_desktop.rules.games.turn_based.table import declare
from starguild_desktop.rules.names import sort_key
from starguild_desktop.ui.games.scattered_stars import building
from starguild_desktop.ui.games.scattered_stars.skill_tree import SkillTree
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter, PersonContext, Verb
from starguild_desktop.ui.games.turn_based.forms import (
    AmountForm,
    Options,
    RollForm,
    VerbForm,
    award_form,
    for_whom,
    names_of,
    number_form,
)
from starguild_desktop.ui.library.guide import StepView, WizardPlan
from starguild_desktop.ui.page import Command, place_of
from starguild_desktop.ui.widgets.amount import Amount
from starguild_desktop.ui.widgets.fields import Combo, Entry, Spin, Tick, labelled
from starguild_desktop.ui.widgets.labels import Label
from starguild_desktop.ui.widgets.layout import row
from starguild_desktop.ui.widgets.lists import Item
from starguild_desktop.ui.widgets.problems import attempt

HARDER = "Modifier: plus is harder"
INJURIOUS = "Injury only"


class AttackForm(RollForm):
    """A form for an attack, in which a digit chooses the target by their place in the scene."""

    def __init__(self, context: PersonContext, start: str) -> None:
        self._table = context.table()
        self._known = context.play.content.skills
        self._figure: Figure = context.person
        self._table.require_numbers([context.who])
        if not self._figure.weapons:
            raise Refusal(
                f"{self._figure.name} has no weapon. Edit their sheet; Fists are among the weapons."
            )
        scene = self._table.scene if self._table.in_scene else None
        self._people = self._table.present()
        targets = [
            (f"{place}. {each.name}", each.id)
            for place, each in enumerate(self._people, 1)
            if each.id != context.who and not (scene and scene.member(each.id).name_only)
        ]
        self.target = Combo("Target", [("Nobody: only roll", ""), *targets])
        foes = (
            each.id
            for each in self._people
            if scene
            and not each.out
            and scene.member(each.id).side not in (scene.member(context.who).side, "neutral")
        )
        self.target.show_value(next(foes, ""))
        items = [
            Item(weapon.name, weapon.name, chip=f"{self._attack(weapon.name, 0, None).rating.value}%")
            for weapon in self._figure.weapons
        ]
        super().__init__(
            context,
            f"{self._figure.name} attacks",
            items,
            lambda _figure, name, modifier, holding: [self._attack(name, modifier, INJURIOUS in holding)],
            lambda _figure, name: {
                INJURIOUS: bool((blow := self._attack(name, 0, None).blow) and blow.injurious)
            },
            HARDER,
            labelled(self.target, "Target (press their digit)"),
            start=start,
            searched=False,
        )
        self.tab_through(self.options, self.target, self.modifier, self.waits)

    def _attack(self, name: str, modifier: int, injurious: bool | None) -> Due:
        weapon = next(each for each in self._figure.weapons if each.name == name)
        target = self._table.find(self.target.value)
        house = self._table.campaign.house
        return challenges.attack(self._figure, weapon, target, house, self._known, modifier, injurious)

    def declaration(self, waits: bool | None) -> Verb:
        injurious = INJURIOUS in self.holding(self._figure)
        chosen = (self._figure.id, self.options.choice, self.target.value, self.modifier.value())
        return lambda table: challenges.declare_attack(table, *chosen, injurious, waits)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place = place_of(event)
        if place is None:
            super().keyPressEvent(event)
        else:
            attempt(self, partial(self._aim, place))

    def _aim(self, place: int) -> None:
        if place >= len(self._people):
            raise Refusal(f"Nobody is in place {place + 1}.")
        if self._people[place].id == self._figure.id:
            raise Refusal(f"{self._figure.name} is the attacker. Press the target’s digit.")
        self._table.require_numbers([self._people[place].id])
        self.target.show_value(self._people[place].id)


class StarsAdapter(GameAdapter):
    """Scattered Stars' commands, sheet and wizard, for the turn-based pages."""

    sheet_sides = ((sheets.SKILLS,), ("Weapons", "Gear", "Training", "Starting points", "Ledger"))
    card_lead = "Weapons"
    lesson = "A scene keeps your order of turns and everyone’s harm. Ending it rolls for the ticked skills."
    hints = ("K challenge", "A attack", "D harm", "T train", "Shift+E end the scene", "Ctrl+Shift+D days")

    @property
    def house(self) -> HouseRules:
        house: HouseRules = self.context.play.house
        return house

    @property
    def known(self) -> tuple[SkillKind, ...]:
        return tuple(self.context.play.content.skills)

    def plan(self) -> WizardPlan:
        return building.plan(self.context)

    def section_view(self, title: str) -> StepView | None:
        return SkillTree(self) if title == sheets.SKILLS else None

    def _skills(self, figure: Figure) -> dict[str, int]:
        """Their own and the packs', with their ratings, the best first."""
        tree = ratings.Tree(figure, self.house, self.known)
        rated = {each.name: tree.rating(each.name) for each in by_name(self.known, figure.skills).values()}
        if not rated:
            raise Refusal(f"{figure.name} has no skills, and no pack offers any.")
        order = sorted(
            rated, key=lambda name: (rated[name][1] != name, -rated[name][0].value, sort_key(name))
        )
        return {name: rated[name][0].value for name in order}

    def _roll(
        self, figure: Figure, skill: str, modifier: int = 0, _holding: Collection[str] = ()
    ) -> list[Due]:
        return [challenges.challenge(figure, skill, self.house, self.known, modifier)]

    def _challenge(self, start: str = "", people: Sequence[Figure] = ()) -> None:
        people = people or [self.context.person]
        items = [Item(name, name, chip=f"{rating}%") for name, rating in self._skills(people[0]).items()]
        if len(people) > 1:
            items = [each._replace(chip="") for each in items]  # each has a rating of their own
        title = f"A challenge for {names_of(people)}"
        self.float(
            RollForm(
                self.context, title, items, self._roll, lambda *_: {}, HARDER, start=start, people=people
            )
        )

    def _attack(self, start: str = "") -> None:
        self.float(AttackForm(self.context, start))

    def _harm(self, sign: int) -> None:
        people = self.context.people
        amount = Amount("Amount", 1, 9999)
        kind = Combo("Kind", [("Wound", "wound"), ("Injury", "injury")])
        kind.show_value("injury" if sign < 0 and not self.context.person.wound else "wound")

        def verb(table: StarsTable, points: int) -> str:
            return challenges.hurt(table, people, kind.value, sign * points)

        fields = row(labelled(amount), (labelled(kind), 1))
        self.float(
            AmountForm(
                self.context,
                "Take harm" if sign > 0 else "Heal",
                "Apply",
                verb,
                amount,
                for_whom(self.context),
                fields,
            )
        )

    def _set_harm(self, kind: str) -> None:
        who = self.context.who
        spin = Spin(kind.capitalize(), 0, 99_999, value=getattr(self.context.person, kind))

        def verb(table: StarsTable, amount: int) -> str:
            return challenges.set_harm(table, who, kind, amount)

        self.float(number_form(self.context, f"Set {kind.capitalize()} by hand", "Set", spin, verb))

    def _train(self) -> None:
        character = self.context.person
        known = self.known
        if not isinstance(character, Character):
            raise Refusal(f"{character.name} is an NPC, whose ratings are simply typed. Edit them.")
        points = Spin("Points", 1, MOST_RATING)
        trainer = Entry("Trainer", hint="Who teaches a new skill")
        free = Tick("Override: no cost")
        at_once = Tick("Override: no waiting")
        items = [
            Item(name, name, chip=f"+1 for {growth.next_cost(character, name)}")
            if growth.can_buy(character, name)
            else Item(name, name, chip=f"Learn for {growth.learning_cost(character)}", chip_tone="dazed")
            for name in self._skills(character)
        ]

        def verb(table: StarsTable) -> str:
            name = options.choice
            ruling = {"free": free.isChecked(), "at_once": at_once.isChecked()}
            # Someone raised to a skill may still prefer a trainer's 1D to starting from nothing.
            taught = trainer.text().strip() and not ratings.own(character, name).value
            if taught or not growth.can_buy(character, name):
                return growth.learn(table, character.id, name, trainer.text(), known, **ruling)
            return growth.buy(table, character.id, name, points.value(), **ruling)

        options = Options("Skill", items, "", lambda: form.foresee())
        title = f"Train {character.name}, who has {character.experience.value} experience"
        parts = (
            options.search,
            options,
            row(labelled(points), (labelled(trainer), 1)),
            row(free, at_once, None),
        )
        form: VerbForm = VerbForm(self.context, title, "Train", verb, options.search, *parts)
        form.tab_through(options.search, points, trainer, free, at_once)
        self.float(form)

    def _days(self) -> None:
        days = Amount("Days", -9999, 99_999, value=growth.next_completion(self.context.table()) or 1)
        title = f"Days pass, from day {self.context.table().campaign.day}"
        self.float(AmountForm(self.context, title, "Go on", growth.pass_days, days))

    def _end_scene(self) -> None:
        """From the Party page, it is the scene under way that ends, if there is one."""
        context = self.context
        last = context.play.table(context.shell.scene_id).scene
        running = last.id if last.round and not last.ended else ""
        context.play.act(context.scene_id or running, growth.end_scene)

    def choose(self, line: Line, *, at_once: bool = False) -> None:
        context = self.context
        kind, colon, name = line.key.partition(":")
        if kind + colon == sheets.SKILL and at_once:
            context.act(lambda table: declare(table, context.who, *self._roll(context.person, name)))
        elif kind + colon == sheets.TRAINING:
            cancel = partial(growth.cancel, who=context.who, name=name)
            anchor = Label(line.explanation, wrap=True)
            anchor.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.float(VerbForm(context, f"Training in {name}", "Give it up", cancel, anchor, anchor))
        elif kind == sheets.OUT:
            self.tick(line)
        else:
            {sheets.SKILL: self._challenge, sheets.WEAPON: self._attack, sheets.HARM: self._set_harm}[
                kind + colon
            ](name)

    def tick(self, line: Line) -> None:
        who = self.context.who
        name = line.key.removeprefix(sheets.SKILL)
        if line.key == sheets.OUT:
            self.context.act(partial(challenges.toggle_out, who=who))
        else:
            self.context.act(partial(growth.toggle_tick, who=who, name=name))

    def commands(self) -> Sequence[Command | None]:
        context = self.context
        return [
            Command("Challenge…", lambda: self._challenge(people=context.selected()), "K"),
            Command("Attack…", self._attack, "A"),
            Command("Harm…", partial(self._harm, 1), "D"),
            Command("Mend…", partial(self._harm, -1), "M"),
            Command("Train…", self._train, "T"),
            Command(
                "Experience…", lambda: self.float(award_form(context, "experience", 50, growth.award)), "P"
            ),
            Command(
                "Out of action, or back in",
                lambda: context.act(partial(challenges.toggle_out, who=context.person.id)),
                "Shift+O",
            ),
            Command("End the scene", self._end_scene, "Shift+E"),
            Command("Days pass…", self._days, "Ctrl+Shift+D"),
        ]
