"""Making a character: origins, and the pools of points that they bring."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import Dice
from starguild_desktop.rules.dice.chance import pick
from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.scattered_stars import ratings
from starguild_desktop.rules.games.scattered_stars.content import MOST_RATING, SkillKind, by_name, lineage
from starguild_desktop.rules.games.scattered_stars.house_rules import HouseRules
from starguild_desktop.rules.games.scattered_stars.people import (
    NAMED_ATTRIBUTES,
    Allotment,
    Attribute,
    Character,
    Pack,
)
from starguild_desktop.rules.games.turn_based.people import UNNAMED, swapped


class PointPool(NamedTuple):
    """Points that a new character may spend on certain skills."""

    key: str
    name: str
    size: int
    working: str
    skills: tuple[str, ...]
    spent: int

    @property
    def left(self) -> int:
        return self.size - self.spent


def pools(character: Character) -> list[PointPool]:
    spent: Counter[str] = Counter()
    for each in character.allotments:
        spent[each.pool] += each.points
    values = {name: character.attribute(name) for name in NAMED_ATTRIBUTES}
    working = f"({' + '.join(f'{name} {value}' for name, value in values.items())}) ÷ 3, rounded down"
    native = [name for origin in (character.species, character.society) if origin for name in origin.skills]
    offers = [
        ("", "Species and society", sum(values.values()) // 3, working, native),
        *(
            (each.name, each.name, each.points, "The background’s own points", each.skills)
            for each in character.backgrounds
        ),
    ]
    return [
        PointPool(
            key, name, size, why, tuple({each.casefold(): each for each in skills}.values()), spent[key]
        )
        for key, name, size, why, skills in offers
    ]


def with_attribute(figure: ratings.F, name: str, value: int) -> ratings.F:
    old = named(figure.attributes, name)
    new = Attribute.of(name=old.name if old else name, value=value)
    return figure.but(attributes=swapped(figure.attributes, new.name, new))


def with_origins(character: Character, known: Sequence[SkillKind], **changes: object) -> Character:
    """Points in skills no longer offered go back to their pool, and what was never used leaves the sheet."""
    after = character.but(**changes)
    offered = {(pool.key, name.casefold()) for pool in pools(after) for name in pool.skills}
    after = after.but(
        allotments=[each for each in after.allotments if (each.pool, each.skill.casefold()) in offered]
    )
    tree = by_name(after.skills)
    came = {k.name for o in character.origins for name in o.skills for k in lineage(name, tree)}
    used = [
        skill.name
        for skill in after.skills
        if skill.name not in came or skill.starting or skill.experience or skill.other or skill.ticked
    ]
    wanted = [*used, *(each.skill for each in after.training), *(n for o in after.origins for n in o.skills)]
    kept = {kind.name.casefold() for name in wanted for kind in lineage(name, tree)}
    after = after.but(skills=[skill for skill in after.skills if skill.name.casefold() in kept])
    return ratings.with_skills(after, wanted, known)


def allotted(character: Character, pool: str, skill: str) -> int:
    return sum(
        a.points for a in character.allotments if (a.pool, a.skill.casefold()) == (pool, skill.casefold())
    )


def allot(
    character: Character, pool: str, skill: str, points: int, known: Sequence[SkillKind] = ()
) -> Character:
    """A draft may overspend a pool for a while: `finish` is what refuses."""
    others = [a for a in character.allotments if (a.pool, a.skill.casefold()) != (pool, skill.casefold())]
    new = [Allotment.of(pool=pool, skill=skill, points=points)] if points else []
    after = ratings.with_skills(character.but(allotments=(*others, *new)), [skill], known)
    if after.allotted(skill) > MOST_RATING:
        raise Refusal(f"A rating can be at most {MOST_RATING}.")
    return after


def overspending(character: Character) -> list[str]:
    return [
        f"{pool.name} is overspent by {counted(-pool.left, 'point')}."
        for pool in pools(character)
        if pool.left < 0
    ]


def problems(character: Character) -> list[str]:
    missing = [f"Choose a {word}." for word in ("species", "society") if not getattr(character, word)]
    return [*missing, *overspending(character)]


def finish(character: Character, *, anyway: bool = False) -> Character:
    if (found := problems(character)) and not anyway:
        raise Refusal(f"{' '.join(found)} The Game Director may choose Finish anyway.")
    return character.but(draft=False)


def fill_at_random(character: Character, content: Pack, house: HouseRules, dice: Dice) -> Character:
    """What was chosen already is kept."""
    if character.name == UNNAMED:
        character = character.but(name=content.make_name(dice))
    # Points already allotted were budgeted on the present attributes.
    for name in () if character.allotments else character.attribute_names(house):
        if not named(character.attributes, name):
            character = with_attribute(character, name, 28 + dice.roll(25) + dice.roll(25))
    origins: dict[str, object] = {}
    for field, offered in (("species", content.species), ("society", content.societies)):
        if offered and not getattr(character, field):
            origins[field] = pick(offered, dice)
    if content.backgrounds and not character.backgrounds:
        origins["backgrounds"] = tuple(dict.fromkeys(pick(content.backgrounds, dice) for _ in range(2)))
    character = with_origins(character, content.skills, **origins)
    for pool in pools(character):
        left = pool.left
        favourites = [pick(pool.skills, dice) for _ in range(4 if pool.skills else 0)]
        while left > 0 and (open_to := [s for s in favourites if character.allotted(s) < MOST_RATING - 10]):
            skill = pick(open_to, dice)
            points = min(left, 10)
            character = allot(character, pool.key, skill, allotted(character, pool.key, skill) + points)
            left -= points
    if content.weapons and not character.weapons:
        tree = ratings.Tree(character, house, content.skills)
        character = character.but(weapons=[max(content.weapons, key=lambda w: tree.rating(w.skill)[0].value)])
    return character
