"""Starpunk's rows, status and turns, for the players' filter."""

from collections.abc import Container

from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.starpunk import movement
from starguild_desktop.rules.games.starpunk.craft import Craft
from starguild_desktop.rules.games.starpunk.people import Hero, Person
from starguild_desktop.rules.games.starpunk.scenes import Chase, Side, Unit
from starguild_desktop.rules.games.starpunk.sheets import conditions
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.play.public import PARTY_SHOWN, Chips, PublicRow, Row, Turns

LANES = 6  # with more tokens than this, lanes would be too thin to read
OLD_NUMBERS = (
    (r"^, \d+ damage: $", ", damage: "),
    (r"^: It has no shields to lose\.$", ": Its shields are gone."),
    (r"^\d+ of \d+ escape$", "Some of the prey escape"),
)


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


def _token(table: StarpunkTable, unit: Unit, lanes: bool) -> PublicRow:
    name = table.name(unit.id)
    if unit.flight:
        return PublicRow(name, f"{unit.side.label} · arrives in round {unit.flight.launched + 1}", unit.side)
    side = table.role(unit)
    steps: tuple[str, ...] = ()
    if lanes:
        steps = (*map(str, range(1, table.scene.length)), "End")
    else:
        side += f" · at {unit.position}"
    return PublicRow(name, side, unit.side, False, _chips(table, unit), steps, unit.position)


def _hero(hero: Person) -> PublicRow:
    wounds = () if hero.out else _wounds(hero.wounds)
    bennies = (counted(hero.bennies, "Benny", "Bennies"), "good")
    return PublicRow(hero.name, hero.rank, "party", conditions=(*hero.conditions(), *wounds, bennies))


def rows(table: StarpunkTable, seen: Container[str]) -> list[Row]:
    if not table.in_scene:
        crew = map(table.person, table.active_ids(Hero)[:PARTY_SHOWN])
        return [Row(hero.id, _hero(hero)) for hero in crew if hero]
    lanes = isinstance(table.scene, Chase) and sum(unit.id in seen for unit in table.scene.units) <= LANES
    return [Row(unit.id, _token(table, unit, lanes)) for unit in table.units()]


def status(table: StarpunkTable, seen: Container[str]) -> str:
    if not table.in_scene:
        return ""
    return movement.seen_outcome(table, seen) or table.scene.status()


def turns(table: StarpunkTable) -> Turns:
    scene = table.scene
    if scene.outcome:
        return Turns(scene.round)
    running = table.running()
    # A turn that was taken back, because the cards changed, is no place for the marker to wait.
    last_seen = [unit.id for unit in scene.units if unit.id == scene.seen_turn and unit.acted]
    waiting = [[unit.id] for unit in running if not unit.acted]
    # The next round's cards are not dealt yet, so with nobody to come it stays with the last to have acted.
    waiting += [[unit.id] for unit in reversed(running)]
    acting = [scene.turn] if scene.turn else []
    return Turns(scene.round, acting, waiting, last_seen=last_seen, last_seen_round=scene.round)
