"""The three abilities and their twenty-four skills."""

from enum import auto

from starguild_desktop.rules.documents.word import Word


class Ability(Word):
    """One of the three abilities."""

    PASSION = auto()
    INTELLECT = auto()
    PHYSIQUE = auto()

    @property
    def skills(self) -> tuple["Skill", ...]:
        return tuple(skill for skill in Skill if skill.ability is self)


class Skill(Word):
    """One of the twenty-four skills, eight to an ability."""

    BLUFF = auto()
    COERCION = auto()
    COMRADESHIP = auto()
    CRAFT = auto()
    DISGUISE = auto()
    LEADERSHIP = auto()
    PERSUADE = auto()
    STYLE = auto()

    COMMERCE = auto()
    INTUITION = auto()
    KNOWLEDGE = auto()
    MEDIC = auto()
    PROGRAMMING = auto()
    SABOTAGE = auto()
    SEARCH = auto()
    TECHNICAL = auto()

    AIM = auto()
    ATHLETICS = auto()
    BEASTMASTER = auto()
    BRAWL = auto()
    DRIVE = auto()
    PILOT = auto()
    SNEAK = auto()
    SURVIVAL = auto()

    @property
    def ability(self) -> Ability:
        return _ABILITY[self]


_ABILITY = {skill: list(Ability)[index // 8] for index, skill in enumerate(Skill)}

TRAINED_BONUS = 5
SPECIALTY_BONUS = 5
ABILITY_LIMIT = 5
