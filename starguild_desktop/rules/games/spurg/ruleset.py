"""SPURG, as the shared table sees it."""

from collections.abc import Sequence
from functools import partial

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.spurg import blows, harm, paper, points, sheets, verdicts
from starguild_desktop.rules.games.spurg.arms import FISTS
from starguild_desktop.rules.games.spurg.creation import SpurgCreation
from starguild_desktop.rules.games.spurg.house_rules import SpurgCampaign
from starguild_desktop.rules.games.spurg.people import Cast, Character, Figure, Npc, Pack, SpurgScene, Verdict
from starguild_desktop.rules.games.spurg.traits import POOLS, ROLLED, Score, Skill
from starguild_desktop.rules.games.turn_based.dealings import passing
from starguild_desktop.rules.games.turn_based.people import Gauge
from starguild_desktop.rules.games.turn_based.rolls import PoolRoll, Thrown
from starguild_desktop.rules.games.turn_based.table import PersonRules, declare_each
from starguild_desktop.rules.play.dealings import Approach, Way
from starguild_desktop.rules.play.scene import TimedEffect


class SpurgRules(PersonRules[Figure, SpurgCampaign]):
    """How SPURG's people are shown, and how their rolls are judged."""

    character = Character
    npc = Npc
    cast = Cast
    scene = SpurgScene
    pack = Pack
    creation = SpurgCreation()
    usual_columns = ("Perception", "Willpower", "Agility", "Speed", "Sneaking", "Smooth Talk")
    example = "Perception −2"
    talk = ("Smooth Talk", "Staring Down")
    old_numbers = (
        (r" at −\d+ BP: $", ": "),
        (r"^ takes \d+ (damage from overexertion)$", r" takes \1"),
        (r"^ regains \d+ ", " regains "),
        (r"^(’s maximum SP falls) to \d+$", r"\1"),
        (r"^ has \S+ SPD for load and wounds$", harm.BURDENED),
    )

    def sheet(self, person: Figure, campaign: SpurgCampaign) -> Sheet:
        return sheets.sheet(person, campaign.house)

    def gauges(self, person: Figure, campaign: SpurgCampaign) -> tuple[Gauge, ...]:
        pools = (score for score in points.scores(campaign.house) if score in POOLS)
        return tuple(Gauge(pool.value, person.left(pool), person.most(pool)) for pool in pools)

    def conditions(self, person: Figure, campaign: SpurgCampaign) -> tuple[tuple[str, str], ...]:
        return harm.conditions(person, sanity=campaign.house.sanity)

    def is_out(self, person: Figure) -> bool:
        return person.condition.dead or person.condition.collapsed or person.condition.unconscious

    def prompt(self, table: points.SpurgTable, roll: Verdict) -> PoolRoll:
        return blows.prompt(roll) if roll.damage else verdicts.prompt(roll)

    def adjusted(self, roll: Verdict, modifier: int, effects: Sequence[TimedEffect]) -> Verdict:
        timed = (
            (each.saves if roll.stake else each.checks, each.name) for each in effects if not roll.damage
        )
        return roll.but(target=roll.target.plus(*timed, (modifier, "modifier")))

    def settle(self, table: points.SpurgTable, who: str, roll: Verdict, thrown: Thrown) -> None:
        if roll.damage:
            blows.land(table, who, roll, thrown)
        elif verdicts.settle(table, who, roll, thrown) and roll.strikes:
            damage = blows.damage(table.person(who), roll.weapon, table.find(roll.strikes))
            table.ask(who, damage.but(waits=roll.waits, strikes=roll.strikes), first=True)

    def skills(self, table: points.SpurgTable, person: Figure) -> Sequence[str]:
        return [*(each.name for each in person.skills), *(each.label for each in ROLLED)]

    def trial(self, table: points.SpurgTable, person: Figure, skill: str, modifier: int) -> Verdict | None:
        if named(person.skills, skill):
            return verdicts.check(person, verdicts.SKILL + skill, modifier=modifier)
        if Score.read(skill) in ROLLED:
            return verdicts.check(person, skill, modifier=modifier)
        known: Skill | None = named(table.content.skills, skill)
        return verdicts.untrained(person, known, modifier) if known else None

    def margin(self, roll: Verdict, total: int) -> int:
        return roll.target.value - total

    def resistance(self, table: points.SpurgTable, person: Figure, skill: str) -> Verdict | None:
        resisted_by = {"Sneaking": "Perception", "Reading People": "Willpower"}
        theirs = "Willpower" if skill in self.talk else resisted_by.get(skill, skill)
        return self.trial(table, person, theirs, 0) or self.trial(table, person, "Intellect", 0)

    def attacks(
        self, table: points.SpurgTable, person: Figure, target: Figure, modifier: int
    ) -> Sequence[Approach]:
        found = []
        for weapon in (*person.weapons, FISTS):
            roll = blows.blow(person, weapon, target.id, table.content.skills, modifier)
            harm = blows.prompt(blows.damage(person, weapon, target)).working
            working = f"Hits, for {harm}. {roll.title}: {verdicts.prompt(roll).working}."
            verb = partial(declare_each, asked={person.id: [roll]})
            found.append(Approach(person.id, weapon.name, Way.ATTACK, passing(table, roll), working, verb))
        return found

    def figure(self, roll: Verdict) -> str:
        return str(roll.target.value)

    def for_paper(self, person: Figure, sheet: Sheet, campaign: SpurgCampaign) -> Sheet:
        return paper.for_paper(person, sheet, campaign.house)

    def marks(self, person: Figure, campaign: SpurgCampaign) -> tuple[tuple[str, str], ...]:
        return person.harm()

    def rank(self, person: Figure) -> tuple[int, ...]:
        return person.effective(Score.SPEED).value, person.effective(Score.AGILITY).value

    def rank_words(self, rank: tuple[int, ...]) -> str:
        said = (f"{score} {value}" for score, value in zip(("SPD", "AGI"), rank, strict=False))
        return f"{', then '.join(said)}, when the order was set."
