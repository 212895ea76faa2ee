"""The damage lab: weapons against Toughness, exactly."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import auto
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.documents import Document, Frozen, Name, Short
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.documents.word import Word
from starguild_desktop.rules.games.starpunk.acing import spread
from starguild_desktop.rules.games.starpunk.damage import SHAKEN, WRECKED, Hit
from starguild_desktop.rules.games.starpunk.stats import (
    MOST_DICE,
    MOST_POINTS,
    SIDES,
    Damage,
    DamageText,
    Scale,
    Toughness,
    ToughnessText,
    read_damage,
    read_toughness,
)
from starguild_desktop.rules.games.starpunk.traits import RAISE

MOST_COLUMNS = 30
MOST_ROWS = 100
MOST_CHARACTERS = 8_000
SWEET_SHAKEN = Fraction(3, 4)
SWEET_WOUND = Fraction(1, 2)


class Measure(Word):
    """The outcome whose chance the lab shows."""

    SHAKEN = auto()
    ONE_WOUND = auto()
    WRECKED = auto()

    @property
    def outcome(self) -> int:
        return {Measure.SHAKEN: SHAKEN, Measure.ONE_WOUND: 1}.get(self, WRECKED)


class Gun(Frozen):
    """A weapon as the lab compares it: damage and AP."""

    name: Short = ""
    damage: DamageText
    ap: int = Field(default=0, ge=0, le=MOST_POINTS)

    @property
    def figures(self) -> str:
        words = self.damage
        if self.ap:
            words += f"({self.ap})"
        return words


class Hull(Frozen):
    """A target as the lab compares it: its Toughness."""

    name: Short = ""
    toughness: ToughnessText

    @property
    def figures(self) -> str:
        return self.toughness


class Bench(Frozen):
    """The guns and hulls that the lab compares."""

    name: Name
    guns: Annotated[tuple[Gun, ...], Field(min_length=1, max_length=MOST_COLUMNS)]
    hulls: Annotated[tuple[Hull, ...], Field(min_length=1, max_length=MOST_ROWS)]


class Lab(Bench, Document):
    """A campaign's lab, with its settings."""

    kind = "lab"

    measure: Measure = Measure.ONE_WOUND
    tiered: bool = False
    attacker: Scale = Scale.CAPITAL
    target: Scale = Scale.VEHICLE
    raised: bool = False

    @property
    def multiplier(self) -> int:
        return 1 << self.attacker.above(self.target) if self.tiered else 1

    def hit(self, gun: Gun, toughness: Toughness) -> Hit:
        hit = Hit(read_damage(gun.damage), gun.ap, toughness, self.multiplier)
        return hit.raised() if self.raised else hit

    def chances(self, measure: Measure | None = None) -> list[list[Fraction]]:
        """Return the grid of chances, with a row for each Toughness and a column for each weapon."""
        outcome = (measure or self.measure).outcome
        columns = []
        values = [read_toughness(hull.toughness) for hull in self.hulls]
        for gun in self.guns:
            hits = [self.hit(gun, toughness) for toughness in values]
            needed = [hit.needs(outcome) for hit in hits]
            columns.append(map(spread(hits[0].damage.dice, max(needed)).at_least, needed))
        return [list(row) for row in zip(*columns, strict=True)]

    def sweet_spot(self, gun: Gun) -> int:
        hit = self.hit(gun, Toughness(1))
        return sweet_spot(hit.damage, hit.multiplier)

    def basis(self) -> str:
        words = "Exact, with acing"
        if self.raised:
            words += ", a raise’s d6"
        if self.multiplier > 1:
            words += f", damage × {self.multiplier}"
        return words


def _sourness(hit: Hit) -> Fraction:
    return abs(hit.chance(SHAKEN) - SWEET_SHAKEN) + abs(hit.chance(1) - SWEET_WOUND)


@lru_cache(maxsize=256)
def sweet_spot(damage: Damage, multiplier: int = 1) -> int:
    """Find the Toughness, after AP, nearest 75% for Shaken and 50% for a wound, by the sum of the
    distances.
    """
    # Past this, both chances are under their marks and only fall further.
    most = sum(damage.dice)
    found = spread(damage.dice, most + 2 * RAISE)
    last = max(1, (most + damage.bonus) * multiplier)

    def distance(toughness: int) -> int:
        hit = Hit(damage, 0, Toughness(toughness), multiplier)
        shaken, wound = (found.reaching[max(0, min(hit.needs(each), most + RAISE))] for each in (SHAKEN, 1))
        return abs(4 * shaken - 3 * found.scale) + abs(4 * wound - 2 * found.scale)

    return min(range(1, last + 1), key=distance)


