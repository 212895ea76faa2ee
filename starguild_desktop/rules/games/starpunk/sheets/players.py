"""Starpunk's rows, status and turns, for the players' filter."""

from collections.abc import Container

from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.documents.entries import Chips
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.starpunk.people.craft import Craft
from starguild_desktop.rules.games.starpunk.people.persons import Hero, Person
from starguild_desktop.rules.games.starpunk.scene_kinds import SIDE_WORDS, Chase, Unit
from starguild_desktop.rules.games.starpunk.scenes import attacks, movement
from starguild_desktop.rules.games.starpunk.sheets.stat_cards import conditions
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.play.public import PARTY_SHOWN, PublicRow, Row
from starguild_desktop.rules.play.scene import Side


def _wounds(count: int) -> Chips:
    return ((counted(count, "wound"), "harm"),) if count else ()


def _chips(table: StarpunkTable, unit: Unit) -> Chips:
    subject = table.craft(unit.id) or table.person(unit.id)
    chips = conditions(table, unit)
    if unit.card:
        chips.insert(0, (unit.card, "plain"))
    if subject and not table.out(unit):
        chips += _wounds(subject.wounds)
        if isinstance(subject, Craft) and subject.shields and unit.side is Side.PARTY:
            chips.append((f"Shields {subject.shields_left}", "plain"))
    return tuple(chips)


def _token(table: StarpunkTable, unit: Unit, ours: Unit | None) -> PublicRow:
    """Build a token’s row for the players, with its range measured from `ours`."""
    name = table.name(unit.id)
    if unit.flight:
        return PublicRow(
            name, f"{SIDE_WORDS[unit.side]} · arrives in round {unit.flight.launched + 1}", unit.side
        )
    side = table.role(unit).rpartition(" · ")[2].capitalize()
    if ours and unit.side is not ours.side and not table.out(unit):
        side += f" · {attacks.range_words(table, ours, unit)}"
    length = table.scene.length
    steps = (*map(str, range(length)), "End" if isinstance(table.scene, Chase) else str(length))
    return PublicRow(name, side, unit.side, False, _chips(table, unit), steps, unit.position, track=True)


def _ranging_from(table: StarpunkTable, seen: Container[str]) -> Unit | None:
    """Return the crew’s token that ranges are measured from.

    It is the first to have joined, so that it stays the same from round to round.
    """
    running = table.running(Side.PARTY)
    return next((unit for unit in table.scene.units if unit.id in seen and unit in running), None)


def _hero(hero: Person) -> PublicRow:
    wounds = () if hero.out else _wounds(hero.wounds)
    bennies = (counted(hero.bennies, "Benny", "Bennies"), "good")
    return PublicRow(hero.name, hero.rank, "party", conditions=(*hero.conditions(), *wounds, bennies))


def rows(table: StarpunkTable, seen: Container[str]) -> list[Row]:
    if not table.in_scene:
        crew = map(table.person, table.active_ids(Hero)[:PARTY_SHOWN])
        return [Row(hero.id, _hero(hero)) for hero in crew if hero]
    ours = _ranging_from(table, seen)
    return [Row(unit.id, _token(table, unit, ours)) for unit in table.units()]


def status(table: StarpunkTable, seen: Container[str]) -> list[str | Span]:
    if not table.in_scene:
        return []
    if outcome := movement.seen_outcome(table, seen):
        return [outcome]
    ours = _ranging_from(table, seen)
    return [table.scene.status(), " · ranges from ", table.who(ours.id)] if ours else [table.scene.status()]
