"""How long an even fight lasts and how often a chase wounds, played through the real scene rules."""

from starguild_desktop.rules.games.starguild.actions import resolve
from starguild_desktop.rules.games.starguild.house_rules import FORMER_RULES
from starguild_desktop.rules.games.starguild.people.content import Environment
from starguild_desktop.rules.games.starguild.scene_kinds import Chase
from starguild_desktop.rules.games.starguild.tracks import Track
from tests.rules.games.starguild.tabletop import Tabletop, even_fight, hero, played_fast

FIGHTS, CHASES = 400, 2000
PLACES = ((10, 0), (10, 3), (15, 3), (20, 3))  # a TN, and everyone's level
RULES = {"new": {}, "old": FORMER_RULES}


def fight_line(level, name):
    tally = played_fast(even_fight(level, **RULES[name]))
    rounds, wins = tally.rounds, tally.chance
    return f"Even fight at level {level}, {name} rules: {rounds:.1f} rounds, the party wins {wins:.0%}"


def chase_line(tn, level, name):
    """Four aboard a car, pursued by their driver's equal."""
    scene = Chase(id="chase", name="Chase", mode="vehicle", environment=Environment(name="Road", tn=tn))
    crew = [hero(each, level=level) for each in "ABCD"]
    top = Tabletop(scene, *crew, seed=tn, **RULES[name]).seat().add(level=level)
    scene, party, wounded = top.scene, top.party, 0
    for _ in range(CHASES):
        top.scene, top.party, top.log = scene, dict(party), []
        while not top.scene.over:
            top.act(resolve.play_round)
        wounded += any(each.condition.boxes(Track.LETHAL) - {1} for each in top.party.values())
    return f"TN {tn} chase at level {level}, {name} rules: someone ends Wounded in {wounded / CHASES:.1%}"


def run():
    return [
        *(fight_line(level, name) for name in RULES for level in (0, 3, 6)),
        *(chase_line(tn, level, name) for name in RULES for tn, level in PLACES),
    ]
