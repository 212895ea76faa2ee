"""Every example and figure that the game's text works out, under its own name."""

import pytest

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.starguild import creation
from starguild_desktop.rules.games.starguild.actions import resolve
from starguild_desktop.rules.games.starguild.checks import DIFFICULTIES, assistance, task_progress
from starguild_desktop.rules.games.starguild.exchange import Check
from starguild_desktop.rules.games.starguild.house_rules import HouseRules
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.stats import Advance, Specialty
from starguild_desktop.rules.games.starguild.scene_kinds import Fight, Freeplay, Task
from starguild_desktop.rules.games.starguild.scenes import tasks
from starguild_desktop.rules.games.starguild.sheets.cards import npc_card
from starguild_desktop.rules.games.starguild.skills import Ability, Skill
from starguild_desktop.rules.games.starguild.tracks import HORROR_EXAMPLES, Track
from starguild_desktop.rules.play.levels import rank_of
from tests.rules.games.starguild.tabletop import PACK, Tabletop, attack, hero, npc

HOUSE = HouseRules()
DIRIGIBLES = Advance.specialty(Specialty(skill="drive", name="dirigibles"))


def trained_as(profession, *free):
    character = creation.choose_profession(Character(id="new"), named(PACK.professions, profession))
    for skill in free:
        character = creation.toggle_skill(character, Skill(skill))
    return Actor.of_character(character, HOUSE)


def test_the_miner_trained_in_pilot_and_style():
    miner = trained_as("Miner", "pilot", "style")
    assert len(miner.stats.trained) == 6
    assert [miner.check(skill).value for skill in (Skill.PILOT, Skill.STYLE, Skill.BLUFF)] == [5, 5, 0]


def test_the_socialite_trained_in_brawl_and_sneak():
    socialite = trained_as("Socialite", "brawl", "sneak")
    assert [socialite.check(skill).value for skill in socialite.stats.trained] == [5] * 6
    assert {Skill.BRAWL, Skill.SNEAK} < set(socialite.stats.trained)


@pytest.mark.parametrize(
    ("ability", "skills", "saves"),
    [
        ("passion", "bluff coercion comradeship craft disguise leadership persuade style", "social horror"),
        (
            "intellect",
            "commerce intuition knowledge medic programming sabotage search technical",
            "chase drama",
        ),
        ("physique", "aim athletics beastmaster brawl drive pilot sneak survival", "stun lethal"),
    ],
)
def test_each_ability_adds_to_eight_skills_and_two_saves(ability, skills, saves):
    actor = Actor.of_character(hero("Ann", **{ability: 3}), HOUSE)
    assert [skill for skill in Skill if actor.check(skill).value == 3] == skills.split()
    assert [track for track in Track if actor.save(track).value == 3] == saves.split()


def test_a_dirigible_specialty_without_training_is_as_good_as_training():
    specialist = Actor.of_character(hero("Ann", gifts=[DIRIGIBLES]), HOUSE)
    assert specialist.check(Skill.DRIVE, "dirigibles").value == 5
    assert specialist.check(Skill.DRIVE, "skimmers").value == 0


def test_training_and_a_dirigible_specialty_make_ten():
    expert = Actor.of_character(hero("Ann", "drive", gifts=[DIRIGIBLES]), HOUSE)
    assert expert.check(Skill.DRIVE, "Dirigibles").value == 10


def test_the_four_standard_difficulties():
    assert dict(DIFFICULTIES) == {10: "Routine", 20: "Difficult", 30: "Exceptional", 40: "Impossible"}


def test_a_check_of_19_against_dc_10_is_one_success():
    assert task_progress(19 - 10) == (1, 0)


def test_a_check_of_20_against_dc_10_is_two_successes():
    assert task_progress(20 - 10) == (2, 0)


def test_a_check_of_8_against_dc_10_is_one_failure():
    assert task_progress(8 - 10) == (0, 1)


