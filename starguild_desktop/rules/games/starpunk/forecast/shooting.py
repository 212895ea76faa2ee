"""The fast path's attacks: who may fire what at whom, as in `attacks` and `actions`."""

from collections.abc import Sequence

from starguild_desktop.rules.games.starpunk import deck
from starguild_desktop.rules.games.starpunk.damage import WRECKED
from starguild_desktop.rules.games.starpunk.forecast.damage import (
    JOKER,
    PENALTY,
    ace,
    batter,
    degree,
    hurt,
    rolled,
)
from starguild_desktop.rules.games.starpunk.forecast.pieces import Aim, Field, Gun, Missile, Shot, Token
from starguild_desktop.rules.games.starpunk.scene_kinds import RANGES
from starguild_desktop.rules.games.starpunk.scenes.attacks import MOST_GANG_UP, UNSTABLE_PLATFORM
from starguild_desktop.rules.games.starpunk.stats import Scale
from starguild_desktop.rules.games.starpunk.traits import RAISE, TARGET, WILD_DIE

_TEN, _JACK = (
    next(deck.order(card) for card in deck.DECK if deck.rank(card) == rank) for rank in (deck.TEN, deck.JACK)
)
_BANDS = [deck.range_band(card) for card in deck.DECK]
_FAR = len(RANGES)


def _ready(token: Token, gun: Gun) -> Aim | None:
    """Return the aim of whoever fires the gun, or None if it cannot be fired."""
    used = token.used
    for aim in gun.aims:
        hand = aim.hand
        if not hand.out:
            if hand.shaken or (aim.takes_an_action and hand.id in used) or gun.key in token.disabled:
                return None
            return None if (gun.power in used and not gun.cids) or (gun.launches and not gun.left) else aim
    return None


def _fixed_bears(field: Field, token: Token, target: Token) -> bool:
    if token.dogfight:
        return token.dogfight == target.dogfight and token.card >= _TEN
    if field.card_ranges:
        return target.card <= token.card
    return not (token.prey or (field.chase and target.position < token.position))


def _range(field: Field, token: Token, target: Token) -> int:
    if field.card_ranges and not (token.dogfight and token.dogfight == target.dogfight):
        return _BANDS[token.card]
    return abs(token.position - target.position)


def _open_to(field: Field, token: Token, gun: Gun, target: Token, reach: int) -> bool:
    if gun.melee:
        return not target.craft and abs(token.position - target.position) <= reach
    if _range(field, token, target) >= _FAR or (gun.light and target.heavy):
        return False
    if gun.fixed:
        return _fixed_bears(field, token, target)
    if gun.cids:
        return not target.capital and (gun.key, target.unit.id) not in token.used
    if gun.battery and token.card < _JACK:
        others = (each for each in token.fitted if each.battery and each.mount is not gun.mount)
        return all((each.key, target.unit.id) not in token.used for each in others)
    return True


def _preference(token: Token, gun: Gun, target: Token) -> int:
    """Rank a target for the gun. The target with the lowest rank is fired at."""
    rank = abs(token.position - target.position) + (target is not token.quarry) * 16
    if token.dogfight and token.dogfight != target.dogfight:
        rank += 32
    return rank + 64 if (gun.battery or gun.launches) and not target.capital else rank


def _target(field: Field, token: Token, gun: Gun, reach: int) -> Token | None:
    found = None
    lowest = 999
    for each in token.enemies:
        rank = _preference(token, gun, each)
        if rank < lowest and _open_to(field, token, gun, each, reach):
            found = each
            lowest = rank
    return found


def _shot(field: Field, token: Token, gun: Gun, aim: Aim, lead: int, scale: Scale) -> Shot:
    hand, sides, bonus, harm, _ = aim
    joker = deck.JOKER_BONUS if token.card >= JOKER else 0
    lead += bonus + joker - PENALTY[hand.wounds] - token.casualties
    return Shot(
        sides,
        hand.wild,
        gun.shots,
        lead,
        harm,
        joker,
        field.table.house.multiplier(gun.scale, scale) if field.tiered else 1,
    )


def _lead(field: Field, token: Token, gun: Gun, target: Token) -> int:
    """Return what the two tokens’ places add to the roll, less the number to reach."""
    if gun.melee:
        gang = 0
        for each in token.friends:
            if each.quarry is target and each.position == target.position and each is not token:
                gang += 1
        return min(gang, MOST_GANG_UP) - target.pilot.parry
    lead = field.penalties[_range(field, token, target)]
    if gun.swings and (field.chase or token.dogfight):
        lead += UNSTABLE_PLATFORM
    if gun.battery and not target.capital:
        lead -= field.table.house.battery_penalty
    if not (token.dogfight and token.dogfight == target.dogfight):
        return lead - TARGET
    pilot = target.pilot
    evasion = 2 + (pilot.steering_size + target.handling) // 2 + (pilot.evasion if target.craft else 0)
    gang = sum(each.dogfight == token.dogfight for each in token.friends) - 1
    return lead + min(gang, MOST_GANG_UP) - evasion


