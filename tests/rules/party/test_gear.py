"""Typed items and sums, and how weapons and armour come onto a sheet and leave it."""

import pytest

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starguild.house_rules import HouseRules
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.skills import Skill
from starguild_desktop.rules.party.gear import Gear
from starguild_desktop.rules.party.inventory import read_sum
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.library import starter_pack

GAME = GAMES["starguild"]
GEAR = Gear(GAME.rules.creation.slots, GAME.rules.merged([starter_pack(GAME)]))


def holding(*lines):
    one = Character(id="a")
    for line in lines:
        one = GEAR.added(one, GEAR.read(line))
    return one


@pytest.mark.parametrize(
    ("typed", "count", "name", "note"),
    [
        ("2 medical kits", 2, "Medical kit", ""),
        ("MEDICAL KIT x3", 3, "Medical kit", ""),
        ("4x rope: frayed: badly", 4, "Rope", "frayed: badly"),
        ("1,200 nails", 1200, "Nails", ""),
        ("50 ft rope", 1, "50 ft rope", ""),
        ("9mm shells", 1, "9mm shells", ""),
        ("2 x-ray plates", 2, "X-ray plates", ""),
        ("  <b>key</b> ", 1, "<b>key</b>", ""),
    ],
)
def test_an_item_is_read_as_people_type_it(typed, count, name, note):
    item = GEAR.read(typed)
    assert (item.count, item.name, item.note) == (count, name, note)


@pytest.mark.parametrize(
    "typed", ["", "3", "0 rope", "-2 rope", "+120 strongbox", "100000 rope", "9" * 50 + " rope", "x" * 121]
)
def test_a_senseless_item_is_refused(typed):
    with pytest.raises(Refusal):
        GEAR.read(typed)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("-35 customs fee", (-35, "customs fee")),
        ("− 35: customs fee", (-35, "customs fee")),
        ("+1,200 reward", (1200, "reward")),
        ("reward +300", (300, "reward")),
        ("3 nights at the inn -12", (-12, "3 nights at the inn")),
        ("-12 3 nights", (-12, "3 nights")),
        ("-5", (-5, "")),
    ],
)
def test_a_sum_is_read_as_people_type_it(typed, read):
    assert read_sum(typed) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("35 fee", "Begin with"),
        ("fee", "Begin with"),
        ("-1.200 fee", "whole"),
        ("-1,5 fee", "whole"),
        ("-20 100 nails", "whole"),
        ("+0", "from 1"),
        ("+" + "9" * 50, "from 1"),
    ],
)
def test_a_sum_that_could_be_misread_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_sum(typed)


def test_a_weapon_stays_on_the_sheet_until_the_last_one_goes():
    one = holding("revolver", "revolver")
    assert ([each.name for each in one.attacks], [str(each) for each in GEAR.held(one)]) == (
        ["Revolver"],
        ["2 × Revolver"],
    )
    one = GEAR.removed(one, "Revolver", 1)
    assert (len(one.attacks), one.carried) == (1, ())
    assert GEAR.removed(one, "Revolver", 1).attacks == ()


def test_the_best_armour_is_worn_and_the_rest_is_kept():
    one = holding("heavy duster", "riot shell", "flak vest")
    assert (one.armour.name, len(GEAR.held(one))) == ("Riot shell", 3)
    one = GEAR.removed(one, "Riot shell", 1)
    assert (one.armour.name, sorted(each.name for each in GEAR.held(one))) == (
        "Flak vest",
        ["Flak vest", "Heavy duster"],
    )


def test_a_weapon_of_the_same_name_and_other_numbers_is_kept_apart():
    sharper = GEAR.read("knife")
    one = GEAR.added(holding("knife"), sharper.but(stats=sharper.stats | {"tn": 19}))
    assert [(each.name, each.tn) for each in one.attacks] == [("Knife", 12), ("Knife 2", 19)]


def test_a_weapon_whose_numbers_are_damaged_is_still_carried():
    one = GEAR.added(Character(id="a"), GEAR.read("knife").but(stats={"tn": "sharp"}))
    assert (one.attacks, [each.name for each in GEAR.held(one)]) == ((), ["Knife"])


def test_only_the_best_item_helps_a_skill():
    one = GEAR.added(holding("2 medical kits"), GEAR.read("surgery").but(helps="Medic", bonus=4))
    assert (
        Actor.of_character(one, HouseRules()).check(Skill.MEDIC).explained() == "+4 = 0 Intellect + 4 Surgery"
    )
