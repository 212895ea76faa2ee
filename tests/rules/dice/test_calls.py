import pytest

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.calls import Call, modifier_in, read_call


@pytest.mark.parametrize(
    ("typed", "several", "call"),
    [
        ("", False, Call()),
        ("9", False, Call("9")),
        ("9+2", False, Call("9", 2)),
        (" 9 − 2 ", False, Call("9", -2)),
        ("+2", False, Call("", 2)),
        ("=17", False, Call(total=17)),
        ("＝１７", False, Call(total=17)),
        ("= -3", False, Call(total=-3)),
        ("=17 +2", True, Call("", 2, 17)),
        ("3+4+5", True, Call("3+4+5")),
        ("3 + 4 + 5", True, Call("3 + 4 + 5")),
        ("3 4 5 +2", True, Call("3 4 5", 2)),
        ("3 4 5-2", True, Call("3 4 5", -2)),
    ],
)
def test_what_tables_call(typed, several, call):
    assert read_call(typed, several=several) == call
    assert read_call(str(call), several=several) == call


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("=", "the one total"),
        ("=9 8", "the one total"),
        ("=1000", "up to 999"),
        ("9 +100", "from −99 to"),
        ("9 +1 +1", "one modifier"),
        ("9" * 2000, "too long"),
    ],
)
def test_what_cannot_be_read_says_why_and_modifies_nothing(typed, why):
    with pytest.raises(Refusal, match=why):
        read_call(typed)
    assert modifier_in(typed) == 0
