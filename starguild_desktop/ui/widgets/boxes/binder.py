"""Binding controls to the fields of a model."""

from collections.abc import Callable, Iterable
from functools import partial
from types import SimpleNamespace
from typing import Protocol, TypeVar

from PySide6.QtWidgets import QWidget

from starguild_desktop.ui.widgets.boxes.fields import Combo, Entry, NotesField, Spin, TextField, Tick, Typed

V = TypeVar("V")
W = TypeVar("W", bound=QWidget)
N = TypeVar("N", bound=NotesField)


class Changer(Protocol):
    """A function that changes some fields of one thing, as an undo step with that label."""

    def __call__(self, label: str, merge: str = "", **changes: object) -> None: ...


def commas(words: Iterable[str]) -> str:
    return ", ".join(words)


class Binder:
    """A maker of controls that each stand for one field. `show` fills them all from a model.

    With `change`, each edit is stored as it is made. Without it, a form reads their `values` at the end.
    """

    def __init__(self, change: Changer | None = None) -> None:
        self._change = change
        self.controls: dict[str, QWidget] = {}
        self._shows: dict[str, Callable[[object], object]] = {}
        self._reads: dict[str, Callable[[], object]] = {}

    def bind(self, field: str, control: W, show: Callable[[V], object], read: Callable[[], object]) -> W:
        """Take in a control of any kind. It should call `store` when it is edited."""
        self.controls[field] = control
        self._shows[field] = lambda source: show(getattr(source, field))
        self._reads[field] = read
        return control

    def store(self, field: str, value: object, merge: str = "") -> None:
        if self._change:
            name = self.controls[field].accessibleName()
            self._change(f"edit {name if name.isupper() else name.lower()}", merge, **{field: value})

    def show(self, model: object, **instead: object) -> None:
        """Fill the controls. `instead` gives the values that are not the model's own, such as totals."""
        given = SimpleNamespace(**instead)
        for field, show in self._shows.items():
            show(given if field in instead else model)

    def values(self, **instead: object) -> dict[str, object]:
        return {field: read() for field, read in self._reads.items()} | instead

    def text(self, field: str, name: str, hint: str = "") -> Entry | TextField:
        return self.parsed(field, name, str, str, hint)

    def parsed(
        self,
        field: str,
        name: str,
        read: Callable[[str], object],
        written: Callable[[V], str],
        hint: str = "",
    ) -> Entry | TextField:
        """Make a line of text for a value that is not text. `read` refuses what it cannot read."""
        box: Entry | TextField
        if self._change:
            box = TextField(name, lambda text, spell: self.store(field, read(text), spell), hint)
        else:
            box = Entry(name, hint=hint)

        def show(value: V) -> None:
            box.show_text(written(value))

        return self.bind(field, box, show, lambda: read(box.text()))

    def notes(self, field: str, name: str, kind: Callable[[str, Typed, int], N], lines: int) -> N:
        box = kind(name, partial(self.store, field), lines)
        return self.bind(field, box, box.show_text, box.toPlainText)

    def spin(self, field: str, name: str, low: int, high: int, *, live: bool = False) -> Spin:
        """Make a box for a number. A `live` one stores each digit, and its edits are undone together."""
        store = partial(self.store, field, merge=name if live else "")
        box = Spin(name, low, high, store, live=live or not self._change)
        return self.bind(field, box, box.show_value, box.value)

    def combo(self, field: str, name: str, options: Iterable[tuple[str, V]] = ()) -> Combo[V]:
        box = Combo(name, options, partial(self.store, field))
        return self.bind(field, box, box.show_value, lambda: box.value)

    def tick(self, field: str, name: str) -> Tick:
        box = Tick(name, partial(self.store, field))
        return self.bind(field, box, box.setChecked, box.isChecked)
