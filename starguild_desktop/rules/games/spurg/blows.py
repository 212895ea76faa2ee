"""A blow. Our ruling: its dice, plus half of what Might is over 10 if muscle drives it, less armour."""

from collections.abc import Sequence

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.totals import Total
from starguild_desktop.rules.games.spurg import harm, verdicts
from starguild_desktop.rules.games.spurg.arms import FISTS, Weapon
from starguild_desktop.rules.games.spurg.people import AVERAGE, Figure, Verdict
from starguild_desktop.rules.games.spurg.points import SpurgTable
from starguild_desktop.rules.games.spurg.traits import Score, Skill
from starguild_desktop.rules.games.turn_based.rolls import PoolRoll, Thrown, outcomes, spread

_FILLS = ("calm", "dazed", "first", "second", "harm", "past")


def blow(figure: Figure, weapon: Weapon, target: str, known: Sequence[Skill], modifier: int = 0) -> Verdict:
    if named(figure.skills, weapon.skill):
        roll = verdicts.check(figure, verdicts.SKILL + weapon.skill, modifier=modifier)
    elif weapon == FISTS:
        roll = verdicts.check(figure, Score.AGILITY, modifier=modifier)
    else:
        skill = named(known, weapon.skill) or Skill(name=weapon.skill, cost=0, score=Score.AGILITY)
        roll = verdicts.untrained(figure, skill, modifier)
    return roll.but(strikes=target, weapon=weapon)


def damage(figure: Figure, weapon: Weapon, target: Figure | None) -> Verdict:
    might = figure.effective(Score.MIGHT).value
    added = Total().plus(((might - AVERAGE) // 2 if weapon.muscle else 0, f"for MGT {might}"))
    if target and target.armour:
        added = added.plus((-target.armour.stops, "armour"))
    return Verdict(
        title="Damage", target=added, strikes=target.id if target else "", weapon=weapon, damage=True
    )


def _amount(roll: Verdict, face: int) -> int:
    return max(0, face + roll.target.value)


def prompt(roll: Verdict) -> PoolRoll:
    pool = roll.weapon.pool
    amounts = sorted({_amount(roll, total) for total in spread(pool)})
    fills = {str(each): _FILLS[place * len(_FILLS) // len(amounts)] for place, each in enumerate(amounts)}
    odds = outcomes(pool, lambda total: str(_amount(roll, total)), fills)
    working = f"{pool} {roll.target.continued()}".strip()
    return PoolRoll(roll.title, pool, working, odds, role="damage", bonus=roll.target.value)


def land(table: SpurgTable, who: str, roll: Verdict, thrown: Thrown) -> None:
    amount = _amount(roll, thrown.total)
    working = f"{thrown.working} {roll.target.continued()}".strip()
    target = table.find(roll.strikes)
    whose = "" if target and target.armour else who  # the working has their armour in it
    table.say(table.who(who), " hits ", table.who(roll.strikes), detail=working, whose=whose, roll=True)
    if amount and target:
        harm.damage(table, target, amount)
