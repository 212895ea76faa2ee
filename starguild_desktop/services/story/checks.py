"""Checks and conversations outside any scene: who in the party should try, and how."""

from typing import Any

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.play import casting
from starguild_desktop.rules.play.parts.approaches import Approach, Asked, Way, read_check
from starguild_desktop.rules.play.public import PARTY_SHOWN
from starguild_desktop.rules.play.ruleset import Ruleset
from starguild_desktop.rules.play.table import AnyTable
from starguild_desktop.rules.story.cast import CastMember
from starguild_desktop.services.play import AnyPlay

Rules = Ruleset[Any]


def party(table: AnyTable, rules: Rules) -> list[str]:
    ids = table.active_ids(rules.character)[:PARTY_SHOWN]
    return [who for who in ids if table.document(rules.character, who)]


def _able(table: AnyTable, rules: Rules) -> list[str]:
    """Leave out those who are out of action. If all are, the referee must mean one of them."""
    everyone = party(table, rules)
    return [who for who in everyone if not rules.order.is_down(table, who)] or everyone


def _best_first(found: list[Approach]) -> list[Approach]:
    return sorted(found, key=lambda each: (list(Way).index(each.way), each.proviso, -each.chance))


def checks(table: AnyTable, rules: Rules, text: str) -> list[Approach]:
    """Return each character's try at a check such as `Intuition DC 20`, best first.

    The list is empty if the game has no such check.
    """
    asked = read_check(text)
    tries = (rules.dealings.check(table, who, asked) for who in _able(table, rules) if asked)
    return _best_first(list(filter(None, tries)))


def every_check(table: AnyTable, rules: Rules, asked: Asked) -> list[Approach]:
    """Return each character's try at each of their skills, with the numbers in `asked`, best first."""
    dealings = rules.dealings
    tries = (
        dealings.check(table, who, asked._replace(name=skill))
        for who in _able(table, rules)
        for skill in dealings.skills(table, who)
    )
    return _best_first(list(filter(None, tries)))


def _bring(table: AnyTable, rules: Rules, source: Document, key: str, level: int) -> str:
    """Put whoever is approached into the cast, so that they are remembered, and return their id.

    A stock card becomes a walk-on.
    """
    if table.document(CastMember, source.id):
        return source.id
    member = casting.newcomer(table, rules, source, key, level)
    table.store(member.but(walk_on=True))
    return key


def approaches(
    play: AnyPlay, source: Document, key: str, level: int, modifier: int, aim: str
) -> list[Approach]:
    """Return each character's ways to approach someone, best first.

    `key` is the id that the person will have, if they are not in the cast yet.
    """
    table = play.table()
    rules = play.rules
    target = _bring(table, rules, source, key, level)
    people = _able(table, rules)
    if not people:
        raise Refusal("The party is empty. Make a character first.")
    return _best_first(
        [each for who in people for each in rules.dealings.approaches(table, who, target, modifier, aim)]
    )


def approach(
    table: AnyTable, rules: Rules, chosen: Approach, source: Document, key: str, level: int, aim: str
) -> str:
    """Play the chosen approach and return its undo label. This is a verb for `Play.act`."""
    target = _bring(table, rules, source, key, level)
    if chosen.way is not Way.ATTACK:
        words = f": “{aim.strip()}”" if aim.strip() else ""
        table.say(table.who(chosen.who), f" tries {chosen.name} on ", table.who(target), words)
    return chosen.verb(table)
