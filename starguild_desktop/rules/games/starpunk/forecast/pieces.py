"""A scene's people, weapons and tokens as plain numbers, which are put back for each fight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from starguild_desktop.rules.games.starpunk import deck
from starguild_desktop.rules.games.starpunk.actions.rounds import MOST_EXTRA_CARDS
from starguild_desktop.rules.games.starpunk.damage import RAISE_DIE, WRECKED
from starguild_desktop.rules.games.starpunk.people.craft import ALL_HANDS, Effect
from starguild_desktop.rules.games.starpunk.people.edges import CARDS, EVASION
from starguild_desktop.rules.games.starpunk.people.persons import Person
from starguild_desktop.rules.games.starpunk.scene_kinds import Unit
from starguild_desktop.rules.games.starpunk.scenes import attacks
from starguild_desktop.rules.games.starpunk.stats import Damage, Scale, read_damage, read_toughness
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.games.starpunk.weapons import PILOT, Mount, Weapon
from starguild_desktop.rules.play.scene import Side

NO_CARD = -1  # a card is its place in the deck's order
Trait = tuple[int, int]
"""A die's sides, and its modifier before wounds."""


def _trait(person: Person, name: str) -> Trait:
    return person.die(name).sides, person.modifiers(name).value + min(person.wounds, WRECKED - 1)


class Harm(NamedTuple):
    """A weapon's or a hazard's damage. The dice are in the order that they are thrown."""

    dice: tuple[int, ...]
    raised: tuple[int, ...]
    bonus: int
    ap: int = 0

    @classmethod
    def of(cls, text: str, ap: int = 0, extra: int = 0) -> "Harm":
        damage = read_damage(text)
        plain, raised = (
            tuple(pool.sides for pool in Damage(dice).pools() for _ in range(pool.count))
            for dice in (damage.dice, (*damage.dice, RAISE_DIE))
        )
        return cls(plain, raised, damage.bonus + extra, ap)


class Hand:
    """A person, on foot or aboard a craft."""

    token: "Token"

    def __init__(self, person: Person, steering: str, *, stock: bool) -> None:
        self.id = person.id
        self.wild = person.wild
        self.bears = person.bears
        self.stock = stock
        self.toughness, self.armour = person.toughness
        self.parry = person.parry().value
        self.steering = _trait(person, steering)
        self.steering_size = person.die(steering).size
        self.evasion = person.extra(EVASION)
        self.spirit = _trait(person, "Spirit")
        self.vigor = _trait(person, "Vigor")
        self.cards = min(max(person.extra(CARDS), -MOST_EXTRA_CARDS), MOST_EXTRA_CARDS)
        self.start = person.wounds, person.shaken, person.bennies, person.out
        self.wounds, self.shaken, self.bennies, self.out = self.start


class Aim(NamedTuple):
    """One gunner's numbers with one weapon."""

    hand: Hand
    sides: int
    bonus: int
    harm: Harm
    takes_an_action: bool


class Gun:
    """A weapon, with all who could fire it, in the order that they would."""

    def __init__(
        self, key: str, weapon: Weapon, aims: Sequence[Aim], scale: Scale, *, heavy_armour: bool
    ) -> None:
        mount = weapon.mount
        self.key = key
        self.mount = mount
        self.aims = aims
        self.scale = scale
        self.shots = weapon.shots
        self.melee = mount is Mount.MELEE
        self.cids = mount is Mount.CIDS
        self.launches = mount is Mount.MISSILE
        self.battery = mount.battery
        self.fixed = weapon.bearing is Mount.FIXED
        self.swings = weapon.bearing in (Mount.TURRET, Mount.HAND)
        self.light = heavy_armour and mount.personal and not weapon.heavy  # heavy armour ignores it
        self.power = "emitters" if mount is Mount.EMITTER else key  # what firing it uses up for the round
        self.toughness = read_toughness(weapon.toughness)  # of its missiles
        self.left = weapon.left


def _gun(table: StarpunkTable, key: str, weapon: Weapon, scale: Scale, hands: Sequence[Hand]) -> Gun:
    aims = []
    for hand in hands:
        person = table.person(hand.id)
        assert person
        sides, bonus = _trait(person, weapon.trait)
        bonus += person.extra(weapon.name) + table.house.autofire(weapon)
        harm = Harm.of(person.wielding(weapon).damage, weapon.ap, person.extra(f"{weapon.name} damage"))
        acts = bool(table.house.second_action) and attacks.takes_an_action(table, weapon, hand.id)
        aims.append(Aim(hand, sides, bonus, harm, acts))
    return Gun(key, weapon, aims, scale, heavy_armour=table.house.heavy_armour)


