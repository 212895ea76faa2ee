"""Chases, dramas and tasks."""

import pytest

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.starguild.actions import resolve, roster
from starguild_desktop.rules.games.starguild.house_rules import FORMER_RULES
from starguild_desktop.rules.games.starguild.odds import chase_odds
from starguild_desktop.rules.games.starguild.people.content import Environment, Mode
from starguild_desktop.rules.games.starguild.people.stats import Advance
from starguild_desktop.rules.games.starguild.scene_kinds import Chase, Drama, Fight, Task
from starguild_desktop.rules.games.starguild.scenes import chase, lanes, tasks
from starguild_desktop.rules.play.lanes import CAUGHT
from starguild_desktop.rules.play.scene import Side
from starguild_desktop.services.games.starguild.game import GAME
from tests.rules.games.starguild.tabletop import PACK, Tabletop, hero, npc, shift_level

BARE = {"enclosed_protection": 0}


def pursuit(tn=10, mode="foot", *, party=(), pursuers=1, **house):
    """Ann flees. Faces go: her check, each pursuer's, then the losers' saves."""
    scene = Chase(id="chase", name="Chase", mode=mode, environment=Environment(name="Road", tn=tn))
    return Tabletop(scene, *(party or [hero("Ann")]), **house).seat().add(count=pursuers)


def drama(kind, ann=None):
    return Tabletop(
        Drama(id="drama", name="Drama", drama=named(PACK.dramas, kind)), ann or hero("Ann")
    ).seat()


def task(sides=1, house=None, **fields):
    top = Tabletop(Task(id="task", name="Task", **fields), hero("Ann"), **house or {}).seat()
    return top.add(count=sides - 1) if sides > 1 else top


def play(top, *rounds):
    for faces in rounds:
        top.act(resolve.play_round, faces=faces)
    return top


def tallies(top):
    return [(lane.wins, lane.losses) for lane in top.scene.lanes]


@pytest.mark.parametrize(
    ("mode", "skill", "mark"),
    [
        ("foot", "Athletics", "Staggered"),
        ("mounted", "Beastmaster", "Staggered"),
        ("vehicle", "Drive", "Injured"),
        ("space", "Pilot", "Injured"),
    ],
)
def test_each_mode_has_its_skill_and_its_damage(mode, skill, mark):
    top = play(pursuit(15, mode, **BARE), [5, 6, 14, 14])
    assert top.scene.exchange.rolls[0].title == f"{skill} check"
    assert (top.scene.lanes[0].boxes, top.marks("Ann")) == ((1,), [mark])


def test_a_tie_wins_nothing_and_nobody_saves():
    assert tallies(play(pursuit(), [7, 7])) == [(0, 0), (0, 0)]


@pytest.mark.parametrize(("faces", "how"), [([9, 8, 20], "escaped"), ([8, 9, 20], "caught")])
@pytest.mark.parametrize("wins", [2, 4])
def test_enough_rounds_won_end_it(faces, how, wins):
    top = play(pursuit(chase_wins=wins), *[faces] * (wins - 1))
    assert not top.scene.over
    assert play(top, faces).scene.outcome == how
    with pytest.raises(Refusal, match="It is over"):
        play(top, [])


@pytest.mark.parametrize(("faces", "how"), [([9, 8, 5], "escaped"), ([8, 9, 5], "caught")])
def test_whichever_side_marks_caught_loses(faces, how):
    assert play(pursuit(25), faces).scene.outcome == how


def test_damage_follows_the_box_actually_marked():
    top = play(pursuit(15), [5, 6, 14, 14])
    assert top.scene.exchange.rolls[-1].target.value == 15
    play(top, [5, 6, 14, 20])
    assert (top.scene.lanes[0].boxes, top.scene.exchange.rolls[-1].target.value) == ((1, 2), 20)


