"""What the players may see. No hidden token, Toughness or note is in it."""

import re
from collections.abc import Sequence

from starguild_desktop.rules.documents import Entry
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.starpunk.craft import Craft
from starguild_desktop.rules.games.starpunk.people import Person
from starguild_desktop.rules.games.starpunk.scenes import Chase, Side, Unit
from starguild_desktop.rules.games.starpunk.sheets import conditions
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.play.public import PublicRow, PublicView

LANES = 6  # with more tokens than this, lanes would be too thin to read


def _wounds(count: int) -> list[tuple[str, str]]:
    return [(counted(count, "wound"), "harm")] * bool(count)


def _row(table: StarpunkTable, unit: Unit, lanes: bool) -> PublicRow:
    scene, subject = table.scene, table.craft(unit.id) or table.person(unit.id)
    chips = [(unit.card, "plain")] * bool(unit.card) + conditions(table, unit)
    if subject and not table.out(unit):
        chips += _wounds(subject.wounds)
    if isinstance(subject, Craft) and subject.shields and unit.side is Side.PARTY and not table.out(unit):
        chips.append((f"Shields {subject.shields_left}", "plain"))
    if unit.flight:
        return PublicRow(
            table.name(unit.id), f"{unit.side.label} · arrives in round {unit.flight.launched + 1}", unit.side
        )
    lanes = lanes and isinstance(scene, Chase)
    steps = [*map(str, range(1, scene.length)), "End"]
    side = table.role(unit) + f" · at {unit.position}" * (not lanes)
    active = unit.id == scene.seen_turn and not scene.outcome
    return PublicRow(
        table.name(unit.id), side, unit.side, active, tuple(chips), tuple(steps) * lanes, unit.position
    )


def _hero_row(hero: Person) -> PublicRow:
    chips = (
        *hero.conditions(),
        *_wounds(hero.wounds * (not hero.out)),
        (counted(hero.bennies, "Benny", "Bennies"), "good"),
    )
    return PublicRow(hero.name, hero.rank, "party", conditions=chips)


def public_view(
    table: StarpunkTable, campaign: str, crew: Sequence[Person], rolls: Sequence[Entry]
) -> PublicView:
    scene = table.scene
    told = tuple(
        (each.text(public=True), re.sub(r",? against Toughness.*", "", each.detail)) for each in rolls
    )
    if not scene.listed_as:
        return PublicView(campaign, rows=tuple(map(_hero_row, crew)), rolls=told)
    seen = [unit for unit in table.units() if not unit.hidden]
    rows = tuple(_row(table, unit, len(seen) <= LANES) for unit in seen)
    return PublicView(scene.name, scene.status(), rows, told)
