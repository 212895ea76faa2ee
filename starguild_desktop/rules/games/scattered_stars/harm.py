"""Injury and Wound, and going out of action."""

from collections.abc import Sequence

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents.entries import Span
from starguild_desktop.rules.documents.totals import plus
from starguild_desktop.rules.games.scattered_stars.people import Figure, StarsTable
from starguild_desktop.rules.games.turn_based.declaring import harming
from starguild_desktop.rules.games.turn_based.table import chip


def take(table: StarsTable, figure: Figure, kind: str, value: int) -> None:
    """Set that counter. Call it after logging why, since it logs who falls or gets up."""
    after = figure.but(**{kind: value})
    if table.campaign.house.falls:
        if after.left <= 0 and after.left < figure.left:
            after = after.but(out=True)
        elif figure.left <= 0 < after.left:
            after = after.but(out=False)
    table.put(after)
    if after.out and not figure.out:
        detail = f"{after.injury} Injury + {after.wound} Wound, of Strength ÷ 3 = {after.limit}"
        table.say(after, " is ", chip("Out of action", "harm"), detail=detail, whose=after.id, roll=True)
    elif figure.out and not after.out:
        table.say(after, " is back in action", roll=True)


def hurt(table: StarsTable, people: Sequence[str], kind: str, amount: int) -> str:
    """Deal harm of a `kind`, “injury” or “wound”, or heal it if `amount` is below zero."""
    if not amount:
        raise Refusal("Type an amount of at least 1.")
    if amount > 0:
        harming(
            table,
            f"the {kind.capitalize()}",
            people,
            amount,
            lambda table, who, taken: hurt(table, who, kind, taken),
        )
    for figure in map(table.person, people):
        old = getattr(figure, kind)
        if change := max(amount, -old):
            harm = kind.capitalize()
            words: str | Span = f" takes {change} {harm}"
            if change < 0:  # healing stops at zero, which tells how much there was
                words = table.numbers(figure.id, f" recovers from {-change} {harm}", f" recovers from {harm}")
            table.say(figure, words, detail=f"{old} {plus(change)} = {old + change}", whose=figure.id)
            take(table, figure, kind, old + change)
    if not table.entries:
        raise Refusal(f"There is no {kind.capitalize()} to heal.")
    return f"{'take' if amount > 0 else 'heal'} {abs(amount)} {kind.capitalize()}"


def set_harm(table: StarsTable, who: str, kind: str, value: int) -> str:
    figure = table.person(who)
    words = f"’s {kind.capitalize()} is set"
    table.say(figure, table.numbers(who, f"{words} to {value} by hand", f"{words} by hand"))
    take(table, figure, kind, value)
    return f"set {kind.capitalize()}"


def toggle_out(table: StarsTable, who: str) -> str:
    figure = table.person(who)
    table.put(figure.but(out=not figure.out))
    table.say(figure, " is back in action" if figure.out else " is out of action")
    return "back in action" if figure.out else "out of action"
