"""What a printed character sheet adds: boxes for Bennies, and the numbers that a player needs in play."""

from dataclasses import replace

from starguild_desktop.rules.documents.sheet import Box, Line, Section, Sheet, reminder
from starguild_desktop.rules.games.starpunk.damage import WRECKED
from starguild_desktop.rules.games.starpunk.house_rules import HouseRules
from starguild_desktop.rules.games.starpunk.people.persons import Hero
from starguild_desktop.rules.games.starpunk.sheets.stat_cards import person_sheet
from starguild_desktop.rules.games.starpunk.traits import RAISE, TARGET


def _thresholds(hero: Hero) -> Section:
    toughness = hero.toughness.total
    lines = [Line("Shaken", f"{toughness}", number=toughness)]
    for wounds in range(1, hero.bears + 1):
        damage = toughness + RAISE * wounds
        name = "Out" if wounds == hero.bears else f"{wounds} wound{'s' * (wounds > 1)}"
        lines.append(Line(name, f"{damage}", number=damage))
    return Section("Damage that it takes", tuple(lines), "AP lowers these, by no more than your armour.")


def _rules(house: HouseRules) -> tuple[Section, ...]:
    rolls = (
        reminder("Success", f"{TARGET} or more"),
        reminder("A raise", f"Each {RAISE} beyond that"),
        reminder("Acing", "A top face rolls again, and adds"),
        reminder("Wild Die", "Roll a d6 too, and keep the higher"),
        reminder("Not listed", "Any other skill is d4−2"),
        reminder("Two 1s", "A critical failure"),
    )
    ranges = (
        Line("Medium range", "−2"),
        Line("Long range", "−4"),
        Line("Extreme range", f"−{house.extreme_penalty}"),
    )
    harm = (
        reminder(
            "Shaken",
            "No attack or manoeuvre, until a Spirit roll or a Benny ends it. Shaken again is a wound",
        ),
        reminder("Wounds", f"−1 each on every trait roll. You bear {WRECKED - 1}"),
        reminder(
            "A Benny",
            "Rerolls a trait, ends Shaken, or buys a Vigor roll: each success and raise soaks a wound",
        ),
    )
    return (
        Section("Trait rolls", rolls),
        Section("Shooting", ranges, "A raise adds a d6 to the damage."),
        Section("Harm", harm),
    )


def for_paper(hero: Hero, sheet: Sheet, house: HouseRules) -> Sheet:
    bennies = Line(
        "Bennies held", boxes=tuple(Box("", False) for _ in range(max(house.bennies, hero.bennies) + 2))
    )
    sections = (
        replace(each, lines=(*each.lines, bennies)) if each.title == "Condition" else each
        for each in sheet.sections
    )
    columns = person_sheet(hero.but(wounds=0, fatigue=0)).columns
    return replace(sheet, columns=columns, sections=(*sections, _thresholds(hero), *_rules(house)))
