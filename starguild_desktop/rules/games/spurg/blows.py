"""A blow with bare hands. Our ruling: it does a d6, plus half of what Might is over 10."""

from starguild_desktop.rules.dice import Pool
from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.totals import Total
from starguild_desktop.rules.games.spurg import harm, verdicts
from starguild_desktop.rules.games.spurg.people import AVERAGE, Figure, Verdict
from starguild_desktop.rules.games.spurg.points import SpurgTable
from starguild_desktop.rules.games.spurg.traits import Score
from starguild_desktop.rules.games.turn_based.rolls import PoolRoll, Thrown, outcomes

DIE = Pool(1, 6)
_SKILL = "Fisticuffs"
_FILLS = ("calm", "dazed", "first", "second", "harm", "past")


def blow(figure: Figure, target: str, modifier: int) -> Verdict:
    key = verdicts.SKILL + _SKILL if named(figure.skills, _SKILL) else Score.AGILITY
    return verdicts.check(figure, key, modifier=modifier).but(strikes=target)


def damage(figure: Figure, target: str) -> Verdict:
    might = figure.effective(Score.MIGHT).value
    added = Total().plus(((might - AVERAGE) // 2, f"for MGT {might}"))
    return Verdict(title="Damage", target=added, strikes=target, damage=True)


def _amount(roll: Verdict, face: int) -> int:
    return max(0, face + roll.target.value)


def prompt(roll: Verdict) -> PoolRoll:
    fills = dict(zip((str(_amount(roll, face)) for face in range(1, 7)), _FILLS, strict=True))
    odds = outcomes(DIE, lambda face: str(_amount(roll, face)), fills)
    working = f"d6 {roll.target.continued()}".strip()
    return PoolRoll(roll.title, DIE, working, odds, role="damage", bonus=roll.target.value)


def land(table: SpurgTable, who: str, roll: Verdict, thrown: Thrown) -> None:
    amount = _amount(roll, thrown.total)
    working = f"{thrown.working} {roll.target.continued()}".strip()
    table.say(table.who(who), " hits ", table.who(roll.strikes), detail=working, whose=who, roll=True)
    if amount and (target := table.find(roll.strikes)):
        harm.damage(table, target, amount)
