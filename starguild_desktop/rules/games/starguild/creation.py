"""Making a character: what is still to choose, and choosing it at random."""

from dataclasses import dataclass
from enum import StrEnum

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import Dice
from starguild_desktop.rules.dice.chance import pick
from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.totals import counted, signed
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.content import Content, Profession, World
from starguild_desktop.rules.games.starguild.people.stats import UNARMED, Abilities, Advance, Armour, Attack
from starguild_desktop.rules.games.starguild.scene_kinds import StarguildScene
from starguild_desktop.rules.games.starguild.skills import ABILITY_LIMIT, Ability, Skill
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.party import kits
from starguild_desktop.rules.party.gear import Gear
from starguild_desktop.rules.play.parts.creation import Creation, Slot

FREE_SKILLS = 2


class CreationStep(StrEnum):
    """A step in making a character."""

    REGIME = "Regime"
    WORLD = "Home world"
    PROFESSION = "Profession"
    SKILLS = "Skills"
    TALENT = "Talent"
    ABILITIES = "Abilities"
    CONTACT = "Contact"
    GEAR = "Gear and money"
    NAME = "Name"


@dataclass(frozen=True)
class Progress:
    """How far one step of creation has got."""

    step: CreationStep
    words: str
    done: bool
    blocks: bool  # the character cannot be finished like this


def starting_score(character: Character, ability: Ability) -> int:
    return character.but(gains=(), adjustments=()).score(ability).value


def _ability_problem(character: Character) -> str:
    spare = -sum(character.shuffle[ability] for ability in Ability)
    if spare:
        return f"{counted(abs(spare), 'point')} {'to place' if spare > 0 else 'too many'}"
    over = [each for each in Ability if abs(starting_score(character, each)) > ABILITY_LIMIT]
    return f"{over[0].label} is past ±{ABILITY_LIMIT}" if over else ""


def progress(character: Character) -> tuple[Progress, ...]:
    def required(step: CreationStep, chosen: str, missing: str = "Choose one") -> Progress:
        return Progress(step, chosen or missing, bool(chosen), not chosen)

    short = FREE_SKILLS - len(character.free_skills)
    skills = "" if short else ", ".join(skill.label for skill in character.free_skills)
    problem = _ability_problem(character)
    shuffled = character.shuffle != Abilities()
    scores = (
        " / ".join(signed(starting_score(character, each)) for each in Ability) if shuffled else "Optional"
    )
    arms = [
        each.name
        for each in (*character.attacks, character.armour)
        if each and not getattr(each, "social", False)
    ]
    return (
        required(CreationStep.REGIME, character.regime),
        required(CreationStep.WORLD, character.world.name if character.world else ""),
        required(CreationStep.PROFESSION, character.profession.name if character.profession else ""),
        required(CreationStep.SKILLS, skills, f"Choose {short} more"),
        required(CreationStep.TALENT, character.talent.name if character.talent else ""),
        Progress(CreationStep.ABILITIES, problem or scores, shuffled and not problem, bool(problem)),
        Progress(
            CreationStep.CONTACT, character.contact.name or "Can wait", bool(character.contact.name), False
        ),
        Progress(CreationStep.GEAR, ", ".join(arms) or "Optional", bool(arms), False),
        required(CreationStep.NAME, character.name, "Needs a name"),
    )


def choose_regime(character: Character, regime: str) -> Character:
    world = character.world
    return character.but(regime=regime, world=world if world and world.regime == regime else None)


def choose_world(character: Character, world: World) -> Character:
    return character.but(world=world, regime=world.regime)


def choose_profession(character: Character, profession: Profession) -> Character:
    """Give the character a profession.

    A free skill that the profession trains anyway is handed back, to be chosen again.
    """
    free = tuple(skill for skill in character.free_skills if skill not in profession.skills)
    return character.but(profession=profession, free_skills=free)


def toggle_skill(character: Character, skill: Skill) -> Character:
    if skill in character.free_skills:
        return character.but(free_skills=tuple(each for each in character.free_skills if each is not skill))
    if character.profession and skill in character.profession.skills:
        raise Refusal(f"{character.profession.name} already trains {skill.label}. Choose another skill.")
    if len(character.free_skills) >= FREE_SKILLS:
        raise Refusal("Two free skills are chosen. Untick one to choose another.")
    return character.but(free_skills=(*character.free_skills, skill))


def shift_ability(character: Character, ability: Ability, amount: int) -> Character:
    now = starting_score(character, ability)
    if abs(now + amount) > max(ABILITY_LIMIT, abs(now)):
        raise Refusal(f"{ability.label} must stay between −{ABILITY_LIMIT} and +{ABILITY_LIMIT}.")
    return character.but(shuffle=character.shuffle.raised(ability, amount))


def finish(character: Character, *, anyway: bool = False) -> Character:
    """Finish a draft, or refuse if a step is missing.

    `anyway` is the referee’s override: only the name is then needed.
    """
    missing = [
        each for each in progress(character) if each.blocks and (each.step is CreationStep.NAME or not anyway)
    ]
    if missing:
        raise Refusal("Not finished: " + "; ".join(f"{m.step} ({m.words.lower()})" for m in missing) + ".")
    return character.but(draft=False).tied_to_contact()


