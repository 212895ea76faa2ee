"""A draft character's kit and money, which follow their choices, and what they buy before play."""

from typing import TypeVar

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.holdings import Item, Outfit
from starguild_desktop.rules.party.gear import Gear
from starguild_desktop.rules.party.inventory import paid
from starguild_desktop.rules.play.party_member import PartyMember
from starguild_desktop.rules.play.ruleset import Ruleset
from starguild_desktop.rules.play.table import AnyTable

M = TypeVar("M", bound=PartyMember)


def gear_of(table: AnyTable, rules: Ruleset[AnyTable]) -> Gear:
    return Gear(rules.creation.slots, table.content)


def _struck(character: M, reason: str) -> M:
    """Return the character without the last line of their ledger that has that reason."""
    lines = [each for each in character.purse if each.reason == reason][-1:]
    return character.but(purse=[each for each in character.purse if each not in lines])


def _taken_back(gear: Gear, character: M, outfit: Outfit) -> M:
    for item in map(gear.read, outfit.kit):
        character = _struck(character, f"Sold {item}") if item.count > 1 else character
        for _ in range(item.count):
            if named(gear.held(character), item.name):
                character = gear.removed(character, item.name, 1)
            else:
                character = _struck(character, f"Sold {item.name}")
    return _struck(character, f"{outfit.name}: starting money")


def outfitted(table: AnyTable, gear: Gear, character: M) -> M:
    """Return a draft character with the kits that their past now brings, in place of any earlier kits."""
    wanted = [Outfit(name=each.name, kit=each.kit, money=each.money) for each in character.outfits()]
    if not character.draft or list(character.issued) == wanted:
        return character
    for outfit in character.issued:
        if outfit not in wanted:
            character = _taken_back(gear, character, outfit)
    for outfit in wanted:
        if outfit not in character.issued:
            for line in outfit.kit:
                character = gear.added(character, gear.read(line))
            if outfit.money:
                character = paid(table, character, outfit.money, f"{outfit.name}: starting money", 0)
    return character.but(issued=wanted)


def bought(table: AnyTable, gear: Gear, character: M, item: Item) -> M:
    """Return the character with the item added and paid for. A price never stops a purchase."""
    character = gear.added(character, item)
    if any(each.reason == f"Sold {item.name}" for each in character.purse) and item.count == 1:
        return _struck(character, f"Sold {item.name}")
    return paid(table, character, -item.price * item.count, f"Bought {item}", 0) if item.price else character


def put_back(table: AnyTable, gear: Gear, character: M, name: str, count: int) -> M:
    """Return the character with the items put back. Before play begins, anything goes back at full price."""
    character = gear.removed(character, name, count)
    offered = named(gear.catalogue(), name)
    if not (offered and offered.price):
        return character
    while count and any(each.reason == f"Bought {name}" for each in character.purse):
        character = _struck(character, f"Bought {name}")
        count -= 1
    sold = offered.but(count=max(1, count))
    return paid(table, character, offered.price * count, f"Sold {sold}", 0) if count else character


def at_random(table: AnyTable, rules: Ruleset[AnyTable], character: PartyMember) -> PartyMember:
    made: PartyMember = rules.creation.at_random(table, character)
    return outfitted(table, gear_of(table, rules), made)


def finished(
    table: AnyTable, rules: Ruleset[AnyTable], character: PartyMember, *, anyway: bool
) -> PartyMember:
    done: PartyMember = rules.creation.finished(table, character, anyway=anyway)
    return done.but(issued=())


def random_character(table: AnyTable, rules: Ruleset[AnyTable]) -> PartyMember:
    return finished(table, rules, at_random(table, rules, rules.creation.blank(table)), anyway=True)
