"""Joining two sets of changes that were made to one document."""

from typing import Any, TypeVar, cast

from starguild_desktop.rules.documents.frozen import Frozen

T = TypeVar("T")


class Conflict(Exception):
    """Raised when both changed the same thing, in different ways."""


def merged(base: T, ours: T, theirs: T) -> T:
    """`ours` and `theirs` were each made from `base`. Returns one value with the changes of both."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if isinstance(ours, Frozen) and type(base) is type(ours) is type(theirs):
        return cast(T, _by_field(cast(Frozen, base), ours, cast(Frozen, theirs)))
    if isinstance(base, tuple) and isinstance(ours, tuple) and isinstance(theirs, tuple):
        with_ids = all(hasattr(each, "id") for each in (*base, *ours, *theirs))
        return cast(T, _by_id(base, ours, theirs) if with_ids else _by_value(base, ours, theirs))
    raise Conflict


def _by_field(base: Frozen, ours: Frozen, theirs: Frozen) -> Frozen:
    fields = {}
    for name, mine in ours:
        if name not in ours.fleeting or mine == getattr(base, name):
            fields[name] = merged(getattr(base, name), mine, getattr(theirs, name))
    return ours.but(**fields)


def _by_id(*versions: tuple[Any, ...]) -> tuple[Any, ...]:
    base, ours, theirs = ({each.id: each for each in version} for version in versions)
    order = (*theirs, *ours) if list(ours) == list(base) else (*ours, *theirs)
    found = (merged(base.get(key), ours.get(key), theirs.get(key)) for key in dict.fromkeys(order))
    return tuple(filter(None, found))


def _by_value(base: tuple[Any, ...], ours: tuple[Any, ...], theirs: tuple[Any, ...]) -> tuple[Any, ...]:
    dropped = [each for each in base if each not in theirs]
    if any(each not in ours for each in dropped):
        raise Conflict
    added = (each for each in theirs if each not in base and each not in ours)
    return (*(each for each in ours if each not in dropped), *added)
