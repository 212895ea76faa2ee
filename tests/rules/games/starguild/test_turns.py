"""The turn order: nobody is skipped or repeated, whatever the referee changes."""

from itertools import permutations, product

import pytest

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starguild.actions import resolve, roster
from starguild_desktop.rules.games.starguild.scene_kinds import MEMBER_LIMIT, Fight
from starguild_desktop.rules.games.starguild.scenes import recovery, turns
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.rules.play.scene import Side
from starguild_desktop.services.games.starguild.game import GAME
from tests.rules.games.starguild.tabletop import PACK, RULES, Tabletop, hero, npc, shift_level

ORDER = "ABCD"


def fight(turn="A"):
    """A, B, C and D go on 18, 14, 10 and 6."""
    top = Tabletop(Fight(id="fight", name="Fight")).add(count=4, names=ORDER)
    top.act(resolve.start_fight, faces=[18, 14, 10, 6])
    while top.turn != turn:
        top.act(turns.ORDER.next_turn)
    return top


def until_round(top, number):
    """Who acts from the open turn until that round begins."""
    acted = ""
    while top.scene.round < number:
        acted += top.turn
        top.act(turns.ORDER.next_turn)
    return acted


def time_effect(top, until, count=1, *, at_end=False, on="A"):
    top.act(
        RULES.order.add_effect,
        [top.id(on)],
        "Smoke",
        top.id(until),
        count,
        at_end=at_end,
        checks=-2,
        saves=3,
    )


def effect_ends(top):
    """The round and turn that first open without it."""
    while top.scene.effects:
        top.act(turns.ORDER.next_turn)
    return top.scene.round, top.turn


def test_ties_go_to_characters_then_the_higher_bonus_then_who_joined_first():
    top = Tabletop(
        Fight(id="fight", name="Fight"), hero("Ann", intellect=-1), hero("Bo", intellect=2, level=1)
    )
    top.add(count=2).add(level=4).seat()
    top.act(resolve.start_fight, faces=[10, 10, 6, 11, 7])
    assert {member.initiative for member in top.scene.members} == {10}
    assert top.order == ["Bo", "Ann", "Mook 3", "Mook 1", "Mook 2"]


def test_the_house_chooses_the_ability_for_turn_order():
    top = Tabletop(Fight(id="f", name="F"), hero("Ann", physique=3), turn_order_ability="physique").seat()
    top.act(resolve.start_fight, faces=[10])
    assert top.scene.members[0].initiative == 13


def test_the_order_is_rolled_once():
    top = fight()
    assert until_round(top, 3) == "ABCDABCD"
    with pytest.raises(Refusal, match="started already"):
        top.act(resolve.start_fight)


@pytest.mark.parametrize(("turn", "gone"), list(product(ORDER, ORDER)))
def test_removing_any_position_on_any_turn(turn, gone):
    top = fight(turn)
    top.act(GAME.rules.remove, [top.id(gone)])
    assert until_round(top, 3) == (ORDER[ORDER.index(turn) :] + ORDER).replace(gone, "")


@pytest.mark.parametrize("turn", ORDER)
def test_removing_any_two_at_once(turn):
    for gone in permutations(ORDER, 2):
        top = fight(turn)
        top.act(GAME.rules.remove, list(map(top.id, gone)))
        assert until_round(top, 3) == "".join(
            each for each in ORDER[ORDER.index(turn) :] + ORDER if each not in gone
        )


@pytest.mark.parametrize(("turn", "place"), list(product(ORDER, range(5))))
def test_a_newcomer_in_any_position_on_any_turn_waits_only_if_their_place_has_gone_by(turn, place):
    top = fight(turn).add(names="N", faces=[20 - 4 * place])
    order = ORDER[:place] + "N" + ORDER[place:]
    assert until_round(top, 3) == order[order.index(turn) :] + order


@pytest.mark.parametrize("turn", ORDER)
def test_after_any_move_everyone_still_acts_once_a_round(turn):
    for who, before in product(ORDER, [*ORDER, ""]):
        top = fight(turn)
        top.act(turns.ORDER.move, top.id(who), top.id(before))
        assert top.turn == turn
        assert sorted(until_round(top, 2)) == list(ORDER[ORDER.index(turn) :])
        assert until_round(top, 3) == "".join(top.order)


