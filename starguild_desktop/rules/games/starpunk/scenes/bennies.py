"""The referee's Bennies. No roll waits on them: one is spent after the fact, by playing the action again."""

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.calls import Call
from starguild_desktop.rules.games.starpunk.people.persons import Person
from starguild_desktop.rules.games.starpunk.table import REFEREES_BENNY, StarpunkTable
from starguild_desktop.rules.play.rolling.action import Throw

SPENDING = Throw(REFEREES_BENNY, "", "", Call("new"), "The referee spends a Benny")
"""Laid among an action's dice, it goes to the first NPC who fails a roll or takes a wound."""


def referee_can_pay(table: StarpunkTable, who: str) -> bool:
    return bool(table.campaign.bennies) and not table.is_players(who)


def pay(table: StarpunkTable, person: Person) -> str:
    """Spend the person’s own Benny, or else one of the referee’s.

    Store the person, and return the words for what was spent.
    """
    if person.bennies:
        table.put(person.but(bennies=person.bennies - 1))
        return "a Benny"
    table.put(person)
    table.campaign = table.campaign.but(bennies=table.campaign.bennies - 1)
    return "one of the referee’s Bennies"


def claim(table: StarpunkTable, person: Person, purpose: str) -> bool:
    """Return whether the referee spends a Benny on this roll, and pay for it.

    A later amendment does not pay again.
    """
    if not table.kept or table.is_players(person.id):
        return False
    if not table.take_kept(REFEREES_BENNY, person.id, purpose):
        if not table.take_kept(REFEREES_BENNY, "", ""):
            return False
        table.campaign = table.campaign.but(bennies=table.campaign.bennies - 1)
    table.throws.append(Throw(REFEREES_BENNY, person.id, purpose, Call("paid")))
    return True


def set_referees(table: StarpunkTable, step: int) -> str:
    if table.campaign.bennies + step < 0:
        raise Refusal("The referee has no Bennies left.")
    table.campaign = table.campaign.but(bennies=table.campaign.bennies + step)
    return "change the referee’s Bennies"
