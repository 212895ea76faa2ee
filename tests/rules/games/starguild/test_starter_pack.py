"""The starter pack holds what it promises, and the quick reference agrees with the rules."""

from collections import Counter
from statistics import mean

import pytest

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.starguild.house_rules import HouseRules
from starguild_desktop.rules.games.starguild.people.content import Mode
from starguild_desktop.rules.games.starguild.people.stats import AdvanceKind
from starguild_desktop.rules.games.starguild.scenes import chase
from starguild_desktop.rules.games.starguild.skills import Ability, Skill
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.search import reference
from starguild_desktop.services.system.dice import RandomDice
from tests.rules.games.starguild.tabletop import PACK, attack

COUNTS = {
    "regimes": 5,
    "worlds": 20,
    "professions": 24,
    "talents": 20,
    "attacks": 30,
    "armour": 6,
    "environments": 12,
    "dramas": 5,
    "npcs": 44,
}


@pytest.mark.parametrize(("table", "count"), COUNTS.items())
def test_counts_with_every_name_and_description_its_own(table, count):
    entries = getattr(PACK, table)
    assert len(entries) == len({each.name for each in entries}) == count
    assert len({each.description for each in entries} - {""}) == count


def test_it_says_that_it_is_our_own_writing():
    assert "own writing" in PACK.description


def test_the_texts_regimes_each_have_worlds_and_make_names():
    regimes = {"Gateway Alliance", "Holy Republic", "Keron Federation", "Martell Union", "League of Stars"}
    assert {each.name for each in PACK.regimes} == {each.regime for each in PACK.worlds} == regimes
    dice = RandomDice(1)
    for regime in PACK.regimes:
        made = {regime.make_name(dice) for _ in range(40)}
        assert len(made) > 30
        assert not any("{" in name for name in made)


def test_professions_are_core_or_frontier_and_a_few_are_both():
    regions = Counter(each.regions for each in PACK.professions)
    assert regions == {("Core",): 10, ("Frontier",): 10, ("Core", "Frontier"): 4}
    assert {skill for each in PACK.professions for skill in each.skills} == set(Skill)
    assert all(each.group for each in PACK.professions)


def test_handier_professions_bring_rivals_and_enemies():
    handy = {"aim", "brawl", "sneak", "pilot", "bluff", "coercion", "search", "sabotage"}

    def handiness(*contacts):
        return mean(len(handy & set(each.skills)) for each in PACK.professions if each.contact in contacts)

    assert handiness("enemy") > handiness("rival") > handiness("ally", "patron")


def test_the_texts_talents_are_there_and_each_talent_gives_two_advances():
    assert {"Brainy", "Fast", "Gonzo", "Addicted", "Romantic"} < {each.name for each in PACK.talents}
    assert {len(each.advances) for each in PACK.talents} == {2}
    assert all(each.prompt for each in PACK.talents)


def test_every_skill_has_specialties_including_the_texts():
    assert {each.skill for each in PACK.specialties} == set(Skill)
    held = {str(each).casefold() for each in PACK.specialties}
    from_the_text = {
        "pilot": ("pursuit", "targeting", "ecm", "navigation"),
        "drive": ("skimmers", "watercraft", "wheels", "dirigibles"),
        "leadership": ("inspiration",),
    }
    assert {f"{skill} ({name})" for skill, names in from_the_text.items() for name in names} < held


def test_everything_that_the_pack_refers_to_is_in_it():
    specialties, social = set(map(str, PACK.specialties)), {each.name for each in PACK.attacks if each.social}
    assert {str(world.specialty) for world in PACK.worlds} <= specialties
    assert {
        f"{each.skill.label} ({each.specialty})" for each in PACK.attacks if each.specialty
    } <= specialties
    talents = (advance for talent in PACK.talents for advance in talent.advances)
    for advance in (*talents, *(advance for npc in PACK.npcs for advance in npc.advances())):
        if advance.kind is AdvanceKind.SPECIALTY:
            assert str(advance) in specialties
        elif advance.kind in (AdvanceKind.EDGE, AdvanceKind.SAVE_SPECIALTY):
            assert advance.subject in social or Skill.read(advance.subject)


