"""The fast path of a turn-based game: the turns are played here, and each blow by the game's `Strike`."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.games.turn_based import chances, turns
from starguild_desktop.rules.games.turn_based.declaring import Attack
from starguild_desktop.rules.games.turn_based.encounter import Encounter, Member
from starguild_desktop.rules.games.turn_based.parts import DIES, Brawler, P, QuickBlows, Strike
from starguild_desktop.rules.games.turn_based.people import Person
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable, C, K, PersonRules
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


class _Seat(NamedTuple):
    """Someone who is standing, in the order of turns."""

    id: str
    name: str
    party: bool
    brawler: Brawler
    dodges: int  # left in this round


def _still_to_act(scene: Encounter, struck: str) -> list[str]:
    """List who has still to act in this round. Those who share a turn go in their order."""
    acting = [each.id for each in scene.sharing(scene.turn)]
    others = [each.id for each in scene.members if not (each.acted or each.id in acting)]
    return [*(acting[acting.index(struck) + 1 :] if struck in acting else acting), *others]


def _play(
    strike: Strike,
    seats: Sequence[_Seat],
    waiting: Sequence[str],
    dodges: int,
    draw: Draw,
    absent: Collection[str],
) -> Iterator[Result]:
    seats = [each for each in seats if each.id not in absent]
    ours = [index for index, each in enumerate(seats) if each.party]
    theirs = [index for index, each in enumerate(seats) if not each.party]
    numbers = [each.brawler.numbers for each in seats]
    standing: list[int] = []
    foes: list[int] = []
    order = {
        each.id: (index, numbers[index], foes if each.party else standing) for index, each in enumerate(seats)
    }
    whole_round = list(order.values())
    rest_of_round = [order[who] for who in waiting if who in order]
    start = [each.brawler.points for each in seats]
    dodges_now = [each.dodges for each in seats]
    while True:
        standing[:] = ours
        foes[:] = theirs
        points = start[:]
        fates = [0] * len(seats)
        this_round = rest_of_round
        dodges_left = dodges_now[:]
        played = 0
        while standing and foes and played < ROUND_LIMIT:
            played += 1
            for index, attacker, enemies in this_round:
                if fates[index]:
                    continue
                target = enemies[int(draw() * len(enemies))]
                if fate := strike(attacker, numbers[target], target, points, dodges_left, draw):
                    fates[target] = fate
                    enemies.remove(target)
                    if not enemies:
                        break
            this_round = whole_round
            dodges_left = [dodges] * len(seats)
        fallen = 0
        dying = False
        for place, index in enumerate(ours):
            if fates[index]:
                fallen |= 1 << place
                dying = dying or fates[index] == DIES
        yield Result(not foes, played, fallen, dying)


class TurnForecaster(Forecaster[AnyTurnTable]):
    """The forecast of a fight in turns."""

    tactics = "One attack a turn with their best weapon, at a random target. Everyone dodges while they may."

    def __init__(self, people: PersonRules[P, C, K], blows: QuickBlows) -> None:
        self._scene = people.scene
        self._blows = blows
        self.dying = blows.dying

    def arena(self, card: Document) -> type[Scene]:
        return self._scene

    def covers(self, scene: Scene) -> bool:
        return isinstance(scene, self._scene)

    def lineup(self, table: AnyTurnTable, struck: str = "") -> Steps[Lineup]:
        table.scene = table.scene.but(effects=())
        if not table.scene.round:
            yield from turns.into_order(table)
        scene = table.scene
        dodges = table.fight_rules.dodges
        seats = []
        for member in scene.members:
            person = table.find(member.id)
            if (
                person
                and member.fights
                and member.side is not Side.NEUTRAL
                and not table.rules.is_out(person)
            ):
                left = dodges - scene.dodged.count(member.id)
                seats.append(
                    _Seat(
                        member.id,
                        person.name,
                        member.side is Side.PARTY,
                        self._blows.brawler(table, person),
                        left,
                    )
                )
                yield
        party = [each.name for each in seats if each.party]
        unarmed = [each.name for each in seats if not (each.party or each.brawler.armed)]
        require_a_fight(party, [each.name for each in seats if not each.party], unarmed)
        play = partial(_play, self._blows.strike, seats, _still_to_act(scene, struck), dodges)
        return Lineup(play, party, unarmed)

    def odds(
        self, table: AnyTurnTable, card: Document, level: int, party: Sequence[Document], weapon: str
    ) -> Odds:
        assert isinstance(card, Person)
        foe = card.model_copy(update={"level": level})
        table = table.for_playing_out(table.dice)
        seat = Member.model_construct(id=foe.id, npc=foe)
        table.scene = self._scene.model_construct(id="odds", name="Odds", members=(seat,))
        assert table.rules.fighting
        weapons = table.rules.fighting.weapons(table, foe)
        weapon = weapon if weapon in weapons else next(iter(weapons))
        against = [
            (each.name, chances.whole(table, foe.id, Attack(foe.id, weapon, each.id).rolls(table)))
            for each in party
        ]
        return Odds(weapon, list(weapons), "Exact, counting present harm, a dodge and armour.", against)
