"""Starguild's checks and approaches outside a scene."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.starguild import chances, resolve
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.exchange import Check, Strike
from starguild_desktop.rules.games.starguild.skills import Skill
from starguild_desktop.rules.games.starguild.stats import UNARMED, Attack
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.play.dealings import Approach, Asked, Dealings, Way

USUAL_DC = 10
SOCIAL_DC = 20
_RESISTED_BY = {Skill.SNEAK: Skill.SEARCH, Skill.SEARCH: Skill.SNEAK, Skill.INTUITION: Skill.BLUFF}
_RESISTED_BY |= dict.fromkeys((Skill.BLUFF, Skill.DISGUISE), Skill.INTUITION)


def _strike(table: StarguildTable[Any], actor: Actor, target: Actor, declared: Strike) -> Approach:
    attack = declared.attack
    dc = target.dc(attack, declared.dc).value
    odds = chances.attack_odds(actor, attack, target, dc=dc, modifier=declared.modifier)
    chance = sum((each for outcome, each in odds.items() if outcome.marks), Fraction())
    bonus = actor.attack_bonus(attack).plus((declared.modifier, "modifier"))
    working = (
        f"Marks a {attack.track} box. {attack.skill.label} {bonus.explained()}, against "
        f"DC {dc}; then TN {actor.tn(attack).value}, against their save of "
        f"{target.save_against(attack).explained()}."
    )
    if warnings := resolve.strike_warnings(table, declared):
        working = f"{warnings[0]}, so this is an override. {working}"
    way = Way.TALK if attack.social else Way.ATTACK
    return Approach(actor.id, attack.name, way, chance, working, partial(resolve.strike, declared=declared))


def _check(actor: Actor, declared: Check, why: str = "") -> Approach:
    bonus = actor.check(declared.skill, declared.specialty).plus((declared.modifier, "modifier"))
    chance = chances.passing(bonus.value, declared.dc)
    working = f"{bonus.explained()}, against DC {declared.dc}{why}."
    verb = partial(resolve.check, declared=declared)
    return Approach(actor.id, declared.skill.label, Way.CHECK, chance, working, verb)


class StarguildDealings(Dealings[StarguildTable[Any]]):
    """Anyone can try any social attack. Our ruling: a check against someone is at DC 10 plus their bonus."""

    example = "Intuition DC 20"

    def skills(self, table: StarguildTable[Any], who: str) -> Sequence[str]:
        return [each.label for each in Skill]

    def check(self, table: StarguildTable[Any], who: str, asked: Asked) -> Approach | None:
        name, _, specialty = asked.name.partition("(")
        skill = Skill.read(name)
        if skill is None:
            return None
        dc = USUAL_DC if asked.difficulty is None else asked.difficulty
        declared = Check(
            actors=(who,), skill=skill, specialty=specialty.strip(") "), dc=dc, modifier=asked.modifier
        )
        return _check(table.actor(who), declared)

    def approaches(
        self, table: StarguildTable[Any], who: str, target: str, modifier: int, aim: str
    ) -> list[Approach]:
        actor = table.actor(who)
        other = table.actor(target)
        attacks: list[Attack] = list(actor.stats.attacks)
        usual = (*(each for each in table.content.attacks if each.social), UNARMED)
        attacks += [each for each in usual if not named(attacks, each.name)]
        found = []
        for attack in attacks:
            strike = Strike.of(
                attacker=who, targets=(target,), attack=attack, dc=attack.dc, modifier=modifier
            )
            strike = strike.but(belief=aim) if attack.social else strike
            if attack.social and attack.dc < SOCIAL_DC:  # as Sow Distrust is, but only among criminals
                eased = _strike(table, actor, other, strike)
                found.append(eased._replace(name=f"{attack.name}, on an easy mark", proviso=True))
                strike = strike.but(dc=SOCIAL_DC)
            found.append(_strike(table, actor, other, strike))
        for skill in Skill:
            theirs = _RESISTED_BY.get(skill, skill)
            dc = min(99, max(0, USUAL_DC + other.check(theirs).value))
            declared = Check(actors=(who,), skill=skill, dc=dc, modifier=modifier)
            found.append(_check(actor, declared, f", which is {USUAL_DC} and their {theirs.label}"))
        return found
