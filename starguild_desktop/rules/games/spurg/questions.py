"""What SPURG's players ask about their chances."""

from fractions import Fraction

from starguild_desktop.rules.dice.expression import Pool
from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.spurg import verdicts
from starguild_desktop.rules.games.spurg.house_rules import HouseRules
from starguild_desktop.rules.games.turn_based import chances
from starguild_desktop.rules.games.turn_based.rolls import Margins, spread
from starguild_desktop.rules.play.odds.questions import Question


def _margins(target: int) -> Margins:
    return {target - total: chance for total, chance in spread(verdicts.DICE).items()}


def _reaches(dice: int, needed: int) -> Fraction:
    return sum((chance for total, chance in spread(Pool(dice, 6)).items() if total >= needed), Fraction(0))


def questions(house: HouseRules) -> list[Question]:
    def lands(skill: int, speed: int) -> Fraction:
        dodged = verdicts.chance(speed + verdicts.DODGING) if house.dodges else 0
        return verdicts.chance(skill) * (1 - dodged)

    mine = {f"My number is {each}": each for each in range(7, 18)}
    return [
        Question(
            "Will I make it?",
            "A Verdict Roll: 3d6, at or under your number with its modifier.",
            mine,
            {signed(each) if each else "As it is": each for each in range(-4, 5)},
            lambda target, modifier: verdicts.chance(target + modifier),
        ),
        Question(
            "Will my blow land?",
            "You make your roll, and they do not make their Dodge.",
            mine,
            {f"Their SPD {each}": each for each in range(7, 16)},
            lands,
        ),
        Question(
            "Will it drop them to 0 BP?",
            "One hit’s damage, against their BP and their armour together.",
            {f"{each}d6": each for each in range(1, 7)},
            {f"{each} to go": each for each in range(2, 20, 2)},
            _reaches,
        ),
        Question(
            "Will I win the contest?",
            "Your margin beats theirs. A tie is not a win.",
            mine,
            {f"Theirs is {each}": each for each in range(8, 17)},
            lambda ours, theirs: Fraction(chances.contest(_margins(ours), _margins(theirs))[0].chance),
        ),
    ]
