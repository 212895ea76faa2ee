"""Making a Starguild character: the steps that the wizard takes them through."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from starguild_desktop.rules.documents.sheet import Line, Sheet
from starguild_desktop.rules.games.starguild import creation
from starguild_desktop.rules.games.starguild.cards import character_sheet
from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.creation import CreationStep
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui.games.starguild import wizard_steps as steps
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.library.guide import Guide, StepView, WizardPlan, WizardStep

_PROMPTS = {
    CreationStep.REGIME: (
        "Whose flag were you born under?",
        "A regime gives you its outlook, its names and its worlds.",
    ),
    CreationStep.WORLD: (
        "Where did you grow up?",
        "A home world gives one specialty, worth +5 when it applies.",
    ),
    CreationStep.PROFESSION: (
        "What did you do before?",
        "A profession trains four skills and gives you a standing and a contact.",
    ),
    CreationStep.SKILLS: (
        "What else have you picked up?",
        "Train two more skills, at +5 each. Space or a click ticks one.",
    ),
    CreationStep.TALENT: (
        "What would people call you?",
        "A talent brings its own advances. Acting on it returns conviction.",
    ),
    CreationStep.ABILITIES: (
        "Where are you strong?",
        "Raise one ability by lowering another. Each stays within ±5.",
    ),
    CreationStep.CONTACT: (
        "Who still remembers you?",
        "Name them now, or leave a gap for the referee to surprise you with.",
    ),
    CreationStep.NAME: (
        "Who are you, and what do you carry?",
        "Anything here can be changed later on the sheet.",
    ),
}
_VIEWS: dict[CreationStep, Callable[[StarguildContext], StepView]] = {
    CreationStep.SKILLS: steps.SkillsStep,
    CreationStep.ABILITIES: steps.AbilitiesStep,
    CreationStep.CONTACT: steps.ContactStep,
    CreationStep.NAME: steps.NameStep,
}


def _preview(sheet: Sheet, conviction: int) -> list[Line]:
    """The abilities with only their trained skills, and then all else that has been chosen."""
    lines = []
    for head, *rest in sheet.columns:
        lines.append(replace(head, rule=True))
        for line in (line for line in rest if line.ticked or line.indent):
            skill = line.key.split(":")[1].capitalize()
            label = f"{skill} ({line.label})" if line.indent else skill
            lines.append(replace(line, label=label, indent=False, rule=False))
    more = [*sheet.section("Edges and armour").lines, *sheet.section("Background").lines[-2:]]
    more += [Line(line.label, line.value, line.explanation) for line in sheet.section("Conflict").lines]
    more.append(Line("Conviction", "●" * conviction))
    return [*lines, replace(more[0], rule=True), *more[1:]]


class StarguildGuide(Guide):
    """Starguild's steps for the wizard: a regime, a world, a profession and the rest."""

    def __init__(self, context: StarguildContext) -> None:
        self._context = context
        self._play = context.play

    def _step(self, step: CreationStep, words: str, done: bool) -> WizardStep:
        view = _VIEWS.get(step, partial(steps.CardStep, step=step))
        return WizardStep(step.value, *_PROMPTS[step], words, done, partial(view, self._context))

    def plan(self) -> WizardPlan:
        character = self._context.person
        house = self._play.house
        progress = creation.progress(character)
        sheet = character_sheet(character, house)
        return WizardPlan(
            [self._step(each.step, each.words, each.done) for each in progress],
            _preview(sheet, character.conviction(house)),
            about=sheet.description,
            blocked=any(each.blocks for each in progress),
        )

    def new_character(self) -> Character:
        return Character(id=new_id())

    def at_random(self, character: Character) -> Character:
        return creation.fill_at_random(character, self._play.content, self._play.workspace.dice)

    def finished(self, character: Character, *, anyway: bool) -> Character:
        return creation.finish(character, anyway=anyway)
