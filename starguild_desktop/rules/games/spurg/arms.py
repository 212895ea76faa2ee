"""Weapons and armour. SPURG publishes none, so their figures are our ruling."""

from typing import Annotated, Literal

from pydantic import Field

from starguild_desktop.rules.dice import Pool
from starguild_desktop.rules.documents import Frozen, Name, Text


class Weapon(Frozen):
    """A weapon: the Skill that wields it, and its damage."""

    name: Name
    description: Text = ""
    skill: Name
    dice: Annotated[int, Field(ge=1, le=12)] = 1
    sides: Literal[4, 6, 8, 10, 12] = 6
    muscle: bool = Field(False, description="Might adds to its damage")

    @property
    def pool(self) -> Pool:
        return Pool(self.dice, self.sides)

    def figures(self) -> str:
        return f"{self.skill}, {self.dice}d{self.sides}{' and Might' if self.muscle else ''}"


FISTS = Weapon(name="Bare hands", skill="Fisticuffs", muscle=True)


class Armour(Frozen):
    """Armour, and what it takes off each hit."""

    name: Name
    description: Text = ""
    stops: Annotated[int, Field(ge=0, le=99)] = 1
