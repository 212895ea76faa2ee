"""Starpunk's trait rolls and approaches outside a scene."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from starguild_desktop.rules.documents.totals import Total
from starguild_desktop.rules.games.starpunk.actions import declarations
from starguild_desktop.rules.games.starpunk.damage import SHAKEN, attack_odds
from starguild_desktop.rules.games.starpunk.people.persons import ATTRIBUTES, Person
from starguild_desktop.rules.games.starpunk.rolls import asking, resolve
from starguild_desktop.rules.games.starpunk.scene_kinds import DueRoll, Purpose
from starguild_desktop.rules.games.starpunk.stats import Scale
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.games.starpunk.traits import TARGET, chance_of
from starguild_desktop.rules.games.starpunk.weapons import Mount, Weapon
from starguild_desktop.rules.names import name_key
from starguild_desktop.rules.play.parts.approaches import Approach, Asked, Dealings, Way
from starguild_desktop.rules.play.rolling.action import Action

_TALK = {"Persuasion": "Spirit", "Intimidation": "Spirit", "Taunt": "Smarts"}  # and what resists each
_RESISTED_BY = _TALK | {"Stealth": "Notice", "Notice": "Stealth"}


def _resistance(target: Person, trait: str) -> Total:
    die = target.die(trait)
    return Total.sum((2, "base"), (die.size // 2, f"for half of their {trait}"))


def _trait(table: StarpunkTable, person: Person, step: DueRoll, way: Way) -> Approach:
    chance = chance_of(asking.trait_roll(table, step, person))
    verb = partial(declarations.roll_trait, step=step)
    working = asking.asked(table, step).working
    return Approach(person.id, step.trait, way, chance, working, verb, figure=person.figure(step.trait))


def _strike(table: StarpunkTable, step: DueRoll) -> str:
    resolve.require_settled(table)
    table.set(shown=(), steps=(step,))
    table.action = Action(f"{table.name(step.person)}’s attack", lambda table, _terms: _strike(table, step))
    resolve.advance(table)
    return table.action.title


def blow(person: Person, weapon: Weapon, target: Person, modifier: int = 0) -> DueRoll:
    """Return the roll for an attack outside any scene, made at Short range or in reach."""
    return DueRoll(
        purpose=Purpose.ATTACK,
        person=person.id,
        target=target.id,
        trait=weapon.trait,
        bonus=person.modifiers(weapon.trait).plus(*person.from_edges(weapon.name), (modifier, "referee")),
        against=target.parry() if weapon.mount is Mount.MELEE else Total.sum((TARGET, "standard")),
        weapon=person.wielding(weapon),
        scale=Scale.PERSON,
        extra=Total().plus(*person.from_edges(f"{weapon.name} damage")),
    )


def _attacks(table: StarpunkTable, person: Person, target: Person, modifier: int) -> list[Approach]:
    found = []
    for weapon in person.on_foot_with():
        step = blow(person, weapon, target, modifier)
        if hit := asking.hit_of(table, step):
            odds = attack_odds((asking.trait_roll(table, step, person), hit))
            chance = sum((each for outcome, each in odds.items() if outcome >= SHAKEN), Fraction())
            working = f"Shaken or worse. {asking.asked(table, step).working}"
            found.append(
                Approach(person.id, weapon.name, Way.ATTACK, chance, working, partial(_strike, step=step))
            )
    return found


class StarpunkDealings(Dealings[StarpunkTable]):
    """Our ruling: a roll against someone must reach 2 and half the die that they resist with."""

    example = "Notice −2"
    usual_columns = ("Spirit", "Vigor", "Notice", "Piloting", "Shooting", "Persuasion")

    def skills(self, table: StarpunkTable, who: str) -> Sequence[str]:
        person = table.person(who)
        offered = (each.name for each in table.content.skills)
        known: dict[str, str] = {}
        for name in (*ATTRIBUTES, *(person.skills if person else ()), *_RESISTED_BY, *offered):
            known.setdefault(name_key(name), name)
        return list(known.values())

    def _trait_named(self, table: StarpunkTable, who: str, name: str) -> str:
        return next((each for each in self.skills(table, who) if name_key(each) == name_key(name)), "")

    def group_check(self, table: StarpunkTable, people: Sequence[str], asked: Asked) -> str:
        target = asked.difficulty or TARGET
        traits = {who: self._trait_named(table, who, asked.name) for who in people}
        steps = [declarations.trait_step(who, trait, asked.modifier, target) for who, trait in traits.items()]
        return declarations.roll_traits(table, steps)

    def check(self, table: StarpunkTable, who: str, asked: Asked) -> Approach | None:
        person = table.person(who)
        trait = self._trait_named(table, who, asked.name)
        if not (person and trait):
            return None
        step = declarations.trait_step(who, trait, asked.modifier, asked.difficulty or TARGET)
        return _trait(table, person, step, Way.CHECK)

    def approaches(
        self, table: StarpunkTable, who: str, target: str, modifier: int, aim: str
    ) -> list[Approach]:
        person = table.person(who)
        other = table.person(target)
        if not (person and other):
            return []
        found = _attacks(table, person, other, modifier)
        for trait in self.skills(table, who):
            against = _resistance(other, _RESISTED_BY.get(trait, trait))
            step = declarations.trait_step(who, trait, modifier, TARGET).but(against=against)
            found.append(_trait(table, person, step, Way.TALK if trait in _TALK else Way.CHECK))
        return found