@lru_cache(maxsize=256)
def sweet_dice(toughness: int, multiplier: int = 1) -> tuple[Damage, ...]:
    """Find, for each size of die, the number that suits a Toughness best.

    This is `sweet_spot` the other way about.
    """

    def best(sides: int) -> Damage:
        # An acing die averages about half its sides plus one, and the winner is never far from that guess.
        guess = min(int((toughness + RAISE) / multiplier / (sides / 2 + 1)), MOST_DICE)
        pools = (
            Damage((sides,) * count) for count in range(max(1, guess - 4), min(guess + 3, MOST_DICE) + 1)
        )
        return min(pools, key=lambda each: _sourness(Hit(each, 0, Toughness(toughness), multiplier)))

    return tuple(map(best, SIDES))


def _entries(text: str, noun: str, example: str) -> Iterator[tuple[str, str]]:
    """Yield each entry of a typed list as its name, if it has one, and its figures."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"The list can have at most {MOST_CHARACTERS:,} characters.")
    entries = [each for each in re.split(r"[,;，、\t\n]", text) if each.strip()]
    if not entries:
        raise Refusal(f"Type at least one {noun}, such as {example}.")
    for entry in entries:
        name, _, figures = entry.rpartition(":")
        yield name.strip(), unicodedata.normalize("NFKC", figures).strip()


def read_guns(text: str) -> tuple[Gun, ...]:
    """Read a list of weapons, such as `2d6, 3d10(10), Laser: 4d8+2 AP 6`."""
    guns = []
    for name, figures in _entries(text, "weapon", "3d10(5)"):
        ap = re.search(r"\(\s*(?:ap\s*)?([0-9]{1,9})\s*\)$|ap\s*([0-9]{1,9})$", figures, re.IGNORECASE)
        damage = read_damage(figures[: ap.start()] if ap else figures)
        guns.append(Gun.of(name=name, damage=str(damage), ap=int(ap[1] or ap[2]) if ap else 0))
    if len(guns) > MOST_COLUMNS:
        raise Refusal(f"The lab compares at most {MOST_COLUMNS} weapons.")
    return tuple(guns)


def read_hulls(text: str) -> tuple[Hull, ...]:
    """Read a list of Toughness values, such as `5-20, 25(6), Frigate: 45(10)`."""
    hulls: list[Hull] = []
    for name, figures in _entries(text, "Toughness", "20(5) or 5-20"):
        if run := re.fullmatch(r"([0-9]+)\s*(?:[-–−]|to|\.\.)\s*([0-9]+)", figures):
            low, high = sorted(read_toughness(each).total for each in run.groups())
            hulls += [Hull.of(name=name, toughness=str(each)) for each in range(low, high + 1)]
        else:
            hulls.append(Hull.of(name=name, toughness=str(read_toughness(figures))))
        if len(hulls) > MOST_ROWS:
            raise Refusal(f"The lab compares at most {MOST_ROWS} Toughness values.")
    return tuple(hulls)


def caption(each: Gun | Hull) -> str:
    return f"{each.name}: {each.figures}" if each.name else each.figures


def listed(entries: Sequence[Gun | Hull]) -> str:
    """Write the entries as they would be typed, with a run of plain Toughness values as a range."""
    runs: list[list[str]] = []
    for text in map(caption, entries):
        if runs and text.isdigit() and runs[-1][-1].isdigit() and int(text) == int(runs[-1][-1]) + 1:
            runs[-1].append(text)
        else:
            runs.append([text])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def plain_name(name: str) -> str:
    """Return the name without the punctuation that would split it in a typed list."""
    return " ".join(re.sub(r"[,;，、]", " ", name).split())


def _preset(name: str, guns: str, hulls: str) -> Bench:
    return Bench(name=name, guns=read_guns(guns), hulls=read_hulls(hulls))


def presets() -> tuple[Bench, ...]:
    """Return the axes of the four tables in Starpunk’s text. Every cell is worked out by the lab."""
    ships = "20(5), 25(6), 35(8), 45(10), 50(11), 55(13), 60(15), 70(20), 80(25)"
    return (
        _preset("Characters", "2d4, 2d6, 2d8, 2d10, 3d6", "5-20"),
        _preset("Lasers", "2d10(5), 3d10(10), 4d10(15), 6d10(25), 8d10(40), 10d10(50)", ships),
        _preset("Mass drivers", "3d12, 4d12, 6d12, 8d12, 10d12, 12d12, 14d12, 16d12, 20d12", ships),
        _preset("Missiles", "6d6(8), 8d6(15), 8d12(40), 10d12(80)", ships),
    )


def measure_line(hit: Hit, measure: Measure) -> Line:
    chance = hit.chance(measure.outcome)
    needs = max(hit.needs(measure.outcome), len(hit.damage.dice))
    close = f"{float(chance):.2%}" if 0.0001 <= chance <= 0.9999 else percent(chance)
    return Line(
        f"{measure.label} or worse" if measure.outcome < WRECKED else measure.label,
        close,
        f"The dice must come to {needs} or more.",
    )