class Token:
    """A craft with those aboard, or someone on foot."""

    # Past 30 attributes, Python reads them faster from slots.
    __slots__ = (
        *(
            "unit",
            "group",
            "party",
            "prey",
            "scale",
            "capital",
            "craft",
            "heavy",
            "toughness",
            "armour",
            "hands",
        ),
        *(
            "pilots",
            "fitted",
            "choices",
            "high_choices",
            "plain_guns",
            "racks",
            "first_card",
            "first_used",
            "start",
        ),
        *(
            "wounds",
            "shields",
            "handling",
            "casualties",
            "speed",
            "disabled",
            "position",
            "dogfight",
            "boost",
        ),
        *("pilot", "card", "quarry", "out", "escaped", "used", "friends", "enemies"),
    )

    def __init__(self, table: StarpunkTable, unit: Unit) -> None:
        craft = table.craft(unit.id)
        self.unit = unit
        self.group = unit.group
        self.party = unit.side is Side.PARTY
        self.prey = table.is_prey(unit)
        self.scale = table.scale(unit.id)
        self.capital = self.scale is Scale.CAPITAL
        self.craft = craft is not None
        self.heavy = bool(craft and craft.heavy)
        self.toughness, self.armour = read_toughness(craft.toughness) if craft else (0, 0)
        aboard = table.aboard(unit)
        self.hands = [Hand(each, table.skill(unit), stock=table.is_stock_crew(each.id)) for each in aboard]
        for hand in self.hands:
            hand.token = self
        self.pilots = [*self._at(PILOT), *self.hands]
        self.fitted = [
            _gun(table, each.name, each, self.scale, self._at(each.station))
            for each in (craft.weapons if craft else ())
        ]
        held = [
            _gun(table, f"{hand.id}/{each.name}", each, Scale.PERSON, [hand])
            for hand, person in zip(self.hands, aboard, strict=True)
            for each in (person.weapons if craft else person.on_foot_with())
            if not (craft and each.mount is Mount.MELEE)
        ]
        guns = [*self.fitted, *held]
        self.choices: list[Sequence[Gun]] = [(each,) for each in guns]
        sides = [
            [each for each in guns if each.mount is mount][:1]
            for mount in (Mount.PORT_BATTERY, Mount.STARBOARD_BATTERY)
        ]
        self.high_choices = [sides[0] + sides[1], *self.choices] if all(sides) else self.choices  # on a Jack
        self.plain_guns = [
            (gun.melee, gun.shots, aim.sides, aim.bonus, *aim.harm) for gun in held for aim in gun.aims
        ]
        self.racks = [(each, each.left) for each in guns if each.launches]
        self.first_card = deck.order(unit.card)
        self.start = (
            craft.wounds if craft else 0,
            craft.shields_left if craft else 0,
            craft.handling_total().value if craft else 0,
            -craft.casualties[0] if craft else 0,
            table.speed(unit),
            frozenset(
                fault.weapon for fault in (craft.faults if craft else ()) if fault.effect is Effect.WEAPON
            ),
            unit.position,
            unit.dogfight,
            unit.boost,
            next(each for each in self.pilots if not each.out),
        )
        powers = {each.key: each.power for each in guns}
        self.first_used = frozenset(
            (*unit.actions, *unit.fired, *(powers.get(key, key) for key, _ in unit.fired))
        )
        self.reset([], [], None)

    def _at(self, station: str) -> list[Hand]:
        hands = {each.id: each for each in self.hands}
        posts = (
            post for wanted in (station, ALL_HANDS) for post in self.unit.posts if post.station == wanted
        )
        return [hands[post.person] for post in posts if post.person in hands]

    def reset(self, friends: list["Token"], enemies: list["Token"], quarry: "Token | None") -> None:
        """Reset the token to how it started.

        The lists are kept up with those still running on each side, in the order of their cards.
        """
        self.friends = friends
        self.enemies = enemies
        (
            self.wounds,
            self.shields,
            self.handling,
            self.casualties,
            self.speed,
            self.disabled,
            self.position,
            self.dogfight,
            self.boost,
            self.pilot,
        ) = self.start
        self.card = self.first_card
        self.quarry = quarry
        self.out = self.escaped = False
        self.used: set[object] = set(self.first_used)  # this round: hands, weapons, and each weapon's targets
        for hand in self.hands:
            hand.wounds, hand.shaken, hand.bennies, hand.out = hand.start
        for gun, left in self.racks:
            gun.left = left


class Shot(NamedTuple):
    """An attack whose numbers are settled."""

    sides: int
    wild: bool
    shots: int
    lead: int  # its modifier, less the number to reach
    harm: Harm
    joker: int
    times: int  # for scale


@dataclass(eq=False)
class Missile:
    """A missile in flight."""

    key: object  # as the shots fired at it are noted
    party: bool
    target: Token
    shot: Shot
    launched: int
    toughness: int
    armour: int


@dataclass
class Field:
    """One fight as it is played."""

    draw: Callable[[], float]
    table: StarpunkTable
    chase: bool
    length: int
    penalties: Sequence[int]  # by range
    obstacle: Harm
    crew_harm: Harm
    out_of_control: Sequence[Effect]  # by the total of 2d6, less 2
    criticals: Sequence[Effect]
    card_ranges: bool
    tiered: bool
    round: int = 0
    over: bool = False
    party: list[Token] = field(default_factory=list)
    foes: list[Token] = field(default_factory=list)
    missiles: list[Missile] = field(default_factory=list)
