"""Chases and battles as they are stored, down to the roll that is awaited."""

from enum import auto
from typing import Annotated, Self

from pydantic import Field, model_validator

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, Frozen, Name, Short, Text
from starguild_desktop.rules.documents.totals import Total
from starguild_desktop.rules.games.starpunk.craft import Craft, Post
from starguild_desktop.rules.games.starpunk.deck import Card
from starguild_desktop.rules.games.starpunk.people import Npc
from starguild_desktop.rules.games.starpunk.stats import Scale, Word
from starguild_desktop.rules.games.starpunk.traits import TARGET, Verdict
from starguild_desktop.rules.games.starpunk.weapons import Weapon

MOST_UNITS = 40  # fewer than the deck has cards; missiles are not counted
LENGTHS = range(5, 11)
RANGES = ("Short", "Short", "Medium", "Long", "Extreme")
"""By the gap in increments."""


class Side(Word):
    PARTY = auto()
    FOES = auto()

    @property
    def label(self) -> str:
        return "Crew" if self is Side.PARTY else "Foes"

    @property
    def other(self) -> "Side":
        return Side.FOES if self is Side.PARTY else Side.PARTY


class Purpose(Word):
    TRAIT = auto()
    RECOVER = auto()
    OBSTACLE = auto()
    MOVE = auto()
    JOIN = auto()
    BREAK_AWAY = auto()
    ATTACK = auto()
    DAMAGE = auto()
    SOAK = auto()
    CONTROL = auto()
    OUT_OF_CONTROL = auto()
    CRITICAL = auto()


class DueRoll(Frozen):
    """One roll still to make."""

    purpose: Purpose
    unit: str = ""
    person: str = ""  # who rolls; empty for whoever is at the unit's controls
    target: str = ""  # a unit, or for damage also someone aboard one
    trait: str = ""
    bonus: Total = Total()  # what was settled when it was declared
    against: Total = Total.sum((TARGET, "standard"))
    weapon: Weapon | None = None
    scale: Scale | None = None  # the attacker's; None for a hazard, which is never multiplied
    extra: Total = Total()  # added to damage
    raised: bool = False
    amount: int = 0  # wounds to soak, or in a battle the way to move
    ask: bool = False  # it waits even for an NPC
    offered: bool = False  # it waits on whether to spend a Benny
    best: Verdict | None = None  # of the rolls made so far


class Shown(Frozen):
    """A roll that has been made, for the desk."""

    title: str
    name: str
    total: str
    result: str
    tone: str
    working: str


class Flight(Frozen):
    launched: int  # the round
    source: str
    attack: DueRoll


class Fate(Word):
    RUNNING = auto()
    ESCAPED = auto()
    CAUGHT = auto()
    GAVE_UP = auto()


class Unit(Frozen):
    """A token: a craft and those aboard, someone on foot, or a missile. Its id is theirs."""

    id: Name
    side: Side
    posts: tuple[Post, ...] = ()
    flight: Flight | None = None
    label: Short = ""  # a missile's
    position: int = Field(default=0, ge=0, le=LENGTHS[-1])
    card: Card = ""
    fate: Fate = Fate.RUNNING
    dogfight: int = 0  # those with the same number are in one
    quarry: str = ""
    hidden: bool = False
    acted: bool = False
    manoeuvred: bool = False
    fired: tuple[tuple[str, str], ...] = ()  # this round: each weapon's key, and at whom


class Scene(Document):
    length: int = Field(default=8, ge=LENGTHS[0], le=LENGTHS[-1])
    units: tuple[Unit, ...] = ()
    craft: tuple[Craft, ...] = ()  # the scene's own copies
    cast: tuple[Npc, ...] = ()
    round: int = Field(default=0, ge=0)
    turn: str = ""
    seen_turn: str = ""  # the last that was not hidden
    gone: tuple[Card, ...] = ()  # dealt since the last shuffle
    steps: tuple[DueRoll, ...] = ()
    shown: tuple[Shown, ...] = ()
    outcome: Short = ""  # set once it is over
    notes: Text = ""

    @model_validator(mode="after")
    def _on_the_track(self) -> Self:
        if any(unit.position > self.length for unit in self.units):
            raise ValueError("the track cannot end short of a token. Move the token back first")
        return self

    def find(self, key: str) -> Unit | None:
        return next((unit for unit in self.units if unit.id == key), None)

    def unit(self, key: str) -> Unit:
        if found := self.find(key):
            return found
        raise Refusal("That token is no longer here.")

    def status(self) -> str:
        return self.outcome or (f"Round {self.round}" if self.round else "Not started")

    def summary(self) -> str:
        return self.status()

    def labels(self) -> tuple[str, ...]:
        return ("Over",) * bool(self.outcome)

    def needs(self) -> tuple[str, ...]:
        own = {each.id for each in (*self.craft, *self.cast)}
        tokens = [unit for unit in self.units if not unit.flight]
        wanted = (*(unit.id for unit in tokens), *(post.person for unit in tokens for post in unit.posts))
        return tuple(key for key in dict.fromkeys(wanted) if key not in own)

    def pictures(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(picture for person in self.cast for picture in person.pictures()))


class Chase(Scene):
    kind, listed_as = "chase", "scene"

    prey: Side = Side.PARTY
    head_start: int = Field(default=2, ge=0, le=4)
    close_quarters: bool | None = None  # None follows the house rule
    # What spoils a shot across gaps of 2, 3 and 4.
    obstructions: Annotated[tuple[Short, ...], Field(min_length=3, max_length=3)] = ("", "", "")


class Battle(Scene):
    """The same track, as a measure of range: nobody is prey, and there is no finish."""

    kind, listed_as = "battle", "scene"

    opening_gap: int = Field(default=2, ge=0, le=4)


class Downtime(Scene):
    """Holds the rolls made from a sheet."""

    kind = "downtime"