def test_everyone_aboard_saves_and_the_best_drives():
    top = pursuit(15, "vehicle", party=[hero("Ann"), hero("Bo", "drive")], **BARE)
    play(top, [1, 20, 14, 14, 5])
    assert top.scene.lanes[0].riders == ("Bo", "Ann")
    assert [top.marks("Bo"), top.marks("Ann")] == [["Injured"], ["Wounded"]]


@pytest.mark.parametrize(
    ("mode", "enclosed", "house", "added"),
    [
        ("vehicle", True, {}, 10),
        ("vehicle", False, {}, 5),
        ("space", False, {}, 10),
        ("foot", True, {}, 0),
        ("vehicle", True, FORMER_RULES, 0),
    ],
)
def test_a_vehicle_protects_those_aboard(mode, enclosed, house, added):
    top = pursuit(15, mode, **house)
    top.act(lanes.edit_lane, top.scene.lanes[0].id, enclosed=enclosed)
    assert play(top, [5, 6, 14, 3]).scene.exchange.rolls[-1].total == 3 + added


@pytest.mark.parametrize(("house", "marks"), [({}, False), (FORMER_RULES, True)])
def test_a_damage_save_dazes_only_by_the_old_rules(house, marks):
    assert play(pursuit(15, **house), [5, 6, 14, 16]).actor("Ann").condition.dazed == marks


def test_a_passenger_may_assist():
    top = pursuit(party=[hero("Ann"), hero("Bo")])
    top.act(lanes.edit_lane, top.scene.lanes[0].id, helper="Bo")
    assert tallies(play(top, [13, 8, 9, 20]))[1] == (0, 1)


def test_dazed_lasts_through_the_next_round():
    top = play(pursuit(), [5, 6, 10])
    assert top.actor("Ann").condition.dazed
    play(top, [5, 6, 15])
    assert (top.scene.exchange.rolls[-1].total, top.actor("Ann").condition.dazed) == (10, True)
    assert not play(top, [7, 7]).actor("Ann").condition.dazed


def test_the_environment_changes_between_rounds_only():
    top = pursuit(players_type=True)
    top.act(chase.set_environment, Environment(name="Traffic", tn=30))
    top.act(resolve.play_round)
    with pytest.raises(Refusal, match="waiting"):
        top.act(chase.set_environment, Environment(name="Road", tn=10))
    top.act(resolve.answer, 5, faces=[6])
    assert top.scene.exchange.awaiting.target.value == 30


def test_pursuers_keep_their_own_tallies_and_the_quarry_saves_once():
    top = play(pursuit(pursuers=3), [10, 11, 12, 9, 20, 20])
    assert tallies(top)[1:] == [(1, 0), (1, 0), (0, 1)]
    assert [roll.name for roll in top.scene.exchange.rolls if roll.track] == ["Ann", "Mook 3"]


def test_the_quarry_escapes_only_when_it_has_beaten_them_all():
    top = play(pursuit(pursuers=2, chase_wins=2), [10, 9, 10, 20], [10, 9, 9, 20, 20])
    assert not top.scene.over
    assert play(top, [10, 9, 20]).scene.outcome == "escaped"


def test_removing_the_last_pursuer_still_running_ends_it():
    top = play(pursuit(pursuers=2, chase_wins=1), [10, 9, 10, 20])
    top.act(GAME.rules.remove, [top.id("Mook 2")])
    assert top.scene.status() == "Ended"


def test_a_new_quarry_does_not_inherit_tallies():
    for swap in (True, False):
        top = play(pursuit(pursuers=2), [10, 11, 9, 20, 20])
        top.act(*(lanes.lead_with, top.scene.lanes[1].id) if swap else (GAME.rules.remove, ["Ann"]))
        assert set(tallies(top)) == {(0, 0)}


def test_choosing_the_same_quarry_loses_nothing():
    top = play(pursuit(), [10, 9, 20])
    with pytest.raises(Refusal, match="already"):
        top.act(lanes.lead_with, top.scene.lanes[0].id)


