"""Judging a skill check."""

from enum import StrEnum

DIFFICULTIES = ((10, "Routine"), (20, "Difficult"), (30, "Exceptional"), (40, "Impossible"))
WEAPON_RANGES = ((10, "Close"), (20, "Long range or cover"), (30, "Extreme"))
D20 = range(1, 21)
CRITICAL_TN = 5
TASK_GOAL = 4


class Verdict(StrEnum):
    """How a skill check came out."""

    CRITICAL = "Critical"
    SUCCESS = "Success"
    YES_BUT = "Yes, but"
    POSSIBLE_DISASTER = "Possible disaster"
    DISASTER = "Disaster"

    @property
    def passed(self) -> bool:
        return self in (Verdict.CRITICAL, Verdict.SUCCESS)


def judge_check(margin: int, *, hazardous: bool = False) -> Verdict:
    if margin >= 10:
        return Verdict.CRITICAL
    if margin >= 0:
        return Verdict.SUCCESS
    if hazardous and margin <= -10:
        return Verdict.DISASTER
    return Verdict.POSSIBLE_DISASTER if margin < -10 else Verdict.YES_BUT


def assistance(total: int) -> int:
    """Return what a helper’s or an inspiring leader’s total adds to another’s check."""
    return max(0, -(-total // 10))


def group_passes(passed: int, rolled: int) -> bool:
    return 2 * passed >= rolled


def task_progress(margin: int) -> tuple[int, int]:
    """Return the successes and failures that one check adds to a task."""
    return (1 + margin // 10, 0) if margin >= 0 else (0, 1 + -margin // 10)


def degree(ahead: int, behind: int) -> int:
    """Return the degree of victory, from 0 to 4, between two tallies."""
    return abs(min(ahead, TASK_GOAL) - min(behind, TASK_GOAL))


DEGREES = ("by a hair", "only just", "clearly", "decisively", "comprehensively")
