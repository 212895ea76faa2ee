"""A library NPC. Its card is always stored at level 0; a level is added when it is read."""

from starguild_desktop.rules.documents import Document, Name, Text
from starguild_desktop.rules.games.starguild.stats import Stats

LEVELS = range(10)
RANKS = ("Novice", "Experienced", "Veteran", "Elite", "Legendary")


def rank(level: int) -> str:
    return RANKS[min(level // 2, len(RANKS) - 1)]


class Npc(Stats, Document):
    """An NPC in the library, at level 0."""

    kind = "npc"
    listed_as = "npc"
    game_wide = True

    description: Text = ""
    tags: tuple[Name, ...] = ()
    notes: Text = ""

    def summary(self) -> str:
        return ", ".join(attack.name for attack in self.attacks)

    def labels(self) -> tuple[str, ...]:
        return self.tags
