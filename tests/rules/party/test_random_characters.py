"""A random character can do their job, can fight, speaks their language and wastes nothing."""

from statistics import mean

import pytest

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.scattered_stars import creation as stars
from starguild_desktop.rules.games.scattered_stars import ratings
from starguild_desktop.rules.games.scattered_stars.house_rules import HouseRules as StarsRules
from starguild_desktop.rules.games.spurg import points, verdicts
from starguild_desktop.rules.games.spurg.house_rules import HouseRules as SpurgRules
from starguild_desktop.rules.games.starguild.house_rules import HouseRules
from starguild_desktop.rules.games.starguild.odds import forecast
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.people.stats import AdvanceKind
from starguild_desktop.rules.games.starguild.scene_kinds import Fight
from starguild_desktop.rules.games.starguild.skills import Ability
from starguild_desktop.rules.games.starpunk import creation as starpunk
from starguild_desktop.rules.party.gear import Gear
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.library import starter_pack
from tests.in_memory import at_random
from tests.rules.games.starguild.tabletop import Tabletop, played_fast

SEEDS = range(40)


def content(game):
    return GAMES[game].rules.merged([starter_pack(GAMES[game])])


def made(game):
    return [at_random(GAMES[game], None, seed) for seed in SEEDS]


@pytest.mark.parametrize(
    ("game", "table"),
    [
        ("starguild", "professions"),
        ("starpunk", "callings"),
        ("spurg", "callings"),
        ("scattered-stars", "backgrounds"),
    ],
)
def test_every_kit_is_of_things_that_are_sold_and_comes_with_money(game, table):
    gear = Gear(GAMES[game].rules.creation.slots, content(game))
    assert [each.name for each in gear.catalogue() if not each.price] == []
    for outfit in getattr(content(game), table):
        assert outfit.kit and outfit.money
        assert all(gear.read(line).price for line in outfit.kit), outfit.name


def test_in_starguild():
    for each in made("starguild"):
        actor = Actor.of_character(each, HouseRules())
        assert forecast.strongest(actor).skill in each.stats.trained
        assert min(actor.check(skill).value for skill in each.profession.skills) >= 3
        assert any(attack.social for attack in each.attacks)
        assert set(each.stats.edges) <= {attack.name for attack in each.attacks}
        gained = [str(advance) for advance in each.earned() if advance.kind is not AdvanceKind.ABILITY]
        assert len(gained) == len(set(gained))
        assert (sum(each.shuffle[ability] for ability in Ability), each.balance) == (0, each.profession.money)


def chance(party, npc, count):
    party = [each.but(id=f"pc{place}", draft=False) for place, each in enumerate(party)]
    top = Tabletop(Fight(id="fight", name="Fight"), *party).seat()
    return played_fast(top.add(named(content("starguild").npcs, npc), 0, count), 200).chance


def test_novices_beat_guards_as_often_as_they_should_and_rabble_more():
    novices = made("starguild")
    fours = [novices[start : start + 4] for start in range(0, len(novices), 4)]
    assert mean(chance(party, "Guard", 2) for party in fours) >= 0.9
    assert mean(chance(party, "Guard", 3) for party in fours) >= 1 / 3
    assert mean(chance(party[:3], "Guard", 2) for party in fours) >= 1 / 3
    rabble = [each.name for each in content("starguild").npcs if "Rabble" in each.tags]
    assert rabble and all(mean(chance(party, name, 4) for party in fours) > 0.75 for name in rabble)


def test_in_starpunk():
    for each in made("starpunk"):
        assert starpunk.left(each, content("starpunk")) == (0, 0)
        assert each.die(each.calling.skills[0]).sides >= 8
        assert min(each.die(skill).sides for skill in (*each.calling.skills, "Shooting")) >= 6
        assert each.weapons and each.name != "Unnamed"


def test_in_spurg():
    house = SpurgRules()
    for each in made("spurg"):
        assert 0 <= points.unspent(each, house).value < points.price(points.Score.BODY, house)
        for skill in (*each.calling.skills, each.weapons[0].skill):
            assert verdicts.target(each, verdicts.SKILL + skill).value >= 12
        assert not any("breakdown" in modifier.when for trait in each.traits for modifier in trait.modifiers)


def test_in_scattered_stars():
    for each in made("scattered-stars"):
        tree = ratings.Tree(each, StarsRules())
        (tongue,) = stars.native_tongues(each)
        assert each.weapons
        assert min(tree.rating(skill)[0].value for skill in (tongue, *(w.skill for w in each.weapons))) >= 40
        assert all(
            max(tree.rating(skill)[0].value for skill in past.skills) >= 40 for past in each.backgrounds
        )
        assert not any(pool.left for pool in stars.pools(each))
        assert not any(branch.capped for branch in tree.branches())