def test_nudging_and_typing_a_number_reorder():
    top = fight()
    top.act(turns.ORDER.nudge, top.id("B"), 1)
    top.act(turns.set_initiative, top.id("D"), 30)
    assert top.order == list("DACB")
    with pytest.raises(Refusal, match="already first"):
        top.act(turns.ORDER.nudge, top.id("D"), -1)


def test_a_fight_can_be_emptied_and_filled_again():
    top = fight("C")
    top.act(GAME.rules.remove, list(map(top.id, ORDER)))
    with pytest.raises(Refusal, match="Nobody"):
        top.act(turns.ORDER.next_turn)
    assert top.add(names="N", faces=[3]).turn == "N"


def test_those_out_of_action_are_passed_over_unless_all_are():
    top = fight()
    top.act(recovery.toggle_box, top.id("B"), Track.HORROR, 3)
    top.act(recovery.toggle_box, top.id("C"), Track.SOCIAL, 3)
    assert until_round(top, 2) == "ACD"
    for name in "ACD":
        top.act(recovery.toggle_box, top.id(name), Track.STUN, 3)
    assert until_round(top, 3) == "ABCD"


def test_a_delayer_steps_in_and_keeps_the_new_place():
    top = fight()
    top.act(RULES.order.delay)
    top.act(turns.ORDER.next_turn)
    top.act(RULES.order.step_in, [top.id("A")])
    assert until_round(top, 3) == "ACD" + "BACD"


def test_a_delay_that_is_never_used_lapses():
    top = fight()
    top.act(RULES.order.delay)
    assert until_round(top, 3) == "BCD" + "ABCD"
    with pytest.raises(Refusal, match="Nobody is delaying"):
        top.act(RULES.order.step_in, [top.id("A")])


def test_giving_the_turn_away_returns_it():
    top = fight("B")
    top.act(turns.ORDER.give_turn, top.id("D"))
    assert until_round(top, 2) == "DBC"


def test_a_group_rolls_once_and_shares_a_turn():
    top = Tabletop(Fight(id="fight", name="Fight"), hero("Ann")).seat().add(count=2, together=True)
    top.act(resolve.start_fight, faces=[5, 15])
    top.act(turns.use_actions, top.scene.turn, 2)
    assert top.turn == "Mook 2"
    top.act(turns.ORDER.next_turn)
    assert top.turn == "Ann"


def test_grouping_mid_round_gives_nobody_more_actions():
    top = fight("B")
    top.act(RULES.order.share_turn, [top.id("A"), top.id("C")])
    assert top.order == list("BACD")
    assert [turns.actions_left(top.table, top.id(name)) for name in "AC"] == [0, 2]


def test_actions_are_counted_and_never_blocked():
    top = fight()
    top.act(recovery.toggle_flag, top.id("A"), "dazed")
    top.act(recovery.shake_off, top.id("A"), "dazed")
    top.strike("A", "Knife", "B", faces=[1])
    assert turns.action_warning(top.table, top.id("A")) == "no actions left"
    top.strike("A", "Knife", "B", faces=[10, 11])
    assert "A acts anyway Override" in top.said
    assert top.marks("B") == ["Injured"]
    assert "double action" in turns.action_warning(top.table, top.id("B"), 2)
    until_round(top, 2)
    assert turns.actions_left(top.table, top.id("A")) == 2


def test_labels_are_unique_and_never_reused():
    top = Tabletop(Fight(id="fight", name="Fight"), hero("Mook 2")).seat().add(count=2)
    top.act(GAME.rules.remove, [top.id("Mook 3")])
    top.add().add(count=2, names=["Pell", "pell"])
    assert top.order == ["Mook 2", "Mook 1", "Mook 4", "Pell", "pell 2"]
    with pytest.raises(Refusal, match="already called"):
        top.act(roster.relabel, top.id("Pell"), " mook 1 ")


def test_two_characters_may_share_a_name():
    top = Tabletop(Fight(id="fight", name="Fight"), hero("Ann"), hero("Ann").but(id="twin")).seat()
    top.act(recovery.toggle_box, "twin", Track.STUN, 1)
    assert (top.order, top.marks("Ann"), top.marks("twin")) == (["Ann", "Ann"], [], ["Staggered"])


