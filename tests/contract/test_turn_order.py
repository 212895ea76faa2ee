"""One turn order serves every game, so whatever holds of it holds in all of them."""

import pytest
import toy_game
from in_memory import at_random, sources

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starguild.actions import resolve
from starguild_desktop.rules.play.parts.turn_order import TurnOrder
from starguild_desktop.rules.play.scene import Standing
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.library import starter_pack
from starguild_desktop.services.system.dice import RandomDice

EVERY_GAME = {**GAMES, toy_game.GAME.key: toy_game.GAME}


class Fight:
    """Two characters and two foes at the first turn of the first round, in the order of `people`."""

    def __init__(self, game):
        self.rules, self.order = game.rules, game.rules.order
        pack = starter_pack(game)
        card = next(each for each in game.pack_documents(pack) if each.kind == "npc")
        kind = game.rules.forecaster.arena(card) if game.rules.forecaster else toy_game.Night
        campaign = game.campaign(id="campaign", name="Campaign")
        campaign = campaign.but(house=campaign.house.but(players_type=False))
        party = {
            name: at_random(game, None, 1).but(id=name, name=name, draft=False) for name in ("Ann", "Bo")
        }
        known = sources(campaign, party, RandomDice(3), game.rules.merged([pack]))
        self.table = game.rules.table(kind(id="fight", name="Fight"), known)
        for each in (*party.values(), card, card):
            self.rules.join(self.table, each)
        (resolve.start_fight if game.key == "starguild" else self.order.next_turn)(self.table)
        self.people = list(self.order.listed(self.table))

    def set(self, who, **changes):
        self.table.scene = self.table.scene.with_participant(who, **changes)

    def rest_of_round(self):
        """Play on to the next round, and return whose turns there were, the open one first."""
        turns, now = [], self.table.scene.round
        while self.table.scene.round == now:
            turns.append(self.table.scene.turn)
            self.order.next_turn(self.table)
        return turns


@pytest.fixture(params=EVERY_GAME)
def fight(request):
    return Fight(EVERY_GAME[request.param])


def test_everyone_acts_once_a_round(fight):
    assert fight.rest_of_round() == fight.people
    assert sorted(fight.rest_of_round()) == sorted(fight.people)


@pytest.mark.parametrize("standing", [each for each in Standing if each is not Standing.FIGHTING])
def test_only_those_who_are_fighting_take_turns(fight, standing):
    first, second, *others = fight.people
    fight.set(second, standing=standing, arrives=9)
    with pytest.raises(Refusal):
        fight.order.give_turn(fight.table, second)
    assert fight.rest_of_round() == [first, *others]
    assert second not in fight.rest_of_round()


def test_someone_who_is_to_arrive_takes_turns_from_that_round(fight):
    late = fight.people[-1]
    fight.set(late, standing=Standing.TO_ARRIVE, arrives=3)
    assert [late in fight.rest_of_round() for _ in range(4)] == [False, False, True, True]


def test_a_turn_that_is_given_away_comes_back(fight):
    *others, last = fight.people
    fight.order.give_turn(fight.table, last)
    assert fight.rest_of_round() == [last, *others]


def test_someone_who_delays_steps_in_and_the_open_turn_goes_on(fight):
    first, second, *others = fight.people
    fight.order.delay(fight.table)
    assert fight.table.scene.turn == second
    fight.order.next_turn(fight.table)
    fight.order.step_in(fight.table)
    assert fight.rest_of_round() == [first, *others]


def test_removing_whoever_has_the_turn_passes_it_on(fight):
    first, *others = fight.people
    fight.rules.remove(fight.table, [first])
    assert fight.rest_of_round() == others


def test_the_players_marker_stands_still_on_a_hidden_turn_until_they_are_revealed(fight):
    first, second, *_ = fight.people
    fight.rules.hide(fight.table, [second])
    fight.order.next_turn(fight.table)
    assert fight.order.turns(fight.table).last_seen == [first]
    fight.rules.hide(fight.table, [second])
    assert fight.table.scene.shown_turn == second


def test_one_change_to_the_order_reaches_every_games_page(anyone, monkeypatch):
    ranked = anyone.page.rules.order.ranked(anyone.page.context.table())
    favoured = next(each.id for each in reversed(ranked) if each.id != anyone.page.document().turn)
    monkeypatch.setattr(TurnOrder, "able", lambda order, table: [favoured])
    for _ in range(2):
        anyone.press("N")
        assert anyone.page.document().turn == favoured
        while anyone.page.action_panel.prompt.prompt:
            anyone.press("Shift+Esc")
