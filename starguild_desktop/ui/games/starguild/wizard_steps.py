"""The wizard's steps. Each shows a character, and stores every choice as it is made."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QFocusEvent, QKeyEvent

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starguild import creation
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.content import REGIONS, Content, Relationship
from starguild_desktop.rules.games.starguild.creation import CreationStep
from starguild_desktop.rules.games.starguild.skills import Ability, Skill
from starguild_desktop.rules.games.starguild.stats import Advance
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.services import search
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.library.guide import StepView, Trial
from starguild_desktop.ui.library.steps import kit_words
from starguild_desktop.ui.panels.sheet_view import Columns
from starguild_desktop.ui.widgets.buttons import ENTER, Button, Choices
from starguild_desktop.ui.widgets.fields import Combo, Spin, TextField, labelled
from starguild_desktop.ui.widgets.filter_box import FilterBox
from starguild_desktop.ui.widgets.labels import Label, explain, heading, remark
from starguild_desktop.ui.widgets.layout import column, row, scrolling
from starguild_desktop.ui.widgets.lines import LinesView
from starguild_desktop.ui.widgets.lists import CardGrid, Item
from starguild_desktop.ui.widgets.markdown_field import MarkdownField
from starguild_desktop.ui.widgets.problems import Answering
from starguild_desktop.ui.widgets.runs import Paragraph, Run


class _Step(StepView):
    """A step about the character on show, which Enter leaves for the next."""

    def __init__(self, context: StarguildContext, trial: Trial | None = None) -> None:
        super().__init__(trial)
        self.context = context

    @property
    def character(self) -> Character:
        character: Character = self.context.person
        return character

    def _made_up_name(self) -> str:
        return self.context.play.content.make_name(self.character.regime, self.context.workspace.dice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.settled.emit()
        else:
            event.ignore()


class _Card(NamedTuple):
    """One choice in a `CardStep`, with the groups that list it and what choosing it does."""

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


class CardStep(_Step):
    """The step for a regime, world, profession or talent: a grid of cards that can be searched."""

    def __init__(self, context: StarguildContext, step: CreationStep) -> None:
        super().__init__(
            context, lambda name: self._cards[name].choose(self.character) if name in self._cards else None
        )
        self._step = step
        self._group = ""
        self._regime = ""
        self._cards: dict[str, _Card] = {}
        self.groups = Choices(self._filter)
        self.grid = CardGrid(step.value, self._choose, self._take)
        self.grid.empty = "Nothing here matches. Try the name of a skill, or clear the search."
        self.search = FilterBox("Search", self.grid, self.refresh, "Search by name or skill", hand_over=True)
        self.search.setFixedWidth(theme.em(16))
        self.setLayout(column(row((self.groups, 1), self.search), self.grid))

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self.grid.setFocus()  # not a focus proxy, which would make Tab skip the search box

    def _filter(self, group: str) -> None:
        self._group = "" if group == self._group else group
        self.refresh()

    def _choose(self, name: str) -> None:
        if self._step is CreationStep.WORLD:
            self._regime = self._cards[name].groups[0]  # choosing a world must not hide the others
        self.context.edit(
            f"choose {self._step.lower()}", self._cards[name].choose(self.character), self._step
        )

    def _take(self, name: str) -> None:
        self._choose(name)
        self.settled.emit()

    def refresh(self) -> None:
        character = self.character
        content = self.context.play.content
        if self._step is CreationStep.WORLD and character.regime != self._regime:
            self._group = self._regime = character.regime
        currency = self.context.workspace.campaign.currency
        self._cards = {card.item.id: card for card in _cards(self._step, content, currency)}
        groups = {CreationStep.WORLD: content.regime_names(), CreationStep.PROFESSION: REGIONS}.get(
            self._step, ()
        )
        self.groups.offer(groups, self._group)
        shown = (
            card.item
            for card in self._cards.values()
            if self._group not in groups or self._group in card.groups
        )
        chosen = next(each for each in creation.progress(character) if each.step is self._step)
        items = [item for item in shown if search.holds(self.grid.row_words(item), self.search.text())]
        self.grid.show_items(items, chosen.words if chosen.done else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.text() == "\r":
            self.grid.setFocus()
        else:
            super().keyPressEvent(event)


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
        self.name = TextField(
            "Contact’s name", partial(self._set, "name"), "Leave empty for the referee to fill"
        )
        options: list[tuple[str, Relationship | None]] = [(each.label, each) for each in Relationship]
        self.relationship = Combo(
            "They are",
            [("As the profession gives", None), *options],
            partial(self._set, "relationship"),
        )
        self.notes = MarkdownField("What lies between you", partial(self._set, "notes"))
        self.standing = TextField("Your social standing", partial(context.type, "standing"))
        names = row(
            (labelled(self.name), 1),
            column(None, Button("Suggest", self._suggest)),
            labelled(self.relationship),
        )
        self.setLayout(
            column(Answering(names), labelled(self.notes), Answering(labelled(self.standing)), None)
        )
        self.setFocusProxy(self.name)

    def _set(self, field: str, value: object, merge: str = "") -> None:
        contact = self.character.contact.but(**{field: value})
        self.context.edit("edit the contact", self.character.but(contact=contact), merge)

    def _suggest(self) -> None:
        self._set("name", self._made_up_name(), "suggest")

    def refresh(self) -> None:
        character = self.character
        self.name.show_text(character.contact.name)
        self.relationship.show_value(character.contact.relationship)
        self.notes.show_text(character.contact.notes)
        self.standing.setPlaceholderText(character.profession.standing if character.profession else "")
        self.standing.show_text(character.standing)


class NameStep(_Step):
    """The step for the character's name, and their favourite social attacks."""

    def __init__(self, context: StarguildContext) -> None:
        super().__init__(context)
        self.name = TextField("Name", partial(context.type, "name"))
        self.name.setFont(theme.font(theme.LARGE))
        self.words = LinesView("Favourite social attacks")
        self.words.ticked = lambda line: self._toggle(line.label)
        names = Answering(row((labelled(self.name), 1), column(None, Button("Suggest", self._suggest))))
        self.setLayout(
            column(scrolling(column(names, heading("Favourite social attacks"), self.words, None)))
        )
        self.setFocusProxy(self.name)

    def _suggest(self) -> None:
        self.context.type("name", self._made_up_name(), "suggest")

    def _toggle(self, name: str) -> None:
        if held := named(self.character.attacks, name):
            self.context.edit(f"drop {name}", self.character.without_attack(held.name))
        elif attack := named(self.context.play.content.attacks, name):
            self.context.edit(f"take {name}", self.character.with_attack(attack))

    def refresh(self) -> None:
        character = self.character
        content = self.context.play.content
        self.name.show_text(character.name)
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
