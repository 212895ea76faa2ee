"""Playing a scene to its end by the real rules, with nobody at the table."""

from collections.abc import Iterator

from starguild_desktop.rules.games.starpunk import actions, attacks, movement, resolve, rounds
from starguild_desktop.rules.games.starpunk.scenes import Chase, Fate, Side, Unit
from starguild_desktop.rules.games.starpunk.table import StarpunkTable

LONGEST = 30  # rounds
ASSUMED = (
    "Everyone fires all that they may at the nearest foe, "
    "closes in if nothing is in reach, and breaks away from "
    "a dogfight if they are prey. Nobody starts a dogfight, repairs, gives up or spends a Benny."
)


def _settle(table: StarpunkTable) -> None:
    while resolve.awaited(table):
        resolve.settle(table, hurry=True)


def _fire(table: StarpunkTable, key: str) -> bool:
    """True if anything was in reach."""
    fired = False
    for choice in attacks.choices(table, table.scene.unit(key)):
        if table.scene.outcome or table.out(table.scene.unit(key)):
            break
        plan = attacks.likely_plan(table, key, choice)
        if plan.shots and not plan.bars:
            actions.attack(table, plan)
            _settle(table)
            fired = True
    return fired


def _manoeuvre(table: StarpunkTable, key: str, name: str) -> bool:
    chosen = next((each for each in movement.manoeuvres(table, key) if each.name == name), None)
    if chosen and not chosen.bars:
        actions.manoeuvre(table, key, chosen)
        _settle(table)
    return bool(chosen and not chosen.bars)


def _take_turn(table: StarpunkTable, unit: Unit) -> None:
    if table.is_prey(unit) and unit.dogfight:
        _manoeuvre(table, unit.id, "Break away")
    walks = not isinstance(table.scene, Chase)
    if not _fire(table, unit.id) and walks and _manoeuvre(table, unit.id, "Close the range"):
        _fire(table, unit.id)


def play_out(table: StarpunkTable) -> Iterator[None]:
    """Long work, on a table from `for_playing_out`. It gives up after `LONGEST` rounds."""
    last = table.scene.round + LONGEST
    while table.scene.round < last:
        _settle(table)
        unit = table.scene.find(table.scene.turn)
        if unit and not (unit.name_only or table.out(unit) or table.scene.outcome):
            _take_turn(table, unit)
        if table.scene.outcome or not all(map(table.running, Side)):
            return
        yield
        rounds.next_turn(table)


def escapes(table: StarpunkTable) -> bool:
    """Whether all of the prey got away, or outlasted the pursuit."""
    prey = [each for each in table.scene.units if table.is_prey(each) and not each.flight]
    return bool(table.scene.outcome) and all(table.out(each) in ("", Fate.ESCAPED.label) for each in prey)
