"""What can be held: items, and the lines of a purse's ledger."""

from collections.abc import Iterable
from enum import auto
from typing import Annotated

from pydantic import Field

from starguild_desktop.rules.documents.frozen import Frozen, Name, Short, Text
from starguild_desktop.rules.documents.refs import Ref
from starguild_desktop.rules.documents.totals import Term, signed
from starguild_desktop.rules.documents.word import Word
from starguild_desktop.rules.names import name_key

MOST_ITEMS = 500
MOST_OF_ONE = 99_999
MOST_MONEY = 999_999_999
MOST_PAYMENTS = 20_000
Price = Annotated[int, Field(ge=0, le=MOST_MONEY)]


class Vehicle(Word):
    """The kinds of vehicle."""

    OPEN = auto()
    ENCLOSED = auto()
    SPACE = auto()


class Ware(Frozen):
    """Something that a pack offers. With the name of a weapon or armour, it gives that its price."""

    name: Name
    description: Text = ""
    price: Price = 0
    helps: Short = Field(default="", description="The skill that it adds to")
    bonus: Annotated[int, Field(ge=-99, le=99)] = 0
    vehicle: Vehicle | None = None


class Item(Ware):
    """So many of one thing, in one holder's keeping."""

    count: Annotated[int, Field(ge=1, le=MOST_OF_ONE)] = 1
    note: Text = ""
    came_from: Ref = ""  # one of the cast, or a scene
    # A weapon or armour: the field of a sheet that takes it, and what that field would hold.
    slot: Short = ""
    stats: dict[str, object] = Field(default={})

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return f"{self.count:,} × {self.name}" if self.count > 1 else self.name

    def effect(self) -> str:
        helps = f"{signed(self.bonus)} {self.helps}" if self.helps and self.bonus else ""
        vehicle = (
            {Vehicle.SPACE: "Spacecraft"}.get(self.vehicle, f"{self.vehicle.label} vehicle")
            if self.vehicle
            else ""
        )
        return ", ".join(filter(None, (helps, vehicle)))


def gear_bonus(carried: Iterable[Item], skill: str) -> Term:
    """Return the bonus that carried items give to a skill. Our ruling is that only the best counts."""
    terms = (Term(each.bonus, each.name) for each in carried if name_key(each.helps) == name_key(skill))
    return max(terms, default=Term(0, ""))


class Payment(Frozen):
    """A line of a purse's ledger."""

    id: str
    amount: Annotated[int, Field(ge=-MOST_MONEY, le=MOST_MONEY)]
    reason: Text
    evening: Annotated[int, Field(ge=0)] = 0  # 0 for before play began
    day: Annotated[int, Field(ge=0)] = 0

    def __str__(self) -> str:
        return f"{money(self.amount, sign=True)} {self.reason}"


def money(amount: int, *, sign: bool = False) -> str:
    return format(amount, "+," if sign else ",").replace("-", "−")


class Outfit(Frozen):
    """Something in a character's past that brings a kit and money."""

    name: Name
    kit: Annotated[tuple[Name, ...], Field(max_length=50, description="Such as: 2 Rope")] = ()
    money: Price = 0
