from itertools import product

import pytest
from in_memory import public_view, sources

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import TypedDice
from starguild_desktop.rules.games.spurg import harm
from starguild_desktop.rules.games.spurg.house_rules import SpurgCampaign
from starguild_desktop.rules.games.spurg.people import Npc, Pack, SpurgScene
from starguild_desktop.rules.games.spurg.ruleset import SpurgRules
from starguild_desktop.rules.games.turn_based import turns
from starguild_desktop.rules.games.turn_based.ruleset import TurnRuleset
from starguild_desktop.rules.games.turn_based.table import TurnTable

RULES = TurnRuleset(SpurgRules())
GUARD = Npc(id="guard", name="Guard")


def scene_of(guards):
    campaign = SpurgCampaign(id="c", name="C")
    table = TurnTable(SpurgRules(), SpurgScene(id="s", name="S"), sources(campaign, {}, TypedDice([])))
    turns.add_npcs(table, GUARD, guards)
    turns.ORDER.next_turn(table)
    return table


def rest_of_round(table):
    seen = []
    while table.scene.round == 1:
        seen.append(table.scene.turn)
        turns.ORDER.next_turn(table)
    return seen


@pytest.mark.parametrize(("turn", "gone"), list(product("1234", repeat=2)))
def test_removing_anyone_on_any_turn_skips_and_repeats_nobody(turn, gone):
    table = scene_of(4)
    while table.scene.turn != turn:
        turns.ORDER.next_turn(table)
    RULES.remove(table, [gone])
    assert rest_of_round(table) == [who for who in "1234" if who >= turn and who != gone]


@pytest.mark.parametrize(("who", "before"), list(product("1234", ["1", "2", "3", "4", ""])))
def test_reordering_mid_round_gives_everyone_one_turn(who, before):
    table = scene_of(4)
    turns.ORDER.next_turn(table)
    turns.ORDER.move(table, who, before)
    assert sorted(rest_of_round(table)) == ["2", "3", "4"]


def test_a_newcomer_gets_a_fresh_label_and_a_place_by_speed():
    table = scene_of(2)
    RULES.remove(table, ["2"])
    turns.add_npcs(table, GUARD.but(bought={"speed": 1}))
    assert [each.name for each in table.present()] == ["Guard 3", "Guard 1"]
    assert rest_of_round(table) == ["1", "3"]


def test_speed_then_agility_is_fixed_for_the_fight_and_the_fallen_are_passed_over():
    table = scene_of(2)
    turns.add_npcs(table, GUARD.but(name="Nimble", bought={"agility": 1}))
    harm.lose(table, ["3"], harm.EP, 8)
    assert [each.id for each in table.present()] == ["3", "1", "2"]
    harm.toggle(table, "2", "collapsed")
    assert rest_of_round(table) == ["1", "3"]
    turns.reorder(table)
    assert [each.id for each in table.present()] == ["1", "2", "3"]


@pytest.mark.parametrize("hidden", "123")
def test_the_player_screen_stands_still_on_a_hidden_turn(hidden):
    table = scene_of(3)
    RULES.hide(table, [hidden])
    if table.scene.turn == hidden:
        turns.ORDER.next_turn(table)  # the marker has gone ahead already
    for _ in range(6):
        before = public_view(RULES, table)
        turns.ORDER.next_turn(table)
        assert (public_view(RULES, table) == before) == (table.scene.turn == hidden)
    assert len(before.rows) == 2
    assert not any(row.conditions for row in before.rows)


def test_a_scene_has_a_limit():
    with pytest.raises(Refusal, match="at most 200"):
        turns.add_npcs(scene_of(1), GUARD, 200)


def test_a_pack_names_what_its_npc_lacks():
    with pytest.raises(Refusal, match="“Flying”, which is not among the pack's skills"):
        Pack.of(id="p", name="P", skills=[], npcs=[{"name": "Owl", "skills": ["Flying"]}])
