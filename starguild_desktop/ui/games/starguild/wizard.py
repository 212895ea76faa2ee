"""Making a character: steps in any order, beside a live preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.games.starguild import creation
from starguild_desktop.rules.games.starguild.cards import character_sheet
from starguild_desktop.rules.games.starguild.creation import CreationStep
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starguild import wizard_steps as steps
from starguild_desktop.ui.page import Page
from starguild_desktop.ui.widgets.buttons import ENTER, Button
from starguild_desktop.ui.widgets.labels import heading, remark, title
from starguild_desktop.ui.widgets.layout import Stack, card, column, row, scrolling
from starguild_desktop.ui.widgets.lines import LinesView
from starguild_desktop.ui.widgets.lists import Item, ItemList
from starguild_desktop.ui.widgets.problems import Problem, attempt
from starguild_desktop.ui.widgets.runs import Run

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
_ORDER = list(CreationStep)


class Wizard(QFrame):
    def __init__(self, page: Page, draft: steps.Draft, leave: Callable[[], object]) -> None:
        super().__init__()
        self._page, self.draft, self._leave = page, draft, leave
        self._views: dict[CreationStep, steps.StepView] = {}
        self.problem = Problem()
        self.steps = ItemList(
            "Steps", lambda step: self.show_step(CreationStep(step)), lambda _step: self.take_keys()
        )
        self.steps.clicked.connect(lambda: self.take_keys())
        self.heading, self.question, self.prompt, self.stack = heading(), title(), remark(), Stack()
        self.back = Button("Back", partial(self.turn, -1))
        self.next = Button("", partial(self.turn, 1), "Enter", "primary")
        self.anyway = Button("Finish anyway", partial(self.finish, anyway=True), look="quiet")
        self.name, self.origin, self.preview = title(), remark(), LinesView("So far")
        buttons = (
            Button("Fill the rest at random", self.fill, "R"),
            Button("Back to the party", leave, "Esc", "quiet"),
        )
        left = card(self.heading, self.steps, *buttons, width=theme.em(17.5), margin=10)
        middle = card(
            self.question,
            self.prompt,
            (self.stack, 1),
            self.problem,
            row(self.back, None, self.anyway, self.next),
        )
        right = card(
            scrolling(column(heading("So far"), self.name, self.origin, self.preview, None, gap=4)),
            width=theme.em(21),
        )
        self.setLayout(row(left, (middle, 1), right, gap=10))

    @property
    def step(self) -> CreationStep:
        kept = self._page.recall(f"step/{self.draft.id}")
        return next((step for step in CreationStep if step == kept), CreationStep.REGIME)

    @property
    def view(self) -> steps.StepView:
        step = self.step
        if step not in self._views:
            forms: dict[CreationStep, Callable[[steps.Draft], steps.StepView]] = {
                CreationStep.SKILLS: steps.SkillsStep,
                CreationStep.ABILITIES: steps.AbilitiesStep,
                CreationStep.CONTACT: steps.ContactStep,
                CreationStep.NAME: steps.NameStep,
            }
            self._views[step] = forms.get(
                step, partial(steps.CardStep, step=step, onward=partial(self.turn, 1))
            )(self.draft)
        return self._views[step]

    def show_step(self, step: CreationStep) -> None:
        self._page.remember(f"step/{self.draft.id}", step)
        self.refresh()

    def take_keys(self) -> None:
        self.view.setFocus()

    def turn(self, by: int) -> None:
        place = _ORDER.index(self.step) + by
        if place == len(_ORDER):
            self.finish()
        else:
            self.show_step(_ORDER[max(0, place)])
            self.take_keys()

    def fill(self) -> None:
        play = self.draft.play
        self.draft.change(
            "fill at random", lambda each: creation.fill_at_random(each, play.content, play.workspace.dice)
        )
        self.show_step(CreationStep.NAME)
        self.take_keys()

    def finish(self, *, anyway: bool = False) -> None:
        character = self.draft.character
        self.draft.change(
            f"finish {character.title}", partial(creation.finish, anyway=anyway or not character.draft)
        )
        self._leave()

    def refresh(self) -> None:
        character, step = self.draft.character, self.step
        progress = creation.progress(character)
        self.heading.setText("New character" if character.draft else "Background")
        items = [
            Item(
                each.step,
                (
                    Run("✓ " if each.done else "○ ", "good" if each.done else "muted"),
                    Run(each.step, bold=True),
                ),
                (each.words,),
            )
            for each in progress
        ]
        self.steps.show_items(items, step)
        self.question.setText(_PROMPTS[step][0])
        self.prompt.setText(_PROMPTS[step][1])
        self.view.refresh()
        self.stack.present(self.view)
        last = step is _ORDER[-1]
        self.back.setEnabled(step is not _ORDER[0])
        self.next.say("Finish" if last else f"Next: {_ORDER[_ORDER.index(step) + 1].lower()}")
        self.anyway.setVisible(last and character.draft and any(each.blocks for each in progress))
        sheet = character_sheet(character, self.draft.play.house)
        self.name.setText(sheet.title)
        self.origin.say(sheet.description)
        lines = []
        for head, *rest in sheet.columns:
            lines.append(replace(head, rule=True))
            for line in (line for line in rest if line.ticked or line.indent):
                skill = line.key.split(":")[1].capitalize()
                lines.append(
                    replace(
                        line,
                        label=f"{skill} ({line.label})" if line.indent else skill,
                        indent=False,
                        rule=False,
                    )
                )
        more = [*sheet.section("Edges and armour").lines, *sheet.section("Background").lines[-2:]]
        more += [Line(line.label, line.value, line.explanation) for line in sheet.section("Conflict").lines]
        more.append(Line("Conviction", "●" * character.conviction(self.draft.play.house)))
        self.preview.show_lines([*lines, replace(more[0], rule=True), *more[1:]])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            attempt(self, partial(self.turn, 1))
        elif event.key() == Qt.Key.Key_Escape:
            attempt(self, self._leave)
        else:
            event.ignore()
