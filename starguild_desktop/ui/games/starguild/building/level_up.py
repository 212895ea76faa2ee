"""Gaining a level, with the sheet before and after, and going back to an earlier one."""

from collections.abc import Callable
from functools import partial

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents.sheet import Line, Sheet
from starguild_desktop.rules.games.starguild import advancement
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.stats import AdvanceKind
from starguild_desktop.services.games.starguild.game import StarguildPlay
from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing.lines import LinesView
from starguild_desktop.ui.games.starguild.building.stats_editor import AdvancePicker
from starguild_desktop.ui.widgets.boxes.forms import Panel
from starguild_desktop.ui.widgets.buttons import MenuButton, MenuItem
from starguild_desktop.ui.widgets.labels import Label, heading, remark
from starguild_desktop.ui.widgets.layout import column, row, scrolling

_PER_COLUMN = 2


class LevelUp(Panel):
    """A form for gaining a level, which shows each number before and after."""

    def __init__(self, play: StarguildPlay, character: Callable[[], Character]) -> None:
        super().__init__()
        self._play = play
        self._character = character
        self.title = Label(size=theme.LARGE, bold=True)
        self.waiting = remark()
        self.picker = AdvancePicker(
            lambda: play.content, list(AdvanceKind), self.refresh, lambda: character().stats.trained
        )
        self.changes = [LinesView("Before and after") for _ in range(_PER_COLUMN)]
        self.history = LinesView("Advances so far")
        self.unwind = MenuButton("Go back to a level", self._levels, "quiet")
        buttons = (self.close_button("Cancel", "quiet"), self.accept_button("Take it"))
        changes = row(*((column(view, None), 1) for view in self.changes), gap=20)
        below = column(
            heading("Before → after"),
            changes,
            heading("Advances so far"),
            self.history,
            None,
        )
        self.setLayout(
            column(
                row((self.title, 1), self.unwind, *buttons),
                self.picker,
                self.problem,
                self.waiting,
                (scrolling(below), 1),
            )
        )
        self.setFocusProxy(self.picker)

    def _grown(self) -> Character:
        house = self._play.house
        return advancement.level_up(
            self._character(), self.picker.advance() if house.advances_per_level else None, house
        )

    def show_sheet(self, _sheet: Sheet) -> None:
        self.refresh()

    def refresh(self) -> None:
        character = self._character()
        house = self._play.house
        owed = advancement.open_level(character, house)
        self.title.setText(
            f"An advance owed from level {owed}"
            if owed
            else f"Level {character.level} → {character.level + 1}"
        )
        self.picker.offer()
        self.picker.setVisible(bool(house.advances_per_level))
        try:
            changes = advancement.differences(character, self._grown(), house)
            self.waiting.say("")
        except Refusal as refusal:
            changes = ()
            self.waiting.say(str(refusal))
        anyway = (
            advancement.differences(character, advancement.level_up(character, None, house), house)
            if changes
            else ()
        )
        lines = [Line(each[0], f"{each[1]}  →  {each[2]}", quiet=each in anyway) for each in changes]
        lines.sort(key=lambda line: line.quiet)  # what the advance itself changes comes first
        half = -(-len(lines) // _PER_COLUMN)
        for index, view in enumerate(self.changes):
            view.show_lines(lines[index * half : (index + 1) * half])
        self.history.show_lines([Line(f"Level {gain.level}", str(gain.advance)) for gain in character.gains])
        self.unwind.setEnabled(bool(character.level))

    def _keep(self, label: str, character: Character, words: str, detail: str = "") -> None:
        self._play.act("", advancement.record, label, character, words, detail)

    def _levels(self) -> list[MenuItem]:
        character = self._character()
        return [
            (
                f"Level {level}",
                partial(
                    self._keep,
                    f"go back to level {level}",
                    advancement.unwind(character, level),
                    f" goes back to level {level}",
                ),
            )
            for level in reversed(range(character.level))
        ]

    def accept(self) -> None:
        before = self._character()
        grown = self._grown()
        words = f" reaches level {grown.level}" if grown.level > before.level else " takes an advance"
        self._keep(
            "level up", grown, words, "".join(str(gain.advance) for gain in grown.gains[len(before.gains) :])
        )
        if not advancement.open_level(grown, self._play.house):
            super().accept()
