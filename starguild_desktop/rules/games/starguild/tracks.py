"""The six tracks and the save ladder that they share."""

from collections.abc import Collection
from enum import IntEnum, auto

from starguild_desktop.rules.documents.word import Word
from starguild_desktop.rules.games.starguild.skills import Ability


class Track(Word):
    """A kind of harm, with its save and its three boxes."""

    SOCIAL = auto()
    HORROR = auto()
    CHASE = auto()
    DRAMA = auto()
    STUN = auto()
    LETHAL = auto()

    @property
    def ability(self) -> Ability:
        return _TRACKS[self][0]

    @property
    def boxes(self) -> tuple[str, str, str]:
        return _TRACKS[self][1]

    def box(self, number: int) -> str:
        return self.boxes[number - 1]


_TRACKS = {
    Track.SOCIAL: (Ability.PASSION, ("Persuaded", "Convinced", "Overwhelmed")),
    Track.HORROR: (Ability.PASSION, ("Fear", "Terror", "Horror")),
    Track.CHASE: (Ability.INTELLECT, ("Collision", "Crash", "Caught")),
    Track.DRAMA: (Ability.INTELLECT, ("Crisis", "Disaster", "Catastrophe")),
    Track.STUN: (Ability.PHYSIQUE, ("Staggered", "Stunned", "Unconscious")),
    Track.LETHAL: (Ability.PHYSIQUE, ("Injured", "Wounded", "Dying")),
}

BOXES = (1, 2, 3)
PERSONAL = (Track.STUN, Track.LETHAL, Track.HORROR, Track.SOCIAL)  # their marks outlast the scene
DISABLING = (Track.STUN, Track.LETHAL, Track.HORROR)  # their marks cost actions
DAMAGE = (Track.STUN, Track.LETHAL)  # armour helps, and the second box knocks prone

HORROR_EXAMPLES = (
    (10, "Disturbing news or a betrayal"),
    (15, "Fire or acid on the skin"),
    (20, "Mutilated dead, or a predator's ambush"),
    (30, "Something utterly alien"),
)


class Outcome(IntEnum):
    """What a save comes to. The three boxes are their own numbers."""

    UNAFFECTED = -1
    DAZED = 0
    FIRST = 1
    SECOND = 2
    THIRD = 3
    OFF_THE_TRACK = 4

    @property
    def marks(self) -> bool:
        return self in BOXES

    def word(self, track: Track) -> str:
        return track.box(self) if self.marks else self.name.replace("_", " ").capitalize()


def judge_save(margin: int, marked: Collection[int] = (), *, dazes: bool = True) -> Outcome:
    """Judge a save's margin over its TN. A box already marked passes the harm to the next worse one."""
    if margin >= (10 if dazes else 0):
        return Outcome.UNAFFECTED
    if margin >= 0:
        return Outcome.DAZED
    rolled = min(3, 1 + -margin // 10)
    return Outcome(next((box for box in range(rolled, 4) if box not in marked), Outcome.OFF_THE_TRACK))
