"""Dice expressions such as ``2d6! + 1``: reading them and rolling them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from starguild_desktop.errors import Refusal

MAX_CHARACTERS = 200
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_NUMBER = 1_000_000

# Text pasted from a book or typed on a phone brings any of these for a minus.
_MINUSES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
_TERM = re.compile(
    r"""
    (?P<count>[0-9]+)? \s* d \s* (?P<sides>[0-9]+|%)
    (?: \s* (?P<aces>!) )?
    (?: \s* k \s* (?P<end>[hl]) (?: \s* (?P<kept>[0-9]+) )? )?
    | (?P<number>[0-9]+) (?! [0-9]* \s* d)
    """,
    re.VERBOSE,
)


class Dice(Protocol):
    """Where faces come from: a random generator, or the real dice on the table."""

    def roll(self, sides: int) -> int: ...


class TypedDice:
    """Faces read off real dice, handed out in order."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    def roll(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise Refusal(f"Too few faces were given: the roll needs another d{sides}.")
        face = _on_die(self._faces[self._used], sides)
        self._used += 1
        return face

    def finish(self) -> None:
        """Refuse left-over faces, which mean the table rolled something else."""
        if self._used < len(self._faces):
            raise Refusal(f"Too many faces were given: the roll used {self._used} of {len(self._faces)}.")


@dataclass(frozen=True)
class Keep:
    """Which dice of a pool count: the highest ("h") or the lowest ("l") few."""

    end: Literal["h", "l"]
    count: int


@dataclass(frozen=True)
class Pool:
    """Like dice rolled together. One that aces rolls again and adds, for as long as it shows its top face."""

    count: int
    sides: int
    aces: bool = False
    keep: Keep | None = None

    @property
    def kept(self) -> int:
        return self.keep.count if self.keep else self.count

    def __str__(self) -> str:
        keep = f"k{self.keep.end}{self.keep.count}" if self.keep else ""
        return f"{self.count}d{self.sides}{'!' if self.aces else ''}{keep}"


@dataclass(frozen=True)
class Term:
    """One part of an expression: a pool or a number, added or taken away."""

    sign: Literal[1, -1]
    value: Pool | int


@dataclass(frozen=True)
class Expression:
    """Dice and numbers to add up, such as 2d6 + 1."""

    terms: tuple[Term, ...]

    @property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(term.value for term in self.terms if isinstance(term.value, Pool))

    def __str__(self) -> str:
        return _sum_text([(term.sign, str(term.value)) for term in self.terms])


@dataclass(frozen=True)
class Rolled:
    """What an expression came to, with its faces and its working."""

    total: int
    faces: tuple[int, ...]
    working: str


def parse(text: str) -> Expression:
    """Read dice as people type them. Anything doubtful is refused rather than guessed at."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"A roll can be at most {MAX_CHARACTERS} characters long.")
    tidy = " ".join(text.translate(_MINUSES).lower().split())
    if not tidy:
        raise Refusal("Type some dice, such as 2d6+1.")
    pieces = re.split(r" ?([+-]) ?", tidy if tidy[0] in "+-" else f"+{tidy}")[1:]
    expression = Expression(
        tuple(_parse_term(sign, body) for sign, body in zip(pieces[::2], pieces[1::2], strict=True))
    )
    if sum(pool.count for pool in expression.pools) > MAX_DICE:
        raise Refusal(f"A roll can have at most {MAX_DICE:,} dice.")
    return expression


def parse_faces(text: str) -> tuple[int, ...]:
    """Read faces separated by commas or spaces."""
    if not text.strip():
        raise Refusal("Type the faces that were rolled, such as 6, 3, 2.")
    words = re.split(r"\s*,\s*|\s+", text.strip())
    if "" in words:
        raise Refusal("A face is missing beside a comma.")
    return tuple(_parse_whole(word) for word in words)


def parse_face(text: str, sides: int) -> int:
    if not text.strip():
        raise Refusal(f"Type the face that the d{sides} shows.")
    return _on_die(_parse_whole(text.strip()), sides)


def roll(expression: Expression, dice: Dice) -> Rolled:
    """Roll from left to right, with an ace's extra roll straight after it."""
    total = 0
    faces: list[int] = []
    shown: list[tuple[int, str]] = []
    for term in expression.terms:
        if isinstance(term.value, int):
            value = term.value
            text = str(term.value)
        else:
            chains = [_roll_die(term.value, dice) for _ in range(term.value.count)]
            faces.extend(face for chain in chains for face in chain)
            value, text = _score(term.value, chains)
        total += term.sign * value
        shown.append((term.sign, text))
    return Rolled(total, tuple(faces), f"{_sum_text(shown)} = {_number_text(total)}")


