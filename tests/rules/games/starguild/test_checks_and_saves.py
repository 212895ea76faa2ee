"""Checks, the save ladder, attacks, threats and conviction, through the real procedures."""

import pytest

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starguild.actions import resolve, roster
from starguild_desktop.rules.games.starguild.checks import assistance, judge_check
from starguild_desktop.rules.games.starguild.exchange import Check, Strike, Threat
from starguild_desktop.rules.games.starguild.people.stats import Advance, Armour, Specialty
from starguild_desktop.rules.games.starguild.scene_kinds import Fight, Freeplay
from starguild_desktop.rules.games.starguild.scenes import recovery, turns
from starguild_desktop.rules.games.starguild.tracks import PERSONAL, Track, judge_save
from starguild_desktop.services.games.starguild.game import GAME
from tests.rules.games.starguild.tabletop import RULES, Tabletop, attack, hero, shift_level

BOXES = {
    "social": ("Persuaded", "Convinced", "Overwhelmed"),
    "horror": ("Fear", "Terror", "Horror"),
    "chase": ("Collision", "Crash", "Caught"),
    "drama": ("Crisis", "Disaster", "Catastrophe"),
    "stun": ("Staggered", "Stunned", "Unconscious"),
    "lethal": ("Injured", "Wounded", "Dying"),
}


def free(*party, **house):
    return Tabletop(Freeplay(id="free", name="Free"), *(party or map(hero, ("Ann", "Bo", "Cy"))), **house)


def brawl(ann=None, **house):
    return Tabletop(Fight(id="bar", name="Bar"), ann or hero("Ann"), **house).seat().add(count=2)


def last(top):
    return top.scene.exchange.rolls[-1]


def threaten(top, track, tn, *faces, targets=("Ann",), name="Danger"):
    return top.act(resolve.threaten, Threat(name=name, track=track, tn=tn, targets=targets), faces=faces)


@pytest.mark.parametrize(
    ("margin", "ordinary", "hazardous"),
    [
        (10, "Critical", "Critical"),
        (9, "Success", "Success"),
        (0, "Success", "Success"),
        (-1, "Yes, but", "Yes, but"),
        (-9, "Yes, but", "Yes, but"),
        (-10, "Yes, but", "Disaster"),
        (-11, "Possible disaster", "Disaster"),
    ],
)
def test_check_results(margin, ordinary, hazardous):
    assert (judge_check(margin), judge_check(margin, hazardous=True)) == (ordinary, hazardous)


def test_a_check_names_every_term():
    locks = Advance.specialty(Specialty(skill="sabotage", name="locks"))
    top = free(hero("Ann", "sabotage", intellect=2, level=3, gifts=[locks]))
    declared = Check(actors=["Ann"], skill="sabotage", specialty="locks", dc=20, hasty=True, modifier=-1)
    top.act(resolve.check, declared, faces=[16])
    working = "d20 (16) + 2 Intellect + 3 level + 5 trained + 5 locks − 10 hasty − 1 circumstance"
    assert (last(top).working(), last(top).total, last(top).result) == (working, 20, "Success")


def test_natural_1_and_20_are_ordinary():
    top = free()
    top.act(resolve.check, Check(actors=["Ann"], skill="aim", dc=21), faces=[20])
    assert last(top).result == "Yes, but"
    top.act(resolve.check, Check(actors=["Ann"], skill="aim", dc=1), faces=[1])
    assert last(top).result == "Success"


def test_half_level_touches_only_a_characters_skill_checks():
    top = brawl(hero("Ann", level=5), half_level=True).add(level=5)
    ann, revolver = top.actor("Ann"), attack("Revolver")
    assert [ann.attack_bonus(revolver).value, ann.tn(revolver).value, ann.save(Track.STUN).value] == [
        2,
        20,
        5,
    ]
    assert top.actor("Mook 3").attack_bonus(revolver).value == 5


def test_assistance_rounds_up_and_is_never_a_penalty():
    assert [assistance(total) for total in (-15, 0, 1, 20, 21)] == [0, 0, 1, 2, 3]