def _weapon_words(attack: Attack) -> str:
    return f"{attack.skill.label} → {attack.track}, TN {attack.tn}"


SLOTS = (
    Slot(
        "attacks",
        "attacks",
        Attack,
        _weapon_words,
        lambda each: not each.social and each.name != UNARMED.name,
    ),
    Slot(
        "armour",
        "armour",
        Armour,
        lambda each: f"{signed(each.bonus)} on stun and lethal saves",
        rank=lambda each: each.bonus,
    ),
)


def _weapons(character: Character) -> list[Attack]:
    return sorted((each for each in character.attacks if not each.social), key=lambda each: -each.tn)


def _random_words(character: Character, content: Content, dice: Dice) -> Character:
    """Add every social attack that they have an edge in, and one in a skill that they are trained in."""
    social = [each for each in content.attacks if each.social]
    wanted = [each for each in social if each.name in character.stats.edges]
    trained = [each for each in social if each.skill in character.stats.trained]
    if social and not any(each.social for each in character.attacks) and not set(wanted) & set(trained):
        wanted.append(pick(trained or wanted or social, dice))
    for attack in wanted:
        if not named(character.attacks, attack.name):
            character = character.with_attack(attack)
    return character


def _random_skills(character: Character, content: Content, dice: Dice) -> Character:
    """Choose the free skills: first for their weapon, then for their edge, and then for a social attack."""
    edges = [each.skill for each in content.attacks if each.name in character.stats.edges]
    talk = [each.skill for each in content.attacks if each.social]
    while len(character.free_skills) < FREE_SKILLS:
        trained = character.stats.trained
        needs = [[each.skill for each in _weapons(character)[:1]], edges, talk]
        unmet = (each for each in needs if each and not set(each) & set(trained))
        untrained = [skill for skill in Skill if skill not in trained]
        character = toggle_skill(character, pick(next(unmet, untrained), dice))
    return character


def _random_shuffle(character: Character, dice: Dice) -> Character:
    """Move points out of the ability that they use least, but never Physique, which keeps them on
    their feet.
    """
    character = character.but(shuffle=Abilities())
    job = [skill.ability for skill in (character.profession.skills if character.profession else ())]
    stats = character.stats
    used = [each.ability for each in (*stats.trained, *(each.skill for each in stats.specialties))]
    used += [Ability.PASSION] * 2 * len(stats.edges)
    down = min((Ability.PASSION, Ability.INTELLECT), key=lambda each: (used.count(each), dice.roll(20)))
    ups = [each for each in job if each is not down]
    for up in (
        Ability.PHYSIQUE,
        *(pick(ups, dice) for _ in range(dice.roll(2) - (down in job) if ups else 0)),
    ):
        moved = character.but(shuffle=character.shuffle.raised(up, 1).raised(down, -1))
        if not _ability_problem(moved):
            character = moved
    return character


def _is_fresh(character: Character, advances: tuple[Advance, ...]) -> bool:
    return not any(map(character.stats.has, advances))


class StarguildCreation(Creation[StarguildTable[StarguildScene], Character]):
    """Making a Starguild character."""

    slots = SLOTS

    def blank(self, table: StarguildTable[StarguildScene]) -> Character:
        return Character(id=table.new_id())

    def at_random(self, table: StarguildTable[StarguildScene], character: Character) -> Character:
        content = table.content
        dice = table.dice
        worlds = [world for world in content.worlds if character.regime in ("", world.regime)]
        if not character.world and worlds:
            fresh = [each for each in worlds if _is_fresh(character, (Advance.specialty(each.specialty),))]
            character = choose_world(character, pick(fresh or worlds, dice))
        if not character.profession and content.professions:
            fitting = [p for p in content.professions if not set(p.skills) & set(character.free_skills)]
            character = choose_profession(character, pick(fitting or content.professions, dice))
        if not character.talent and content.talents:
            talents = [each for each in content.talents if _is_fresh(character, each.advances)]
            character = character.but(talent=pick(talents or content.talents, dice))
        gear = Gear(SLOTS, content)
        character = _random_skills(kits.outfitted(table, gear, character), content, dice)
        if character.shuffle == Abilities() or _ability_problem(character):
            character = _random_shuffle(character, dice)
        arms = [each for each in content.attacks if SLOTS[0].is_thing(each) and not each.several]
        if arms and not _weapons(character):  # their profession has no kit
            arms = [each for each in arms if each.skill in character.stats.trained] or arms
            character = character.with_attack(pick(arms, dice))
        character = _random_words(character, content, dice)
        return character.but(name=character.name or content.make_name(character.regime, dice))

    def finished(
        self, table: StarguildTable[StarguildScene], character: Character, *, anyway: bool
    ) -> Character:
        return finish(character, anyway=anyway)
