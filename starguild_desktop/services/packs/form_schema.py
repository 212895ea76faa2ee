"""What a model's fields can hold, read from their annotations, so that a form can be drawn for any model."""

import enum
import types
from collections import abc
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, explain

Kind = Literal["line", "text", "whole", "real", "flag", "choice", "list", "row", "map", "model", "either"]
_WIDEST = 999_999_999
_PROSE = 1000  # text that may be this long gets a box of several lines


@dataclass(frozen=True)
class Shape:
    """The type of a value that a form edits, in its stored form: dicts, lists, strings and numbers."""

    kind: Kind
    optional: bool = False
    low: float = -_WIDEST
    high: float = _WIDEST
    fewest: int = 0
    most: int | None = None
    choices: tuple[tuple[str, Any], ...] = ()
    parts: tuple["Shape", ...] = ()  # a list's item; a row's cells; a map's key and value; the alternatives
    names: tuple[str, ...] = ()  # of a row's cells
    model: type[BaseModel] | None = None


class Slot(NamedTuple):
    """One field of a form."""

    name: str
    label: str
    hint: str
    examples: tuple[str, ...]
    shape: Shape


def label(name: str) -> str:
    words = " ".join(
        {"tn": "TN", "dc": "DC", "npc": "NPC", "npcs": "NPCs"}.get(word, word) for word in name.split("_")
    )
    return words[:1].upper() + words[1:]


def _bounded(found: Shape, notes: abc.Iterable[Any]) -> Shape:
    step = 1 if found.kind == "whole" else 1e-6
    for note in notes:
        found = _bounded(found, getattr(note, "metadata", ()))
        for bound, field, shift in (
            ("ge", "low", 0),
            ("gt", "low", step),
            ("le", "high", 0),
            ("lt", "high", -step),
        ):
            if (value := getattr(note, bound, None)) is not None:
                found = replace(found, **{field: max(-_WIDEST, min(_WIDEST, value + shift))})
        found = replace(
            found,
            fewest=getattr(note, "min_length", found.fewest),
            most=getattr(note, "max_length", found.most),
        )
    return replace(found, kind="text") if found.kind == "line" and (found.most or 0) >= _PROSE else found


def _option(value: Any) -> tuple[str, Any]:
    if isinstance(value, enum.Enum):
        return str(getattr(value, "label", label(value.name.lower()))), value.value
    return label(str(value)), value


def shape(annotation: Any, notes: abc.Iterable[Any] = ()) -> Shape:
    origin = get_origin(annotation)
    args = get_args(annotation)
    kind = origin or annotation
    if origin is Annotated:
        return shape(args[0], (*args[1:], *notes))
    if origin in (Union, types.UnionType):
        parts = tuple(shape(each, notes) for each in args if each is not types.NoneType)
        either = parts[0] if len(parts) == 1 else Shape("either", parts=parts)
        return replace(either, optional=types.NoneType in args)
    if origin is Literal:
        return Shape("choice", choices=tuple(map(_option, args)))
    if not isinstance(kind, type):
        return Shape("line")
    if issubclass(kind, enum.Enum):
        return Shape("choice", choices=tuple(map(_option, kind)))
    if issubclass(kind, BaseModel):
        return Shape("model", model=kind)
    if issubclass(kind, tuple) and args[1:] != (Ellipsis,):
        cells = get_type_hints(kind, include_extras=True) if hasattr(kind, "_fields") else {}
        return Shape("row", parts=tuple(map(shape, cells.values() or args)), names=tuple(map(label, cells)))
    if args and issubclass(kind, abc.Collection):
        mapping = issubclass(kind, abc.Mapping)
        return _bounded(
            Shape("map" if mapping else "list", parts=tuple(map(shape, args[: 1 + mapping]))), notes
        )
    simple: dict[type, Kind] = {bool: "flag", int: "whole", float: "real"}
    return _bounded(Shape(simple.get(kind, "line")), notes)


@cache
def slots(model: type[BaseModel]) -> tuple[Slot, ...]:
    """Return the model's fields that a user can change, the name first."""
    model.model_rebuild()
    found = [
        Slot(
            name,
            info.title or label(name),
            info.description or "",
            tuple(map(str, info.examples or ())),
            shape(info.annotation, info.metadata),
        )
        for name, info in model.model_fields.items()
        if not (issubclass(model, Document) and name in ("id", "format"))
        and name not in getattr(model, "in_play", ())
    ]
    free = (each for each in found if len(each.shape.choices) != 1 or each.shape.optional)
    return tuple(sorted(free, key=lambda each: (each.name != "name", each.name != "description")))


def tables(pack: type[Document]) -> tuple[Slot, ...]:
    """Return the slots that are the pack's lists of entries."""
    return tuple(each for each in slots(pack) if each.shape.kind == "list" and each.shape.parts[0].model)


def fresh(of: Shape) -> Any:
    """Return a value of the given shape to start from. It need not be valid yet."""
    if of.model:
        of.model.model_rebuild()
        return {name: fresh_field(info) for name, info in of.model.model_fields.items()}
    match of.kind:
        case "choice":
            return of.choices[0][1]
        case "whole" | "real":
            return (int if of.kind == "whole" else float)(max(of.low, min(of.high, 0)))
        case "list":
            return [fresh(of.parts[0]) for _ in range(of.fewest)]
        case "row":
            return list(map(fresh, of.parts))
        case "either":
            return fresh(of.parts[0])
    return {"flag": False, "map": {}}.get(of.kind, "")


def fresh_field(info: FieldInfo) -> Any:
    if not info.is_required():
        return to_jsonable_python(info.get_default(call_default_factory=True))
    found = shape(info.annotation, info.metadata)
    return None if found.optional else fresh(found)


def fits(of: Shape, value: Any) -> bool:
    """Return whether the value belongs to the alternative that the shape describes."""
    if of.model:
        fields = of.model.model_fields
        if not isinstance(value, dict) or set(value) != set(fields):
            return False
        fixed = ((name, shape(info.annotation)) for name, info in fields.items())
        return all(fits(each, value[name]) for name, each in fixed if len(each.choices) == 1)
    if of.kind == "choice":
        return any(value == each for _, each in of.choices)
    plain = {"flag": bool, "whole": int, "real": float, "list": list, "row": list, "map": dict}
    return type(value) is plain.get(of.kind, str)


def build(model: type[BaseModel], value: Any) -> BaseModel:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise Refusal(explain(error)) from error


def entry_name(entry: BaseModel) -> str:
    """Return the entry's name as the game would write it."""
    if type(entry).__str__ is not BaseModel.__str__:
        return str(entry)
    words = (
        getattr(entry, each.name) for each in slots(type(entry)) if each.shape.kind in ("line", "choice")
    )
    return str(next(filter(None, words), "Unnamed"))
