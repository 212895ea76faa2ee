"""Who wins a fight, found by playing it out thousands of times.

The real scene rules are too slow for that, so each pairing's 400 dice results are judged once, by the same
functions, and a fight is then only look-ups.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.checks import D20, Verdict, judge_check
from starguild_desktop.rules.games.starguild.condition import Condition, actions_allowed
from starguild_desktop.rules.games.starguild.scenes import Fight, Side
from starguild_desktop.rules.games.starguild.stats import UNARMED, Attack
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.games.starguild.tracks import DISABLING, Outcome, Track, judge_save
from starguild_desktop.rules.play.estimates import margin_of_error

ROUND_LIMIT = 30
FIGHTS = 2000
DIFFICULTIES = (("easy", 0.9), ("even", 0.5), ("deadly", 0.25))
TACTICS = (
    "Everyone attacks as often as they may, with their strongest weapon, on a random standing enemy. "
    "Anyone with an action to spare clears Dazed first. Nobody spends conviction. "
    f"A fight undecided after {ROUND_LIMIT} rounds is not a win."
)

# A fighter's state is ten bits: three boxes for each disabling track, then Dazed.
_DAZED = 1 << 9
_DYING = 4 << 3 * DISABLING.index(Track.LETHAL)
_MARGINS = (10, 0, -1, -10, -20)  # one for each rung of the save ladder


@dataclass(frozen=True)
class Fighter:
    """Someone in a simulated fight, with the attack that they use."""

    actor: Actor
    party: bool
    attack: Attack
    group: str = ""


def strongest(actor: Actor) -> Attack:
    """The weapon with the highest TN, or bare hands. Not Frighten, which one failure bars for a day."""
    weapons = [attack for attack in actor.attacks if not attack.social]
    return max(weapons, key=lambda attack: actor.tn(attack).value, default=UNARMED)


def fighters_of(table: StarguildTable[Fight]) -> list[Fighter]:
    """Everyone but the neutral, as they stand. Timed effects are left out, since they will end."""
    actors = (replace(actor, check_terms=(), save_terms=()) for actor in table.actors())
    return [
        Fighter(actor, member.side is Side.PARTY, strongest(actor), member.group)
        for member, actor in zip(table.scene.members, actors, strict=True)
        if member.side is not Side.NEUTRAL
    ]


@dataclass(frozen=True)
class Forecast:
    """The tallies of the fights simulated so far."""

    fights: int = 0
    wins: int = 0
    rounds: int = 0
    dying: int = 0  # fights that left one of the party Dying

    @property
    def chance(self) -> float:
        return self.wins / self.fights

    @property
    def error(self) -> float:
        return margin_of_error(self.wins, self.fights)


def nearest_level(forecasts: Sequence[Forecast], chance: float) -> int:
    """Of levels that look alike, the highest if they are too easy and the lowest if they are too hard."""
    gaps = [forecast.chance - chance for forecast in forecasts]
    return min(range(len(gaps)), key=lambda level: (abs(gaps[level]), -level if gaps[level] > 0 else level))


def _state(condition: Condition) -> int:
    boxes = sum(1 << 3 * index + box - 1 for index, t in enumerate(DISABLING) for box in condition.boxes(t))
    return boxes | (_DAZED if condition.dazed else 0)


@cache
def _impairments() -> list[int]:
    return [((state | state >> 3 | state >> 6) & 7).bit_length() for state in range(2 * _DAZED)]


@cache
def _after(track: Track) -> list[tuple[int, ...]]:
    """By state and rung: the next state."""
    shift = 3 * DISABLING.index(track)
    added = []
    for boxes in range(8):
        outcomes = [
            judge_save(margin, [box for box in (1, 2, 3) if boxes >> box - 1 & 1]) for margin in _MARGINS
        ]
        added.append(
            [
                1 << shift + each - 1 if each.marks else (_DAZED if each is Outcome.DAZED else 0)
                for each in outcomes
            ]
        )
    return [tuple(state | bits for bits in added[state >> shift & 7]) for state in range(2 * _DAZED)]


@lru_cache(maxsize=4096)
def _rungs(check: int, save: int, critical_save: int) -> bytes:
    """The rung for each of the 400 pairs of faces, given each roll's bonus less its target."""
    hit, critical = (bytes(judge_save(face + each) + 1 for face in D20) for each in (save, critical_save))
    verdicts = (judge_check(face + check) for face in D20)
    return b"".join(
        critical if each is Verdict.CRITICAL else hit if each.passed else bytes(20) for each in verdicts
    )


