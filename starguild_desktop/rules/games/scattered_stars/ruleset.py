"""Scattered Stars, as the shared table sees it."""

from collections.abc import Sequence

from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.scattered_stars import challenges, growth, sheets
from starguild_desktop.rules.games.scattered_stars.house_rules import StarsCampaign
from starguild_desktop.rules.games.scattered_stars.people import (
    Character,
    Due,
    Figure,
    Npc,
    Pack,
    StarsScene,
    StarsTable,
)
from starguild_desktop.rules.games.turn_based.people import Gauge
from starguild_desktop.rules.games.turn_based.rolls import PoolRoll, Thrown
from starguild_desktop.rules.games.turn_based.ruleset import TurnRuleset
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable, PersonRules
from starguild_desktop.rules.play.scene import TimedEffect


class StarsRules(PersonRules[Figure, StarsCampaign]):
    """How the people of Scattered Stars are shown, and how their rolls are judged."""

    character = Character
    npc = Npc
    scene = StarsScene
    pack = Pack
    old_numbers = (
        (r"^ recovers from \d+ ", " recovers from "),
        (r" is set to \d+ by hand$", " is set by hand"),
    )

    def sheet(self, person: Figure, campaign: StarsCampaign) -> Sheet:
        return sheets.sheet(person, campaign)

    def gauges(self, person: Figure, campaign: StarsCampaign) -> tuple[Gauge, ...]:
        return Gauge("Injury", person.injury), Gauge("Wound", person.wound)

    def conditions(self, person: Figure, campaign: StarsCampaign) -> tuple[tuple[str, str], ...]:
        chips = []
        if person.out:
            chips.append(("Out of action", "harm"))
        if ticks := sum(skill.ticked for skill in person.skills):
            chips.append((counted(ticks, "tick"), "good"))
        return tuple(chips)

    def is_out(self, person: Figure) -> bool:
        return person.out

    def prompt(self, table: StarsTable, roll: Due) -> PoolRoll:
        sides = table.campaign.house.die
        if roll.purpose == "challenge":
            target = table.find(roll.blow.target) if roll.blow else None
            return challenges.challenge_prompt(roll, sides, target.name if target else "")
        return challenges.damage_prompt(roll, roll.blow, sides) if roll.blow else growth.prompt(roll, sides)

    def adjusted(self, roll: Due, modifier: int, effects: Sequence[TimedEffect]) -> Due:
        timed = [(each.checks, each.name) for each in effects if roll.purpose == "challenge"]
        return roll.but(modifier=roll.modifier + modifier, rating=roll.rating.plus(*timed))

    def settle(self, table: StarsTable, who: str, roll: Due, thrown: Thrown) -> None:
        if roll.purpose == "challenge":
            challenges.settle_challenge(table, who, roll, thrown)
        elif roll.blow:
            challenges.settle_damage(table, who, roll, roll.blow, thrown)
        else:
            growth.settle(table, who, roll, thrown)

    def date(self, campaign: StarsCampaign) -> str:
        return f"Day {campaign.day}"


class StarsRuleset(TurnRuleset):
    """Scattered Stars for shared play. Its blank sheet lists the skills of the packs that are on."""

    def usual_sides(self, campaign: StarsCampaign) -> int:
        return campaign.house.die

    def blank_sheet(self, table: AnyTurnTable) -> Sheet:
        return sheets.blank(table.campaign, table.content.skills)
