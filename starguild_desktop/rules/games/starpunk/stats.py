"""The notations of a stat block: trait dice, damage such as 3d10+2, and Toughness such as 20(5)."""

import re
import unicodedata
from collections.abc import Callable
from enum import StrEnum, auto
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from starguild_desktop.errors import Refusal
from starguild_desktop.rules import dice
from starguild_desktop.rules.dice import Expression, Pool, Term
from starguild_desktop.rules.documents.word import Word

SIDES = (4, 6, 8, 10, 12)
MOST_DICE = 40
_STRENGTH = re.compile(r"str(?:ength)?\s*((?:[-+−–].*)?)", re.IGNORECASE)
MOST_POINTS = 500  # of Toughness, AP or a damage modifier


class Scale(Word):
    """How big something is, which multiplies damage between sizes."""

    PERSON = auto()
    VEHICLE = auto()
    CAPITAL = auto()

    def above(self, other: "Scale") -> int:
        return max(0, list(Scale).index(self) - list(Scale).index(other))


class Die(StrEnum):
    """A trait's die."""

    UNSKILLED = auto()
    D4 = auto()
    D6 = auto()
    D8 = auto()
    D10 = auto()
    D12 = auto()
    D12_1 = "d12+1"
    D12_2 = "d12+2"
    D12_3 = "d12+3"
    D12_4 = "d12+4"
    D12_5 = "d12+5"
    D12_6 = "d12+6"
    D12_7 = "d12+7"
    D12_8 = "d12+8"
    D12_9 = "d12+9"

    @property
    def sides(self) -> int:
        return 4 if self is Die.UNSKILLED else int(self[1:].partition("+")[0])

    @property
    def modifier(self) -> int:
        return -2 if self is Die.UNSKILLED else int(self.partition("+")[2] or 0)

    @property
    def term(self) -> tuple[int, str]:
        return self.modifier, "unskilled" if self is Die.UNSKILLED else f"for {self.value}"

    @property
    def size(self) -> int:
        """Return the die’s size, which Parry, Toughness and Evasion halve."""
        return 0 if self is Die.UNSKILLED else self.sides + self.modifier

    @property
    def label(self) -> str:
        return "d4−2" if self is Die.UNSKILLED else self.value

    def stepped(self, steps: int) -> tuple["Die", int]:
        """Return the die moved `steps` types up or down, and what is left to take off below a d4.

        Unskilled stays so.
        """
        if not steps or self is Die.UNSKILLED:
            return self, 0
        place = _LADDER.index(self) + steps
        return _LADDER[min(max(place, 0), len(_LADDER) - 1)], max(min(place, 0), Die.UNSKILLED.modifier)


_LADDER = tuple(Die)[1:]


class Damage(NamedTuple):
    """Damage dice and a bonus. Every die aces."""

    dice: tuple[int, ...]
    bonus: int = 0

    def pools(self) -> tuple[Pool, ...]:
        return tuple(Pool(self.dice.count(sides), sides, True) for sides in dict.fromkeys(self.dice))

    def expression(self) -> Expression:
        return Expression(tuple(Term(1, pool) for pool in self.pools()))

    def __str__(self) -> str:
        pools = "+".join(f"{pool.count}d{pool.sides}" for pool in self.pools())
        return f"{pools}{self.bonus:+d}" if self.bonus else pools


class Toughness(NamedTuple):
    """A Toughness, and how much of it is armour."""

    total: int  # armour included
    armour: int = 0

    def against(self, ap: int) -> int:
        return self.total - min(ap, self.armour)

    def __str__(self) -> str:
        return f"{self.total}({self.armour})" if self.armour else str(self.total)


@lru_cache(maxsize=1024)
def read_damage(text: str) -> Damage:
    sides: list[int] = []
    bonus = 0
    for term in dice.parse(text).terms:
        if isinstance(term.value, int):
            bonus += term.sign * term.value
        elif term.sign < 0 or term.times > 1 or term.value.keep:
            raise Refusal("Damage dice are all added up, as in 3d10 or 2d6+1.")
        elif term.value.sides not in SIDES:
            raise Refusal(f"Damage is rolled with d4, d6, d8, d10 or d12, not d{term.value.sides}.")
        else:
            sides += [term.value.sides] * term.value.count
    if not 0 < len(sides) <= MOST_DICE:
        raise Refusal(f"Damage needs from 1 to {MOST_DICE} dice, as in 3d10.")
    if abs(bonus) > MOST_POINTS:
        raise Refusal(f"A damage modifier can be at most {MOST_POINTS}.")
    return Damage(tuple(sides), bonus)


def by_strength(text: str, strength: Die) -> Damage:
    """Return a weapon’s damage, which may begin with Str, in the hands of someone with this Strength."""
    match = _STRENGTH.fullmatch(text.strip())
    if match is None:
        return read_damage(text)
    damage = read_damage(f"d{strength.sides}{match[1]}")
    return damage._replace(bonus=damage.bonus + strength.modifier)


def read_weapon_damage(text: str) -> str:
    """Read a weapon’s damage and return it tidied, such as Str+1d6."""
    damage = by_strength(text, Die.D4)
    if not _STRENGTH.fullmatch(text.strip()):
        return str(damage)
    rest = str(damage._replace(dice=damage.dice[1:]))
    return f"Str+{rest}" if damage.dice[1:] else f"Str{rest}"


@lru_cache(maxsize=1024)
def read_toughness(text: str) -> Toughness:
    tidy = unicodedata.normalize("NFKC", text[:100]).strip()
    match = re.fullmatch(r"([0-9]{1,9})\s*(?:\(\s*([0-9]{1,9})\s*\))?", tidy)
    if match is None:
        raise Refusal("Write Toughness as 20, or as 20(5) where 5 of the 20 is armour.")
    found = Toughness(int(match[1]), int(match[2] or 0))
    if not 1 <= found.total <= MOST_POINTS:
        raise Refusal(f"Toughness runs from 1 to {MOST_POINTS}.")
    if found.armour >= found.total:
        raise Refusal(f"In {found}, the armour is part of the {found.total}, so it must be less than that.")
    return found


def _tidied(read: Callable[[str], object]) -> BeforeValidator:
    def tidy(value: object) -> str:
        try:
            return str(read(str(value)))
        except Refusal as refusal:
            raise ValueError(f"cannot be read. {str(refusal).removesuffix('.')}") from refusal

    return BeforeValidator(tidy)


DamageText = Annotated[str, _tidied(read_damage)]
WeaponDamageText = Annotated[str, _tidied(read_weapon_damage)]
ToughnessText = Annotated[str, _tidied(read_toughness)]
