"""What one craft's weapons do to another, outside any scene."""

from collections.abc import Sequence

from starguild_desktop.rules.games.starpunk.damage import MISSED, Hit, attack_odds
from starguild_desktop.rules.games.starpunk.house_rules import HouseRules
from starguild_desktop.rules.games.starpunk.people.craft import ALL_HANDS, Craft
from starguild_desktop.rules.games.starpunk.people.persons import Person
from starguild_desktop.rules.games.starpunk.rolls.asking import Odds, harm_odds
from starguild_desktop.rules.games.starpunk.stats import Scale, read_damage, read_toughness
from starguild_desktop.rules.games.starpunk.traits import TraitRoll
from starguild_desktop.rules.play.levels import AS_WRITTEN


def matchup(
    attacker: Craft,
    target: Craft,
    house: HouseRules,
    crew: Sequence[tuple[str, Person]] = (),
    level: int = AS_WRITTEN,
) -> list[tuple[str, Odds]]:
    """List each weapon’s odds at Short range, against an unharmed craft with no shields up.

    Stock crew fill empty stations.
    """
    found = []
    stock = attacker.stock_crew("stock", level)
    for weapon in attacker.weapons:
        gunner = dict(crew).get(weapon.station) or dict(crew).get(ALL_HANDS) or stock
        small = weapon.mount.battery and target.scale is not Scale.CAPITAL
        modifier = gunner.modifiers("Shooting").value + gunner.extra(weapon.name) + house.autofire(weapon)
        modifier -= house.battery_penalty if small else 0
        roll = TraitRoll(gunner.die("Shooting").sides, gunner.wild, modifier, shots=weapon.shots)
        damage = read_damage(weapon.damage)
        damage = damage._replace(bonus=damage.bonus + gunner.extra(f"{weapon.name} damage"))
        hit = Hit(
            damage,
            weapon.ap,
            read_toughness(target.toughness),
            house.multiplier(attacker.scale, target.scale),
        )
        by = "" if gunner is stock else f", by {gunner.name}"
        found.append(
            (f"{weapon.name}: {weapon.figures()}{by}", harm_odds(hit, attack_odds((roll, hit)), MISSED))
        )
    return found
