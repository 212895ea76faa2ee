from fractions import Fraction

import pytest

from starguild_desktop.errors import Refusal
from starguild_desktop.rules import dice
from starguild_desktop.rules.dice import Pool, odds
from starguild_desktop.rules.games.turn_based.rolls import read, spread


@pytest.mark.parametrize(
    ("pool", "typed", "total"),
    [
        *((Pool(3, 6), text, 12) for text in ("12", "3 4 5", "3,4,5", "345", "3+4+5", " 3 + 4 + 5 ")),
        (Pool(3, 6), "111", 3),
        (Pool(2, 6), "11", 11),
        *((Pool(1, 100), text, 100) for text in ("00", "000", "100", "00 0", "0 0")),
        *((Pool(1, 100), text, 47) for text in ("47", "40 7", "4 7", "40, 7", "40 + 7")),
        (Pool(1, 100), "00 7", 7),
        (Pool(1, 100), "10 0", 10),
        (Pool(1, 100), "03", 3),
        (Pool(1, 10), "0", 10),
        (Pool(2, 10), "0 7", 17),
    ],
)
def test_dice_are_read_as_people_call_them(pool, typed, total):
    assert read(pool, typed).total == total


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2", "cannot total 2"),
        ("19", "3 to 18"),
        ("3 4", "Too few"),
        ("1 2 3 4", "Too many"),
        ("347", "no face 7"),
        ("-5", "cannot total"),
        ("3.5", "not the face"),
    ],
)
def test_other_dice_are_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(Pool(3, 6), typed)


@pytest.mark.parametrize("pool", [Pool(3, 6), Pool(1, 100), Pool(6, 10)])
def test_the_spread_agrees_with_the_general_odds(pool):
    below = Fraction(0)
    for total, chance in spread(pool).items():
        below += chance
        assert below == odds.at_most(dice.parse(str(pool)), total)
    assert below == 1


@pytest.mark.parametrize("typed", ["407", "45 7", "40 17", "0"])
def test_what_no_pair_of_percentile_dice_shows_is_refused(typed):
    with pytest.raises(Refusal):
        read(Pool(1, 100), typed)
