"""A form for any model. It edits the model's stored form in place, and reports each change."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Protocol

from pydantic import BaseModel
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QFrame, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import NAME_LIMIT
from starguild_desktop.rules.documents.totals import plain_signs
from starguild_desktop.services.packs import form_schema
from starguild_desktop.services.packs.form_schema import Shape, Slot
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets.buttons import Button, Choices, MenuButton, MenuItem
from starguild_desktop.ui.widgets.fields import Combo, NotesField, Spin, TextField, Tick, labelled
from starguild_desktop.ui.widgets.labels import Label, explain, heading
from starguild_desktop.ui.widgets.layout import Flow, card, column, holding, row
from starguild_desktop.ui.widgets.problems import attempt

_SMALL = ("line", "whole", "real", "flag", "choice")  # several of these share a row


class Owner(Protocol):
    """What a form asks of whoever keeps its value."""

    def edited(self, spell: str = "", *, reshaped: bool = False, focus: str = "") -> None:
        """`reshaped` asks for the form to be drawn again, with the keyboard on the control named `focus`."""

    def known(self, model: type[BaseModel]) -> Sequence[BaseModel]:
        """The packs' entries of that type, to copy from."""

    def names(self, field: str) -> Sequence[str]:
        """The names in the table that a field of that name refers to."""


class Spot(NamedTuple):
    """Where one value is kept."""

    holder: Any
    key: Any
    name: str  # its accessible name, which no other control of the form has
    hint: str = ""
    examples: Sequence[str] = ()

    @property
    def value(self) -> Any:
        return self.holder[self.key]


def _decimal(text: str, shape: Shape, name: str) -> float:
    tidy = plain_signs(text)
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", tidy) or not shape.low <= float(tidy) <= shape.high:
        raise Refusal(f"{name} is a number from {shape.low:g} to {shape.high:g}, such as 1.5.")
    return float(tidy)


