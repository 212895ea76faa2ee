"""What importing a file would do, for the user to adjust before anything is written."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property

from starguild_desktop.rules.documents import Campaign, Document
from starguild_desktop.rules.party import homecoming
from starguild_desktop.services.sharing.bundle import Bundle
from starguild_desktop.services.sharing.characters import Homecoming
from starguild_desktop.services.workspace import Summary
from starguild_desktop.store.documents import Record


class Action(StrEnum):
    """What to do with a document that is being imported."""

    ADD = auto()
    REPLACE = auto()
    COPY = auto()
    SKIP = auto()
    MERGE = auto()


@dataclass
class Arrival:
    """A document that is being imported, and how it compares with what is here."""

    document: Document
    action: Action = Action.ADD
    here: bool = False  # the library has it already
    differences: tuple[str, ...] = ()  # the fields in which it differs from what is here
    trashed: Record | None = None  # a different version of it, which is in the trash
    homecoming: Homecoming | None = None  # of a character who is here too, and differs
    mergeable: bool = False

    @property
    def choices(self) -> tuple[Action, ...]:
        if not self.here:
            return (Action.ADD, Action.SKIP)
        if not self.differences:
            return (Action.SKIP, Action.COPY)
        return (*([Action.MERGE] if self.mergeable else []), Action.REPLACE, Action.COPY, Action.SKIP)

    def result(self) -> Document:
        """What will be stored."""
        if self.homecoming and self.action is Action.MERGE:
            return self.homecoming.merge().character
        if self.homecoming and self.action is Action.REPLACE:
            return homecoming.replacing(self.homecoming.ours, self.homecoming.theirs, self.homecoming.names)
        return self.document


@dataclass
class ImportPlan:
    """What importing a file would do, for the user to adjust first."""

    name: str
    bundle: Bundle
    home: str  # the campaign that it goes into
    home_name: str
    arrivals: list[Arrival] = field(default_factory=list)
    moved: dict[str, str] = field(default_factory=dict)  # ids that were taken elsewhere, and their new ones
    absent: list[Summary] = field(default_factory=list)  # in the campaign here, but not in the file
    window: bool = False  # it was made for the window, and not the command line

    @cached_property
    def campaign(self) -> Arrival | None:
        first = self.arrivals[0]
        return first if isinstance(first.document, Campaign) else None

    def follows(self, arrival: Arrival) -> bool:
        """A campaign's contents go wherever it goes."""
        return self.campaign is not None and self.campaign is not arrival and not arrival.document.game_wide

    def action(self, arrival: Arrival) -> Action:
        lead = self.campaign
        if lead and self.follows(arrival) and lead.action in (Action.COPY, Action.SKIP):
            return lead.action
        return arrival.action

    @property
    def removed(self) -> list[Summary]:
        return self.absent if self.campaign and self.campaign.action is Action.REPLACE else []

    def choose(self, action: Action) -> None:
        """For everything that is here already. What is the same is copied only if nothing differs.

        Only characters merge, and all else is then left as it is here.
        """
        if action is Action.MERGE:
            for arrival in (each for each in self.arrivals if each.here and not self.follows(each)):
                arrival.action = Action.MERGE if arrival.mergeable else Action.SKIP
            return
        clashes = [each for each in self.arrivals if each.here and not self.follows(each)]
        differing = [each for each in clashes if each.differences]
        for arrival in differing or (clashes[:1] if self.campaign else clashes):
            if action in arrival.choices:
                arrival.action = action
        if self.campaign and self.campaign.here and action in self.campaign.choices:
            self.campaign.action = action

    def counts(self) -> dict[str, int]:
        tally = Counter(map(self.action, self.arrivals))
        words = dict(zip(Action, ("added", "replaced", "copied", "skipped", "merged"), strict=True))
        counts = {
            words[action]: tally[action] for action in Action if tally[action] or action is not Action.MERGE
        }
        return counts | {"trashed": len(self.removed)}

    @property
    def idle(self) -> bool:
        return all(self.action(each) is Action.SKIP for each in self.arrivals)

    def summary(self) -> str:
        return ", ".join(f"{count:,} {word}" for word, count in self.counts().items() if count)

    def forecast(self) -> str:
        """The summary, while nothing has happened yet."""
        tally = Counter(map(self.action, self.arrivals))
        counts = (*((action.value, tally[action]) for action in Action), ("trash", len(self.removed)))
        return ", ".join(f"{count:,} to {verb}" for verb, count in counts if count)
