"""A scene as the printer and the players see it."""

from collections.abc import Iterable

from starguild_desktop.rules.documents import Entry
from starguild_desktop.rules.documents.sheet import Line, Section, Sheet
from starguild_desktop.rules.documents.totals import number
from starguild_desktop.rules.games.turn_based.encounter import SIDES, Member
from starguild_desktop.rules.games.turn_based.people import Gauge, PlayerCharacter
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable
from starguild_desktop.rules.play.public import PublicRow, PublicView


def gauge_words(gauge: Gauge) -> str:
    return f"{gauge.label} {number(gauge.value)}" + f"/{gauge.most}" * bool(gauge.most)


def scene_sheet(table: AnyTurnTable) -> Sheet:
    scene, rules, order = table.scene, table.rules, []
    alike: dict[tuple[Line, ...], list[str]] = {}  # NPCs with the same numbers share a card
    for place, person in enumerate(table.present(), 1):
        member = scene.member(person.id)
        states = (words for words, _ in rules.conditions(person, table.campaign))
        order.append(
            Line(
                f"{place}. {person.name}",
                "  ".join(map(gauge_words, rules.gauges(person, table.campaign))),
                rules.rank_words(member.rank),
                ", ".join((SIDES[member.side], *["hidden"] * member.hidden, *states)),
                strong=person.id == scene.turn,
            )
        )
        if member.npc:
            sheet = rules.sheet(person, table.campaign)
            lines = (
                *(line for each in sheet.columns for line in each),
                *(x for s in sheet.sections for x in s.lines),
            )
            numbers = tuple(Line(x.label, x.value, indent=x.indent) for x in lines if x.key and x.value)
            alike.setdefault(numbers, []).append(person.name)
    cards = (Section(", ".join(names), numbers) for numbers, names in alike.items())
    sections = (Section("Order", tuple(order)), *cards, Section("Notes", text=scene.notes))
    return Sheet(scene.name, scene.status(), sections=sections)


def party_sheet(table: AnyTurnTable) -> Sheet:
    """Everyone's scores and best numbers, for the referee's side of the table."""
    sections = []
    for person in table.party():
        sheet = table.rules.sheet(person, table.campaign)
        scores = (line for each in sheet.columns for line in each if line.value and not line.quiet)
        rolled = (
            line
            for each in sheet.sections
            for line in each.lines
            if line.key and line.value and not line.quiet
        )
        lines = tuple(Line(line.label, line.value) for line in scores)
        text = " · ".join(f"{line.label} {line.value}" for line in rolled)
        sections.append(Section(person.name, lines, text))
    return Sheet(table.campaign.name, "The party", sections=tuple(sections))


def public_view(table: AnyTurnTable, log: Iterable[Entry]) -> PublicView:
    """`log` is newest first. An NPC's numbers are the referee's secret."""
    scene, rules, rows = table.scene if table.in_scene else None, table.rules, []
    for person in table.present():
        member = scene.member(person.id) if scene else Member(id=person.id)
        if not member.hidden:
            gauges = rules.gauges(person, table.campaign) if isinstance(person, PlayerCharacter) else ()
            gauges = tuple(each for each in gauges if each.value != each.most)  # only what has changed
            chips = (*rules.conditions(person, table.campaign), *((gauge_words(g), "plain") for g in gauges))
            active = bool(scene and not scene.ended and scene.shown_turn == person.id)
            side = SIDES[member.side] if scene else ""
            rows.append(PublicRow(member.alias or person.name, side, member.side, active, chips))
    context = scene and ("Ended" if scene.ended else scene.shown_round and f"Round {scene.shown_round}")
    return PublicView(
        scene.name if scene else table.campaign.name,
        " · ".join(str(each) for each in (rules.date(table.campaign), context) if each),
        tuple(rows),
        tuple((entry.text(public=True), entry.detail) for entry in log if entry.ref and not entry.secret),
    )
