"""Dice expressions such as ``2d6! + 1``: reading them and rolling them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.expression import Expression, Keep, Pool, Term, sum_text
from starguild_desktop.rules.dice.parsing import SidesMissing, parse, plain, quoted, split_label

__all__ = [
    "Dice",
    "Expression",
    "Keep",
    "Pool",
    "Rolled",
    "SidesMissing",
    "Term",
    "TypedDice",
    "parse",
    "parse_face",
    "parse_faces",
    "plain",
    "roll",
    "split_label",
]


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
class Rolled:
    """What an expression came to, with its faces and its working."""

    total: int
    faces: tuple[int, ...]
    working: str


def parse_faces(text: str) -> tuple[int, ...]:
    """Read faces separated by commas or spaces."""
    if not text.strip():
        raise Refusal("Type the faces that were rolled, such as 6, 3, 2.")
    words = re.split(r"\s*,\s*|\s+", plain(text).strip())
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
        total += term.sign * term.times * value
        shown.append((term.sign, term.multiplied(text)))
    return Rolled(total, tuple(faces), f"{sum_text(shown)} = {_number_text(total)}")


def _parse_whole(word: str) -> int:
    # Not int() alone: it would also take "1_0".
    if not re.fullmatch(r"-?[0-9]{1,9}", plain(word)):
        raise Refusal(f"{quoted(word)} is not the face of a die.")
    return int(plain(word))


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
    """Return a pool's total and its working, from the faces that each die showed."""
    values = [sum(chain) for chain in chains]
    highest = pool.keep is not None and pool.keep.end == "h"
    kept = set(sorted(range(pool.count), key=values.__getitem__, reverse=highest)[: pool.kept])
    shown = ", ".join(
        "+".join(map(str, chain)) + ("" if index in kept else " dropped")
        for index, chain in enumerate(chains)
    )
    return sum(values[index] for index in kept), f"{pool} ({shown})"


def _number_text(number: int) -> str:
    return str(number).replace("-", "−")
