"""SPURG, as the shared table sees it."""

from collections.abc import Sequence

from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.spurg import harm, points, sheets, verdicts
from starguild_desktop.rules.games.spurg.house_rules import SpurgCampaign
from starguild_desktop.rules.games.spurg.people import Character, Figure, Npc, Pack, SpurgScene, Verdict
from starguild_desktop.rules.games.spurg.traits import POOLS, Score
from starguild_desktop.rules.games.turn_based.people import Gauge
from starguild_desktop.rules.games.turn_based.rolls import PoolRoll, Thrown
from starguild_desktop.rules.games.turn_based.table import PersonRules
from starguild_desktop.rules.play.scene import TimedEffect


class SpurgRules(PersonRules[Figure, SpurgCampaign]):
    """How SPURG's people are shown, and how their rolls are judged."""

    character = Character
    npc = Npc
    scene = SpurgScene
    pack = Pack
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
        return verdicts.prompt(roll)

    def adjusted(self, roll: Verdict, modifier: int, effects: Sequence[TimedEffect]) -> Verdict:
        timed = ((each.saves if roll.stake else each.checks, each.name) for each in effects)
        return roll.but(target=roll.target.plus(*timed, (modifier, "modifier")))

    def settle(self, table: points.SpurgTable, who: str, roll: Verdict, thrown: Thrown) -> None:
        verdicts.settle(table, who, roll, thrown)

    def rank(self, person: Figure) -> tuple[int, ...]:
        return person.effective(Score.SPEED).value, person.effective(Score.AGILITY).value

    def rank_words(self, rank: tuple[int, ...]) -> str:
        said = (f"{score} {value}" for score, value in zip(("SPD", "AGI"), rank, strict=False))
        return f"{', then '.join(said)}, when the order was set."
