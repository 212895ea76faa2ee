"""Declaring an attack, a manoeuvre, a trait roll or damage, with its odds in sight."""

from collections.abc import Collection, Sequence

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starpunk import actions, attacks, engineering, harm, movement, resolve
from starguild_desktop.rules.games.starpunk.attacks import ONE_SHOT
from starguild_desktop.rules.games.starpunk.people import ATTRIBUTES
from starguild_desktop.rules.games.starpunk.scenes import DueRoll
from starguild_desktop.rules.games.starpunk.stats import MOST_POINTS, read_damage
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.games.starpunk.traits import TARGET
from starguild_desktop.rules.games.starpunk.weapons import Mount
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.games.starpunk.declaration import StepsForm
from starguild_desktop.ui.widgets.fields import Entry, Spin


def _distinct(name: str, taken: Collection[str]) -> str:
    return f"{name} ({len(taken) + 1})" if name in taken else name


class AttackForm(StepsForm):
    """A form that declares an attack: a weapon, and its targets."""

    hints = (
        "←→ weapon",
        "1–9 or ↑↓ target",
        "+ − modifier",
        "Tab type faces",
        "X two actions",
        "Y allow",
        "Enter fire",
        "Esc cancel",
    )

    def __init__(self, context: StarpunkContext, key: str, weapon: str = "") -> None:
        table = context.table()
        found = attacks.choices(table, table.scene.unit(key))
        if not found:
            raise Refusal(f"{table.name(key)} has nothing to fire.")
        super().__init__(context, "Fire")
        self._key = key
        self._picked = False
        self.lay_out(self.modifier)
        usable = (each.name for each in found if not attacks.likely_plan(table, key, each).bars)
        self.choose(weapon or next(usable, found[0].name))

    def _choice(self, table: StarpunkTable) -> attacks.Choice:
        found = attacks.choices(table, table.scene.unit(self._key))
        return next((each for each in found if each.name == self.option), found[0])

    def choose(self, option: str) -> None:
        self.option = option
        table = self.context.table()
        choice = self._choice(table)
        if not self._picked:
            self.chosen = attacks.likely_targets(table, self._key, choice)
        self.chosen = self.chosen if choice.several else self.chosen[:1]
        self.refresh()

    def point_at(self, key: str) -> bool:
        """The first digit replaces the opening guess. For CIDS and emitters, more add to it."""
        if key == self._key:
            raise Refusal("That is the attacker. Choose another token.")
        self.context.table().require_numbers([key])
        before = self.chosen if self._picked and self._choice(self.context.table()).several else []
        self.chosen = [each for each in before if each != key] if key in before else [*before, key]
        self._picked = True
        self.refresh()
        return True

    def step_person(self, step: int) -> None:
        self._picked = True
        super().step_person(step)

    def doer(self) -> str:
        gunner = self._choice(self.context.table()).arms[0].gunner
        return gunner.id if gunner else ""

    def _plan(self, table: StarpunkTable) -> attacks.AttackPlan:
        return attacks.plan(
            table,
            self._key,
            self._choice(table),
            self.chosen,
            self.modifier.value(),
            single=self.ruled.get(ONE_SHOT, False),
        )

    def refresh(self) -> bool:
        table = self.context.table()
        unit = table.scene.find(self._key)
        if (
            unit is None
            or resolve.awaited(table)
            or not (found := attacks.choices(table, unit))
            or not table.aboard(unit)
        ):
            return False
        self.title.setText(f"{table.name(unit.id)} attacks")
        self.show_options([each.name for each in found])
        numbered = ((place, each) for place, each in enumerate(table.units(), 1) if each.id != unit.id)
        self.show_people(
            {
                f"{place % 10} {table.name(each.id)}" if place <= 10 else table.name(each.id): each.id
                for place, each in numbered
                if each.id in self.chosen
                or (each.side is not unit.side and not (table.out(each) or each.name_only))
            }
        )
        self.show_circumstances({ONE_SHOT: False} if self._choice(table).bursts else {})
        plan = self._plan(table)
        self.show_steps(table, [shot.step for shot in plan.shots], plan.bars, "Choose a target.")
        launching = self._choice(table).launches
        melee = self._choice(table).arms[0].weapon.mount is Mount.MELEE
        self.go.say("Launch" if launching else "Strike" if melee else "Fire")
        if launching:
            self.face.hide()
            self.working.setText(f"{self.working.text()} It arrives next round, if CIDS lets it.")
        return True

    def accept(self) -> None:
        self.context.act(
            actions.attack, self._plan(self.context.table()), self.faces(), allowed=self.allow.isChecked()
        )
        super().accept()


