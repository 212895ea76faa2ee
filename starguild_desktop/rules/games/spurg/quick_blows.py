"""SPURG's attack for the forecast: the rolls of `blows` and `harm`, with each chance worked out once."""

from bisect import bisect
from typing import NamedTuple

from starguild_desktop.rules.documents.frozen import named
from starguild_desktop.rules.games.spurg import blows, harm, verdicts
from starguild_desktop.rules.games.spurg.arms import FISTS, Weapon
from starguild_desktop.rules.games.spurg.people import Figure, Verdict
from starguild_desktop.rules.games.spurg.points import SpurgTable
from starguild_desktop.rules.games.turn_based.parts import DIES, FALLS, STANDS, Brawler, QuickBlows
from starguild_desktop.rules.games.turn_based.rolls import cuts
from starguild_desktop.rules.play.odds.forecast import Draw


class _Numbers(NamedTuple):
    """Someone's chances and figures."""

    labours: float | None  # the chance that someone exhausted can go on
    hits: float
    damage: list[float]  # the cuts of its dice
    least: int  # the least that it can do, before armour
    dodges: float
    armour: int
    most: int  # BP
    stands: float
    lives: float


def _chance(roll: Verdict) -> float:
    return float(verdicts.chance(roll.target.value))


def _brawler(table: SpurgTable, figure: Figure) -> Brawler:
    def figures(weapon: Weapon) -> tuple[float, int]:
        hits = _chance(verdicts.plain(figure, blows.key_of(figure, weapon), table.campaign.house))
        return hits, weapon.dice + blows.damage(figure, weapon, None).target.value

    def usual_damage(weapon: Weapon) -> float:
        hits, least = known[weapon]
        return hits * (least + weapon.dice * (weapon.sides - 1) / 2)

    known = {weapon: figures(weapon) for weapon in blows.arms(figure).values()}
    best = max(known, key=usual_damage)
    numbers = _Numbers(
        _chance(verdicts.at_stake(figure, "to labour")) if figure.exhausted else None,
        known[best][0],
        cuts(best.pool),
        known[best][1],
        _chance(verdicts.dodge(figure)),
        figure.armour.stops if figure.armour else 0,
        figure.most(harm.BP),
        _chance(verdicts.at_stake(figure, "against collapse")),
        _chance(verdicts.at_stake(figure, "against death")),
    )
    armed = bool(figure.weapons or named(figure.skills, FISTS.skill))
    return Brawler(best.name, armed, figure.left(harm.BP), numbers)


def _strike(
    attacker: _Numbers, target: _Numbers, place: int, points: list[int], dodges: list[int], draw: Draw
) -> int:
    if (attacker.labours is not None and draw() >= attacker.labours) or draw() >= attacker.hits:
        return STANDS
    if dodges[place] > 0 and target.dodges:
        dodges[place] -= 1
        if draw() < target.dodges:
            return STANDS
    amount = attacker.least + bisect(attacker.damage, draw()) - target.armour
    if amount <= 0:
        return STANDS
    old = points[place]
    new = points[place] = old - amount
    if new > 0:
        return STANDS
    most = target.most
    if new <= -harm.CERTAIN_DEATH * most:
        return DIES
    fate = FALLS if old > 0 and draw() >= target.stands else STANDS
    for line in range(-most, new - 1, -most):
        if line < old and draw() >= target.lives:
            return DIES
    return fate


QUICK_BLOWS = QuickBlows(_brawler, _strike, "dies")