@pytest.mark.parametrize("count", [0, MEMBER_LIMIT + 1])
def test_a_scene_has_a_limit(count):
    with pytest.raises(Refusal, match="at most 200"):
        Tabletop(Fight(id="fight", name="Fight")).add(count=count)


def test_changing_level_keeps_marks_and_counts_once():
    top = Tabletop(Fight(id="fight", name="Fight")).add(npc("Rancher"), 3, 2)
    top.act(recovery.toggle_box, top.id("Rancher 1"), Track.LETHAL, 1)
    for step in (-3, 9, -5):
        top.act(shift_level, [top.id("Rancher 1")], step)
    assert [top.actor(name).save(Track.STUN).value for name in top.order] == [6, 5]
    assert [top.marks(name) for name in top.order] == [["Injured"], []]


def test_a_timed_effect_changes_checks_and_saves():
    top = fight()
    time_effect(top, "C")
    assert top.actor("A").save(Track.STUN).explained() == "+3 = 0 Physique + 3 Smoke"
    top.strike("A", "Knife", "B", faces=[11])
    assert top.scene.exchange.rolls[0].result == "Miss"


@pytest.mark.parametrize(
    ("until", "count", "at_end", "ends"),
    [
        ("C", 1, False, (1, "C")),
        ("C", 1, True, (1, "D")),
        ("B", 1, False, (2, "B")),
        ("A", 1, False, (2, "A")),
        ("C", 3, False, (3, "C")),
        ("D", 1, True, (2, "A")),
    ],
)
def test_a_timed_effect_ends_on_the_chosen_turn(until, count, at_end, ends):
    top = fight("B")
    time_effect(top, until, count, at_end=at_end)
    assert effect_ends(top) == ends


def test_a_timed_effect_follows_its_turn_when_that_is_moved():
    top = fight()
    time_effect(top, "B", 2)
    top.act(turns.ORDER.move, top.id("B"), "")
    assert (effect_ends(top), top.order[-1]) == ((2, "B"), "B")


@pytest.mark.parametrize(("gone", "ends"), [("B", (2, "C")), ("C", (2, "D")), ("D", (3, "A"))])
def test_a_timed_effect_ends_at_the_same_moment_when_its_turn_is_removed(gone, ends):
    top = fight()
    time_effect(top, gone, 2)
    top.act(GAME.rules.remove, [top.id(gone)])
    assert effect_ends(top) == ends


def test_a_timed_effect_ends_even_if_its_turn_is_passed_over():
    top = fight()
    time_effect(top, "C")
    top.act(recovery.toggle_box, top.id("C"), Track.STUN, 3)
    assert effect_ends(top) == (1, "D")


@pytest.mark.parametrize("hidden", ORDER)
def test_a_hidden_turn_does_not_change_the_public_view(hidden):
    top = fight()
    top.act(GAME.rules.hide, [top.id(hidden)])
    if top.turn == hidden:
        top.act(turns.ORDER.next_turn)  # the marker has gone ahead already
    for _ in range(8):
        before = top.public
        top.act(turns.ORDER.next_turn)
        if top.turn == hidden:
            top.strike(hidden, "Knife", "A" if hidden != "A" else "B", faces=[1])
        assert (top.public == before) == (top.turn == hidden)
        assert hidden not in [row.name for row in top.public.rows]


def test_a_hidden_newcomer_does_not_change_the_public_view():
    top = fight("B")
    before = top.public
    assert top.add(hidden=True, faces=[12]).public == before


def test_someone_revealed_on_their_own_turn_gets_the_marker():
    top = fight()
    top.act(GAME.rules.hide, [top.id("B")])
    top.act(turns.ORDER.next_turn)
    top.act(GAME.rules.hide, [top.id("B")])
    assert [row.name for row in top.public.rows if row.active] == ["B"]


def test_removing_the_first_of_a_group_leaves_the_marker_on_the_rest():
    top = fight()
    top.act(RULES.order.share_turn, [top.id("A"), top.id("B")])
    top.act(GAME.rules.remove, [top.id("A")])
    assert [row.name for row in top.public.rows if row.active] == ["B"]