class ManoeuvreForm(StepsForm):
    """A form that declares a manoeuvre, such as starting or leaving a dogfight."""

    hints = ("←→ or 1–9 choose", "+ − modifier", "Tab type faces", "Y allow", "Enter go", "Esc cancel")

    def __init__(self, context: StarpunkContext, key: str) -> None:
        table = context.table()
        if table.scene.unit(key).flight or not movement.manoeuvres(table, key):
            raise Refusal(f"{table.name(key)} has no manoeuvre to make.")
        super().__init__(context, "Go")
        self._key = key
        self.lay_out(self.modifier)

    def _found(self, table: StarpunkTable) -> dict[str, movement.Manoeuvre]:
        found: dict[str, movement.Manoeuvre] = {}
        for each in movement.manoeuvres(table, self._key, self.modifier.value()):
            found[_distinct(each.name, found)] = each
        return found

    def point_at(self, key: str) -> bool:
        table = self.context.table()
        wanted = table.scene.unit(key)
        for name, each in self._found(table).items():
            if each.target and (
                each.target == key or attacks.dogfighting(table.scene.unit(each.target), wanted)
            ):
                self.choose(name)
                return True
        raise Refusal(f"There is no manoeuvre against {table.name(key)}.")

    def refresh(self) -> bool:
        table = self.context.table()
        if not table.scene.find(self._key) or resolve.awaited(table) or not (found := self._found(table)):
            return False
        self.title.setText(f"{table.name(self._key)} manoeuvres")
        self.show_options(list(found))
        self.show_people({})
        chosen = found[self.option]
        starting = "Starting a dogfight takes no roll. Nobody in it moves, and attacks are against Evasion."
        if chosen.step:
            self.show_steps(table, [chosen.step], chosen.bars)
        else:
            self.show_steps(
                table, [], chosen.bars, "One increment, with no roll." if chosen.way else starting
            )
        return True

    def accept(self) -> None:
        chosen = self._found(self.context.table())[self.option]
        self.context.act(actions.manoeuvre, self._key, chosen, self.faces(), allowed=self.allow.isChecked())
        super().accept()


class WorkForm(StepsForm):
    """A form that declares what an engineer does."""

    hints = ("←→ what", "↑↓ who", "+ − modifier", "Tab type faces", "Y allow", "Enter roll", "Esc cancel")

    def __init__(self, context: StarpunkContext, key: str) -> None:
        table = context.table()
        able = engineering.engineers(table, table.scene.unit(key))
        if not able:
            raise Refusal(f"{table.name(key)} is not a craft with someone aboard to work on it.")
        super().__init__(context, "Roll")
        self._key = key
        self.chosen = [able[0].id]
        self.lay_out(self.modifier)

    def doer(self) -> str:
        return self.chosen[0]

    def _jobs(self, table: StarpunkTable) -> dict[str, engineering.Job]:
        person = table.person(self.chosen[0])
        assert person
        found: dict[str, engineering.Job] = {}
        for each in engineering.jobs(table, table.scene.unit(self._key), person, self.modifier.value()):
            found[_distinct(each.name, found)] = each
        return found

    def refresh(self) -> bool:
        table = self.context.table()
        unit = table.scene.find(self._key)
        able = [each.id for each in engineering.engineers(table, unit)] if unit else []
        if self.chosen[0] not in able or resolve.awaited(table):
            return False
        self.title.setText(f"{table.name(self.chosen[0])} works on {table.name(self._key)}")
        self.show_people(_labelled_people(table, able))
        jobs = self._jobs(table)
        self.show_options(list(jobs))
        self.show_steps(table, [jobs[self.option].step], jobs[self.option].bars)
        self.working.setText(f"{jobs[self.option].about} {self.working.text()}")
        return True

    def accept(self) -> None:
        job = self._jobs(self.context.table())[self.option]
        self.context.act(actions.work, job, self.faces(), allowed=self.allow.isChecked())
        super().accept()


