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
from starguild_desktop.rules.games.scattered_stars.content import (
    MOST_RATING,
    Background,
    Gear,
    SkillKind,
    Weapon,
    by_name,
    lineage,
)
from starguild_desktop.rules.games.scattered_stars.house_rules import HouseRules
from starguild_desktop.rules.games.scattered_stars.people import (
    NAMED_ATTRIBUTES,
    Allotment,
    Attribute,
    Character,
    Pack,
    StarsTable,
)
from starguild_desktop.rules.games.turn_based.people import UNNAMED, swapped
from starguild_desktop.rules.party import gear, kits
from starguild_desktop.rules.play.parts.creation import Creation, Slot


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
    size = sum(values.values()) // 3
    if character.starting_pool and not character.draft:
        size = character.starting_pool
        working = "The average of Agility, Cleverness and Insight when they were made"
    native = [name for origin in (character.species, character.society) if origin for name in origin.skills]
    offers = [
        ("", "Species and society", size, working, native),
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
    new = Attribute.of(name=old.name if old else name, value=value - figure.by_level(2).amount)
    if isinstance(figure, Character) and not figure.draft and name in NAMED_ATTRIBUTES:
        kept = {"starting_pool": pools(figure)[0].size}
    else:
        kept = {}
    return figure.but(attributes=swapped(figure.attributes, new.name, new), **kept)


def with_origins(character: Character, known: Sequence[SkillKind], **changes: object) -> Character:
    """Return the character with changed origins.

    Points in skills no longer offered go back to their pool, and skills that were never used leave the sheet.
    """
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
    """Set the points that a pool gives to a skill.

    A draft may overspend a pool for a while: `finish` is what refuses.
    """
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


def _ready(figure: ratings.F, weapon: Weapon, content: Pack) -> ratings.F:
    return ratings.with_skills(figure, [weapon.skill], content.skills)


SLOTS = (
    Slot("weapons", "weapons", Weapon, Weapon.figures, lambda each: each.name != "Fists", prepare=_ready),
    Slot("gear", "gear", Gear, lambda each: "Turns Wounds into Injury" if each.softens else ""),
)
FLUENT = 40  # the rating that a random character has in their own language, and with each weapon


def native_tongues(character: Character) -> list[str]:
    return [
        each
        for each in (character.species.skills if character.species else ())
        if each.startswith("Language")
    ]


def advice(character: Character) -> list[str]:
    """List warnings about what a new player would regret in this character."""
    wanted = {
        each: f"They cannot speak their own language yet: put points in {each}."
        for each in native_tongues(character)
    }
    wanted |= {
        each.skill: f"They cannot use their {each.name} yet: put points in {each.skill}."
        for each in character.weapons
    }
    tree = ratings.Tree(character, HouseRules())
    return [words for skill, words in wanted.items() if not tree.rating(skill)[1]]


def _random_past(content: Pack, dice: Dice) -> list[Background]:
    """Pick two backgrounds at random, of which the last brings a weapon, if any background does."""
    arms = {each.name for each in content.weapons}
    armed = [each for each in content.backgrounds if arms & set(each.kit)]
    last = pick(armed or content.backgrounds, dice)
    others = [each for each in content.backgrounds if each != last]
    return [pick(others, dice), last] if others else [last]


def _left(character: Character, pool: PointPool) -> int:
    return next(each.left for each in pools(character) if each.key == pool.key)


def _put(character: Character, pool: PointPool, skill: str, points: int) -> Character:
    """Put as many of the points into the skill as the pool and the skill have room for."""
    points = min(points, _left(character, pool), MOST_RATING - character.allotted(skill))
    if points < 1:
        return character
    return allot(character, pool.key, skill, allotted(character, pool.key, skill) + points)


def _spend(
    character: Character, pool: PointPool, needed: Sequence[str], content: Pack, dice: Dice
) -> Character:
    """Spend a pool on the skills needed, then on a few more.

    A category gets no points while there is another choice, since its weakest skill would cap it.
    """
    for skill in (each for each in pool.skills if each in needed):
        character = _put(character, pool, skill, FLUENT - character.allotted(skill))
    categories = {each.category for each in content.skills}
    choices = [each for each in pool.skills if each not in categories] or list(pool.skills)
    job = [each for each in choices if each not in needed]
    job[1:] = sorted(job[1:], key=lambda _skill: dice.roll(1000))
    for skill in job:
        if character.allotted(skill) or _left(character, pool) >= FLUENT // 2:  # less would be of no use
            character = _put(character, pool, skill, FLUENT + 5 * dice.roll(3) - character.allotted(skill))
    for skill in sorted(choices, key=lambda each: (not character.allotted(each), character.allotted(each))):
        character = _put(character, pool, skill, MOST_RATING)
    return character


def with_points_placed(character: Character, content: Pack, dice: Dice) -> Character:
    needed = [*native_tongues(character), *(each.skill for each in character.weapons)]
    for pool in pools(character):
        character = _spend(character, pool, needed, content, dice)
    return character


class StarsCreation(Creation[StarsTable, Character]):
    """Making a character for Scattered Stars."""

    slots = SLOTS

    def blank(self, table: StarsTable) -> Character:
        return Character(id=table.new_id())

    def at_random(self, table: StarsTable, character: Character) -> Character:
        content: Pack = table.content
        dice = table.dice
        house = table.campaign.house
        if character.name == UNNAMED:
            character = character.but(name=content.make_name(dice))
        # Points already allotted were budgeted on the present attributes.
        for name in () if character.allotments else character.attribute_names(house):
            if not named(character.attributes, name):
                character = with_attribute(character, name, 38 + dice.roll(18) + dice.roll(18))
        origins: dict[str, object] = {}
        for field, offered in (("species", content.species), ("society", content.societies)):
            if offered and not getattr(character, field):
                origins[field] = pick(offered, dice)
        if content.backgrounds and not character.backgrounds:
            origins["backgrounds"] = _random_past(content, dice)
        character = with_origins(character, content.skills, **origins)
        character = kits.outfitted(table, gear.Gear(SLOTS, content), character)
        character = with_points_placed(character, content, dice)
        if content.weapons and not character.weapons:
            tree = ratings.Tree(character, house, content.skills)
            best = max(content.weapons, key=lambda weapon: tree.rating(weapon.skill)[0].value)
            character = character.but(weapons=[best])
        return character

    def finished(self, table: StarsTable, character: Character, *, anyway: bool) -> Character:
        return finish(character, anyway=anyway)
