"""The verbs of gear and money. The party's own are held by the campaign."""

import re
from collections.abc import Sequence

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Campaign, Holder, Span
from starguild_desktop.rules.documents.holdings import MOST_MONEY, MOST_PAYMENTS, Item, Payment, money
from starguild_desktop.rules.names import name_key
from starguild_desktop.rules.party.gear import Gear, H
from starguild_desktop.rules.play.party_member import PartyMember
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.play.table import AnyTable
from starguild_desktop.rules.story import secrets

PARTY = "The party"
_AMOUNT = r"(?P<sign>[-+−–]?) ?(?P<digits>[0-9](?:[0-9.,]| (?=[0-9]{3}\b))*)"
_SUMS = (
    re.compile(rf"{_AMOUNT}(?:[ :]+(?P<reason>.*))?"),
    re.compile(rf"(?P<reason>.*?):? {_AMOUNT}"),
)
_WHOLE = re.compile(r"[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+")


def read_sum(text: str) -> tuple[int, str]:
    """Read the amount and the reason from text such as “−35 customs fee” or “reward +1,200”."""
    text = " ".join(text.split())
    readings = list(filter(None, (each.fullmatch(text) for each in _SUMS)))
    found = next((each for each in readings if each["sign"]), None)
    if found is None:
        raise Refusal("Begin with − for what is spent or + for what is gained, as in “−35 customs fee”.")
    digits = found["digits"].rstrip(",")
    if not _WHOLE.fullmatch(digits):
        raise Refusal(f"“{digits[:20]}” is not one whole number. Write 1200 or 1,200, then a colon.")
    amount = int(digits.replace(",", "").lstrip("0")[:12] or 0)
    if not 0 < amount <= MOST_MONEY:
        raise Refusal(f"A sum runs from 1 to {MOST_MONEY:,}.")
    return amount if found["sign"] == "+" else -amount, found["reason"] or ""


def holder(table: AnyTable, key: str) -> Holder:
    found = table.campaign if key == table.campaign.id else table.document(Holder, key)
    if found is None:
        raise Refusal("Whoever held that is no longer here.")
    return found


def name_of(one: Holder) -> str:
    return PARTY if isinstance(one, Campaign) else one.name or "Unnamed"


def _within(one: Holder) -> str:
    """Return the holder's name as it is written inside a sentence."""
    return PARTY.lower() if isinstance(one, Campaign) else name_of(one)


def _keep(table: AnyTable, one: Holder) -> None:
    if isinstance(one, Campaign):
        table.campaign = one
    else:
        table.store(one)


def _is_ours(one: Holder) -> bool:
    """Return whether the holder is the party or one of its finished characters.

    Stocking a scene, one of the cast or a draft counts as preparing, and is not logged.
    """
    return isinstance(one, Campaign) or (isinstance(one, PartyMember) and not one.draft)


def _who(table: AnyTable, one: Holder, *, first: bool = False) -> str | Span:
    if isinstance(one, Campaign):
        return PARTY if first else _within(one)
    return table.who(one.id)


def _say(table: AnyTable, one: Holder, *words: str | Span) -> None:
    if _is_ours(one):
        table.say(_who(table, one, first=True), *words, ledger=True)


def _say_passed(table: AnyTable, giver: Holder, taker: Holder, what: str, *more: str | Span) -> None:
    """Log that something changed hands. A scene is never named, since its name may give the story away."""
    if isinstance(giver, Scene):
        _say(table, taker, f" finds {what}", *more)
    elif isinstance(taker, Scene):
        _say(table, giver, f" leaves {what} behind", *more)
    elif _is_ours(giver):
        _say(table, giver, f" hands {what} to ", _who(table, taker), *more)
    else:
        _say(table, taker, f" gets {what} from ", _who(table, giver), *more)


# Gear


def add(table: AnyTable, gear: Gear, to: str, item: Item) -> str:
    taker = holder(table, to)
    _keep(table, gear.added(taker, item))
    _say(table, taker, f" gains {item}")
    return f"add {item}"


def use_up(table: AnyTable, gear: Gear, key: str, name: str, count: int) -> str:
    one = holder(table, key)
    item = gear.one(one, name)
    _keep(table, gear.removed(one, name, count))
    gone = item.but(count=count)
    _say(table, one, f" uses or loses {gone}")
    return f"remove {gone}"


def rewrite(table: AnyTable, gear: Gear, key: str, name: str, item: Item) -> str:
    one = holder(table, key)
    more = item.count - gear.one(one, name).count
    _keep(table, gear.rewritten(one, name, item))
    if more:
        _say(table, one, f" {'gains' if more > 0 else 'uses or loses'} {item.but(count=abs(more))}")
    return f"change {item.name}"


def hand_over(table: AnyTable, gear: Gear, key: str, name: str, count: int, to: str) -> str:
    giver = holder(table, key)
    taker = holder(table, to)
    if giver.id == taker.id:
        raise Refusal(f"{name_of(giver)} has it already.")
    _keep(table, gear.removed(giver, name, count))
    item = gear.one(giver, name).but(count=count)
    if not isinstance(giver, Campaign | PartyMember):
        item = item.but(came_from=giver.id, note=secrets.locked(item.note))  # the referee wrote it
    _keep(table, gear.added(taker, item))
    _say_passed(table, giver, taker, str(item))
    return f"hand {item} to {_within(taker)}"


