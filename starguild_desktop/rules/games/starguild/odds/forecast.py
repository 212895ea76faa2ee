"""Starguild's fast path. Each pairing's 400 throws are judged once, and a fight is then only look-ups."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

from starguild_desktop.rules.documents import Document, named
from starguild_desktop.rules.games.starguild.checks import D20, Verdict, judge_check
from starguild_desktop.rules.games.starguild.odds import chances, odds_bars
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.people.condition import Condition, actions_allowed
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.rules.games.starguild.people.stats import UNARMED, Attack
from starguild_desktop.rules.games.starguild.scene_kinds import Fight, Member, StarguildScene
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.games.starguild.tracks import DISABLING, Outcome, Track, judge_save
from starguild_desktop.rules.play.odds.forecast import (
    ROUND_LIMIT,
    Draw,
    Forecaster,
    Lineup,
    Odds,
    Result,
    Steps,
    require_a_fight,
)
from starguild_desktop.rules.play.scene import Scene, Side

# A fighter's state is ten bits: three boxes for each disabling track, then Dazed.
_DAZED = 1 << 9
_DYING = 4 << 3 * DISABLING.index(Track.LETHAL)
_MARGINS = (10, 0, -1, -10, -20)  # one for each rung of the save ladder


class Fighter(NamedTuple):
    """Someone in a simulated fight, with the attack that they use."""

    member: Member
    actor: Actor
    attack: Attack

    @property
    def party(self) -> bool:
        return self.member.side is Side.PARTY


def strongest(actor: Actor) -> Attack:
    """Return the weapon with the highest TN, or bare hands.

    Frighten is left out, since one failure bars it for a day.
    """
    weapons = [attack for attack in actor.attacks if not attack.social]
    return max(weapons, key=lambda attack: actor.tn(attack).value, default=UNARMED)


def _state(condition: Condition) -> int:
    boxes = sum(1 << 3 * index + box - 1 for index, t in enumerate(DISABLING) for box in condition.boxes(t))
    return boxes | (_DAZED if condition.dazed else 0)


@cache
def _impairments() -> list[int]:
    return [((state | state >> 3 | state >> 6) & 7).bit_length() for state in range(2 * _DAZED)]


@cache
def _after(track: Track) -> list[tuple[int, ...]]:
    """Build the table of a fighter’s next state after an attack on this track, by state and rung."""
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
    """Return the rung for each of the 400 pairs of faces, given each roll’s bonus less its target."""
    hit, critical = (bytes(judge_save(face + each) + 1 for face in D20) for each in (save, critical_save))
    verdicts = (judge_check(face + check) for face in D20)
    return b"".join(
        critical if each is Verdict.CRITICAL else hit if each.passed else bytes(20) for each in verdicts
    )


Pairings = list[tuple[bytes, ...]]
"""One fighter's rungs against each other, clear-headed and Dazed."""


def _pairings(fighters: Sequence[Fighter]) -> Steps[list[Pairings]]:
    defences: dict[tuple[int, Attack], tuple[int, int]] = {}
    found = []
    for fighter in fighters:
        _, actor, attack = fighter
        bonus = actor.attack_bonus(attack).value
        tn = actor.tn(attack).value
        critical = actor.tn(attack, critical=True).value
        pairings: Pairings = [()] * len(fighters)
        for index, other in enumerate(fighters):
            if other.party != fighter.party:
                if (index, attack) not in defences:
                    clear = replace(other.actor, condition=Condition())
                    defences[index, attack] = clear.dc(attack).value, clear.save_against(attack).value
                dc, save = defences[index, attack]
                saves = (save, save - actor.house.dazed_penalty)
                pairings[index] = tuple(_rungs(bonus - dc, each - tn, each - critical) for each in saves)
        found.append(pairings)
        yield
    return found


@cache
def _actions(allowed: tuple[int, ...]) -> list[int]:
    """List the number of actions allowed in each state."""
    return [allowed[each] for each in _impairments()]