class FormMaker:
    """A maker of controls, one for each shape of field that a model can have."""

    def __init__(self, owner: Owner) -> None:
        self._owner = owner

    def _set(self, spot: Spot, value: Any, spell: str = "") -> None:
        spot.holder[spot.key] = value
        self._owner.edited(spell)

    def _reshape(self, spot: Spot, value: Any, focus: str = "") -> None:
        spot.holder[spot.key] = value
        self._owner.edited(reshaped=True, focus=focus or spot.name)

    def fields(self, slots: Sequence[Slot], value: dict[str, Any], within: str = "") -> QFrame:
        parts: list[QWidget] = []
        flow: Flow | None = None
        for slot in slots:
            name = f"{within} {slot.label.lower()}" if within else slot.label
            spot = Spot(value, slot.name, name, slot.hint, slot.examples or self._owner.names(slot.name))
            control = self._control(slot.shape, spot, slot.label)
            explain(control, slot.hint)
            if slot.shape.kind in _SMALL:
                if flow is None:
                    parts.append(holding(flow := Flow(gap=8)))
                ticks = isinstance(control, Tick)
                flow.addWidget(labelled(control, " " if ticks else slot.label))
            elif slot.shape.kind == "text":
                flow = None
                parts.append(labelled(control, slot.label))
            else:
                flow = None
                title = row(heading(slot.label), (Label(slot.hint, "muted", theme.SMALL), 1))
                parts.append(holding(column(title, control, gap=4)))
        return holding(column(*parts, gap=9))

    def _control(self, shape: Shape, spot: Spot, label: str = "") -> QWidget:
        if shape.kind == "choice":
            choices = (("None", None), *shape.choices) if shape.optional else shape.choices
            combo = Combo(spot.name, choices, partial(self._set, spot))
            combo.setMinimumContentsLength(min(18, max(len(words) for words, _ in shape.choices) + 1))
            combo.show_value(spot.value)
            return combo
        if shape.optional:
            return self._optional(shape, spot)
        if shape.kind == "flag":
            tick = Tick(label or spot.name, partial(self._set, spot), on=spot.value)
            tick.setAccessibleName(spot.name)
            return tick
        makers: dict[str, Callable[[Shape, Spot], QWidget]] = {
            "line": self._line,
            "text": self._text,
            "whole": self._whole,
            "real": self._real,
            "list": self._list,
            "row": self._row,
            "map": self._map,
            "model": self._model,
            "either": self._either,
        }
        return makers[shape.kind](shape, spot)

    def _line(self, shape: Shape, spot: Spot) -> QWidget:
        most = shape.most or NAME_LIMIT

        def typed(text: str, spell: str) -> None:
            if len(text.strip()) > most:
                raise Refusal(f"{spot.name} can have at most {most} characters.")
            field.show_text(text)  # what is not valid yet stays in its box, to be finished
            self._set(spot, text, spell)

        field = TextField(spot.name, typed, spot.hint)
        field.setFixedWidth(theme.em(14))
        field.show_text(str(spot.value))
        if spot.examples:
            completer = QCompleter(list(spot.examples), field)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.activated.connect(lambda text: attempt(field, partial(typed, text, "")))
            field.setCompleter(completer)
            picker = MenuButton(
                "", lambda: [(each, partial(typed, each, "")) for each in spot.examples], "quiet"
            )
            picker.setAccessibleName(f"Choose the {spot.name.lower()}")
            picker.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard has the completer
            return holding(row(field, picker, gap=0))
        return field

    def _text(self, _shape: Shape, spot: Spot) -> QWidget:
        def typed(text: str, spell: str) -> None:
            field.show_text(text)
            self._set(spot, text, spell)

        field = NotesField(spot.name, typed, 2, spot.hint)
        field.show_text(spot.value)
        return field

    def _whole(self, shape: Shape, spot: Spot) -> QWidget:
        spin = Spin(
            spot.name, int(shape.low), int(shape.high), lambda value: self._set(spot, value, spot.name)
        )
        spin.show_value(spot.value)
        return spin

    def _real(self, shape: Shape, spot: Spot) -> QWidget:
        def typed(text: str, spell: str) -> None:
            value = _decimal(text, shape, spot.name)
            field.show_text(text)
            self._set(spot, value, spell)

        field = TextField(spot.name, typed)
        field.setFixedWidth(theme.em(8))
        field.show_text(str(spot.value))
        return field

    def _copies(self, shape: Shape, name: str, take: Callable[[Any], object]) -> list[QWidget]:
        """A menu of the packs' entries of that type, if there are any."""
        known = self._owner.known(shape.model) if shape.model else ()

        def items() -> list[MenuItem]:
            return [
                (form_schema.entry_name(each), partial(take, each.model_dump(mode="json"))) for each in known
            ]

        button = MenuButton("From the packs", items, "quiet")
        button.setAccessibleName(f"{name} from the packs")
        return [button] if known else []

    def _button(self, words: str, name: str, action: Callable[[], object]) -> Button:
        button = Button(words, action, look="quiet")
        button.setAccessibleName(name)
        return button

    def _optional(self, shape: Shape, spot: Spot) -> QWidget:
        inner = replace(shape, optional=False)
        if spot.value is None:
            add = self._button(
                "+ Set", f"Set {spot.name}", lambda: self._reshape(spot, form_schema.fresh(inner))
            )
            return holding(row(add, *self._copies(inner, spot.name, partial(self._reshape, spot)), None))
        return self._removable(inner, spot, partial(self._reshape, spot, None, f"Set {spot.name}"))

    def _removable(self, shape: Shape, spot: Spot, remove: Callable[[], object], *before: QWidget) -> QWidget:
        control = self._control(shape, spot) if not shape.model else self._fields_of(shape, spot)
        cross = self._button("×", f"Remove {spot.name}", remove)
        if shape.kind in _SMALL:
            return holding(row(*before, control, cross, gap=2))
        return card(row(*before, (control, 1), column(cross, None)), margin=8)

    def _fields_of(self, shape: Shape, spot: Spot) -> QWidget:
        assert shape.model
        return self.fields(form_schema.slots(shape.model), spot.value, spot.name)

    def _model(self, shape: Shape, spot: Spot) -> QWidget:
        copies = self._copies(shape, spot.name, partial(self._reshape, spot))
        return card(row((self._fields_of(shape, spot), 1), column(*copies, None)), margin=8)

    def _several(self, shape: Shape, spot: Spot) -> QWidget:
        """A list of choices, as chips."""
        options = dict(shape.parts[0].choices)

        def show() -> None:
            chips.offer(list(options), *(words for words, value in options.items() if value in spot.value))

        def toggle(words: str) -> None:
            rest = [each for each in spot.value if each != options[words]]
            spot.holder[spot.key] = rest if options[words] in spot.value else [*rest, options[words]]
            show()
            self._owner.edited()

        chips = Choices(toggle)
        chips.setAccessibleName(spot.name)
        show()
        return chips

    def _list(self, shape: Shape, spot: Spot) -> QWidget:
        item = shape.parts[0]
        values = spot.value
        if item.kind == "choice" and len(set(values)) == len(values):
            return self._several(shape, spot)

        def add(value: Any) -> None:
            if len(values) == shape.most:
                raise Refusal(f"{spot.name} can hold at most {shape.most}.")
            self._reshape(spot, [*values, value], f"{spot.name} {len(values) + 1}")

        rows = [
            self._removable(
                item,
                Spot(values, place, f"{spot.name} {place + 1}", examples=spot.examples),
                partial(
                    lambda gone: self._reshape(
                        spot, values[:gone] + values[gone + 1 :], f"Add to {spot.name}"
                    ),
                    place,
                ),
            )
            for place in range(len(values))
        ]
        more = self._button("+ Add", f"Add to {spot.name}", lambda: add(form_schema.fresh(item)))
        if item.kind in _SMALL:
            return holding(Flow(*rows, more))
        return holding(column(*rows, row(more, *self._copies(item, spot.name, add), None), gap=5))

    def _row(self, shape: Shape, spot: Spot) -> QWidget:
        names = shape.names or [str(place + 1) for place in range(len(shape.parts))]
        cells = (
            labelled(self._control(part, Spot(spot.value, place, f"{spot.name} {name.lower()}")), name)
            for place, (part, name) in enumerate(zip(shape.parts, names, strict=True))
        )
        small = all(part.kind in _SMALL for part in shape.parts)
        return holding(Flow(*cells) if small else column(*cells))

    def _map(self, shape: Shape, spot: Spot) -> QWidget:
        """Edited as a list of pairs, which is turned back at each change."""
        pairs = {"pairs": [list(pair) for pair in spot.value.items()]}
        maker = FormMaker(_Pairs(self._owner, spot, pairs))
        pair = Shape("row", parts=shape.parts, names=("Name", "Value"))
        return maker._list(replace(shape, parts=(pair,)), Spot(pairs, "pairs", spot.name))

    def _either(self, shape: Shape, spot: Spot) -> QWidget:
        now = next((each for each in shape.parts if form_schema.fits(each, spot.value)), shape.parts[0])
        words = {"line": "Words", "whole": "Number", "real": "Number"}
        kinds = (
            (each.model.__name__ if each.model else words.get(each.kind, each.kind.title()), each)
            for each in shape.parts
        )
        name = f"{spot.name} kind"
        combo = Combo(
            name,
            kinds,
            lambda chosen: None if chosen == now else self._reshape(spot, form_schema.fresh(chosen), name),
        )
        combo.show_value(now)
        return holding(column(row(combo, None), self._control(now, spot), gap=4))


class _Pairs:
    """The owner of a mapping that is edited as a list of pairs."""

    def __init__(self, owner: Owner, spot: Spot, pairs: dict[str, list[list[Any]]]) -> None:
        self._owner = owner
        self._spot = spot
        self._pairs = pairs

    def edited(self, spell: str = "", *, reshaped: bool = False, focus: str = "") -> None:
        merged = dict(self._pairs["pairs"])
        if len(merged) < len(self._pairs["pairs"]):
            raise Refusal(f"Two rows of {self._spot.name} would have one name. Change the other first.")
        self._spot.holder[self._spot.key] = merged
        self._owner.edited(spell, reshaped=reshaped, focus=focus)

    def known(self, model: type[BaseModel]) -> Sequence[BaseModel]:
        return self._owner.known(model)

    def names(self, field: str) -> Sequence[str]:
        return self._owner.names(field)