def _labelled_people(table: StarpunkTable, keys: Sequence[str]) -> dict[str, str]:
    """Two people may share a name."""
    labels: dict[str, str] = {}
    for key in dict.fromkeys(keys):
        labels[_distinct(table.name(key), labels)] = key
    return labels


class TraitForm(StepsForm):
    """A form that declares a trait roll: by one of some people, or with `together` by them all."""

    hints = ("←→ trait", "↑↓ who", "+ − modifier", "Tab type faces", "Enter roll", "Esc cancel")

    def __init__(
        self,
        context: StarpunkContext,
        people: Sequence[str],
        trait: str = "",
        *,
        narrow: bool = False,
        together: bool = False,
    ) -> None:
        if not people:
            raise Refusal("Nobody there can make a trait roll.")
        super().__init__(context, "Roll", trait)
        self._keys = people
        self.chosen = list(people) if together else [people[0]]
        self.target = Spin("Target number", 1, 40, self.redraw, value=TARGET)
        self.lay_out(self.modifier, self.target, narrow=narrow)

    def doer(self) -> str:
        return self.chosen[0]

    def _steps(self) -> list[DueRoll]:
        numbers = (self.modifier.value(), self.target.value())
        return [actions.trait_step(each, self.option, *numbers) for each in self.chosen]

    def refresh(self) -> bool:
        table = self.context.table()
        people = [person for key in self.chosen if (person := table.person(key))]
        if not people or resolve.awaited(table):
            return False
        self.title.setText(f"{people[0].name} rolls" if len(people) == 1 else f"{len(people)} people roll")
        skills = dict.fromkeys(skill for each in people for skill in each.skills)
        self.show_options((*ATTRIBUTES, *skills))
        self.show_people(_labelled_people(table, [key for key in self._keys if table.person(key)]))
        self.people.setVisible(len(self._keys) > 1)
        self.show_steps(table, self._steps())
        if len(people) > 1:
            self.face.hide()  # each is asked in turn
        return True

    def accept(self) -> None:
        steps = self._steps()
        self.context.act(actions.roll_traits, steps, self.faces())
        super().accept()


class DamageForm(StepsForm):
    """A form that declares damage from a hazard."""

    hints = ("Type the dice", "↑↓ who", "Tab type faces", "Enter roll", "Esc cancel")

    def __init__(self, context: StarpunkContext, targets: Sequence[str], *, narrow: bool = False) -> None:
        super().__init__(context, "Roll damage")
        self._keys = targets
        self.chosen = [targets[0]]
        self.dice = Entry("Damage", self.redraw, "2d6+1", text="2d6", fleeting=True)
        self.ap = Spin("AP", 0, MOST_POINTS, self.redraw)
        self.dice.selectAll()
        self.lay_out(self.dice, self.ap, narrow=narrow)
        self.options.hide()
        self.setFocusProxy(self.dice)
        self.tab_through(self.dice, self.ap, self.face)

    def refresh(self) -> bool:
        table = self.context.table()
        here = [key for key in self._keys if table.scene.find(key) or table.person(key)]
        if self.chosen[0] not in here or resolve.awaited(table):
            return False
        self.title.setText(f"Damage to {table.name(self.chosen[0])}")
        self.show_people(_labelled_people(table, here))
        try:
            step = harm.hazard("Hazard", str(read_damage(self.dice.text())), self.chosen[0], self.ap.value())
        except Refusal as refusal:
            self.show_steps(table, [], otherwise=str(refusal))
        else:
            self.show_steps(table, [step], otherwise="There is nothing left to harm.")
        return True

    def accept(self) -> None:
        damage = str(read_damage(self.dice.text()))
        self.context.act(actions.deal_damage, self.chosen[0], damage, self.ap.value(), self.faces())
        super().accept()
