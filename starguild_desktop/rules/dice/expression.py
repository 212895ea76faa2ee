"""What a roll is made of: pools of dice and numbers, added up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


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
    times: int = 1  # what a pool's total is multiplied by

    def multiplied(self, text: str) -> str:
        return text if self.times == 1 else f"{text} × {self.times}"


@dataclass(frozen=True)
class Expression:
    """Dice and numbers to add up, such as 2d6 + 1."""

    terms: tuple[Term, ...]

    @property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(term.value for term in self.terms if isinstance(term.value, Pool))

    @property
    def modifier(self) -> int:
        """Return the sum of the expression's plain numbers."""
        return sum(term.sign * term.value for term in self.terms if isinstance(term.value, int))

    def __str__(self) -> str:
        return sum_text([(term.sign, term.multiplied(str(term.value))) for term in self.terms])


def sum_text(parts: Sequence[tuple[int, str]]) -> str:
    (first_sign, first), *rest = parts
    tail = "".join(f" {'+' if sign > 0 else '−'} {text}" for sign, text in rest)
    return f"{'' if first_sign > 0 else '−'}{first}{tail}"