def test_every_npc_is_tagged_armed_and_within_the_limits():
    for npc in PACK.npcs:
        assert npc.tags and npc.attacks and npc.trained
        assert all(abs(npc.abilities[each]) <= 5 for each in Ability)
        assert all(named(npc.attacks, edge) for edge in npc.edges)
    assert {"Suit", "Rancher", "Guard"} < {npc.name for npc in PACK.npcs}


def test_the_ruled_weapons():
    ruled = {
        "Unarmed": (10, "brawl", "stun"),
        "Club": (13, "brawl", "stun"),
        "Knife": (12, "brawl", "lethal"),
        "Stunner": (18, "aim", "stun"),
        "Revolver": (15, "aim", "lethal"),
        "Rifle": (18, "aim", "lethal"),
        "Grenade": (20, "athletics", "lethal"),
    }
    assert {name: (attack(name).tn, attack(name).skill, attack(name).track) for name in ruled} == ruled
    assert [name for name in ruled if attack(name).several] == ["Grenade"]
    assert [each.dc for each in PACK.attacks if not each.social] == [10] * 20
    assert {each.bonus for each in PACK.armour} == {1, 2, 3, 4, 5}


def test_the_ruled_social_attacks():
    social = [each for each in PACK.attacks if each.social]
    assert {each.name: (each.skill, each.dc) for each in social} == {
        "Captivate": ("style", 20),
        "Seduce": ("persuade", 30),
        "Persuade": ("persuade", 20),
        "Dissemble": ("bluff", 20),
        "Swindle": ("bluff", 20),
        "Sow Distrust": ("bluff", 10),
        "Taunt": ("coercion", 20),
        "Intimidate": ("coercion", 20),
        "Peacemaker": ("comradeship", 20),
        "Frighten": ("coercion", 20),
    }
    assert {each.tn for each in social} == {15}
    assert [each.name for each in social if each.track is Track.HORROR] == ["Frighten"]


@pytest.mark.parametrize("mode", Mode)
def test_every_mode_has_environments_from_safe_to_dangerous(mode):
    tns = [each.tn for each in PACK.environments if mode in each.modes]
    assert min(tns) == 10
    assert 25 <= max(tns) <= 30


def test_each_drama_explains_its_three_boxes():
    assert [each.name for each in PACK.dramas] == [
        "Manhunt",
        "Hacking",
        "Infiltration",
        "Interrogation",
        "Battle",
    ]
    assert len({each.meaning(box) for each in PACK.dramas for box in (1, 2, 3)} - {""}) == 15


def test_the_reference_names_every_skill_and_box_as_the_games_own():
    text = " ".join(entry.text for entry in reference(GAMES["starguild"]) if entry.source == "game")
    words = (*(skill.label for skill in Skill), *(box for track in Track for box in track.boxes))
    assert [word for word in words if word not in text] == []


def test_the_reference_gives_our_defaults_as_ours():
    house, text = HouseRules(), " ".join(e.text for e in reference(GAMES["starguild"]) if e.source == "ours")
    words = dict(enumerate(("one", "two", "three", "four", "five", "six"), 1))
    claims = [
        f"pool holds {house.conviction_pool} points",
        f"a check takes {words[house.conviction_per_check]} point",
        f"Haste costs -{house.hasty_penalty} ",
        f"Dazed costs -{house.dazed_penalty} ",
        f"{words[house.actions]} actions each round",
        f"by default, {house.turn_order_ability.label}",
        f"an edge adds {house.edge_bonus} ",
        f"{words[house.chase_wins]} round wins end",
        f"a Crash is {house.crash_extra} harder",
        f"Medic check, DC {house.medic_dc} ",
        f"each level buys {words[house.advances_per_level]} advance",
        *(f"TN {tn}" for *_, tn in chase.APPROACHES),
    ]
    assert [claim for claim in claims if claim not in text] == []
