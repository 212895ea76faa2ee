"""Putting an alias in place of a name, wherever words hold it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from starguild_desktop.rules.documents.entries import Identity
from starguild_desktop.rules.names import name_key

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # in these scripts a name has no space on either side
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])+")
_POSSESSIVE = re.compile(r"\w['’]s\b")
TITLE = re.compile("the|dr|doctor|mr|mrs|ms|miss|sir|lady|lord|captain|sister|brother|mother|father")
_NOT_DISTINCTIVE = re.compile(f"{TITLE.pattern}|and|van|von|der|den|del|old|young|big|little|crew")
# These, and any word after these, are names only with a capital. “The sun Mr Quill” would give Rose away.
_BEFORE_A_NOUN = re.compile("a|an|the|some|any|no|my|your|his|her|its|our|their|this|each|every")
_ORDINARY = re.compile(
    "ash|bill|black|blue|boss|brown|chance|cook|crow|dawn|drone|faith|fox|frank|gray|green|grey|guard|hope|"
    "hunter|iron|king|long|mark|marshal|may|pilot|price|red|reed|rose|sharp|silver|slate|star|steel|stone|storm|"
    "thug|white|will|winter|wolf|wood"
)
Key = tuple[str, ...]


@lru_cache(maxsize=20_000)
def _key(name: str) -> Key:
    return tuple(map(name_key, _WORD.findall(name)))


def _parts(name: str) -> set[Key]:
    """Return each word of a name that could stand for the whole, such as a surname."""
    words = {*name.split(), *re.split(r"[\s-]+", name)}
    if any(word[:1].isupper() for word in words):
        words = {word for word in words if not word.islower()}
    keys = (_key(word) for word in words if len(word) > 2 and not word.isdigit())
    return {key for key in keys if key and not _NOT_DISTINCTIVE.fullmatch(" ".join(key))}


class Found(NamedTuple):
    """A secret name in a text."""

    start: int
    end: int
    known_as: str  # empty for someone hidden


class Disguises:
    """The names that the players must not read, among those that they may."""

    def __init__(self, people: Iterable[Identity] = (), others: Iterable[str] = ()) -> None:
        """Take everyone who may have a secret, and the names of `others` whom a word could mean."""
        by_name = {_key(each.name): each for each in people}
        secret = {key: each for key, each in by_name.items() if key and each.secret}
        # None is for a name that stays, so that a hidden “Guard” is not found in a visible “Guard 2”.
        self._names: dict[Key, str | None] = {}
        self._lengths: dict[str, list[int]] = defaultdict(list)  # by first word, the longest first
        self._whole = secret.keys()
        if not secret:
            return
        open_names = [*others, *(each.name for each in by_name.values() if not each.secret)]
        words = {word for key in secret for word in key}
        open_names = [
            name for name in open_names if words.intersection(_key(name)) and _key(name) not in secret
        ]
        open_names = [name for name in open_names if not _POSSESSIVE.search(name)]  # as “Voss’s guard”
        open_names += [each.alias for each in secret.values()]
        shared = {part for name in open_names for part in _parts(name)}
        for person in secret.values():
            known_as = "" if person.hidden else person.alias
            for part in _parts(person.name) - shared:
                other = self._names.get(part, known_as)
                self._names[part] = known_as if other == known_as else other and known_as and "someone"
        for (*first, last), meant in list(self._names.items()):
            self._names.setdefault((*first, f"{last}s"), meant)  # “the Varricks”
        self._names |= dict.fromkeys(filter(None, map(_key, open_names)))
        self._names |= {key: "" if each.hidden else each.alias for key, each in secret.items()}
        for key in sorted(self._names, key=len, reverse=True):
            self._lengths[key[0]].append(len(key))

    def _name_at(self, keys: Sequence[str], place: int) -> Key:
        starts = (tuple(keys[place : place + length]) for length in self._lengths.get(keys[place], ()))
        return next((each for each in starts if each in self._names), ())

    def find(self, text: str, *, typed: bool) -> Iterator[Found]:
        """Yield each secret name.

        The app's own sentences, which are not `typed`, give a name its capital, and a hidden one in full.
        """
        words = list(_WORD.finditer(text)) if self._names else []
        keys = [name_key(each[0]) for each in words]
        place = free = 0  # `free` is the first word that is no part of an earlier name
        while place < len(words):
            name = self._name_at(keys, place)
            known_as = self._names.get(name)
            lower_case = len(name) == 1 and words[place][0].islower()
            is_a_noun = known_as and place > 0 and _BEFORE_A_NOUN.fullmatch(keys[place - 1])
            ordinary = lower_case and (not typed or is_a_noun or _ORDINARY.fullmatch(name[0]))
            if known_as == "" and not typed and name not in self._whole:
                known_as = None
            if known_as is not None and not ordinary:
                start = words[place].start()
                titled = place > free and TITLE.fullmatch(keys[place - 1])
                if titled and text[words[place - 1].end() : start] in (" ", ". "):
                    start = words[place - 1].start()
                yield Found(start, words[place + len(name) - 1].end(), known_as)
            place += len(name) or 1
            if name:
                free = place

    def betray(self, text: str, *, typed: bool) -> bool:
        """Say whether those words name someone hidden."""
        return any(not each.known_as for each in self.find(text, typed=typed))

    def reworded(self, text: str, *, typed: bool = True) -> str:
        parts = []
        done = 0
        for found in self.find(text, typed=typed):
            parts += [text[done : found.start], found.known_as or "Someone"]
            done = found.end
        return "".join((*parts, text[done:]))