def test_inspiration_is_rolled_with_leadership_and_adds_to_assistance():
    inspiration = Advance.specialty(Specialty(skill="leadership", name="inspiration"))
    top = free(hero("Ann"), hero("Bo", "search"), hero("Cy", "leadership", gifts=[inspiration]))
    top.act(
        resolve.check, Check(actors=["Ann"], skill="search", helper="Bo", inspirer="Cy"), faces=[6, 11, 4]
    )
    assert last(top).working() == "d20 (4) + 0 Intellect + 2 assistance + 3 inspiration"


@pytest.mark.parametrize(
    "helping", [{"helper": "Ann"}, {"inspirer": "Ann"}, {"helper": "Bo", "inspirer": "Bo"}]
)
def test_nobody_helps_themselves_or_helps_twice(helping):
    with pytest.raises(Refusal):
        free().act(resolve.check, Check(actors=["Ann"], skill="search", **helping))


@pytest.mark.parametrize(
    ("faces", "result"), [([10, 9], "passes"), ([10, 9, 9], "fails"), ([10, 10, 1], "passes")]
)
def test_a_group_passes_if_half_succeed(faces, result):
    top = free()
    top.act(resolve.check, Check(actors=list(top.party)[: len(faces)], skill="sneak"), faces=faces)
    assert top.said[-1] == f"The group {result}"


def test_a_group_check_does_not_count_hidden_people_aloud():
    top = brawl().add(hidden=True)
    top.act(resolve.check, Check(actors=["Ann", top.id("Mook 3")], skill="sneak"), faces=[10, 10])
    assert [words for words, _ in top.public.rolls] == ["Ann tries Sneak: Success"]


@pytest.mark.parametrize("track", BOXES)
def test_the_ladder(track):
    first, second, third = BOXES[track]
    rungs = {10: "Unaffected", 9: "Dazed", 0: "Dazed", -1: first, -9: first, -10: second, -19: second}
    for margin, result in (rungs | {-20: third, -45: third}).items():
        top = free()
        threaten(top, track, 10 - margin, 10)
        assert last(top).result == result
        assert top.marks("Ann") == [result] * (margin < 0 and track in PERSONAL)
        assert top.actor("Ann").condition.dazed == (result == "Dazed")


@pytest.mark.parametrize(
    ("margin", "marked", "result"),
    [
        (-1, {1}, "Stunned"),
        (-1, {1, 2}, "Unconscious"),
        (-1, {2}, "Staggered"),
        (-10, {1}, "Stunned"),
        (-10, {2}, "Unconscious"),
        (-10, {2, 3}, "Off the track"),
        (-20, {3}, "Off the track"),
        (-1, {1, 2, 3}, "Off the track"),
        (0, {1, 2, 3}, "Dazed"),
    ],
)
def test_getting_worse(margin, marked, result):
    assert judge_save(margin, marked).word(Track.STUN) == result


def test_off_the_track_changes_nothing_and_says_so():
    top = free()
    threaten(top, "lethal", 30, 1)
    before = top.party["Ann"]
    threaten(top, "lethal", 30, 1)
    assert top.party["Ann"] == before
    assert top.said[-1] == "Ann is Off the track"


@pytest.mark.parametrize(
    ("track", "actions", "prone"),
    [
        ("stun", [2, 1, 0], True),
        ("lethal", [2, 1, 0], True),
        ("horror", [2, 1, 0], False),
        ("social", [2, 2, 2], False),
    ],
)
def test_what_each_box_costs(track, actions, prone):
    top, seen = free(), []
    for _ in range(3):
        threaten(top, track, 11, 10)
        seen.append(top.actor("Ann").condition)
    assert [condition.actions(top.house) for condition in seen] == actions
    assert [condition.prone for condition in seen[:2]] == [False, prone]


def test_dazed_is_one_flag_and_costs_5_on_every_save():
    top = free()
    threaten(top, "stun", 10, 10)
    threaten(top, "social", 10, 15)
    assert {top.actor("Ann").save(track).value for track in Track} == {-5}
    assert top.actor("Ann").attack_bonus(attack("Knife")).value == 0


def test_armour_helps_only_against_stun_and_lethal():
    ann = free(hero("Ann", level=2, save_bonus=1, armour=Armour(name="Vest", bonus=3))).actor("Ann")
    assert [ann.save(track).value for track in Track] == [3, 3, 3, 3, 6, 6]


