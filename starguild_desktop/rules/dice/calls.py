"""What is typed for one roll: its faces, a modifier, or the total that a player calls."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.parsing import plain

MOST_MODIFIER = 99
SPACE_FIRST = "A modifier takes a space before its sign, and none after."

_LONGEST = 1000
_TOTAL = re.compile(r"= ?([+-]? ?[0-9]+)(.*)")
_ANY_MODIFIER = re.compile(r"(.*?) ?([+-]) ?([0-9]+)")
# Among several dice, the plus of 3+4+5 or 3 + 4 + 5 adds faces.
_SPACED_MODIFIER = re.compile(r"(.*?)(?:(?:^| )(\+)| ?(-) ?|^(\+) )([0-9]+)")


@dataclass(frozen=True)
class Call:
    """One roll's dice as the table gives them. With neither faces nor a total, the app rolls."""

    faces: str = ""  # as typed: each game reads its own dice
    modifier: int = 0
    total: int | None = None  # with the roller's usual bonus in it, and before `modifier`
    bonus: int | None = None  # the one that is in the total, where that may since have changed

    @property
    def empty(self) -> bool:
        return not self.faces and self.total is None

    def natural(self, bonus: int) -> int:
        """Return what the dice alone came to, by taking the bonus from the called total."""
        assert self.total is not None
        return self.total - (bonus if self.bonus is None else self.bonus)

    def __str__(self) -> str:
        dice = self.faces if self.total is None else f"={self.total}"
        return f"{dice} {self.modifier:+d}".strip() if self.modifier else dice


Given = Call | int | Sequence[int] | None
"""A call; or just its face or faces."""


def as_call(given: Given) -> Call:
    if isinstance(given, Call):
        return given
    if isinstance(given, int):
        return Call(str(given))
    return Call(" ".join(map(str, given or ())))


def _split(text: str, *, several: bool) -> tuple[str, int]:
    found = (_SPACED_MODIFIER if several else _ANY_MODIFIER).fullmatch(text)
    if not found:
        return text, 0
    dice = found[1].strip()
    sign, digits = filter(None, found.groups()[1:])
    if len(digits) > 3 or int(digits) > MOST_MODIFIER:
        raise Refusal(f"A modifier runs from −{MOST_MODIFIER} to +{MOST_MODIFIER}.")
    if (_SPACED_MODIFIER if several else _ANY_MODIFIER).fullmatch(dice):
        raise Refusal("Type one modifier, with all of them added up.")
    return dice, int(sign + digits)


def read_call(typed: str, *, several: bool = False) -> Call:
    """Read a call such as `9`, `9 +2`, `+2`, `=17` or `=17 +2`.

    Set `several` for a roll of more than one die.
    """
    if len(typed) > _LONGEST:
        raise Refusal("That is too long to be the dice of one roll.")
    text = " ".join(plain(typed.replace("＝", "=")).split())
    if not text.startswith("="):
        return Call(*_split(text, several=several))
    found = _TOTAL.fullmatch(text)
    rest, modifier = _split(found[2].strip(), several=False) if found else ("", 0)
    if not found or rest:
        raise Refusal("After =, type the one total that was called, such as =17.")
    total = int(found[1].replace(" ", ""))
    if abs(total) > 999:
        raise Refusal("A called total runs up to 999.")
    return Call("", modifier, total)


def modifier_in(typed: str, *, several: bool = False) -> int:
    """Return the modifier in text that may be only half typed, or 0 if the text cannot be read."""
    try:
        return read_call(typed, several=several).modifier
    except Refusal:
        return 0


def impossible_total(call: Call, dice: str, bonus: int, low: int, high: int | None = None) -> Refusal:
    """Return the refusal for a called total that the roll cannot reach.

    `low` and `high` are the least and the most that the dice alone can come to.
    """
    bonus = bonus if call.bonus is None else call.bonus
    roll = f"{dice} {bonus:+d}" if bonus else dice
    reach = f"starts at {low + bonus}" if high is None else f"runs from {low + bonus} to {high + bonus}"
    why = f"{roll} cannot total {call.total}: it {reach}.".replace("-", "−")
    return Refusal(f"{why} If they have another bonus, type the dice and then that modifier.")
