"""All that the player screen is given. A secret that is not in this value cannot be shown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PublicRow:
    name: str
    side: str = ""
    tone: str = ""
    active: bool = False
    conditions: tuple[tuple[str, str], ...] = ()  # words and tone
    steps: tuple[str, ...] = ()  # a lane's or tally's cells
    reached: int = 0


@dataclass(frozen=True)
class PublicView:
    title: str
    status: str = ""
    rows: tuple[PublicRow, ...] = ()
    rolls: tuple[tuple[str, str], ...] = ()  # newest first: what happened, and its arithmetic