def _degrees(field: Field, shot: Shot) -> Sequence[int]:
    if shot.shots == 1:
        return (degree(shot.sides, shot.wild, shot.lead, field.draw),)
    values = [ace(sides, field.draw) for sides in (*[shot.sides] * shot.shots, *[WILD_DIE] * shot.wild)]
    if shot.wild and max(values) == 1:
        return ()
    return [max(0, (each + shot.lead) // RAISE + 1) for each in sorted(values, reverse=True)[: shot.shots]]


def _damage(field: Field, shot: Shot, degree: int) -> int:
    harm = shot.harm
    total = rolled(harm.raised if degree > 1 else harm.dice, field.draw) + harm.bonus + shot.joker
    return total * shot.times if total > 0 else 0


def _fire_at(field: Field, shot: Shot, target: Token) -> None:
    if target.wounds == WRECKED or (target.out and not target.craft):
        return
    for each in _degrees(field, shot):
        if not each or target.wounds == WRECKED:
            return
        if target.craft:
            batter(field, target, _damage(field, shot, each), shot.harm.ap)
        elif not target.out:
            hurt(field, target.pilot, _damage(field, shot, each), shot.harm.ap)


def _shoot_down(field: Field, shot: Shot, missile: Missile) -> None:
    for each in _degrees(field, shot) if missile in field.missiles else ():
        if each and _damage(field, shot, each) >= missile.toughness - min(shot.harm.ap, missile.armour):
            field.missiles.remove(missile)
            return


def _screen(field: Field, token: Token, gun: Gun, aim: Aim, missile: Missile) -> Shot | None:
    """Return a CIDS shot at a missile, or None if the missile is too far or the gun has fired at it this
    round.
    """
    gap = abs(token.position - missile.target.position)
    if gap >= _FAR or (gun.key, missile.key) in token.used:
        return None
    token.used.add((gun.key, missile.key))
    return _shot(field, token, gun, aim, field.penalties[gap] - TARGET, Scale.VEHICLE)


def _sweep(field: Field, token: Token, gun: Gun, aim: Aim) -> bool:
    """Fire CIDS at every small craft and missile that it can reach."""
    targets = [each for each in token.enemies if _open_to(field, token, gun, each, 0)]
    targets.sort(key=lambda each: _preference(token, gun, each))
    shots = [
        (_shot(field, token, gun, aim, _lead(field, token, gun, each), each.scale), each) for each in targets
    ]
    missiles = [each for each in field.missiles if each.party != token.party]
    missiles.sort(key=lambda each: abs(token.position - each.target.position))
    screens = [(screen, each) for each in missiles if (screen := _screen(field, token, gun, aim, each))]
    for shot, target in shots:
        token.used.add((gun.key, target.unit.id))
        _fire_at(field, shot, target)
    for shot, missile in screens:
        _shoot_down(field, shot, missile)
    return bool(shots or screens)


def _declare(field: Field, token: Token, gun: Gun, aim: Aim, target: Token) -> Shot:
    shot = _shot(field, token, gun, aim, _lead(field, token, gun, target), target.scale)
    token.used.add(gun.power)
    if aim.takes_an_action:
        token.used.add(aim.hand.id)
    if gun.battery:
        token.used.add((gun.key, target.unit.id))
    elif gun.melee:
        token.quarry = target
        token.position = target.position
    return shot


def fire(field: Field, token: Token, reach: int) -> bool:
    """Fire all that the token may, and return whether anything was fired.

    `reach` is how far someone can close in to strike.
    """
    fired = False
    for guns in token.high_choices if token.card >= _JACK else token.choices:
        gun = guns[0]
        aim = _ready(token, gun)
        if aim is None:
            continue
        if gun.cids:
            fired |= _sweep(field, token, gun, aim)
        elif target := _target(field, token, gun, reach):
            if len(guns) > 1:
                if (other := _ready(token, guns[1])) is None:
                    continue
                for shot in (
                    _declare(field, token, gun, aim, target),
                    _declare(field, token, guns[1], other, target),
                ):
                    _fire_at(field, shot, target)
            elif gun.launches:
                gun.left -= 1
                shot = _declare(field, token, gun, aim, target)
                field.missiles.append(
                    Missile(object(), token.party, target, shot, field.round, *gun.toughness)
                )
            else:
                before = token.position
                _fire_at(field, _declare(field, token, gun, aim, target), target)
                if aim.takes_an_action and not token.craft:
                    return True
                reach = reach if token.position == before else 0
            fired = True
        if field.over:
            break
    return fired


def arrivals(field: Field, token: Token) -> None:
    """Resolve the missiles that reach the token as its turn ends, each after whatever CIDS can still fire at
    the missile.
    """
    due = [each for each in field.missiles if each.target is token and each.launched < field.round]
    ready = [
        (guns[0], aim) for guns in token.choices if due and guns[0].cids and (aim := _ready(token, guns[0]))
    ]
    screens = [[_screen(field, token, gun, aim, missile) for gun, aim in ready] for missile in due]
    for missile, shots in zip(due, screens, strict=True):
        for shot in filter(None, shots):
            _shoot_down(field, shot, missile)
        if missile in field.missiles:
            field.missiles.remove(missile)
            _fire_at(field, missile.shot, token)
