import pytest

from starguild_desktop.rules.documents import Frozen
from starguild_desktop.rules.documents.merging import Conflict, merged


class Seat(Frozen):
    id: str
    wounds: int = 0
    marks: tuple[str, ...] = ()


class Room(Frozen):
    turn: str = "a"
    seats: tuple[Seat, ...] = (Seat(id="a"), Seat(id="b", marks=("Dazed",)))


BASE = Room()
A, B = BASE.seats


def test_changes_to_different_things_are_both_kept():
    ours = Room(turn="b", seats=(B.but(marks=()), A, Seat(id="c")))
    theirs = Room(seats=(A.but(wounds=2), B.but(marks=("Dazed", "Prone"))))
    assert merged(BASE, ours, theirs) == Room(
        turn="b", seats=(B.but(marks=("Prone",)), A.but(wounds=2), Seat(id="c"))
    )


@pytest.mark.parametrize("seats", [(A.but(wounds=1), B), (B,)], ids=["changed", "removed"])
def test_two_changes_to_one_thing_conflict(seats):
    with pytest.raises(Conflict):
        merged(BASE, Room(seats=seats), Room(seats=(A.but(wounds=2), B)))
