"""What Starpunk's players ask about their chances."""

from fractions import Fraction
from functools import partial

from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starpunk.damage import Hit
from starguild_desktop.rules.games.starpunk.stats import Damage, Die, Toughness, read_damage
from starguild_desktop.rules.games.starpunk.traits import TARGET, TraitRoll, chance_of
from starguild_desktop.rules.play.odds.questions import Question

_DICE = {
    f"{each.label}{words}": (each, wild)
    for wild, words in ((True, ", Wild Card"), (False, ", Extra"))
    for each in list(Die)[:6]
}
_DAMAGE = {
    each: read_damage(each) for each in ("1d6", "2d4", "2d6", "2d6+1", "2d8", "2d10", "3d6", "3d8", "3d10")
}


def _reaching(degree: int, trait: tuple[Die, bool], modifier: int) -> Fraction:
    die, wild = trait
    return chance_of(TraitRoll(die.sides, wild, die.modifier + modifier), degree)


def _hurting(outcome: int, damage: Damage, toughness: int) -> Fraction:
    return Hit(damage, 0, Toughness(toughness)).chance(outcome)


def questions() -> list[Question]:
    modifiers = {signed(each) if each else "As it is": each for each in (-8, -6, -4, -2, -1, 0, 1, 2, 4)}
    parries = {f"Parry {each}": TARGET - each for each in range(2, 11)}
    toughness = {f"Toughness {each}": each for each in range(4, 13)}
    after_ap = "One hit without a raise, against their Toughness after AP."
    return [
        Question(
            "Will I make it?",
            "A trait roll against 4, before any Benny.",
            _DICE,
            modifiers,
            partial(_reaching, 1),
        ),
        Question(
            "Will I get a raise?",
            "8 or more, which also breaks off a dogfight.",
            _DICE,
            modifiers,
            partial(_reaching, 2),
        ),
        Question(
            "Will my blow land?", "Fighting, against their Parry.", _DICE, parries, partial(_reaching, 1)
        ),
        Question("Will it shake them?", after_ap, _DAMAGE, toughness, partial(_hurting, 0)),
        Question("Will it wound them?", after_ap, _DAMAGE, toughness, partial(_hurting, 1)),
    ]
