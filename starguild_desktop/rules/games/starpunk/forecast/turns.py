"""The fast path's cards, moves and turns, as in `rounds` and `movement`."""

from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter

from starguild_desktop.rules.games.starpunk import deck
from starguild_desktop.rules.games.starpunk.forecast import on_foot
from starguild_desktop.rules.games.starpunk.forecast.damage import JOKER, hazard, roll, shift, steer
from starguild_desktop.rules.games.starpunk.forecast.pieces import NO_CARD, Field, Harm, Missile, Shot, Token
from starguild_desktop.rules.games.starpunk.forecast.shooting import arrivals, fire
from starguild_desktop.rules.games.starpunk.people.content import look_up
from starguild_desktop.rules.games.starpunk.scene_kinds import Chase, Purpose, Unit
from starguild_desktop.rules.games.starpunk.stats import read_toughness
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.games.starpunk.traits import RAISE
from starguild_desktop.rules.play.odds.forecast import ROUND_LIMIT, Draw, Result

_DECK = list(range(len(deck.DECK)))
_OBSTACLES = [deck.obstacle(card) for card in deck.DECK]
_OPENING = (Purpose.RECOVER, Purpose.OBSTACLE, Purpose.MOVE)
_CARD = attrgetter("card")


def _draw_card(tokens: Sequence[Token], pack: list[int], draw: Draw) -> int:
    if not pack:
        held = {each.card for each in tokens}
        pack += [each for each in _DECK if each not in held]
    return pack.pop(int(draw() * len(pack)))


def _deal(tokens: Sequence[Token], pack: list[int], draw: Draw, shared: dict[str, int]) -> None:
    """Deal to the tokens that hold no card. `shared` has the card of each group that holds one."""
    for token in tokens:
        if token.card != NO_CARD:
            continue
        if token.group in shared:
            token.card = shared[token.group]
            continue
        card = pack.pop(int(draw() * len(pack))) if pack else _draw_card(tokens, pack, draw)
        if extra := token.pilot.cards:
            others = [_draw_card(tokens, pack, draw) for _ in range(abs(extra))]
            card = max(card, *others) if extra > 0 else min(card, *others)
        token.card = card
        if token.group:
            shared[token.group] = card


def _quarry(field: Field, token: Token) -> Token:
    if token.quarry in token.enemies:
        return token.quarry
    here = token.position
    return min(
        token.enemies, key=lambda each: (field.chase and each.position < here, abs(each.position - here))
    )


def _move(field: Field, token: Token, increments: int) -> None:
    here = token.position
    if token.prey:
        shift(field, token, here + increments)
        return
    there = _quarry(field, token).position
    if there > here:
        shift(field, token, min(here + increments, there))
    elif not field.chase:
        shift(field, token, max(here - increments, there))


def _roll_to_move(field: Field, token: Token) -> None:
    fastest = max([each.speed for each in token.enemies])
    bonus = 0 if token.speed <= fastest else 2 if token.speed >= 2 * fastest else 1
    made = steer(field, token, bonus + token.boost)
    token.boost = 0
    if made:
        _move(field, token, min(made, 2))


def _open_turn(field: Field, token: Token, due: Collection[Purpose]) -> None:
    for hand in token.hands:
        if hand.shaken and not hand.out and Purpose.RECOVER in due and roll(field, hand, hand.spirit):
            hand.shaken = False
    if field.chase:
        penalty = _OBSTACLES[token.card]
        if penalty is not None and Purpose.OBSTACLE in due and not steer(field, token, penalty):
            hazard(field, token, field.obstacle)
        if Purpose.MOVE in due and not (token.out or token.dogfight or field.over):
            _roll_to_move(field, token)


def _act(field: Field, token: Token, walks: bool, manoeuvred: bool) -> None:
    free = not (manoeuvred or token.pilot.shaken)
    if token.prey and token.dogfight and free:
        made = steer(field, token, token.boost - RAISE)
        token.boost = 0
        if made:
            shift(field, token, token.position + 1)
        if token.out:
            return
    if not fire(field, token, walks and not manoeuvred) and free and not (field.chase or token.dogfight):
        if walks and not token.craft:
            _move(field, token, 1)
        else:
            _roll_to_move(field, token)
        fire(field, token, 0)


def _plain_turn(field: Field, token: Token) -> None:
    """Do the work of `_open_turn` and `_act` where everyone is on foot."""
    hand = token.pilot
    if hand.shaken:
        if not roll(field, hand, hand.spirit):
            return
        hand.shaken = False
    if not on_foot.attack(field, token, 1):
        _move(field, token, 1)
        on_foot.attack(field, token, 0)