def test_a_save_specialty_for_one_track_helps_only_there():
    fire = Advance(kind="save_specialty", subject="Fire", detail="lethal")
    ann = free(hero("Ann", gifts=[fire])).actor("Ann")
    assert [ann.save(Track.LETHAL, "fire").value, ann.save(Track.HORROR, "fire").value] == [5, 0]


def test_an_edge_raises_only_its_own_social_attack():
    edges = [Advance(kind="edge", subject=name) for name in ("Taunt", "Revolver")]
    ann = free(hero("Ann", passion=1, level=2, gifts=edges)).actor("Ann")
    assert [ann.tn(attack(name)).value for name in ("Taunt", "Intimidate", "Revolver")] == [20, 18, 17]


def test_an_attack_runs_check_tn_save_and_box():
    top = brawl(hero("Ann", "aim", physique=2, level=4))
    top.strike("Ann", "Revolver", "Mook 1", faces=[6, 10])
    assert [(entry.text(), entry.detail) for entry in top.log[-2:]] == [
        ("Ann hits Mook 1 with Revolver", "Aim check 6 + 11 = 17 against DC 10, made by 7"),
        ("Mook 1 is Wounded", "Lethal save 10 + 0 = 10 against TN 21, failed by 11. Knocked prone"),
    ]


def test_a_miss_asks_for_no_save():
    top = brawl()
    top.strike("Ann", "Revolver", "Mook 1", faces=[9])
    assert [roll.result for roll in top.scene.exchange.rolls] == ["Miss"]


@pytest.mark.parametrize(("house", "tn"), [({}, 15), ({"weapon_criticals": True}, 20)])
def test_a_weapons_critical(house, tn):
    top = brawl(**house)
    top.strike("Ann", "Revolver", "Mook 1", faces=[20, 20])
    assert last(top).target.value == tn


def test_the_targets_level_can_add_to_a_weapons_dc_but_not_a_social_one():
    target = brawl(dc_adds_level=True).add(level=4).actor("Mook 3")
    assert [target.dc(attack(name)).value for name in ("Revolver", "Taunt")] == [14, 20]


def test_a_grenade_is_one_check_and_a_save_each():
    top = brawl()
    top.strike("Ann", "Grenade", "Mook 1", "Mook 2", faces=[10, 19, 10])
    assert [top.marks("Mook 1"), top.marks("Mook 2")] == [["Injured"], ["Wounded"]]


def test_a_players_die_is_awaited_and_holds_up_play():
    top = brawl(players_type=True)
    top.strike("Mook 1", "Knife", "Ann", faces=[10])
    with pytest.raises(Refusal, match="Ann’s lethal save is waiting"):
        top.strike("Mook 2", "Knife", "Ann")
    with pytest.raises(Refusal, match="A d20 has no face 21"):
        top.act(resolve.answer, 21)
    top.act(resolve.answer, 11)
    assert (top.marks("Ann"), top.scene.awaiting) == (["Injured"], False)


def test_dropping_leaves_what_was_rolled():
    top = free(players_type=True)
    threaten(top, "horror", 15, targets=("Ann", "Bo"))
    top.act(resolve.answer, 14)
    top.act(resolve.drop)
    assert (top.marks("Ann"), top.marks("Bo"), top.scene.awaiting) == (["Fear"], [], False)


def test_dropping_one_save_against_a_grenade_leaves_the_rest():
    top = brawl(referee_types=True).add(count=1)
    top.strike("Ann", "Grenade", "Mook 1", "Mook 2", "Mook 3", faces=[10])
    top.act(resolve.drop)
    top.act(resolve.answer, 1)
    top.act(resolve.answer, 1)
    for _ in range(2):
        assert [bool(top.marks(f"Mook {n}")) for n in (1, 2, 3)] == [False, True, True]
        assert not top.scene.awaiting
        top.house = top.house.but(conviction_per_check=2)
        top.act(resolve.spend_conviction, 1)  # which judges it all again


def test_a_group_check_goes_on_without_a_dropped_helper_or_member():
    top = free(*map(hero, ("Ann", "Bo", "Cy", "Di")), players_type=True)
    top.act(resolve.check, Check(actors=("Ann", "Bo", "Cy"), skill="sneak", helper="Di"))
    top.act(resolve.drop)
    top.act(resolve.drop)
    top.act(resolve.answer, 20)
    top.act(resolve.answer, 1)
    assert top.scene.exchange.conclusion == "The group passes: 1 of 2 succeeded."


