"""Controls for a model’s fields, with Starpunk’s own for dice and Toughness."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents.totals import plain_signs
from starguild_desktop.rules.games.starpunk.stats import Die
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starpunk.context import Changer
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.fields import Combo, NotesField, Spin, TextField, Tick, Typed, labelled
from starguild_desktop.ui.widgets.markdown_field import MarkdownField

DICE = list(Die)  # from the worst to the best


def read_die(text: str) -> Die:
    """As a sheet writes it, such as "d10" or "d4−2"; or only its sides."""
    tidy = plain_signs(text).replace(" ", "").lower().removeprefix("1d").removeprefix("d")
    if tidy in ("4-2", "unskilled"):
        return Die.UNSKILLED
    if f"d{tidy}" in DICE:
        return Die(f"d{tidy}")
    raise Refusal(
        "A die is d4, d6, d8, d10, d12 or d12+1 to d12+9, or d4−2 if unskilled. Any other bonus is an Edge."
    )


class DieBox(Spin):
    """A box for a trait's die, which is typed or stepped with the arrows."""

    unfinished = re.compile(r"1?[dD]?1?|[dD]?4 ?-|[dD]?12 ?\+")

    def __init__(self, name: str, chosen: Callable[[Die], object], least: Die = Die.UNSKILLED) -> None:
        super().__init__(
            name, DICE.index(least), len(DICE) - 1, lambda place: chosen(DICE[place]), live=False
        )

    def read(self, text: str) -> int:
        place = DICE.index(read_die(text))
        if place < self.minimum():
            raise Refusal(f"{self.accessibleName()} is at least a {self.written(self.minimum())}.")
        return place

    def written(self, value: int) -> str:
        return DICE[value].label

    def show_die(self, die: Die) -> None:
        self.show_value(DICE.index(die))


class Figures(TextField):
    """A text field for dice or Toughness. While it cannot be read, the earlier value stands."""

    def __init__(self, name: str, read: Callable[[str], object], typed: Typed, hint: str = "") -> None:
        super().__init__(name, self._checked, hint)
        self._read = read
        self._keep = typed

    def _checked(self, text: str, spell: str) -> None:
        try:
            self._read(text)
        except Refusal:
            self._keep(self.store.before, spell)
            raise
        self._keep(text, spell)


class Fields(QFrame):
    """A group of controls that each stand for one field of a model."""

    def __init__(self, change: Changer) -> None:
        super().__init__()
        self._change = change
        self.controls: dict[str, QWidget] = {}

    def _set(self, field: str, value: object, merge: str = "") -> None:
        self._change(f"edit {self.controls[field].accessibleName().lower()}", merge, **{field: value})

    def _add(self, field: str, control: QWidget, wide: float = 0) -> QFrame:
        self.controls[field] = control
        if wide:
            control.setFixedWidth(
                max(theme.em(wide), round(paint.width(control.accessibleName(), theme.SMALL)) + 4)
            )
        if not isinstance(control, NotesField):
            control.setFixedHeight(theme.em(2.25))
        return labelled(control)

    def text(self, field: str, name: str, wide: float = 0) -> QFrame:
        return self._add(field, TextField(name, partial(self._set, field)), wide)

    def notes(self) -> QFrame:
        return self._add("notes", MarkdownField("Notes", partial(self._set, "notes"), 3))

    def figures(self, field: str, name: str, read: Callable[[str], object], hint: str) -> QFrame:
        return self._add(field, Figures(name, read, partial(self._set, field), hint), 6)

    def spin(self, field: str, name: str, low: int, high: int) -> QFrame:
        return self._add(
            field,
            Spin(name, low, high, partial(self._set, field), live=False),
            3 + 0.7 * max(len(str(high)), 2),
        )

    def combo(self, field: str, name: str, options: Sequence[tuple[str, Any]], wide: float = 7.5) -> QFrame:
        return self._add(field, Combo(name, options, partial(self._set, field)), wide)

    def tick(self, field: str, name: str) -> QWidget:
        self.controls[field] = Tick(name, partial(self._set, field))
        return labelled(self.controls[field], " ")

    def die(self, field: str, name: str) -> QFrame:
        return self._add(field, DieBox(name, partial(self._set, field)), 7.5)

    def show_fields(self, model: object) -> None:
        for field, control in self.controls.items():
            if isinstance(control, TextField | NotesField):
                control.show_text(getattr(model, field))
            elif isinstance(control, Tick):
                control.setChecked(getattr(model, field))
            elif isinstance(control, DieBox):
                control.show_die(getattr(model, field))
            elif isinstance(control, Spin | Combo):
                control.show_value(getattr(model, field))