def _pairings(fighters: Sequence[Fighter], index: int) -> list[tuple[bytes, ...]]:
    """One fighter's rungs against each other, clear-headed and Dazed."""
    actor = fighters[index].actor
    attack = fighters[index].attack
    bonus = actor.attack_bonus(attack)
    tn = actor.tn(attack)
    critical = actor.tn(attack, critical=True)
    pairings: list[tuple[bytes, ...]] = []
    for other in fighters:
        if other.party == fighters[index].party:
            pairings.append(())
            continue
        check = bonus.value - other.actor.dc(attack).value
        save = replace(other.actor, condition=Condition()).save_against(attack).value
        saves = (save, save - actor.house.dazed_penalty)
        pairings.append(tuple(_rungs(check, each - tn.value, each - critical.value) for each in saves))
    return pairings


def play(fighters: Sequence[Fighter], draw: Callable[[], float], batch: int = 20) -> Iterator[Forecast]:
    """An ever better forecast, a batch of fights at a time. `draw` gives numbers from 0 up to 1.

    It also yields while it prepares, with no fights yet, so that no step is long.
    """
    everyone = range(len(fighters))
    pairings = []
    for index in everyone:
        pairings.append(_pairings(fighters, index))
        yield Forecast()
    house = fighters[0].actor.house
    most_attacks = house.attacks_a_turn
    allowed = [actions_allowed(each, house) for each in range(4)]
    actions = [allowed[each] for each in _impairments()]
    after = [_after(fighter.attack.track) for fighter in fighters]
    start = [_state(fighter.actor.condition) for fighter in fighters]
    ours, theirs = (
        [i for i in everyone if fighters[i].party is side and actions[start[i]]] for side in (True, False)
    )
    party = [index for index in everyone if fighters[index].party]
    groups = [fighter.group or index for index, fighter in enumerate(fighters)]
    leads = [groups.index(group) for group in groups]
    # The fraction breaks ties as the turn order does: player characters, then the higher bonus.
    speed = [(b := f.actor.initiative().value) + f.actor.player / 2 + b / 1000 for f in fighters]

    fights = wins = rounds = dying = 0
    while True:
        for _ in range(batch):
            states = start[:]
            standing = ours[:]
            foes = theirs[:]
            rolled = [-int(draw() * 20) - each for each in speed]
            order = [
                (index, foes if fighters[index].party else standing, pairings[index], after[index])
                for index in sorted(everyone, key=lambda i: (rolled[leads[i]], leads[i]))
            ]
            played = 0
            while standing and foes and played < ROUND_LIMIT:
                played += 1
                for index, enemies, against, leads_to in order:
                    state = states[index]
                    left = actions[state]
                    if state >= _DAZED and left > 1:
                        states[index] = state - _DAZED
                        left -= 1
                    if left > most_attacks:
                        left = most_attacks
                    while left and enemies:
                        left -= 1
                        target = enemies[int(draw() * len(enemies))]
                        state = states[target]
                        state = states[target] = leads_to[state][
                            against[target][state >> 9][int(draw() * 400)]
                        ]
                        if not actions[state]:
                            enemies.remove(target)
            wins += bool(standing and not foes)
            rounds += played
            dying += any(states[index] & _DYING for index in party)
        fights += batch
        yield Forecast(fights, wins, rounds, dying)


def at_level(fighters: Sequence[Fighter], level: int) -> list[Fighter]:
    """The same fight with every NPC foe at that level."""
    return [
        f if f.party or f.actor.player else replace(f, actor=replace(f.actor, level=level)) for f in fighters
    ]
