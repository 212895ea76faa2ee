"""The commonest turn, written out straight: someone on foot, with one action, among others on foot.

It does what `shooting.fire` would, in a third of the time.
"""

from starguild_desktop.rules.games.starpunk import deck
from starguild_desktop.rules.games.starpunk.forecast.damage import JOKER, PENALTY, ace, hurt
from starguild_desktop.rules.games.starpunk.forecast.pieces import Field, Token
from starguild_desktop.rules.games.starpunk.scene_kinds import RANGES
from starguild_desktop.rules.games.starpunk.scenes.attacks import MOST_GANG_UP
from starguild_desktop.rules.games.starpunk.traits import RAISE, TARGET, WILD_DIE

_FAR = len(RANGES)


def is_plain(token: Token) -> bool:
    """Return whether the token is someone on foot whose every weapon is one roll, and takes their action."""
    guns = [each for (each, *_) in token.choices]
    return not (token.craft or token.dogfight) and all(
        each.mount.personal and each.aims[0].takes_an_action for each in guns
    )


def attack(field: Field, token: Token, reach: int) -> bool:
    """Attack with the first weapon that can reach anyone. Return False if none can."""
    here = token.position
    quarry = token.quarry
    for melee, shots, sides, lead, dice, raised, bonus, ap in token.plain_guns:
        gap = reach + 1 if melee else _FAR
        if quarry and not quarry.out and abs(quarry.position - here) < gap:
            target = quarry
            gap = abs(quarry.position - here)
        else:
            target = token
            for each in token.enemies:
                if -gap < each.position - here < gap:
                    target = each
                    gap = abs(each.position - here)
            if target is token:
                continue
        hand = token.pilot
        victim = target.pilot
        if melee:
            here = token.position = target.position
            token.quarry = None
            gang = [each for each in token.friends if each.quarry is target and each.position == here]
            token.quarry = target
            lead += min(len(gang), MOST_GANG_UP) - victim.parry
        else:
            lead += field.penalties[gap] - TARGET
        if token.card >= JOKER:
            lead += deck.JOKER_BONUS
            bonus += deck.JOKER_BONUS
        lead -= PENALTY[hand.wounds]
        draw = field.draw
        best = 1 + int(draw() * sides)
        values = [best + ace(sides, draw) if best == sides else best]
        if shots > 1 or hand.wild:
            values += [ace(sides, draw) for _ in range(1, shots)] if shots > 1 else ()
            values += (ace(WILD_DIE, draw),) if hand.wild else ()
            values.sort(reverse=True)
            if hand.wild and values[0] == 1:
                return True
            del values[shots:]
        for value in values:
            if value + lead < 0 or victim.out:
                break
            damage = bonus
            for die in raised if value + lead >= RAISE else dice:
                face = 1 + int(draw() * die)
                damage += face + ace(die, draw) if face == die else face
            if damage + ap >= victim.toughness:
                hurt(field, victim, damage, ap)
        return True
    return False