def test_every_ten_under_the_dc_is_another_failure():
    assert [task_progress(-short)[1] for short in (9, 10, 19, 20)] == [1, 2, 2, 3]


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ([8, 8, 8, 20, 20], "The task succeeds only just (degree 1)"),
        ([20, 20], "The task succeeds comprehensively (degree 4)"),
    ],
    ids=["one point just squeaks through", "four points is comprehensive"],
)
def test_degree_of_victory(faces, words):
    top = Tabletop(Task(id="task", name="Lock"), hero("Ann")).seat()
    for face in faces:
        top.act(resolve.play_round, faces=[face])
    assert tasks.ending_words(top.table) == (words,)


def test_assisting_with_13_gives_2():
    top = Tabletop(Freeplay(id="free", name="Free"), hero("Ann"), hero("Bo"))
    top.act(resolve.check, Check(actors=["Ann"], skill="search", helper="Bo"), faces=[13, 8])
    assert (top.scene.exchange.rolls[-1].total, top.scene.exchange.rolls[-1].result) == (10, "Success")


def test_assisting_with_10_gives_1():
    assert assistance(10) == 1


def test_sowing_distrust_is_routine_and_seduction_exceptional():
    assert (attack("Sow Distrust").dc, attack("Seduce").dc) == (10, 30)


def test_a_social_check_that_beats_the_dc_by_10_adds_5_to_the_tn():
    top = Tabletop(Fight(id="bar", name="Bar"), hero("Ann"), weapon_criticals=False).seat().add()
    tns = []
    for face in (19, 20):
        top.strike("Ann", "Sow Distrust", "Mook 1", faces=[face, 20])
        tns.append(top.scene.exchange.rolls[-1].target.value)
    assert tns == [15, 20]


def test_the_four_example_horror_tns():
    assert [tn for tn, _ in HORROR_EXAMPLES] == [10, 15, 20, 30]


def test_a_kick_then_a_chair_then_one_more_blow_knocks_you_out():
    top = Tabletop(Fight(id="bar", name="Bar"), hero("Ann")).seat().add(count=2)
    top.strike("Mook 1", "Unarmed", "Ann", faces=[10, 9])
    assert top.marks("Ann") == ["Staggered"]
    top.strike("Mook 2", "Club", "Ann", faces=[10, 12])
    assert (top.scene.exchange.rolls[-1].margin, top.marks("Ann")) == (-1, ["Staggered", "Stunned"])
    top.strike("Mook 1", "Unarmed", "Ann", faces=[10, 9])
    assert top.marks("Ann") == ["Staggered", "Stunned", "Unconscious"]


def test_the_rancher_saves_at_0_but_at_5_against_intimidation_or_taunting():
    rancher = Actor.of_npc(npc("Rancher"), 0, HOUSE)
    saves = [rancher.save_against(attack(name)).value for name in ("Persuade", "Intimidate", "Taunt")]
    assert saves == [0, 5, 5]
    social = npc_card(npc("Rancher"), 0, HOUSE).columns[0][1]
    assert (social.label, social.value) == ("Social save", "+0*")


def test_the_rancher_intimidates_then_shoots_then_draws_a_knife():
    lines = npc_card(npc("Rancher"), 0, HOUSE).section("Conflict").lines
    assert [line.label for line in lines] == ["Intimidate", "Revolver", "Knife"]


def test_the_suit_sows_distrust_then_dissembles_then_makes_peace():
    lines = npc_card(npc("Suit"), 0, HOUSE).section("Conflict").lines
    assert [line.label for line in lines] == ["Sow Distrust", "Dissemble", "Peacemaker"]


def test_an_npcs_ability_bonus_is_its_untrained_check():
    rancher = Actor.of_npc(npc("Rancher"), 4, HOUSE)
    assert rancher.ability(Ability.PHYSIQUE).value == rancher.check(Skill.PILOT).value == 6


def test_the_ranks_from_novice_to_legendary():
    ranks = ["Novice", "Experienced", "Veteran", "Elite", "Legendary"]
    assert [rank_of(level) for level in range(10)] == [each for each in ranks for _ in range(2)]
