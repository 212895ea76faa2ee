"""What a hit does. Rolled dice, typed faces and exact odds are all judged by `Hit.judge`."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from starguild_desktop.rules.starpunk.acing import spread
from starguild_desktop.rules.starpunk.stats import Damage, Toughness
from starguild_desktop.rules.starpunk.traits import RAISE, TraitRoll, trait_odds

WRECKED = 4  # the wound that wrecks a craft or fells a Wild Card
RAISE_DIE = 6
MISSED, UNHURT, SHAKEN = -2, -1, 0
"""Outcomes short of a wound. A positive outcome is that many wounds."""


class Blow(NamedTuple):
    damage: int
    absorbed: int  # by shields
    outcome: int


@dataclass(frozen=True)
class Hit:
    damage: Damage  # with every modifier in its bonus
    ap: int
    toughness: Toughness
    multiplier: int = 1
    shields: int = 0
    shaken: bool | None = None  # None for a craft, which never is
    bears: int = WRECKED  # wounds that would finish the target; 0 where reaching its Toughness does

    def raised(self) -> "Hit":
        return replace(self, damage=self.damage._replace(dice=(*self.damage.dice, RAISE_DIE)))

    def judge(self, rolled: int) -> Blow:
        damage = max(0, rolled + self.damage.bonus) * self.multiplier
        absorbed = min(damage, self.shields)
        over = damage - absorbed - self.toughness.against(self.ap)
        outcome = UNHURT if over < 0 else over // RAISE
        return Blow(damage, absorbed, 1 if outcome == SHAKEN and self.shaken else outcome)

    def needs(self, outcome: int) -> int:
        """The least that the dice must show for that outcome, against a target that is not Shaken."""
        damage = self.toughness.against(self.ap) + self.shields + RAISE * outcome
        return -(-damage // self.multiplier) - self.damage.bonus

    def chance(self, outcome: int) -> Fraction:
        """Of that outcome or worse, against a target that is not Shaken."""
        return spread(self.damage.dice, self.needs(WRECKED)).at_least(self.needs(outcome))


@lru_cache(maxsize=4096)
def _blows(hit: Hit, top: int) -> tuple[Counter[tuple[int, int]], int]:
    """Weights by shield points lost and outcome, and what they add up to. `top` pools the highest rolls."""
    found = spread(hit.damage.dice, top + 1)
    weights: Counter[tuple[int, int]] = Counter()
    last = max(0, hit.needs(WRECKED))
    for rolled in range(last + 1):
        blow = hit.judge(rolled)
        weight = found.reaching[rolled] - (found.reaching[rolled + 1] if rolled < last else 0)
        weights[blow.absorbed, min(blow.outcome, WRECKED)] += weight
    return +weights, found.scale


@lru_cache(maxsize=256)
def volley_odds(hit: Hit, raises: tuple[bool, ...] = (False,)) -> dict[int, Fraction]:
    """Those hits in turn, as shields drain and wounds add up. Soak and criticals are left out."""
    top, scale = max(0, hit.needs(WRECKED)), 1
    states = Counter({(hit.shields, UNHURT): 1})
    for raised in raises:
        after: Counter[tuple[int, int]] = Counter()
        for (shields, so_far), weight in states.items():
            shaken = None if hit.shaken is None else hit.shaken or so_far >= SHAKEN
            now = replace(hit, shields=shields, shaken=shaken)
            blows, ways = _blows(now.raised() if raised else now, top)
            for (absorbed, outcome), share in blows.items():
                total = so_far + outcome if min(so_far, outcome) > 0 else max(so_far, outcome)
                after[shields - absorbed, min(total, hit.bears)] += weight * share
        states, scale = after, scale * ways
    outcomes: Counter[int] = Counter()
    for (_, outcome), weight in states.items():
        outcomes[outcome] += weight
    return {outcome: Fraction(weight, scale) for outcome, weight in outcomes.items()}


def attack_odds(roll: TraitRoll, hit: Hit) -> dict[int, Fraction]:
    """From the Shooting roll through to wounds."""
    odds = dict.fromkeys(range(MISSED, hit.bears + 1), Fraction(0))
    for degrees, chance in trait_odds(roll).items():
        raises = tuple(degree > 1 for degree in degrees if degree)
        for outcome, share in (volley_odds(hit, raises) if raises else {MISSED: Fraction(1)}).items():
            odds[outcome] += chance * share
    return odds
