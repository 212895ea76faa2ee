"""What a hit does. `Hit.judge` reads rolled and typed dice, and exact odds count the same bands."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from math import prod
from operator import mul
from typing import NamedTuple

from starguild_desktop.rules.games.starpunk.acing import spread
from starguild_desktop.rules.games.starpunk.stats import Damage, Toughness
from starguild_desktop.rules.games.starpunk.traits import RAISE, TraitRoll, trait_odds

WRECKED = 4  # the wound that wrecks a craft or fells a Wild Card
RAISE_DIE = 6
MISSED, UNHURT, SHAKEN = -2, -1, 0
"""Outcomes short of a wound. A positive outcome is that many wounds."""


class Blow(NamedTuple):
    """What one damage roll did."""

    damage: int
    absorbed: int  # by shields
    outcome: int


@dataclass(frozen=True)
class Hit:
    """A weapon's damage against one target's defences, before it is rolled."""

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
        """Return the least that the dice must show for the outcome, against a target that is not Shaken."""
        return self.dice_for(self.toughness.against(self.ap) + self.shields + RAISE * outcome)

    def dice_for(self, damage: int) -> int:
        """Return the least that the dice must show to do `damage`, which must be 1 or more."""
        return -(-damage // self.multiplier) - self.damage.bonus

    def chance(self, outcome: int) -> Fraction:
        """Return the chance of the outcome or worse, against a target that is not Shaken."""
        return spread(self.damage.dice, self.needs(WRECKED)).at_least(self.needs(outcome))


class _Harm(NamedTuple):
    """The weight of each state that some hits can leave a target in, out of `scale`."""

    held: list[int]  # by the points that its shields have lost, while some are left
    down: Counter[int]  # by the outcome so far, once none are
    scale: int


@lru_cache(maxsize=64)
def _reaching(hit: Hit) -> tuple[list[int], int]:
    """Return the weight of each amount of damage or more, as far as a wreck, and the total that the weights
    are out of.
    """
    found = spread(hit.damage.dice, hit.needs(WRECKED))
    most = hit.toughness.against(hit.ap) + hit.shields + RAISE * WRECKED
    more = (found.reaching[max(0, hit.dice_for(damage))] for damage in range(1, most + 1))
    return [found.scale, *more], found.scale


def _strike(before: _Harm, hit: Hit) -> Counter[int]:
    """Return the weight of each outcome in which the hit leaves no shields."""
    reach = _reaching(hit)[0]
    toughness = hit.toughness.against(hit.ap)
    after = Counter[int]()
    shielded = ((hit.shields - lost, UNHURT, weight) for lost, weight in enumerate(before.held) if weight)
    for shields, so_far, weight in (*shielded, *((0, *each) for each in before.down.items())):
        shaken = hit.shaken is not None and (hit.shaken or so_far >= SHAKEN)
        cuts = [reach[shields], *(reach[shields + toughness + RAISE * n] for n in range(WRECKED + 1)), 0]
        for band, (here, above) in enumerate(pairwise(cuts), UNHURT):
            outcome = 1 if band == SHAKEN and shaken else band
            total = so_far + outcome if min(so_far, outcome) > 0 else max(so_far, outcome)
            after[min(total, hit.bears)] += weight * (here - above)
    return after


@lru_cache(maxsize=64)
def _after(shields: int, hits: tuple[Hit, ...]) -> _Harm:
    """Return the harm that the hits do in turn. It is cached, so bursts that start alike share the work."""
    if not hits:
        return _Harm([1], Counter(), 1) if shields else _Harm([], Counter({UNHURT: 1}), 1)
    before = _after(shields, hits[:-1])
    hit = hits[-1]
    reach, ways = _reaching(hit)
    exactly = [here - above for here, above in pairwise(reach)]
    held = [sum(map(mul, before.held, exactly[lost::-1])) for lost in range(hit.shields)]
    return _Harm(held, _strike(before, hit), before.scale * ways)


@lru_cache(maxsize=256)
def volley_odds(*hits: Hit) -> dict[int, Fraction]:
    """Return the odds of the hits on one target in turn, as shields drain and wounds add up.

    Soak and criticals are left out.
    """
    before = _after(hits[0].shields, hits[:-1])
    scale = before.scale * _reaching(hits[-1])[1]
    outcomes = _strike(before, hits[-1])
    outcomes[UNHURT] += scale - outcomes.total()  # the shields held
    return {outcome: Fraction(weight, scale) for outcome, weight in outcomes.items() if weight}


def attack_odds(*attacks: tuple[TraitRoll, Hit]) -> dict[int, Fraction]:
    """Return the odds, from the Shooting rolls through to wounds, of attacks that one target
    takes in turn.
    """
    odds = dict.fromkeys(range(MISSED, attacks[0][1].bears + 1), Fraction(0))
    for case in product(*(trait_odds(roll).items() for roll, _ in attacks)):
        hits = [
            hit.raised() if degree > 1 else hit
            for (_, hit), (degrees, _) in zip(attacks, case, strict=True)
            for degree in degrees
            if degree
        ]
        chance = prod(chance for _, chance in case)
        for outcome, share in (volley_odds(*hits) if hits else {MISSED: Fraction(1)}).items():
            odds[outcome] += chance * share
    return odds
