"""The one way to compare and order names."""

import pytest

from starguild_desktop.rules.names import fold, free_label, name_key, sort_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Q’or", "q'or"),
        ("Ørn", "orn"),
        ("Łowca", "LOWCA"),
        ("Kılıç", "kilic"),
        ("İpek", "ipek"),
        ("E\u0301clair", "Éclair"),
        ("Miner’s\u00a0mate", " Miner's  mate"),
        ("Hawaiʻi", "Hawai´i"),
        ("Ｄ４–Ｖ３", "d4-v3"),
        ("БОРИС", "борис"),
    ],
)
def test_two_spellings_of_one_name(one, other):
    assert name_key(one) == name_key(other)
    assert fold(one).split() == fold(other).split()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("李", "黎"),
        ("李", "Li"),
        ("かき", "かぎ"),
        ("Мой", "Мои"),
        ("कुल", "कल"),
        ("حسن", "هسن"),
        ("🐉", "🐍"),
    ],
)
def test_different_names_in_other_scripts_stay_different(one, other):
    assert name_key(one) != name_key(other)


def test_a_search_ignores_the_marks_of_any_script():
    assert (fold("Ёлка"), fold("Ελένη")) == ("елка", "ελενη")


def test_one_order():
    names = ["7 Sisters", "acolyte", "Drone 2", "Drone 10", "Éclaireur", "Łowca", "Zed", "Борис"]
    assert sorted(set(names), key=sort_key) == names


@pytest.mark.parametrize(
    ("taken", "label"),
    [([], "Voss"), (["voss"], "Voss 2"), (["Voss 1"], "Voss 2"), (["Voss", "Voss 2"], "Voss 3")],
)
def test_no_number_until_a_second_joins(taken, label):
    assert free_label("Voss", taken) == label
