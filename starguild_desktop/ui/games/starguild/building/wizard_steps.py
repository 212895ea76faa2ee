"""The wizard's steps. Each shows a character, and stores every choice as it is made."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starguild import creation
from starguild_desktop.rules.games.starguild.creation import CreationStep
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.content import REGIONS, Content, Relationship
from starguild_desktop.rules.games.starguild.people.stats import Advance
from starguild_desktop.rules.games.starguild.skills import Ability, Skill
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing.lines import LinesView
from starguild_desktop.ui.drawing.markdown_field import MarkdownField
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.library.guide import OnwardStep, StepView, Trial
from starguild_desktop.ui.library.steps import CardGroups, Cards, NamePart, kit_words
from starguild_desktop.ui.panels.sheet_view import Columns
from starguild_desktop.ui.widgets.boxes.binder import Binder
from starguild_desktop.ui.widgets.boxes.fields import Spin, TextField, labelled
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import Label, explain, heading, remark
from starguild_desktop.ui.widgets.layout import column, row
from starguild_desktop.ui.widgets.problems import Answering
from starguild_desktop.ui.widgets.styled_text import Paragraph, Run
from starguild_desktop.ui.widgets.views.lists import Item


class _Step(OnwardStep):
    """A step about the character on show."""

    def __init__(self, context: StarguildContext, trial: Trial | None = None) -> None:
        super().__init__(trial)
        self.context = context

    @property
    def character(self) -> Character:
        character: Character = self.context.person
        return character


def _made_up_name(context: StarguildContext) -> str:
    return context.play.content.make_name(context.person.regime, context.workspace.dice)


class _Card(NamedTuple):
    """One choice among a step's cards, with the groups that list it and what choosing it does."""

    item: Item
    groups: Sequence[str]
    choose: Callable[[Character], Character]


def _skill_runs(skills: Sequence[Skill]) -> Paragraph:
    return tuple(run for skill in skills for run in (Run(" · ", "muted"), Run(skill.label, skill.ability)))[
        1:
    ]


def _cards(step: CreationStep, content: Content, currency: str) -> list[_Card]:
    def card(name: str, *below: str | Paragraph) -> Item:
        return Item(name, (Run(name, bold=True, size=1.1),), tuple(filter(None, below)))

    if step is CreationStep.REGIME:
        regimes = ((name, named(content.regimes, name)) for name in content.regime_names())
        return [
            _Card(
                card(name, regime.description if regime else ""),
                (),
                partial(creation.choose_regime, regime=name),
            )
            for name, regime in regimes
        ]
    if step is CreationStep.WORLD:
        return [
            _Card(
                card(each.name, (Run(str(each.specialty), each.specialty.skill.ability),), each.description),
                (each.regime,),
                partial(creation.choose_world, world=each),
            )
            for each in content.worlds
        ]
    if step is CreationStep.PROFESSION:
        return [
            _Card(
                card(
                    each.name, _skill_runs(each.skills), f"{each.standing} · {each.contact.with_article}"
                )._replace(tip=f"{each.description} Kit: {kit_words(each, currency) or 'none'}."),
                each.regions,
                partial(creation.choose_profession, profession=each),
            )
            for each in content.professions
        ]
    return [
        _Card(
            card(each.name, (Run(" · ".join(map(str, each.advances))),), each.description),
            (),
            partial(Character.but, talent=each),
        )
        for each in content.talents
    ]


def cards_part(context: StarguildContext, step: CreationStep) -> Cards:
    """Make the step for a regime, world, profession or talent."""

    def cards() -> dict[str, _Card]:
        made = _cards(step, context.play.content, context.workspace.campaign.currency)
        return {card.item.id: card for card in made}

    def groups() -> CardGroups:
        offered = cards().items()
        names = {CreationStep.WORLD: context.play.content.regime_names(), CreationStep.PROFESSION: REGIONS}
        held = {name: {key for key, card in offered if name in card.groups} for name in names.get(step, ())}
        return CardGroups(held, context.person.regime if step is CreationStep.WORLD else "")

    def chosen() -> str:
        state = next(each for each in creation.progress(context.person) if each.step is step)
        return state.words if state.done else ""

    def trial(name: str) -> Character | None:
        card = cards().get(name)
        return card.choose(context.person) if card else None

    def choose(name: str) -> None:
        context.edit(f"choose {step.lower()}", cards()[name].choose(context.person), step)

    return Cards(
        step.value,
        lambda: [card.item for card in cards().values()],
        chosen,
        choose,
        trial=trial,
        groups=groups,
    )


class SkillsStep(_Step):
    """The step in which two more skills are ticked."""

    def __init__(self, context: StarguildContext) -> None:
        super().__init__(context, self._trained)
        self.columns = Columns(*(ability.label for ability in Ability))
        for view in self.columns.views:
            view.ticked = self._toggle
        self.setLayout(column(Answering(self.columns), None))
        self.setFocusProxy(self.columns.views[0])

    def _trained(self, key: str) -> Character | None:
        skill = Skill.read(key)
        return self.character.granted(Advance.training(skill)) if skill else None

    def _toggle(self, line: Line) -> None:
        self.context.edit(f"choose {line.label}", creation.toggle_skill(self.character, Skill(line.label)))

    def refresh(self) -> None:
        character = self.character
        actor = Actor.of_character(character, self.context.play.house)
        given = character.profession
        for view, ability in zip(self.columns.views, Ability, strict=True):
            lines = [Line(ability.label, signed(actor.ability(ability).value), tone=ability, strong=True)]
            for skill in ability.skills:
                total = actor.check(skill)
                trained = skill in actor.stats.trained
                free = skill in character.free_skills
                why = f". Trained by {given.name}" if given and skill in given.skills else ""
                lines.append(
                    Line(
                        skill.label,
                        signed(total.value),
                        total.explained() + why,
                        key=skill,
                        strong=free,
                        quiet=not trained,
                        ticked=trained,
                    )
                )
            view.show_lines(lines)