# Money


def paid(table: AnyTable, one: H, amount: int, reason: str, evening: int) -> H:
    if len(one.purse) >= MOST_PAYMENTS:
        raise Refusal(f"A ledger holds {MOST_PAYMENTS:,} lines at most, and this one is full.")
    day = table.campaign.day if evening else 0
    line = Payment.of(id=table.new_id(), amount=amount, reason=reason, evening=evening, day=day)
    return one.but(purse=(*one.purse, line))


def overspent(one: Holder, currency: str) -> str:
    return f"{name_of(one)} has overspent by {money(-one.balance)} {currency}." if one.balance < 0 else ""


def _post(table: AnyTable, key: str, amount: int, reason: str, evening: int) -> list[str | Span]:
    """Post an amount to a holder's purse, and return a warning for the log if that overspends."""
    one = paid(table, holder(table, key), amount, reason, evening)
    _keep(table, one)
    if amount < 0 and one.balance < 0:
        return [" ", Span(text=f"Overspent by {money(-one.balance)}", tone="dazed")]
    return []


def _sum(table: AnyTable, amount: int) -> str:
    return f"{money(abs(amount))} {table.campaign.currency}"


def transfer(table: AnyTable, key: str, to: str, amount: int, evening: int) -> str:
    giver = holder(table, key)
    taker = holder(table, to)
    source = "Found" if isinstance(giver, Scene) else f"From {getattr(giver, 'alias', '') or _within(giver)}"
    paid_to = "someone" if isinstance(taker, Scene) else getattr(taker, "alias", "") or _within(taker)
    warning = _post(table, key, -amount, f"To {paid_to}", evening)
    _post(table, to, amount, source, evening)
    _say_passed(table, giver, taker, _sum(table, amount), *warning)
    return f"pay {_sum(table, amount)} to {_within(taker)}"


def _meant(table: AnyTable, words: str, others: Sequence[str]) -> str:
    """Return the id of whoever has that name or first name, or an empty string if nobody has."""
    names = {key: name_key(name_of(holder(table, key))).removeprefix("the ") for key in others}
    wanted = name_key(words).removeprefix("the ")
    found = [key for key, name in names.items() if name == wanted]
    found = found or [key for key, name in names.items() if name.split()[0] == wanted]
    if found[1:]:
        raise Refusal(f"More than one of the party is called {words}. Type the whole name.")
    return "".join(found)


def pay(table: AnyTable, key: str, text: str, party: Sequence[str], evening: int) -> str:
    """Record a typed gain or expense. “−50 to Dax” and “+50 from the party” move money between two purses."""
    amount, reason = read_sum(text)
    word, _, name = reason.partition(" ")
    if word.casefold() == ("to" if amount < 0 else "from"):
        others = [each for each in (table.campaign.id, *party) if each != key]
        if other := _meant(table, name, others):
            giver, taker = (key, other) if amount < 0 else (other, key)
            return transfer(table, giver, taker, abs(amount), evening)
    told = f": {secrets.told(reason)}" if secrets.told(reason) else ""
    reason = reason[:1].upper() + reason[1:] or ("Spent" if amount < 0 else "Gained")
    warning = _post(table, key, amount, reason, evening)
    _say(
        table,
        holder(table, key),
        f" {'pays' if amount < 0 else 'gains'} {_sum(table, amount)}{told}",
        *warning,
    )
    return f"{'pay' if amount < 0 else 'gain'} {_sum(table, amount)}"


def buy(table: AnyTable, gear: Gear, key: str, item: Item, evening: int) -> str:
    """Add the item to a holder's gear and pay for it. A price never stops a purchase."""
    cost = item.price * item.count
    _keep(table, gear.added(holder(table, key), item))
    warning = _post(table, key, -cost, f"Bought {item}", evening) if cost else []
    _say(table, holder(table, key), f" buys {item} for {_sum(table, cost)}", *warning)
    return f"buy {item}"


def share_out(table: AnyTable, party: Sequence[str], evening: int) -> str:
    """Share the party's purse out equally. What cannot be divided stays in that purse."""
    if not party:
        raise Refusal("There is nobody to share it among.")
    share = min(table.campaign.balance, MOST_MONEY) // len(party)
    if share < 1:
        raise Refusal(f"The purse needs at least {_sum(table, len(party))} to share among {len(party)}.")
    _post(table, table.campaign.id, -share * len(party), f"Shared out, {money(share)} each", evening)
    for who in party:
        _post(table, who, share, "Share of the party’s purse", evening)
    _say(table, table.campaign, f" shares out {_sum(table, share * len(party))}: {money(share)} each")
    return f"share out {_sum(table, share * len(party))}"


def take_all(table: AnyTable, gear: Gear, key: str, evening: int) -> str:
    """Give the party a scene's loot, or all that one of the cast has."""
    giver = holder(table, key)
    items = gear.held(giver)
    if not items and giver.balance <= 0:
        raise Refusal("There is nothing here to take.")
    for item in items:
        hand_over(table, gear, key, item.name, item.count, table.campaign.id)
    if giver.balance > 0:
        transfer(table, key, table.campaign.id, giver.balance, evening)
    return "take it all"
