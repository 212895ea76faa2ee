"""What an engineer can do in a round, with a Repair roll. It is our ruling."""

from typing import NamedTuple

from starguild_desktop.rules.documents.totals import Total
from starguild_desktop.rules.games.starpunk.people.craft import Craft
from starguild_desktop.rules.games.starpunk.people.persons import Person
from starguild_desktop.rules.games.starpunk.scene_kinds import DueRoll, Purpose, Unit
from starguild_desktop.rules.games.starpunk.scenes.attacks import action_bar, turn_bars
from starguild_desktop.rules.games.starpunk.table import StarpunkTable

WORK = (Purpose.SHIELDS, Purpose.MEND, Purpose.BOOST)
BOOST = 2  # for a success, and again for a raise


class Job(NamedTuple):
    """Something that the engineer could try, and any reasons that the rules forbid it."""

    name: str
    about: str
    step: DueRoll
    bars: tuple[str, ...]


def _shield_step(craft: Craft) -> int:
    return max(1, craft.shields // 4)


def engineers(table: StarpunkTable, unit: Unit) -> list[Person]:
    """List those aboard who can work as the engineer, the likeliest first."""
    seated = table.at(unit, "Engineer")
    able = [each for each in table.aboard(unit) if not each.out] if table.craft(unit.id) else []
    return sorted(able, key=lambda each: (each != seated, -each.die("Repair").size))


def jobs(table: StarpunkTable, unit: Unit, person: Person, modifier: int = 0) -> list[Job]:
    craft = table.craft(unit.id)
    assert craft
    shaken = f"{person.name} is Shaken." if person.shaken else ""
    bars = tuple(filter(None, (*turn_bars(table, unit), shaken, action_bar(table, unit, person))))
    bonus = Total().plus(craft.casualties, (modifier, "referee"))

    def job(name: str, about: str, purpose: Purpose, amount: int = 0) -> Job:
        step = DueRoll(
            purpose=purpose, unit=unit.id, person=person.id, trait="Repair", bonus=bonus, amount=amount
        )
        return Job(name, about, step, bars)

    found = [
        job(f"Mend: {fault.words()}", "A success ends that critical.", Purpose.MEND, place)
        for place, fault in enumerate(craft.faults)
    ]
    if craft.shields_lost:
        about = f"A success restores {_shield_step(craft)}, a quarter of them, and a raise twice that."
        found.append(job("Restore shields", about, Purpose.SHIELDS))
    about = f"+{BOOST} on the pilot’s next move or manoeuvre, or with a raise +{2 * BOOST}."
    return [*found, job("Boost the drive", about, Purpose.BOOST)]


def done(table: StarpunkTable, step: DueRoll, degree: int) -> None:
    """Apply the effect of an engineering roll that has succeeded."""
    craft = table.craft(step.unit)
    if craft is None:
        return
    times = min(degree, 2)
    if step.purpose is Purpose.BOOST:
        table.edit(craft.id, boost=BOOST * times)
    elif step.purpose is Purpose.SHIELDS:
        restored = min(craft.shields - craft.shields_left, _shield_step(craft) * times)
        table.put(craft.but(shields_lost=craft.shields - craft.shields_left - restored))
        words = f"’s shields are back to {craft.shields_left + restored}"
        table.say(table.who(craft.id), table.numbers(craft.id, words, "’s shields recover"))
    else:
        table.put(craft.but(faults=[each for place, each in enumerate(craft.faults) if place != step.amount]))
