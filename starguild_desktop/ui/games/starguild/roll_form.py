"""What the forms for an attack, a check and a threat share: choosing people by their digits."""

from collections.abc import Sequence
from functools import cached_property, partial

from PySide6.QtGui import QKeyEvent

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.calls import Given
from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starguild import prompts
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.ruleset import AnyStarguildTable
from starguild_desktop.rules.games.starguild.scenes import Fight
from starguild_desktop.rules.games.starguild.skills import Skill
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.page import place_of
from starguild_desktop.ui.play.action_form import ActionForm
from starguild_desktop.ui.widgets.buttons import ACROSS, DOWN, Choices
from starguild_desktop.ui.widgets.fields import Combo, FaceBox
from starguild_desktop.ui.widgets.labels import explain
from starguild_desktop.ui.widgets.layout import Flow
from starguild_desktop.ui.widgets.problems import attempt

_MOST_CHIPS = 7


def is_name_only(table: AnyStarguildTable, who: str) -> bool:
    member = table.scene.find(who)
    return bool(member and member.name_only)


def offer_helpers(
    context: StarguildContext, helper: Combo[str], inspirer: Combo[str], skill: Skill, but: Sequence[str]
) -> None:
    """Everyone else, with the bonus that they would roll."""
    table = context.table()
    free = [each for each in context.people() if each.id not in but and not is_name_only(table, each.id)]
    for combo, using in ((helper, skill), (inspirer, Skill.LEADERSHIP)):
        combo.offer(
            [("Nobody", ""), *((f"{each.name} {signed(each.check(using).value)}", each.id) for each in free)]
        )


class RollForm(ActionForm[StarguildContext]):
    """A form that chooses people by their digits, and may take a die at once."""

    several = True  # whether a digit adds to the chosen, or replaces them

    def __init__(self, context: StarguildContext, chosen: Sequence[str], verb: str) -> None:
        super().__init__(context)
        table = context.table()
        self.chosen = [who for who in chosen if not is_name_only(table, who)]
        self._touched = False  # the first digit replaces the opening guess
        self._labels: dict[str, str] = {}
        self.people = Choices(lambda label: self.point_at(self._labels[label]))
        self.face = FaceBox()
        self.face.textEdited.connect(self.redraw)
        self.controls = (self.face, *self.accept_or_cancel(verb))

    @cached_property
    def buttons(self) -> Flow:
        """The controls as a row of their own."""
        return Flow(*self.controls)

    def redraw(self, *_value: object) -> None:
        self.refresh()

    def show_people(self, but: str = "") -> list[Actor]:
        """Returns the chosen."""
        people = self.context.people()
        table = self.context.table()
        self._labels = {}
        for number, each in enumerate(people, 1):
            label = f"{number % 10} {each.name}" if number <= 10 else each.name
            if each.id != but and not is_name_only(table, each.id):
                self._labels[f"{label} ({number})" if label in self._labels else label] = each.id
        # The roster shows everyone's digit, and a crowd's chips would take its room.
        self.people.setVisible(not isinstance(table.scene, Fight) or len(self._labels) <= _MOST_CHIPS)
        chosen = [each for each in people if each.id in self.chosen]
        self.chosen = [each.id for each in chosen]
        if not self.people.isHidden():
            self.people.offer(
                list(self._labels), *(label for label, who in self._labels.items() if who in self.chosen)
            )
        return chosen

    @property
    def candidates(self) -> list[str]:
        return list(self._labels.values())

    def point_at(self, who: str) -> bool:
        self.context.table().require_numbers([who])
        if who not in self._labels.values():
            raise Refusal("That is the attacker. Choose someone else.")
        if self.several and (self._touched or self.joins(who)):
            self.chosen = (
                [each for each in self.chosen if each != who] if who in self.chosen else [*self.chosen, who]
            )
        else:
            self.chosen = [who]
        self._touched = True
        self.refresh()
        return True

    def joins(self, who: str) -> bool:
        """Whether a first digit adds them to the opening guess, where it would otherwise replace it."""
        return False

    def _press(self, place: int) -> None:
        people = self.context.people()
        if place >= len(people):
            raise Refusal(f"Nobody here has the number {place + 1}.")
        self.point_at(people[place].id)

    @property
    def at_face(self) -> bool:
        return self.window().focusWidget() is self.face

    def offer_face(self, rolling: Sequence[Actor]) -> None:
        """The box is for a die that would not be asked for next. Outside it, digits pick people."""
        house = self.context.play.house
        asked = bool(rolling) and (house.players_type if rolling[0].player else house.referee_types)
        opens_there = self.focusProxy() is self.face
        explain(self.face, prompts.HINT)
        self.face.setPlaceholderText("d20 face" if opens_there else "Tab: own die")
        self.face.setVisible(len(rolling) == 1 and (opens_there or not asked))

    def faces(self, who: Sequence[str]) -> dict[str, Given]:
        """Enter in the empty box rolls at once. Anywhere else, a player is asked for their die."""
        wanted = len(who) == 1 and (self.face.text() or self.at_face)
        return {who[0]: self.face.call()} if wanted else {}

    def arrow(self, across: int, down: int) -> None:
        """One of them is ±1."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if (place := place_of(event)) is not None:
            attempt(self, partial(self._press, place))
        elif key in ACROSS or key in DOWN:
            attempt(self, partial(self.arrow, ACROSS.get(key, 0), DOWN.get(key, 0)))
        else:
            super().keyPressEvent(event)
