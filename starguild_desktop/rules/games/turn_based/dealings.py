"""A turn-based game's checks and approaches outside a scene."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.turn_based.rolls import Roll, spread
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable, PersonRules, declare, declare_each
from starguild_desktop.rules.play.dealings import Approach, Asked, Dealings, Way


def _margins(table: AnyTurnTable, roll: Roll) -> Counter[int]:
    """The ways that the dice can make each margin."""
    pool = table.rules.prompt(table, roll).pool
    ways: Counter[int] = Counter()
    for total, chance in spread(pool).items():
        ways[table.rules.margin(roll, total)] += (
            chance.numerator * pool.sides**pool.count // chance.denominator
        )
    return ways


def passing(table: AnyTurnTable, roll: Roll) -> Fraction:
    ways = _margins(table, roll)
    return Fraction(sum(count for margin, count in ways.items() if margin >= 0), ways.total())


def winning(table: AnyTurnTable, roll: Roll, against: Roll) -> Fraction:
    """That its margin is the better. A tie changes nothing."""
    ours = _margins(table, roll)
    theirs = _margins(table, against)
    wins = below = 0
    for margin in sorted(ours | theirs):
        wins += ours[margin] * below
        below += theirs[margin]
    return Fraction(wins, ours.total() * theirs.total())


class TurnDealings(Dealings[AnyTurnTable]):
    """Our ruling: against someone, each rolls, and the better margin wins."""

    def __init__(self, rules: PersonRules[Any, Any]) -> None:
        self._rules = rules
        self.example = rules.example
        self.usual_columns = rules.usual_columns
        if rules.plus_is_harder:
            self.modifier_name = "Modifier (plus is harder)"

    def skills(self, table: AnyTurnTable, who: str) -> Sequence[str]:
        return self._rules.skills(table, table.person(who))

    def check(self, table: AnyTurnTable, who: str, asked: Asked) -> Approach | None:
        roll = self._rules.trial(table, table.person(who), asked.name, asked.modifier)
        if roll is None or asked.difficulty is not None:
            return None
        prompt = self._rules.prompt(table, roll)
        return Approach(
            who,
            prompt.title,
            Way.CHECK,
            passing(table, roll),
            prompt.working,
            lambda table: declare(table, who, roll),
            figure=self._rules.figure(roll),
        )

    def group_check(self, table: AnyTurnTable, people: Sequence[str], asked: Asked) -> str:
        able = [who for who in people if not self._rules.is_out(table.person(who))]
        if not able:
            raise Refusal("All of them are out of action.")
        rolls = {who: self._rules.trial(table, table.person(who), asked.name, asked.modifier) for who in able}
        return declare_each(table, {who: [roll] for who, roll in rolls.items() if roll})

    def approaches(
        self, table: AnyTurnTable, who: str, target: str, modifier: int, aim: str
    ) -> list[Approach]:
        rules = self._rules
        person = table.person(who)
        other = table.person(target)
        found = list(rules.attacks(table, person, other, modifier))
        for skill in dict.fromkeys((*rules.talk, *rules.skills(table, person))):
            ours = rules.trial(table, person, skill, modifier)
            theirs = rules.resistance(table, other, skill)
            if not (ours and theirs):
                continue
            resisted = rules.prompt(table, theirs)
            working = (
                f"{rules.prompt(table, ours).working.rstrip('.')}. Their {resisted.title}: {resisted.working}"
            )
            verb = partial(
                declare_each, asked={target: [theirs.but(rival=who)], who: [ours.but(rival=target)]}
            )
            way = Way.TALK if skill in rules.talk else Way.CHECK
            found.append(Approach(who, skill, way, winning(table, ours, theirs), working, verb))
        return found
