"""What one craft's weapons do to another, outside any scene."""

from starguild_desktop.rules.games.starpunk.craft import Craft
from starguild_desktop.rules.games.starpunk.damage import MISSED, Hit, attack_odds
from starguild_desktop.rules.games.starpunk.house_rules import HouseRules
from starguild_desktop.rules.games.starpunk.rolls import Odds, harm_odds
from starguild_desktop.rules.games.starpunk.stats import read_damage, read_toughness
from starguild_desktop.rules.games.starpunk.traits import TraitRoll


def matchup(attacker: Craft, target: Craft, house: HouseRules) -> list[tuple[str, Odds]]:
    """By its stock crew at Short range, against an unharmed craft with no shields up."""
    die = attacker.crew_shooting
    found = []
    for weapon in attacker.weapons:
        roll = TraitRoll(die.sides, modifier=die.modifier + house.autofire(weapon), shots=weapon.shots)
        times = house.multiplier(attacker.scale, target.scale)
        hit = Hit(read_damage(weapon.damage), weapon.ap, read_toughness(target.toughness), times)
        found.append((f"{weapon.name}: {weapon.figures()}", harm_odds(hit, attack_odds((roll, hit)), MISSED)))
    return found