class AbilitiesStep(_Step):
    """The step in which one ability is raised by lowering another."""

    def __init__(self, context: StarguildContext) -> None:
        super().__init__(context)
        self.balance = Label(bold=True)
        self.spins = {each: Spin(each.label, -9, 9, partial(self._set, each), live=False) for each in Ability}
        self.saves = {each: Label(bold=True) for each in Ability}
        rows = []
        for ability, spin in self.spins.items():
            name = Label(ability.label, ability, theme.LARGE, bold=True)
            name.setFixedWidth(theme.em(7))
            skills = remark(", ".join(skill.label for skill in ability.skills))
            rows.append(row(name, spin, (column(self.saves[ability], skills, gap=2), 1), gap=14))
        self.setLayout(column(*rows, Answering(self.balance), None, gap=16))
        self.setFocusProxy(self.spins[Ability.PASSION])

    def _set(self, ability: Ability, score: int) -> None:
        amount = score - creation.starting_score(self.character, ability)
        self.context.edit(
            "shuffle abilities", creation.shift_ability(self.character, ability, amount), "shuffle"
        )

    def refresh(self) -> None:
        character = self.character
        actor = Actor.of_character(character, self.context.play.house)
        for ability, spin in self.spins.items():
            spin.show_value(creation.starting_score(character, ability))
            saves = {track: actor.save(track) for track in Track if track.ability is ability}
            self.saves[ability].setText(
                "   ".join(f"{each.label} save {signed(saves[each].value)}" for each in saves)
            )
            explain(spin, " ".join(f"{each.label} save {saves[each].explained()}." for each in saves))
        state = next(each for each in creation.progress(character) if each.step is CreationStep.ABILITIES)
        self.balance.say(
            state.words if state.blocks else "Balanced. These scores include the talent.",
            "accent" if state.blocks else "good",
        )


class ContactStep(_Step):
    """The step for the character's contact and social standing."""

    def __init__(self, context: StarguildContext) -> None:
        super().__init__(context)
        self._contact = contact = Binder(self._change)
        name = contact.text("name", "Contact’s name", "Leave empty for the referee to fill")
        options: list[tuple[str, Relationship | None]] = [(each.label, each) for each in Relationship]
        relationship = contact.combo(
            "relationship", "They are", [("As the profession gives", None), *options]
        )
        notes = contact.notes("notes", "What lies between you", MarkdownField, 4)
        self.standing = TextField("Your social standing", partial(context.type, "standing"))
        names = row(
            (labelled(name), 1), column(None, Button("Suggest", self._suggest)), labelled(relationship)
        )
        self._names = Answering(names)
        self._in_cast = remark("Their name, and what they are to you, are now under Contacts on your sheet.")
        parts = (self._names, self._in_cast, labelled(notes), Answering(labelled(self.standing)))
        self.setLayout(column(*parts, None))
        self._name = name

    def _change(self, label: str, merge: str = "", **changes: object) -> None:
        self.context.change(label, merge, contact=self.character.contact.but(**changes))

    def _suggest(self) -> None:
        self._contact.store("name", _made_up_name(self.context), "suggest")

    def refresh(self) -> None:
        character = self.character
        self._contact.show(character.contact)
        self._names.setVisible(character.draft)
        self._in_cast.setVisible(not character.draft)
        self.setFocusProxy(self._name if character.draft else self.standing)
        self.standing.setPlaceholderText(character.profession.standing if character.profession else "")
        self.standing.show_text(character.standing)


class _SocialAttacks(StepView):
    """The list in which the character's favourite social attacks are ticked."""

    def __init__(self, context: StarguildContext) -> None:
        super().__init__()
        self.context = context
        self.words = LinesView("Favourite social attacks")
        self.words.ticked = lambda line: self._toggle(line.label)
        self.setLayout(column(heading("Favourite social attacks"), self.words))

    def _toggle(self, name: str) -> None:
        character: Character = self.context.person
        if held := named(character.attacks, name):
            self.context.edit(f"drop {name}", character.without_attack(held.name))
        elif attack := named(self.context.play.content.attacks, name):
            self.context.edit(f"take {name}", character.with_attack(attack))

    def refresh(self) -> None:
        character: Character = self.context.person
        content = self.context.play.content
        actor = Actor.of_character(character, self.context.play.house)
        attacks = {each.name: each for each in (*content.attacks, *character.attacks) if each.social}
        self.words.show_lines(
            [
                Line(
                    each.name,
                    f"{signed(actor.attack_bonus(each).value)}   TN {actor.tn(each).value}",
                    f"{each.description} A check at DC {each.dc}, then their {each.track} save.",
                    each.skill.label,
                    each.name,
                    quiet=not named(character.attacks, each.name),
                    ticked=bool(named(character.attacks, each.name)),
                )
                for each in attacks.values()
            ]
        )


def name_part(context: StarguildContext) -> NamePart:
    return NamePart(context, partial(_made_up_name, context), _SocialAttacks(context))