def test_conviction_can_turn_a_lost_chase_round():
    top = play(pursuit(25), [8, 9, 5])
    top.act(resolve.spend_conviction, 2, faces=[20, 20])
    assert (top.scene.over, top.scene.round, tallies(top)[1]) == (False, 1, (0, 1))
    assert [lane.boxes for lane in top.scene.lanes] == [(), (1,)]


def test_the_referee_can_call_an_ending_and_take_it_back():
    top = pursuit()
    top.act(chase.CHASE.call, CAUGHT)
    assert top.scene.over
    top.act(chase.CHASE.call, "")
    assert not top.scene.over
    top.act(chase.CHASE.set_tally, top.scene.lanes[1].id, "losses", 4)
    with pytest.raises(Refusal, match="Change a tally"):
        top.act(chase.CHASE.call, "")
    top.act(chase.CHASE.set_tally, top.scene.lanes[1].id, "losses", 3)
    assert not top.scene.over


def test_a_hidden_pursuer_does_not_show_in_the_quarrys_lead():
    top = play(pursuit().add(hidden=True), [10, 9, 10, 20])
    assert [(row.name, row.reached) for row in top.public.rows] == [("Ann", 1), ("Mook 1", 0)]
    assert "Mook 2" not in repr(top.public)


def test_changing_the_mode_before_the_start_chooses_the_driver_again():
    top = pursuit(party=[hero("Ann", "athletics"), hero("Bo", "pilot")])
    top.act(roster.edit_scene, "mode", mode=Mode.SPACE)
    assert top.scene.lanes[0].driver == "Bo"


@pytest.mark.parametrize(
    ("name", "wins", "tn"), [("Cautious", 6, 10), ("Measured", 4, 15), ("Brazen", 2, 20)]
)
def test_a_dramas_approach_sets_its_length_and_peril(name, wins, tn):
    assert (name, wins, tn) in chase.APPROACHES
    top = drama("Hacking", hero("Ann")).add(level=9)
    top.act(chase.set_environment, Environment(name=name, tn=tn), wins)
    play(top, *[[20, 1, 20]] * (wins - 1))
    assert not top.scene.over
    assert play(top, [20, 1, 20]).said[-1] == "The attempt succeeds"


def test_a_drama_has_two_skills_no_damage_and_the_packs_meanings():
    top = play(drama("Infiltration").add(), [5, 6, 9])
    assert [roll.title for roll in top.scene.exchange.rolls] == ["Sneak check", "Search check", "Drama save"]
    assert top.log[-1].detail.endswith(top.scene.drama.crisis)
    assert (top.scene.lanes[0].boxes, top.marks("Ann")) == ((1,), [])


def test_a_save_specialty_helps_against_the_other_sides_skill_not_ones_own():
    ann = hero("Ann", gifts=[Advance(kind="save_specialty", subject="coercion")])
    top = drama("Interrogation", ann).add(npc("Rancher"))
    assert play(top, [1, 20, 20]).scene.exchange.rolls[-1].bonus.value == 0
    assert (
        play(top, [20, 1, 20]).scene.exchange.rolls[-1].bonus.explained()
        == "+4 = −1 Intellect + 5 against Coercion"
    )


def test_a_task_keeps_separate_tallies_and_fails_at_four():
    top = play(task(dc=15), [15], [5], [14])
    assert (tallies(top), top.scene.over) == ([(1, 3)], False)
    assert play(top, [1]).said[-1] == "The task fails decisively (degree 3)"
    with pytest.raises(Refusal, match="over"):
        play(top, [])


def test_a_hasty_hazardous_task_can_bring_disaster():
    top = play(task(hasty=True, hazardous=True), [10])
    assert top.scene.exchange.rolls[0].result == "2 failures and a disaster"


def test_failures_do_not_end_an_opposed_task():
    top = play(task(2), *[[1, 1]] * 5, [20, 10], [20, 10])
    assert top.said[-1] == "Ann wins clearly (degree 2)"


