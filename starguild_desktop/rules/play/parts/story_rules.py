"""What the story asks of a game: its cast, how its scenes come out, and what time does."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple

from starguild_desktop.rules.documents import Document, Span
from starguild_desktop.rules.play.odds.forecast import Draw
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.play.table import T
from starguild_desktop.rules.story.cast import CastMember


class Outlook(NamedTuple):
    """The party's chance in a scene."""

    chance: float
    basis: str


class StoryRules(ABC, Generic[T]):
    """One game's part in the story around its scenes."""

    def people_in(self, document: Document) -> Sequence[str]:
        """Return the names of those who have no document of their own, and exist only in this one."""
        if isinstance(document, Scene):
            aliases = (each.alias for each in document.participants if each.alias)
            return [*document.copy_names().values(), *aliases]
        return ()

    def person_of(self, table: T, who: str) -> str:
        """Return whom that row of a scene stands for: themselves, or a craft's pilot."""
        return who

    @abstractmethod
    def lift(self, table: T, who: str) -> CastMember | None:
        """Return that copy as one of the cast, to whom the scene now only refers. None for anyone else."""

    def outlook(self, table: T, draw: Draw) -> Iterator[Outlook | None]:
        """Work out, in steps, the party's chance in a scene that the forecast does not cover."""
        return iter(())

    @abstractmethod
    def wind_up(self, table: T) -> None:
        """End a scene that is still being played, since the story moves on."""

    def ending(self, table: T) -> Sequence[str | Span]:
        """Say how the scene stands, or ended."""
        return [table.scene.status()]

    def new_evening(self, table: T) -> None:
        """Renew what the game renews when the referee starts one."""

    def pass_days(self, table: T, days: int) -> str:
        return table.count_days(days)
