"""The attack of Scattered Stars for the forecast: the rolls of `blows`, with each chance worked out once."""

from bisect import bisect
from typing import NamedTuple

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import Pool
from starguild_desktop.rules.games.scattered_stars import blows, ratings
from starguild_desktop.rules.games.scattered_stars.challenges import CRITICAL, SUCCESS, challenge, chances
from starguild_desktop.rules.games.scattered_stars.content import FISTS, Weapon
from starguild_desktop.rules.games.scattered_stars.people import Due, Figure, StarsTable
from starguild_desktop.rules.games.turn_based.parts import FALLS, STANDS, Brawler, QuickBlows
from starguild_desktop.rules.games.turn_based.rolls import cuts
from starguild_desktop.rules.play.odds.forecast import Draw


class _Numbers(NamedTuple):
    """Someone's chances and figures. Injury counts as Wound does, so what softens a blow is left out."""

    hits: float
    damage: list[float]  # the cuts of its dice; empty if it has none
    least: int  # what its lowest throw comes to, which may be below 0
    most: int
    extra_rolls: int
    dodges: float  # 0 if they do not try


_CRITICAL = float(chances(Due(purpose="challenge"))[CRITICAL])


def _chance(roll: Due) -> float:
    found = chances(roll)
    return float(found[CRITICAL] + found[SUCCESS])


def _brawler(table: StarsTable, figure: Figure) -> Brawler:
    house = table.campaign.house
    if not house.falls:
        raise Refusal("No forecast applies: by this campaign’s house rules, harm puts nobody out of action.")
    dodging = challenge(figure, blows.DODGING, house, table.content.skills)
    dodges = _chance(dodging) if dodging.rating.value else 0

    def numbers(weapon: Weapon) -> _Numbers:
        roll = blows.attack(figure, weapon, None, house, table.content.skills)
        assert roll.blow
        code = roll.blow.code
        damage = cuts(Pool(code.dice, house.die)) if code.dice else []
        return _Numbers(
            _chance(roll), damage, code.dice + code.modifier, code.most(house.die), weapon.extra_rolls, dodges
        )

    known = {name: numbers(weapon) for name, weapon in blows.arms(figure).items()}
    best = max(known, key=lambda name: known[name].hits * (known[name].least + known[name].most))
    armed = bool(figure.weapons or ratings.own(figure, FISTS.skill).value)
    return Brawler(best, armed, figure.left, known[best])


def _strike(
    attacker: _Numbers, target: _Numbers, place: int, points: list[int], dodges: list[int], draw: Draw
) -> int:
    roll = draw()
    if roll >= attacker.hits:
        return STANDS
    critical = roll < _CRITICAL
    if target.dodges and dodges[place] > 0:
        dodges[place] -= 1
        if draw() < (_CRITICAL if critical else target.dodges):
            return STANDS
    amount = attacker.most if critical else 0
    for _ in range(attacker.extra_rolls if critical else 1):
        dealt = attacker.least + bisect(attacker.damage, draw()) if attacker.damage else attacker.least
        if dealt > 0:
            amount += dealt
    points[place] -= amount
    return FALLS if amount and points[place] <= 0 else STANDS


QUICK_BLOWS = QuickBlows(_brawler, _strike)
