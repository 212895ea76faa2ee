"""Weapons, and how each is mounted."""

from collections.abc import Sequence
from enum import auto
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from starguild_desktop.rules.documents import Frozen, Name
from starguild_desktop.rules.documents.word import Word
from starguild_desktop.rules.games.starpunk.stats import (
    MOST_POINTS,
    ToughnessText,
    WeaponDamageText,
)

PILOT = "Pilot"
MOST_WEAPONS = 12
MOST_SHOTS = 4


class Mount(Word):
    """How a weapon is carried, which decides when it can fire."""

    FIXED = auto()
    TURRET = auto()
    PORT_BATTERY = auto()
    STARBOARD_BATTERY = auto()
    CIDS = auto()
    MISSILE = auto()
    EMITTER = auto()
    HAND = auto()
    MELEE = auto()

    @property
    def label(self) -> str:
        return "CIDS" if self is Mount.CIDS else super().label

    @property
    def personal(self) -> bool:
        return self in (Mount.HAND, Mount.MELEE)

    @property
    def battery(self) -> bool:
        return self in (Mount.PORT_BATTERY, Mount.STARBOARD_BATTERY)


class Weapon(Frozen):
    """A weapon, fitted to a craft or held in the hand."""

    name: Name
    mount: Mount = Mount.HAND
    damage: WeaponDamageText = Field(default="2d6", description="Such as 3d10, 2d6+1 or Str+d6")
    ap: int = Field(default=0, ge=0, le=MOST_POINTS, title="AP")
    rof: int = Field(default=1, ge=1, le=MOST_SHOTS, title="Rate of fire")
    count: int = Field(default=1, ge=1, le=99, title="Emitters or missiles")
    in_play = ("spent",)
    spent: int = Field(default=0, ge=0, le=99, title="Missiles launched")
    toughness: ToughnessText = Field(default="8(2)", title="A missile’s Toughness")
    station: Name = PILOT
    launcher: Literal["any", "fixed", "turret"] = Field(default="any", title="A missile’s launcher")
    heavy: bool = Field(default=False, description="Held in the hand, it still harms heavy armour")

    @model_validator(mode="after")
    def _cids_rate(self) -> Self:
        if self.mount is Mount.CIDS and self.rof < 2:
            raise ValueError("a CIDS has a rate of fire from 2 to 4")
        if self.damage.startswith("Str") and not self.mount.personal:
            raise ValueError("only a weapon that someone holds can add their Strength")
        return self

    @property
    def bearing(self) -> Mount:
        """Return the mount that decides which way the weapon can fire. A missile goes by its launcher."""
        return Mount(self.launcher) if self.mount is Mount.MISSILE and self.launcher != "any" else self.mount

    @property
    def trait(self) -> str:
        return "Fighting" if self.mount is Mount.MELEE else "Shooting"

    @property
    def left(self) -> int:
        return max(0, self.count - self.spent)

    @property
    def shots(self) -> int:
        """Return the number of shots in an attack.

        Missiles, emitters, batteries and blows are always one roll.
        """
        return (
            1 if self.mount.battery or self.mount in (Mount.MISSILE, Mount.EMITTER, Mount.MELEE) else self.rof
        )

    def figures(self) -> str:
        extra = {
            Mount.EMITTER: f"{self.count} fitted",
            Mount.MISSILE: f"{self.left} of {self.count} left",
        }.get(self.mount, f"RoF {self.shots}" if self.shots > 1 else "")
        return ", ".join(
            filter(None, (self.damage.replace("-", "−"), f"AP {self.ap}" if self.ap else "", extra))
        )


FISTS = Weapon(name="Fists", mount=Mount.MELEE, damage="Str")


def _distinct(weapons: Sequence[Weapon]) -> Sequence[Weapon]:
    names = [weapon.name.casefold() for weapon in weapons]
    if twice := next((weapon for weapon in weapons if names.count(weapon.name.casefold()) > 1), None):
        raise ValueError(f"need different names, but two are called “{twice.name}”")
    return weapons


Weapons = Annotated[tuple[Weapon, ...], Field(max_length=MOST_WEAPONS), AfterValidator(_distinct)]