def _parse_term(sign: str, body: str) -> Term:
    if not body:
        raise Refusal(f"Dice or a number must follow the {'plus' if sign == '+' else 'minus'} sign.")
    match = _TERM.match(body)
    if match is None:
        if re.match(r"[0-9]* ?d ?$", body):
            raise Refusal(f"{_quoted(body)} does not say how many sides the die has.")
        raise Refusal(f"{_quoted(body)} is neither dice nor a number: try something like 2d6+1.")
    if rest := body[match.end() :].strip():
        if _TERM.fullmatch(rest):
            raise Refusal(f"Put + or − between {_quoted(match[0])} and {_quoted(rest)}.")
        raise Refusal(f"{_quoted(rest)} cannot follow {_quoted(match[0])}: try something like 4d6!kh3+1.")
    if match["number"] and int(match["number"]) > MAX_NUMBER:
        raise Refusal(f"A number in a roll can be at most {MAX_NUMBER:,}.")
    return Term(1 if sign == "+" else -1, int(match["number"]) if match["number"] else _parse_pool(match))


def _parse_pool(match: re.Match[str]) -> Pool:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    keep = Keep("h" if match["end"] == "h" else "l", int(match["kept"] or 1)) if match["end"] else None
    if count == 0:
        raise Refusal(f"{_quoted(match[0])} rolls no dice.")
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A die must have from 1 to {MAX_SIDES:,} sides.")
    if sides == 1 and match["aces"]:
        raise Refusal("A d1 would ace forever.")
    if keep and keep.count == 0:
        raise Refusal(f"{_quoted(match[0])} keeps no dice.")
    if keep and keep.count > count:
        raise Refusal(f"{_quoted(match[0])} keeps more dice than it rolls.")
    return Pool(count, sides, bool(match["aces"]), keep)


def _parse_whole(word: str) -> int:
    # Not int() alone: it would also take "1_0".
    if not re.fullmatch(r"-?[0-9]{1,9}", word.translate(_MINUSES)):
        raise Refusal(f"{_quoted(word)} is not the face of a die.")
    return int(word.translate(_MINUSES))


def _on_die(face: int, sides: int) -> int:
    if not 1 <= face <= sides:
        raise Refusal(f"A d{sides} has no face {_number_text(face)}.")
    return face


def _roll_die(pool: Pool, dice: Dice) -> list[int]:
    chain = [dice.roll(pool.sides)]
    while pool.aces and chain[-1] == pool.sides:
        chain.append(dice.roll(pool.sides))
    return chain


def _score(pool: Pool, chains: list[list[int]]) -> tuple[int, str]:
    """A pool's total and its working, from the faces that each die showed."""
    values = [sum(chain) for chain in chains]
    highest = pool.keep is not None and pool.keep.end == "h"
    kept = set(sorted(range(pool.count), key=values.__getitem__, reverse=highest)[: pool.kept])
    shown = ", ".join(
        "+".join(map(str, chain)) + ("" if index in kept else " dropped")
        for index, chain in enumerate(chains)
    )
    return sum(values[index] for index in kept), f"{pool} ({shown})"


def _sum_text(parts: Sequence[tuple[int, str]]) -> str:
    (first_sign, first), *rest = parts
    tail = "".join(f" {'+' if sign > 0 else '−'} {text}" for sign, text in rest)
    return f"{'' if first_sign > 0 else '−'}{first}{tail}"


def _number_text(number: int) -> str:
    return str(number).replace("-", "−")


def _quoted(text: str) -> str:
    """Typed text, short enough for a message and safe to print."""
    shown = "".join(character if character.isprintable() else "?" for character in text[:24])
    return f"“{shown}{'…' if len(text) > 24 else ''}”"
