import csv
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import TypedDice
from starguild_desktop.rules.games.starpunk import deck
from starguild_desktop.rules.games.starpunk.acing import spread
from starguild_desktop.rules.games.starpunk.damage import Hit, attack_odds, volley_odds
from starguild_desktop.rules.games.starpunk.odds import lab
from starguild_desktop.rules.games.starpunk.odds.lab import Lab, Measure
from starguild_desktop.rules.games.starpunk.stats import Scale, Toughness, read_damage, read_toughness
from starguild_desktop.rules.games.starpunk.traits import FUMBLE, TraitRoll, chance_of, trait_odds


def acing(sides, top):
    """Exact below `top`, with the rest pooled there."""
    return icepool.d(sides).explode(depth=top // sides).clip(None, top)


def test_the_presets_give_all_251_cells_of_the_four_tables():
    with Path(__file__).with_name("wound_tables.csv").open() as file:
        wanted = [
            (
                row["dice"],
                int(row["ap"]),
                (int(row["toughness"]), int(row["armour"])),
                Fraction(row["exact_percent"]),
            )
            for row in csv.DictReader(file)
        ]
    found = [
        (gun.damage, gun.ap, tuple(read_toughness(hull.toughness)), chance * 100)
        for bench in lab.presets()
        for hull, row in zip(bench.hulls, Lab(id="lab", **dict(bench)).chances(), strict=True)
        for gun, chance in zip(bench.guns, row, strict=True)
    ]
    assert len(wanted) == 251
    for ours, cell in zip(sorted(found), sorted(wanted), strict=True):
        assert ours[:3] == cell[:3]
        assert abs(ours[3] - cell[3]) <= Fraction(1, 20_000)  # the figures are rounded to four places


@pytest.mark.parametrize("dice", [(4,), (12,), (6, 6), (4, 4, 4, 4), (10, 10, 10, 6), (4, 6, 8, 10, 12)])
def test_acing_sums_agree_with_icepool(dice):
    oracle = sum(acing(sides, 70) for sides in dice)
    for top in (0, 31, 32, 64, 70):
        for total in range(-1, top + 1):
            assert spread(dice, top).at_least(total) == oracle.probability(">=", total)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12])
@pytest.mark.parametrize("modifier", [-9, -2, 0, 3, 8])
def test_trait_odds_agree_with_icepool(sides, modifier):
    alone, wild = acing(sides, 24), icepool.highest(acing(sides, 24), acing(6, 24))
    for degree in (1, 2, 3):
        needed = 4 * degree - modifier
        assert chance_of(TraitRoll(sides, False, modifier), degree) == alone.probability(">=", needed)
        assert chance_of(TraitRoll(sides, True, modifier), degree) == wild.probability(">=", max(needed, 2))
    assert trait_odds(TraitRoll(sides, True, modifier))[FUMBLE] == Fraction(1, 6 * sides)


def test_the_wild_die_replaces_one_die_of_a_burst():
    def hits(*values):
        return min(3, sum(value >= 6 for value in values))

    oracle, found = icepool.map(hits, *[acing(8, 9)] * 3, acing(6, 9)), Counter()
    for degrees, chance in trait_odds(TraitRoll(8, True, -2, shots=3)).items():
        found[sum(map(bool, degrees))] += chance
    assert found == {count: oracle.probability(count) for count in range(4)}
    assert TraitRoll(8, True, shots=3).roll(TypedDice([1, 8, 2, 4, 5])).totals == (10, 5, 4)


@pytest.mark.parametrize(
    "hit",
    [
        Hit(read_damage("2d6+1"), 1, Toughness(8, 2), shields=7),
        Hit(read_damage("2d4-3"), 0, Toughness(9), multiplier=2, bears=2),
        Hit(read_damage("2d6"), 9, Toughness(7, 2), shaken=False),
    ],
)
def test_two_hits_match_judging_every_pair_of_rolls(hit):
    def both(first, second):
        one = hit.judge(first)
        shaken = None if hit.shaken is None else one.outcome >= 0
        two = replace(hit, shields=hit.shields - one.absorbed, shaken=shaken).judge(second)
        wounds = max(one.outcome, 0) + max(two.outcome, 0)
        return min(wounds or max(one.outcome, two.outcome), hit.bears)

    plain = sum(acing(sides, 34) for sides in hit.damage.dice).clip(None, 34)
    oracle = icepool.map(both, (plain + acing(6, 34)).clip(None, 34), plain)
    assert volley_odds(hit.raised(), hit) == {each: oracle.probability(each) for each in oracle}
    assert sum(attack_odds((TraitRoll(6, True, shots=2), hit)).values()) == 1


@pytest.mark.parametrize(("dice", "spot"), [("2d10", 8), ("3d8", 11), ("3d10", 14), ("4d8", 16)])
def test_sweet_spots(dice, spot):
    assert lab.sweet_spot(read_damage(dice)) == spot


