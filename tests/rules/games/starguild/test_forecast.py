"""The forecast's fast path against fights played through the real scene rules."""

from dataclasses import replace
from math import sqrt
from random import Random
from statistics import mean, stdev

import pytest

from starguild_desktop.rules.games.starguild import forecast, recovery, roster
from starguild_desktop.rules.games.starguild.forecast import Forecast
from starguild_desktop.rules.games.starguild.scenes import Fight, Side
from starguild_desktop.rules.games.starguild.tracks import Track
from tests.rules.games.starguild.tabletop import Tabletop, attack, hero, npc, play_fights, posse_fight


def fast(fighters, fights=2000):
    return next(each for each in forecast.play(fighters, Random(1).random) if each.fights >= fights)


def skirmish(**house):
    """Two against two: different tracks, armour, a shared turn, and one who starts hurt and Dazed."""
    party = (
        hero("Ann", "aim", physique=2, level=3, attacks=[attack("Knife"), attack("Rifle")]),
        hero("Bo", "brawl", intellect=3, level=4, attacks=[attack("Club")]),
    )
    top = Tabletop(Fight(id="fight", name="Fight"), *party, seed=3, **house).seat()
    top.add(npc("Rancher"), 1, 2, together=True)
    top.act(recovery.toggle_box, "Bo", Track.HORROR, 1)
    top.act(recovery.toggle_flag, "Bo", "dazed")
    return top


@pytest.mark.parametrize(
    "house", [{}, {"actions": 3, "dazed_penalty": 10, "dc_adds_level": True, "half_level": True}]
)
def test_it_agrees_with_the_real_rules_within_sampling_error(house):
    top = skirmish(**house)
    quick, played = fast(forecast.fighters_of(top.table), 10000), list(play_fights(top, 120))
    for figure in ("wins", "rounds", "dying"):
        seen = [int(getattr(each, figure)) for each in played]
        assert abs(mean(seen) - getattr(quick, figure) / quick.fights) < 3.5 * stdev(seen) / sqrt(len(seen))


class Script:
    """One stream of throws, read as fractions by the fast path and as faces by the real rules."""

    def __init__(self, top, seed):
        self.top, self.source = top, Random(seed)

    def choice(self, enemies):
        joined = sorted(enemies, key=self.joined.index)
        target = joined[int(self.source.random() * len(joined))]
        check, save = divmod(int(self.source.random() * 400), 20)
        self.faces = [check + 1, save + 1]
        return target

    def randint(self, _low, _high):
        return self.faces.pop(0)

    def start(self):
        members = self.top.scene.members
        self.joined = [member.id for member in members]
        faces = [1 + int(self.source.random() * 20) for _ in members]
        leads = [self.top.scene.sharing(member.id)[0] is member for member in members]
        self.faces = [face for face, leading in zip(faces, leads, strict=True) if leading]


@pytest.mark.parametrize(
    "build",
    [
        skirmish,
        lambda: skirmish(actions=1, weapon_criticals=False, turn_order_ability="physique"),
        lambda: skirmish(actions=3, dazed_penalty=10, dc_adds_level=True, half_level=True),
        lambda: posse_fight(3),
        lambda: posse_fight(2, "Guard", together=True),
    ],
)
def test_given_the_same_dice_it_plays_the_very_same_fights(build):
    top = build()
    fighters = forecast.fighters_of(top.table)
    for seed in range(8):
        top.random = Script(top, seed)
        top.random.start()
        quick = next(each for each in forecast.play(fighters, Random(seed).random, batch=1) if each.fights)
        assert list(play_fights(top, 1)) == [quick]


def test_equals_are_evenly_matched_and_a_level_is_worth_20_to_25_points():
    ours = [each for each in forecast.fighters_of(posse_fight(0).table) if each.party]
    fighters = [
        *ours,
        *(replace(each, party=False, actor=replace(each.actor, player=False)) for each in ours),
    ]
    results = [fast(forecast.at_level(fighters, level)) for level in range(1, 6)]
    chances = [each.chance for each in results]
    assert chances == sorted(chances, reverse=True)
    assert chances[2] == pytest.approx(0.5, abs=0.05)
    assert 0.2 < (chances[1] - chances[3]) / 2 < 0.25


def test_the_neutral_are_left_out_and_allies_keep_their_level():
    top = posse_fight(2)
    top.act(roster.edit_members, [top.id("Rancher 1")], "side", side=Side.NEUTRAL)
    top.act(roster.edit_members, [top.id("Rancher 2")], "side", side=Side.PARTY)
    fighters = forecast.at_level(forecast.fighters_of(top.table), 9)
    assert [(each.party, each.actor.level) for each in fighters[4:]] == [(True, 2), (False, 9), (False, 9)]


def test_a_fight_that_nobody_can_win_stops_and_is_not_a_win():
    top = (
        Tabletop(Fight(id="f", name="F"), hero("Ann", save_bonus=99))
        .seat()
        .add(npc("Suit").but(save_bonus=99))
    )
    assert fast(forecast.fighters_of(top.table), 20) == Forecast(20, 0, 20 * forecast.ROUND_LIMIT, 0)


def test_someone_with_only_words_fights_with_bare_hands():
    top = Tabletop(Fight(id="f", name="F"), hero("Ann", attacks=[attack("Frighten"), attack("Taunt")])).seat()
    assert forecast.strongest(top.actor("Ann")).name == "Unarmed"


@pytest.mark.parametrize(
    ("wins", "wanted", "level"),
    [([99, 88, 55, 30, 4], 0.9, 1), ([99, 88, 55, 30, 4], 0.25, 3), ([100] * 3, 0.5, 2), ([0] * 3, 0.5, 0)],
)
def test_finding_the_level(wins, wanted, level):
    assert forecast.nearest_level([Forecast(100, each) for each in wins], wanted) == level


def test_the_margin_of_error():
    assert Forecast(2000, 1000).error == pytest.approx(0.022, abs=0.0005)
    assert Forecast(2000, 2000).error > 0
