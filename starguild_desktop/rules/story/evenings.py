"""How a log falls into evenings."""

from bisect import bisect_right
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from starguild_desktop.rules.documents import Campaign

QUIET = 6 * 3600
"""The seconds without play after which the next entry starts an evening."""


class Evening(NamedTuple):
    """One evening's stretch of the log. Times are in seconds since 1970."""

    number: int
    start: float
    end: float
    # Secret entries start no evening, since preparing makes them. Those from `since` to `until` are its own.
    since: float
    until: float


def evenings(runs: Sequence[tuple[float, float]], campaign: Campaign) -> list[Evening]:
    """Divide play into evenings.

    `runs` holds the first and last time of each stretch of play, oldest first.
    """
    joins = sorted(campaign.evenings_joined)
    joined: list[tuple[float, float]] = []
    for start, end in runs:
        if joined and bisect_right(joins, joined[-1][1]) < bisect_right(joins, start):
            start = joined.pop()[0]
        joined.append((start, end))
    cuts = sorted(set(campaign.evenings_begun))
    spans: list[tuple[float, float]] = []
    for start, end in joined:
        for cut in cuts[bisect_right(cuts, start) : bisect_right(cuts, end)]:
            spans.append((start, cut))
            start = cut
        spans.append((start, end))
    found = []
    for place, (start, end) in enumerate(spans):
        since = max(start - QUIET, (spans[place - 1][1] + start) / 2 if place else 0)
        until = min(end + QUIET, (end + spans[place + 1][0]) / 2 if place + 1 < len(spans) else inf)
        found.append(Evening(place + 1, start, end, since, until))
    return found


def going_on(found: list[Evening], now: float) -> list[Evening]:
    """Return the evenings with the last one extended to play at the time `now`."""
    return [*found[:-1], found[-1]._replace(end=now, until=now + QUIET)]


def evening_at(found: Sequence[Evening], time: float) -> Evening | None:
    place = bisect_right(found, time, key=lambda each: each.since)
    return found[place - 1] if place and time < found[place - 1].until else None


def joined_to_the_last(campaign: Campaign, evening: Evening) -> Campaign:
    begun = [each for each in campaign.evenings_begun if each != evening.start]
    return campaign.but(evenings_begun=begun, evenings_joined=(*campaign.evenings_joined, evening.start))
