"""Exact odds as the shares of a bar."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from starguild_desktop.rules.games.starguild.checks import Verdict, judge_check
from starguild_desktop.rules.games.starguild.exchange import Roll
from starguild_desktop.rules.games.starguild.odds import chances
from starguild_desktop.rules.games.starguild.tracks import PERSONAL, Outcome, Track, judge_save
from starguild_desktop.rules.play.rolling.prompt import Share

EXACT = "Exact, counting present marks and no conviction."
_OUTCOMES = dict(zip(Outcome, ("calm", "dazed", "first", "second", "harm", "past"), strict=True))
_VERDICTS = dict(zip(Verdict, ("best", "good", "dazed", "second", "harm"), strict=True))


def save_shares(odds: Mapping[Outcome, Fraction], track: Track) -> list[Share]:
    unaffected = "No harm" if track in PERSONAL and track is not Track.SOCIAL else "Unaffected"
    return [
        Share(unaffected if outcome is Outcome.UNAFFECTED else outcome.word(track), odds[outcome], fill)
        for outcome, fill in _OUTCOMES.items()
        if odds[outcome] or outcome is not Outcome.OFF_THE_TRACK
    ]


def check_shares(odds: Mapping[Verdict, Fraction], *, attack: bool = False) -> list[Share]:
    if attack:
        critical = odds[Verdict.CRITICAL]
        hit = odds[Verdict.SUCCESS]
        return [
            Share("Critical", critical, "best"),
            Share("Hit", hit, "good"),
            Share("Miss", 1 - critical - hit, "calm"),
        ]
    return [
        Share(each.value, odds[each], fill) for each, fill in _VERDICTS.items() if odds[each] or each.passed
    ]


def roll_shares(roll: Roll, *, attack: bool) -> list[Share]:
    """Return a roll’s odds before the d20 is thrown, or an empty list if it has no number to beat."""
    if roll.target is None:
        return []
    bonus = roll.bonus.value
    target = roll.target.value
    if roll.track:
        return save_shares(chances.save_odds(bonus, target, roll.marked, dazes=roll.dazes), roll.track)
    return check_shares(chances.check_odds(bonus, target, hazardous=roll.hazardous), attack=attack)


def conviction_shares(roll: Roll, *, attack: bool) -> list[Share]:
    """Return the odds of what a d6 of conviction would make of a roll already seen."""
    if roll.target is None:
        return []
    margins = [roll.margin + face for face in range(1, 7)]
    if roll.track:
        saves = Counter(judge_save(margin, roll.marked, dazes=roll.dazes) for margin in margins)
        return save_shares({each: Fraction(saves[each], 6) for each in Outcome}, roll.track)
    checks = Counter(judge_check(margin, hazardous=roll.hazardous) for margin in margins)
    return check_shares({each: Fraction(checks[each], 6) for each in Verdict}, attack=attack)