def test_players_see_only_the_alias():
    top = Tabletop(Fight(id="fight", name="Fight", fought=1), hero("Ann")).seat().add(npc("Assassin"))
    top.act(GAME.rules.set_alias, [top.id("Assassin 1")], "Waiter")
    top.strike("Assassin 1", "Knife", "Ann", faces=[10, 1])
    assert "Assassin" not in repr(top.public)
    assert top.public.rolls[1][0] == "Waiter hits Ann with Knife"


def test_a_fight_becomes_a_chase_and_back_with_marks_and_order():
    top = Tabletop(Fight(id="fight", name="Fight"), hero("Ann")).seat().add(count=2)
    top.act(resolve.start_fight, faces=[10, 15, 5])
    top.act(recovery.toggle_box, top.id("Mook 2"), Track.STUN, 3)
    top.act(roster.into_chase, "foot", Side.PARTY, PACK.environments[0])
    assert [lane.riders for lane in top.scene.lanes] == [("Ann",), (top.id("Mook 1"),)]
    top.act(roster.into_fight)
    assert (top.scene.id, top.order, top.turn) == ("fight", ["Mook 1", "Ann", "Mook 2"], "Mook 1")
    assert top.marks("Mook 2") == ["Unconscious"]


def test_the_round_number_carries_through_a_chase():
    top = Tabletop(Fight(id="fight", name="Fight"), hero("Ann")).seat().add()
    top.act(resolve.start_fight, faces=[10, 5])
    until_round(top, 3)
    top.act(roster.into_chase, "foot", Side.PARTY, PACK.environments[0])
    assert (top.scene.begun, top.scene.status()) == (True, "Round 1")
    top.act(roster.into_fight)
    assert [words for words in top.said if words.startswith("Round")] == [f"Round {n}" for n in range(1, 5)]


def test_dropping_an_attack_gives_the_action_back_only_if_no_die_was_rolled():
    top = fight()
    top.act(RULES.order.share_turn, [top.id("A"), top.id("B")])
    top.house = top.house.but(referee_types=True)
    top.strike("A", "Knife", "C")
    top.act(resolve.answer, 15)
    top.act(resolve.drop)
    top.strike("A", "Knife", "C")
    top.act(resolve.drop)
    assert (top.turn, turns.actions_left(top.table, top.id("A"))) == ("A", 1)


def test_characters_who_join_mid_fight_are_asked_for_their_dice():
    top = fight("B")
    top.party = {name: hero(name) for name in ("Ann", "Bo")}
    top.house = top.house.but(players_type=True)
    top.seat("Ann").seat("Bo")
    for name, face in (("Ann", 12), ("Bo", 20)):
        assert top.scene.exchange.awaiting.name == name
        top.act(resolve.answer, face)
    assert top.order == ["Bo", "A", "B", "Ann", "C", "D"]
    assert until_round(top, 2) == "BAnnCD"


def joined_behind_an_attack():
    """Bo joins while Ann's attack on A waits for her die."""
    top = fight("B")
    top.party = {name: hero(name) for name in ("Ann", "Bo")}
    top.seat("Ann", faces=[16])
    top.house = top.house.but(players_type=True)
    top.strike("Ann", "Unarmed", "A")
    top.seat("Bo")
    assert top.scene.exchange.awaiting.name == "Ann"
    return top


def test_one_who_joins_behind_a_waiting_roll_is_asked_next_and_that_roll_stays_open_to_conviction():
    top = joined_behind_an_attack()
    top.act(resolve.answer, 1)
    assert top.scene.exchange.awaiting.key == "order:Bo"
    top.act(resolve.answer, 12)
    top.act(resolve.spend_conviction, 1)
    assert (top.order, top.scene.awaiting) == (["A", "Ann", "B", "Bo", "C", "D"], False)


@pytest.mark.parametrize("verb", [resolve.drop, lambda table: RULES.remove(table, ["Ann"])])
def test_they_are_still_asked_if_that_roll_falls_through(verb):
    top = joined_behind_an_attack()
    top.act(verb)
    top.act(resolve.answer, 20)
    assert top.order[0] == "Bo"


def test_a_latecomer_whose_die_is_dropped_goes_last_and_is_not_asked_again():
    top = joined_behind_an_attack()
    top.act(resolve.answer, 1)
    top.act(resolve.drop)
    top.strike("B", "Unarmed", "A", faces=[1])
    assert until_round(top, 2) == "BCDBo"