@pytest.mark.parametrize(
    ("rounds", "winner"),
    [
        ([[20, 20], [10, 10], [10, 20]], 1),
        ([[20, 20], [10, 10], [12, 11]], 0),
        ([[20, 20], [20, 20], [2, 3]], 1),
        ([[20, 20, 20], [10, 10, 10], [15, 15, 14], [2, 1]], 0),
    ],
    ids=["more successes", "higher last total", "another round", "among those level only"],
)
def test_sides_finishing_in_one_round(rounds, winner):
    top = play(task(len(rounds[0])), *rounds[:-1])
    assert not top.scene.over
    assert tasks.ending(play(top, rounds[-1]).scene) == top.scene.lanes[winner].id


def test_nobody_has_won_while_a_rivals_die_is_waiting():
    top = play(task(2, {"referee_types": True}), [20])
    top.act(resolve.answer, 20)
    play(top, [20])
    assert (top.scene.over, top.public.status) == (False, "")
    top.act(resolve.answer, 1)
    assert top.public.status == top.said[-1] == "Ann wins clearly (degree 2)"


def test_a_task_goes_on_when_its_winner_is_removed():
    top = play(task(2), [20, 10], [20, 10])
    top.act(GAME.rules.remove, ["Ann"])
    assert (top.scene.over, tallies(top)) == (False, [(2, 0)])


def test_reordering_a_tasks_sides_keeps_their_tallies():
    top = play(task(2), [20, 10])
    top.act(lanes.lead_with, top.scene.lanes[1].id)
    assert tallies(top) == [(1, 0), (2, 0)]


def test_conviction_can_save_a_failed_task():
    top = play(task(), [9], [9], [9], [9])
    assert top.scene.over
    top.act(resolve.spend_conviction, 1)
    assert (top.scene.over, tallies(top)) == (False, [(1, 3)])


def test_an_opposed_task_has_at_most_four_sides():
    with pytest.raises(Refusal, match="at most 4"):
        task(5)


def test_a_dramas_meanings_are_for_the_attempting_side():
    top = play(drama("Hacking").add(), [6, 5, 9])
    assert (top.said[-1], top.log[-1].detail.endswith("failed by 1")) == ("Mook 1 has a Crisis", True)


def test_the_players_see_a_lanes_driver_and_everyones_conditions():
    top = pursuit(15, "vehicle", party=[hero("Ann"), hero("Bo"), hero("Cy")], **FORMER_RULES)
    row = play(top, [1, 20, 14, 14, 5, 20]).public.rows[0]
    assert (row.name, row.aboard) == ("Ann", ("Bo", "Cy"))
    words = [word for word, _ in row.conditions]
    assert words == ["Collision", "Injured", "Bo: Wounded", "Cy: Dazed"]


def test_conviction_does_not_give_a_rival_their_new_level():
    top = play(pursuit(), [8, 9, 20])
    top.act(shift_level, [top.id("Mook 1")], 9)
    top.act(resolve.spend_conviction, 2, faces=[20])
    assert tallies(top)[1] == (0, 1)


def test_a_character_rolls_before_an_ally_and_on_foot_a_collision_is_the_runners_own():
    top = Tabletop(Fight(id="fight", name="Fight"), hero("Ann"), hero("Bo")).seat().add().add(level=5)
    top.act(roster.edit_members, [top.id("Mook 2")], "change side", side=Side.PARTY)
    top.act(roster.into_chase, Mode.FOOT, Side.FOES, Environment(name="Road", tn=15))
    assert top.scene.lanes[1].riders == ("Ann", "Bo", top.id("Mook 2"))
    assert chase_odds.position(top.table).at_risk == 1
    play(top, [6, 5, 14, 14])
    assert [top.marks(name) for name in ("Ann", "Bo", "Mook 2")] == [["Staggered"], [], []]