def test_removing_whoever_is_awaited_moves_on_to_the_next():
    top = brawl(referee_types=True)
    top.strike("Ann", "Grenade", "Mook 1", "Mook 2", faces=[10])
    top.act(GAME.rules.remove, [top.id("Mook 1")])
    assert top.scene.exchange.awaiting.name == "Mook 2"


def test_a_social_mark_records_who_with_what_and_for_how_long():
    top = brawl()
    top.strike("Ann", "Taunt", "Mook 1", faces=[20, 5])
    (mark,) = top.actor("Mook 1").condition.marks
    assert mark.story(top.house) == "Convinced by Ann with Taunt, for 1 day"


def test_the_one_day_bar_is_per_attacker_attack_and_target():
    top = brawl()
    top.strike("Ann", "Taunt", "Mook 1", faces=[19])

    def barred(attacker, name, target):
        declared = Strike(attacker=top.id(attacker), targets=[top.id(target)], attack=attack(name), dc=20)
        return bool(resolve.strike_warnings(top.table, declared))

    assert barred("Ann", "Taunt", "Mook 1")
    assert not barred("Mook 2", "Taunt", "Mook 1")
    assert not barred("Ann", "Intimidate", "Mook 1")
    assert not barred("Ann", "Taunt", "Mook 2")
    top.strike("Ann", "Taunt", "Mook 1", faces=[19])
    assert "Ann tries anyway Override" in top.said


def test_conviction_turns_a_miss_into_a_hit():
    top = brawl()
    top.strike("Ann", "Revolver", "Mook 1", faces=[7])
    top.act(resolve.spend_conviction, 3, faces=[14])
    assert (top.marks("Mook 1"), top.actor("Ann").conviction) == (["Injured"], 4)
    assert not any("misses" in words for words in top.said)


def test_conviction_judges_the_save_again_with_the_same_face():
    top = brawl(weapon_criticals=True)
    top.strike("Ann", "Revolver", "Mook 1", faces=[18, 8])
    assert top.marks("Mook 1") == ["Injured"]
    top.act(resolve.spend_conviction, 2)
    assert (last(top).face, last(top).target.value, top.marks("Mook 1")) == (8, 20, ["Wounded"])


def test_conviction_takes_back_dazed_and_the_bar():
    top = brawl(weapon_criticals=True)
    top.strike("Ann", "Revolver", "Mook 1", faces=[18, 16])
    top.act(resolve.spend_conviction, 2)
    assert (top.marks("Mook 1"), top.actor("Mook 1").condition.dazed) == (["Injured"], False)
    top.strike("Ann", "Taunt", "Mook 2", faces=[19])
    top.act(resolve.spend_conviction, 1, faces=[14])
    assert (top.marks("Mook 2"), top.actor("Mook 2").condition.bars) == (["Persuaded"], ())


def test_conviction_keeps_the_referees_hand_edits():
    top = brawl(weapon_criticals=True)
    top.strike("Ann", "Revolver", "Mook 1", faces=[18, 8])
    top.act(recovery.toggle_box, top.id("Mook 1"), Track.HORROR, 1)
    top.act(roster.relabel, top.id("Mook 2"), "Boss")
    top.act(resolve.spend_conviction, 2)
    assert (top.marks("Mook 1"), top.order[-1]) == (["Fear", "Wounded"], "Boss")


def test_conviction_adds_to_the_roll_as_it_was_even_if_an_effect_has_ended():
    top = brawl()
    top.act(resolve.start_fight, faces=[20, 10, 5])
    top.act(RULES.order.add_effect, ["Ann"], "Aiming", top.id("Mook 1"), 1, checks=4)
    top.strike("Ann", "Revolver", "Mook 1", faces=[5])
    top.act(turns.ORDER.next_turn)
    assert not top.scene.effects
    top.act(resolve.spend_conviction, 1, faces=[14])
    assert (top.scene.exchange.rolls[0].total, top.marks("Mook 1")) == (10, ["Injured"])