@pytest.mark.parametrize(("dice", "times"), [("d4", 1), ("2d4-3", 1), ("6d4", 1), ("2d6+5", 2), ("3d12", 4)])
def test_the_sweet_spot_is_the_best_of_every_toughness(dice, times):
    def distance(toughness):
        hit = Hit(read_damage(dice), 0, Toughness(toughness), times)
        return abs(hit.chance(0) - Fraction(3, 4)) + abs(hit.chance(1) - Fraction(1, 2))

    assert lab.sweet_spot(read_damage(dice), times) == min(range(1, 200), key=distance)


@pytest.mark.parametrize(("toughness", "times"), [(1, 1), (6, 1), (14, 1), (45, 1), (100, 1), (60, 4)])
def test_the_dice_that_suit_a_toughness_are_the_best_of_every_number(toughness, times):
    def distance(damage):
        hit = Hit(damage, 0, Toughness(toughness), times)
        return abs(hit.chance(0) - Fraction(3, 4)) + abs(hit.chance(1) - Fraction(1, 2))

    pools = ([read_damage(f"{count}d{sides}") for count in range(1, 41)] for sides in (4, 6, 8, 10, 12))
    assert lab.sweet_dice(toughness, times) == tuple(min(each, key=distance) for each in pools)


def test_tiered_damage_doubles_for_each_scale_downwards_only():
    bench = Lab(id="a", name="a", guns=lab.read_guns("2d6"), hulls=lab.read_hulls("20"), tiered=True)
    two = 2 @ acing(6, 40)
    assert bench.chances(Measure.SHAKEN) == [[two.probability(">=", 10)]]
    assert bench.but(target=Scale.PERSON).chances(Measure.WRECKED) == [[two.probability(">=", 9)]]
    assert bench.but(attacker=Scale.PERSON).chances() == [[two.probability(">=", 24)]]


def test_stats_are_read_as_people_type_them():
    assert str(read_damage(" 3D10! − 2 ")) == "3d10-2"
    assert read_toughness("２０ （ 5 ）") == (20, 5)
    guns, hulls = (
        lab.read_guns("2d6; Big: one: 3d10 AP 4,4d8+1 (2),"),
        lab.read_hulls("8 – 5, X: 20(5), 9, 10"),
    )
    assert (lab.listed(guns), lab.listed(hulls)) == (
        "2d6, Big: one: 3d10(4), 4d8+1(2)",
        "5-8, X: 20(5), 9, 10",
    )
    assert [
        deck.read_card(each) for each in ("10s", "T H", "q♦\ufe0f", "King of Clubs", "jh", "bj", "joker")
    ] == [*("10♠", "10♥", "Q♦", "K♣", "J♥", "Black Joker", "Red Joker")]


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_toughness, "20(25)", "armour is part of the 20"),
        (read_toughness, "20(5", "Write Toughness as"),
        (read_toughness, "0", "from 1 to 500"),
        (read_damage, "3d", "how many sides"),
        (read_damage, "3d7", "not d7"),
        (read_damage, "12", "from 1 to 40 dice"),
        (read_damage, "41d6", "from 1 to 40 dice"),
        (read_damage, "4d6kh3", "all added up"),
        (lab.read_hulls, "1-500", "at most 100"),
        (lab.read_guns, "2d6," * 31, "at most 30"),
        (lab.read_guns, " , ", "at least one"),
        (deck.read_card, "11s", "not a card"),
    ],
)
def test_malformed_stats_are_refused_by_their_cause(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_the_obstacle_table_and_the_order_of_cards():
    assert [deck.obstacle(f"{rank}♣") for rank in deck.RANKS] == [
        -6,
        -4,
        -4,
        -2,
        -2,
        -1,
        -1,
        -1,
        -1,
        0,
        0,
        0,
        0,
    ]
    assert {deck.obstacle(card) for card in ("2♠", *deck.JOKERS)} == {None}
    order = ["Black Joker", "A♣", "K♠", "K♥", "K♦", "K♣", "10♠", "2♣"]
    assert sorted(set(order), key=deck.order, reverse=True) == order


def test_a_second_battery_meets_the_shields_that_the_first_leaves():
    port = Hit(read_damage("2d6"), 0, Toughness(6, 2), shields=9)
    starboard = replace(port, damage=read_damage("d8+3"), ap=2)

    def fire(state, hit, aim):
        shields, so_far = state
        if aim < 4:
            return state
        hit = replace(hit.raised() if aim >= 8 else hit, shields=shields)

        def land(rolled):
            blow = hit.judge(rolled)
            wounds = max(so_far, 0) + max(blow.outcome, 0)
            return shields - blow.absorbed, min(wounds or max(so_far, blow.outcome), 4)

        return sum(acing(sides, 32) for sides in hit.damage.dice).clip(None, 32).map(land)

    oracle, aims = icepool.Die([(9, -2)]), acing(8, 8).map(lambda aim: aim // 4 * 4)
    for hit in (port, starboard):
        oracle = icepool.map(lambda state, aim, hit=hit: fire(state, hit, aim), oracle, aims, star=False)
    oracle = oracle.marginals[1]
    found = attack_odds((TraitRoll(8), port), (TraitRoll(8), starboard))
    assert found == {each: oracle.probability(each) for each in range(-2, 5)}