class _Skirmish:
    """A fight's people and pairings, from which it is played any number of times."""

    def __init__(self, fight: StarguildScene, fighters: Sequence[Fighter], pairings: list[Pairings]) -> None:
        self._fight = fight
        self._fighters = fighters
        self._pairings = pairings
        self._house = fighters[0].actor.house
        # The fraction breaks ties as the turn order does: player characters, then the higher bonus.
        self._bonuses = [each.actor.initiative().value for each in fighters]
        self._ties = [
            each.actor.player / 2 + bonus / 1000 for each, bonus in zip(fighters, self._bonuses, strict=True)
        ]

    def _orders(self, here: Sequence[int], draw: Draw) -> Iterator[Sequence[int]]:
        """Yield the turn order for one fight after another."""
        members = [each.member for each in self._fighters]
        if self._fight.round:
            yield from repeat(here)
        groups = [members[index].group or index for index in here]
        leads = [groups.index(group) for group in groups]
        rolling = [(members[index].initiative, 1 + self._bonuses[index], self._ties[index]) for index in here]
        while True:
            rolled = [
                -(int(draw() * 20) + bonus if known is None else known) - tie for known, bonus, tie in rolling
            ]
            yield [
                index for _, _, index in sorted(zip(map(rolled.__getitem__, leads), leads, here, strict=True))
            ]

    def _still_to_act(self, here: Sequence[int]) -> list[tuple[int, int, int]]:
        """List who has still to act this round, with the actions and attacks that each has used.

        The open turn is first.
        """
        members = {index: self._fighters[index].member for index in here}
        acting = self._fight.sharing(self._fight.turn)
        waiting = (index for index in here if not members[index].acted or members[index] in acting)
        order = sorted(waiting, key=lambda index: members[index] not in acting)
        return [(index, members[index].spent, members[index].attacks) for index in order]

    def play(self, draw: Draw, absent: Collection[str]) -> Iterator[Result]:
        fighters = self._fighters
        here = [index for index, each in enumerate(fighters) if each.member.id not in absent]
        ours = [index for index in here if fighters[index].party]
        theirs = [index for index in here if not fighters[index].party]
        actions = _actions(tuple(actions_allowed(each, self._house) for each in range(4)))
        most_attacks = self._house.attacks_a_turn
        start = [_state(each.actor.condition) for each in fighters]
        standing: list[int] = []
        foes: list[int] = []
        turns = [
            (
                index,
                0,
                most_attacks,
                foes if each.party else standing,
                self._pairings[index],
                _after(each.attack.track),
            )
            for index, each in enumerate(fighters)
        ]
        rest_of_round = [
            (index, spent, max(0, most_attacks - attacks), *turns[index][3:])
            for index, spent, attacks in self._still_to_act(here)
        ]
        for places in self._orders(here, draw):
            states = start[:]
            standing[:] = ours
            foes[:] = theirs
            order = [turns[index] for index in places]
            this_round = rest_of_round if self._fight.round else order
            played = 0
            while standing and foes and played < ROUND_LIMIT:
                played += 1
                for index, spent, attacks, enemies, against, leads_to in this_round:
                    state = states[index]
                    left = actions[state] - spent
                    if state >= _DAZED and left > 1:
                        states[index] = state - _DAZED
                        left -= 1
                    if left > attacks:
                        left = attacks
                    while left > 0 and enemies:
                        left -= 1
                        target = enemies[int(draw() * len(enemies))]
                        state = states[target]
                        state = states[target] = leads_to[state][
                            against[target][state >> 9][int(draw() * 400)]
                        ]
                        if not actions[state]:
                            enemies.remove(target)
                this_round = order
            fallen = dying = 0
            for place, index in enumerate(ours):
                if not actions[states[index]]:
                    fallen |= 1 << place
                    dying |= states[index] & _DYING
            yield Result(not foes, played, fallen, bool(dying))


def _only_talks(actor: Actor) -> bool:
    return all(each.social for each in actor.stats.attacks) and UNARMED.skill not in actor.stats.trained


class StarguildForecaster(Forecaster[StarguildTable[StarguildScene]]):
    """The forecast of a Starguild fight."""

    tactics = "Strongest weapon, a random target, Dazed cleared with a spare action, no conviction."
    dying = "ends Dying"

    def arena(self, card: Document) -> type[Scene]:
        return Fight

    def covers(self, scene: Scene) -> bool:
        return isinstance(scene, Fight)

    def lineup(self, table: StarguildTable[StarguildScene], struck: str = "") -> Steps[Lineup]:
        fighters = []
        for member in table.scene.members:
            actor = replace(table.actor(member.id), check_terms=(), save_terms=())
            if member.fights and member.side is not Side.NEUTRAL and not actor.condition.out:
                fighters.append(Fighter(member, actor, strongest(actor)))
            yield
        party = [each.actor.name for each in fighters if each.party]
        foes = [each.actor for each in fighters if not each.party]
        unarmed = [each.name for each in foes if _only_talks(each)]
        require_a_fight(party, [each.name for each in foes], unarmed)
        pairings = yield from _pairings(fighters)
        return Lineup(_Skirmish(table.scene, fighters, pairings).play, party, unarmed)

    def odds(
        self,
        table: StarguildTable[StarguildScene],
        card: Document,
        level: int,
        party: Sequence[Document],
        weapon: str,
    ) -> Odds:
        assert isinstance(card, Npc)
        actor = Actor.of_npc(card, level, table.house)
        attack = named(actor.attacks, weapon) or actor.attacks[0]
        against = [
            (
                each.name,
                odds_bars.save_shares(chances.attack_odds(actor, attack, table.actor(each.id)), attack.track),
            )
            for each in party
        ]
        return Odds(
            attack.name,
            [each.name for each in actor.attacks],
            f"Against DC {attack.dc}, misses included. {odds_bars.EXACT}",
            against,
        )