def _in_flight(table: StarpunkTable, unit: Unit, tokens: dict[str, Token]) -> Missile | None:
    assert unit.flight
    step = unit.flight.attack
    person = table.person(step.person)
    if not (person and step.weapon and step.scale and step.target in tokens):
        return None
    target = tokens[step.target]
    harm = Harm.of(step.weapon.damage, step.weapon.ap, step.extra.value)
    times = table.house.multiplier(step.scale, target.scale)
    shot = Shot(
        person.die(step.trait).sides, person.wild, 1, step.bonus.value - step.against.value, harm, 0, times
    )
    return Missile(
        unit.id, not target.party, target, shot, unit.flight.launched, *read_toughness(step.weapon.toughness)
    )


def _field(table: StarpunkTable, draw: Draw) -> Field:
    house = table.house
    chase = isinstance(table.scene, Chase)
    penalties = (0, 0, -2, -4, -house.extreme_penalty)
    harms = Harm.of(table.obstacle_damage), Harm.of(house.crew_damage)
    content = table.content
    out_of_control, criticals = (
        [look_up(rows, total).effect for total in range(2, 13)]
        for rows in (content.out_of_control, content.criticals)
    )
    return Field(
        draw,
        table,
        chase,
        table.scene.length,
        penalties,
        *harms,
        out_of_control,
        criticals,
        chase and house.card_ranges,
        house.tiered_damage,
    )


def _won(field: Field, tokens: Sequence[Token]) -> bool:
    """Return whether the party has won.

    Fleeing, all of them must get away. Pursuing, they must stop all of the prey.
    """
    if not field.chase:
        return bool(field.party) and not field.foes
    prey = [each for each in tokens if each.prey]
    if prey[0].party:
        return field.over and all(each.escaped or not each.out for each in prey)
    return all(each.out and not each.escaped for each in prey)


def play(
    table: StarpunkTable, tokens: Sequence[Token], draw: Draw, absent: Collection[str]
) -> Iterator[Result]:
    scene = table.scene
    field = _field(table, draw)
    walks = table.house.free_moves and not field.chase
    tokens = [each for each in tokens if each.unit.id not in absent]
    ours = [each for each in tokens if each.party]
    by_id = {each.unit.id: each for each in tokens}
    missiles = [found for unit in scene.units if unit.flight and (found := _in_flight(table, unit, by_id))]
    plain = walks and not missiles and all(map(on_foot.is_plain, tokens))
    first_pack = [each for each in _DECK if deck.DECK[each] not in scene.gone]
    held = {each.group: each.first_card for each in tokens if each.group and each.first_card != NO_CARD}
    acting = by_id.get(scene.turn)
    due_now = {step.purpose for step in scene.steps if not step.best}
    sides = {True: (field.party, field.foes), False: (field.foes, field.party)}
    bearings = [(each, *sides[each.party], by_id.get(each.unit.quarry)) for each in tokens]
    while True:
        for token, friends, enemies, quarry in bearings:
            token.reset(friends, enemies, quarry)
        field.missiles = missiles[:]
        field.over = False
        field.round = scene.round_now
        pack = first_pack[:]
        running = tokens
        played = 0
        while True:
            played += 1
            _deal(running, pack, draw, dict(held) if played == 1 else {})
            order = sorted(running, key=_CARD, reverse=True)
            field.party[:] = [each for each in order if each.party]
            field.foes[:] = [each for each in order if not each.party]
            begun = played == 1 and scene.round
            if begun:
                order = [each for each in order if each is acting or not each.unit.acted]
                order.sort(key=lambda each: each is not acting)
            for token in order:
                if token.out:
                    continue
                if plain and not begun:
                    _plain_turn(field, token)
                    if field.over:
                        break
                    continue
                if begun and (token is acting or token.unit.resumes):
                    _open_turn(field, token, due_now if token is acting else ())
                else:
                    _open_turn(field, token, _OPENING)
                if not (token.out or field.over):
                    _act(field, token, walks, bool(begun) and token.unit.manoeuvred)
                if field.missiles and not field.over:
                    arrivals(field, token)
                if field.over:
                    break
            if field.over or played == ROUND_LIMIT:
                break
            field.round += 1
            if table.house.real_cards or len(pack) < 2 or pack[-2] != JOKER:  # a Joker has been dealt
                pack = _DECK[:]
            running = [each for each in running if not each.out]
            for token in running:
                token.card = NO_CARD
                token.used.clear()
        fallen = 0
        for place, token in enumerate(ours):
            if token.out and not token.escaped:
                fallen |= 1 << place
        yield Result(_won(field, tokens), played, fallen)