def test_conviction_on_a_helpers_roll_reaches_the_check():
    top = free()
    top.act(resolve.check, Check(actors=["Ann"], skill="search", helper="Bo"), faces=[10, 8])
    top.act(resolve.spend_conviction, 1, "assistance:Bo")
    assert (last(top).result, top.actor("Bo").conviction, top.actor("Ann").conviction) == ("Success", 4, 5)


def test_conviction_is_one_point_a_check_unless_the_house_allows_more():
    for allowed in (1, 2):
        top = free(conviction_per_check=allowed)
        top.act(resolve.check, Check(actors=["Ann"], skill="aim"), faces=[1])
        for _ in range(allowed):
            top.act(resolve.spend_conviction, 6)
        with pytest.raises(Refusal, match="already spent"):
            top.act(resolve.spend_conviction, 6)
        assert last(top).total == 1 + 6 * allowed


def test_conviction_is_not_for_saves_unless_the_house_allows_it():
    top = free()
    threaten(top, "stun", 20, 10)
    with pytest.raises(Refusal, match="not saves"):
        top.act(resolve.spend_conviction, 1)
    top.house = top.house.but(conviction_on_saves=True)
    top.act(resolve.spend_conviction, 1)
    assert (top.marks("Ann"), top.actor("Ann").condition.prone) == (["Staggered"], False)


@pytest.mark.parametrize(
    ("spent", "attacker", "face", "why"),
    [(5, "Ann", 1, "no conviction left"), (0, "Mook 2", 1, "player character"), (0, "Ann", 7, "no face 7")],
)
def test_conviction_is_refused(spent, attacker, face, why):
    top = brawl(hero("Ann", conviction_spent=spent))
    top.strike(attacker, "Knife", "Mook 1", faces=[1])
    with pytest.raises(Refusal, match=why):
        top.act(resolve.spend_conviction, face)


def test_conviction_judges_the_save_with_the_numbers_that_it_had():
    top = brawl(weapon_criticals=True)
    mook = top.id("Mook 1")
    top.act(recovery.toggle_flag, mook, "dazed")
    top.act(recovery.toggle_box, mook, Track.LETHAL, 1)
    top.strike("Ann", "Revolver", "Mook 1", faces=[18, 19])
    top.act(recovery.toggle_flag, mook, "dazed")
    top.act(recovery.toggle_box, mook, Track.LETHAL, 1)
    top.act(shift_level, [mook], 9)
    top.party["Ann"] = top.party["Ann"].but(level=5)
    top.act(resolve.spend_conviction, 2)
    assert (last(top).total, last(top).target.value, top.marks("Mook 1")) == (14, 20, ["Wounded"])


def test_conviction_lapses_when_the_following_turn_ends():
    top = brawl()
    top.act(resolve.start_fight, faces=[20, 10, 5])
    top.strike("Ann", "Revolver", "Mook 1", faces=[5])
    top.act(turns.ORDER.next_turn)
    assert resolve.open_to_conviction(top.table).face == 5
    top.act(turns.ORDER.next_turn)
    with pytest.raises(Refusal, match="moved on"):
        top.act(resolve.spend_conviction, 6)


def test_a_check_by_someone_out_of_action_is_an_override():
    top, declared = free(), Check(actors=["Ann"], skill="search", helper="Bo")
    assert resolve.check_warnings(top.table, declared) == []
    top.act(recovery.toggle_box, "Ann", Track.LETHAL, 3)
    assert resolve.check_warnings(top.table, declared) == ["Ann is out of action"]
    top.act(resolve.check, declared, faces=[5, 5])
    assert "Ann tries anyway Override" in top.said


def test_one_term_totals_dangers_and_criticals_read_plainly():
    top = brawl(hero("Ann", intellect=1))
    assert top.actor("Ann").save(Track.CHASE).explained() == "+1 from Intellect"
    assert top.actor("Ann").dc(attack("Knife")).explained(sign=False) == "10"
    threaten(top, "lethal", 15, 14, name="a Collision")
    assert top.actor("Ann").condition.marks[0].story(top.house) == "Injured from a Collision, 1 day to clear"
    top.strike("Ann", "Revolver", "Mook 1", faces=[20, 20])
    assert top.said[-2] == "Ann hits Mook 1 with Revolver: Critical"
