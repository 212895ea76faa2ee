"""Making a character: what is still to choose, and choosing it at random."""

from dataclasses import dataclass
from enum import StrEnum

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import Dice
from starguild_desktop.rules.dice.chance import pick
from starguild_desktop.rules.documents.totals import counted, signed
from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.content import Content, Profession, World
from starguild_desktop.rules.games.starguild.skills import ABILITY_LIMIT, Ability, Skill
from starguild_desktop.rules.games.starguild.stats import Abilities, AdvanceKind, Attack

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
    NAME = "Name and gear"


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
        required(CreationStep.NAME, character.name, "Needs a name"),
    )


def choose_regime(character: Character, regime: str) -> Character:
    world = character.world
    return character.but(regime=regime, world=world if world and world.regime == regime else None)


def choose_world(character: Character, world: World) -> Character:
    return character.but(world=world, regime=world.regime)


def choose_profession(character: Character, profession: Profession) -> Character:
    """A free skill that the profession trains anyway is handed back, to be chosen again."""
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
    """`anyway` is the referee's override: only the name is then needed."""
    missing = [
        each for each in progress(character) if each.blocks and (each.step is CreationStep.NAME or not anyway)
    ]
    if missing:
        raise Refusal("Not finished: " + "; ".join(f"{m.step} ({m.words.lower()})" for m in missing) + ".")
    return character.but(draft=False)


def _random_attacks(character: Character, content: Content, dice: Dice) -> tuple[Attack, ...]:
    """A weapon and a social attack, in trained skills where there are any."""
    chosen = []
    for social in (False, True):
        attacks = [attack for attack in content.attacks if attack.social is social and not attack.several]
        if attacks:
            chosen.append(pick([a for a in attacks if a.skill in character.stats.trained] or attacks, dice))
    return tuple(chosen)


def _random_shuffle(character: Character, dice: Dice) -> Character:
    """Up to three points move, towards the abilities with most trained skills."""
    character = character.but(shuffle=Abilities())
    for _ in range(3):
        up = pick(character.stats.trained or list(Skill), dice).ability
        down = pick(list(Ability), dice)
        moved = character.but(shuffle=character.shuffle.raised(up, 1).raised(down, -1))
        if not _ability_problem(moved):
            character = moved
    return character


def fill_at_random(character: Character, content: Content, dice: Dice) -> Character:
    """Make every choice that is still open, and keep those already made."""
    worlds = [world for world in content.worlds if character.regime in ("", world.regime)]
    if not character.world and worlds:
        character = choose_world(character, pick(worlds, dice))
    if not character.profession and content.professions:
        fitting = [p for p in content.professions if not set(p.skills) & set(character.free_skills)]
        character = choose_profession(character, pick(fitting or content.professions, dice))
    if not character.talent and content.talents:
        character = character.but(talent=pick(content.talents, dice))
    while len(character.free_skills) < FREE_SKILLS:
        taken = {Skill(each.subject) for each in character.earned() if each.kind is AdvanceKind.TRAINING}
        character = toggle_skill(character, pick([skill for skill in Skill if skill not in taken], dice))
    if character.shuffle == Abilities() or _ability_problem(character):
        character = _random_shuffle(character, dice)
    return character.but(
        name=character.name or content.make_name(character.regime, dice),
        attacks=character.attacks or _random_attacks(character, content, dice),
    )
