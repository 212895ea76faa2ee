"""Joining two sets of changes that were made to one document."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar, cast

from starguild_desktop.rules.documents.frozen import Frozen
from starguild_desktop.rules.names import name_key

T = TypeVar("T")
UNKNOWN = object()
"""In place of the version that both came from, where there is none: then every difference is a conflict."""
_ABSENT = object()


class Conflict(Exception):
    """Raised when both changed the same thing, in different ways."""


class Difference(NamedTuple):
    """A field, or an entry of a list, that they changed. None stands for an entry that one side lacks."""

    path: tuple[Hashable, ...]  # fields by name; an entry by what it is known by
    ours: object
    theirs: object
    conflict: bool  # we changed it too
    entry: bool
    base: object = None  # None too where it is not known


Settle = Callable[[Difference], object]
"""Gives the value to keep."""


def _refuse_conflicts(difference: Difference) -> object:
    if difference.conflict:
        raise Conflict
    return difference.theirs


def merged(base: object, ours: T, theirs: T, settle: Settle = _refuse_conflicts) -> T:
    """Return one value with the changes of both `ours` and `theirs`, which were each made from `base`."""
    return cast(T, _merged(base, ours, theirs, settle, ()))


def _identity(entry: object) -> Hashable:
    if not isinstance(entry, Frozen):
        return entry
    if entry.known_by:
        return tuple(getattr(entry, name) for name in entry.known_by)
    if key := getattr(entry, "id", ""):
        return key
    return name_key(entry.name) if hasattr(entry, "name") else entry.model_dump_json()


def _keyed(entries: Sequence[object]) -> dict[Hashable, object]:
    """Key the entries by identity. Entries with the same identity are told apart by their order."""
    seen: Counter[Hashable] = Counter()
    found: dict[Hashable, object] = {}
    for entry in entries:
        identity = _identity(entry)
        found[identity, seen[identity]] = entry
        seen[identity] += 1
    return found


def _divisible(first: Frozen, known: Sequence[object], path: tuple[Hashable, ...]) -> bool:
    """Return whether the values may be merged field by field.

    A profession that was swapped for another, for example, may not be merged with it.
    """
    if first.indivisible or any(type(each) is not type(first) for each in known):
        return False
    return not path or hasattr(first, "id") or len({getattr(each, "name", "") for each in known}) == 1


def _merged(base: object, ours: object, theirs: object, settle: Settle, path: tuple[Hashable, ...]) -> object:
    if theirs in (base, ours):
        return ours
    known = [each for each in (ours, theirs, base) if each is not UNKNOWN]
    if isinstance(ours, Frozen) and _divisible(ours, known, path):
        return _by_field(base, ours, theirs, settle, path)
    if isinstance(ours, dict) and isinstance(theirs, dict) and (base is UNKNOWN or isinstance(base, dict)):
        return _by_key(base if isinstance(base, dict) else None, ours, theirs, settle, path)
    if type(ours) is tuple and type(theirs) is tuple and (base is UNKNOWN or type(base) is tuple):
        earlier = _keyed(base) if isinstance(base, tuple) else None
        return tuple(_by_key(earlier, _keyed(ours), _keyed(theirs), settle, path).values())
    entry = _ABSENT in (ours, theirs)
    mine, yours, was = (None if each is _ABSENT or each is UNKNOWN else each for each in (ours, theirs, base))
    kept = settle(Difference(path, mine, yours, ours != base, entry, was))
    return _ABSENT if entry and kept is None else kept


def _by_field(
    base: object, ours: Frozen, theirs: object, settle: Settle, path: tuple[Hashable, ...]
) -> Frozen:
    fields = {}
    for name in type(ours).model_fields:
        mine = getattr(ours, name)
        was = base if base is UNKNOWN else getattr(base, name)
        if name not in ours.fleeting or mine == was:
            fields[name] = _merged(was, mine, getattr(theirs, name), settle, (*path, name))
    return ours.but(**fields)


def _by_key(
    base: dict[Hashable, object] | None,
    ours: dict[Hashable, object],
    theirs: dict[Hashable, object],
    settle: Settle,
    path: tuple[Hashable, ...],
) -> dict[Hashable, object]:
    """Merge two dictionaries, key by key.

    The result has their order if our order is unchanged. `base` is None where it is not known.
    """
    order = (*theirs, *ours) if base is not None and list(ours) == list(base) else (*ours, *theirs)
    found = {}
    for key in dict.fromkeys(order):
        was = UNKNOWN if base is None else base.get(key, _ABSENT)
        kept = _merged(was, ours.get(key, _ABSENT), theirs.get(key, _ABSENT), settle, (*path, key))
        if kept is not _ABSENT:
            found[key] = kept
    return found
