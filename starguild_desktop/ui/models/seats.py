"""The rows of a roster."""

from operator import attrgetter
from typing import NamedTuple

from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.play.table import AnyTable
from starguild_desktop.ui.models.roles import DISPLAY, SPOKEN, TIP, Role, Roles


class GaugeBar(NamedTuple):
    """Points to lose, drawn as words over a bar."""

    words: str
    value: int
    most: int = 0  # 0 for a counter with no top, which has no bar


class Seat(NamedTuple):
    """Someone in a scene, as the roster shows them."""

    id: str
    order: str  # the number or card that sets their place
    name: str
    tone: str
    about: str
    tracks: tuple[Line, ...] = ()
    chips: tuple[tuple[str, str], ...] = ()  # words and tone
    active: bool = False
    out: bool = False
    tip: str = ""
    gauges: tuple[GaugeBar, ...] = ()
    note: str = ""
    figures: tuple[str, ...] = ()  # two lines of their numbers, for a wide roster


SHARED = "↳"  # in place of the number of someone who shares the turn above


def seated(table: AnyTable, seat: Seat) -> Seat:
    """Return a game's own row, completed with what is said of anyone in any game."""
    scene: Scene = table.scene
    here = scene.participant(seat.id)
    notices = table.notices(seat.id)
    if here.group and scene.sharing(seat.id)[0].id != seat.id:
        seat = seat._replace(order=SHARED)
    if here.name_only:
        return Seat(
            seat.id,
            seat.order,
            seat.name,
            "hazard",
            "",
            (),
            notices,
            seat.active,
            note=here.note,
        )
    return seat._replace(chips=(*notices, *seat.chips)) if notices else seat


def seat_words(seat: Seat) -> str:
    parts = [seat.name, seat.about or seat.note, *(words for words, _tone in seat.chips)]
    if seat.active:
        parts.append("acting now")
    parts.extend(gauge.words for gauge in seat.gauges)
    return ", ".join(parts)


SEAT_ROLES: Roles[Seat] = {
    DISPLAY: seat_words,
    SPOKEN: seat_words,
    TIP: lambda seat: f"{seat_words(seat)}\n{seat.tip}".strip(),
    Role.ID: attrgetter("id"),
    Role.ORDER: attrgetter("order"),
    Role.NAME: attrgetter("name"),
    Role.TONE: attrgetter("tone"),
    Role.DETAILS: lambda seat: (seat.about,),
    Role.TRACKS: attrgetter("tracks"),
    Role.GAUGES: attrgetter("gauges"),
    Role.CHIPS: attrgetter("chips"),
    Role.ACTIVE: attrgetter("active"),
    Role.OUT: attrgetter("out"),
    Role.FIGURES: attrgetter("figures"),
    Role.NOTE: attrgetter("note"),
}
