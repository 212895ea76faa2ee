"""Verdict Rolls: 3d6, at or under a target."""

from collections.abc import Collection
from fractions import Fraction

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import Pool
from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.holdings import gear_bonus
from starguild_desktop.rules.documents.totals import Total, number
from starguild_desktop.rules.games.spurg.people import Figure, Stake, Verdict
from starguild_desktop.rules.games.spurg.points import SpurgTable
from starguild_desktop.rules.games.spurg.traits import Modifier, Score, Skill
from starguild_desktop.rules.games.turn_based.rolls import PoolRoll, Thrown, outcomes, spread
from starguild_desktop.rules.games.turn_based.table import chip

DICE = Pool(3, 6)
UNTRAINED = -3  # our ruling
SUCCESS, FAILURE = "Success", "Failure"
SKILL = "skill:"  # a roll's key is a score's letters, or this and a Skill's name
_STAKES: dict[Stake, tuple[str, str, str]] = {  # success, failure, and the flag that a failure sets
    "": (SUCCESS, FAILURE, ""),
    "against collapse": ("Stays up", "Collapsed", "collapsed"),
    "against death": ("Survives", "Dead", "dead"),
    "to labour": ("Pushes on", "Cannot go on", ""),
    "against breakdown": ("Holds together", "Breakdown", "breakdown"),
}


def succeeds(total: int, target: int) -> bool:
    return total <= target


def chance(target: int) -> Fraction:
    return sum((each for total, each in spread(DICE).items() if succeeds(total, target)), Fraction())


def _subject(figure: Figure, key: str) -> tuple[Score, Skill | None]:
    if skill := key.startswith(SKILL) and named(figure.skills, key.removeprefix(SKILL)):
        return skill.score, skill
    if score := Score.read(key):
        return score, None
    raise Refusal(f"{figure.name} does not have {key.removeprefix(SKILL)}.")


def score_behind(figure: Figure, key: str) -> Score:
    return _subject(figure, key)[0]


def modifiers(figure: Figure, key: str) -> list[tuple[str, Modifier]]:
    """Those that could bear on the roll, each with its source. One to a score reaches its Skills."""
    score, skill = _subject(figure, key)
    reached = (score.casefold(), skill.name.casefold() if skill else "")
    return [(t.name, each) for t in figure.traits for each in t.modifiers if each.to.casefold() in reached]


def target(figure: Figure, key: str, when: Collection[str] = (), modifier: int = 0) -> Total:
    score, skill = _subject(figure, key)
    holds = {"", *(each.casefold() for each in when)}
    standing = figure.effective(score)
    built = len(figure.score(score).terms)
    return Total.sum(
        (figure.score(score).value, score.value),
        *standing.terms[built:],
        *([(skill.offset, skill.name)] if skill else []),
        *((each.amount, source) for source, each in modifiers(figure, key) if each.when.casefold() in holds),
        gear_bonus(getattr(figure, "carried", ()), skill.name if skill else score.label),
        (modifier, "circumstance"),
    )


def check(figure: Figure, key: str, when: Collection[str] = (), modifier: int = 0) -> Verdict:
    score, skill = _subject(figure, key)
    title = " ".join((skill.name if skill else score.label, ", ".join(when))).strip()
    return Verdict(title=title, target=target(figure, key, when, modifier))


def untrained(figure: Figure, skill: Skill, modifier: int) -> Verdict:
    goal = target(figure, skill.score, (), modifier).plus(
        (UNTRAINED, "untrained"), gear_bonus(getattr(figure, "carried", ()), skill.name)
    )
    return Verdict(title=skill.name, target=goal)


def at_stake(figure: Figure, stake: Stake, note: str = "", modifier: int = 0) -> Verdict:
    score = Score.VITALITY if stake in ("against collapse", "against death") else Score.WILLPOWER
    title = f"{score.label} {stake} {note}".strip()
    return Verdict(title=title, target=target(figure, score, (stake,), modifier), stake=stake)


def prompt(roll: Verdict) -> PoolRoll:
    good, bad, _ = _STAKES[roll.stake]
    odds = outcomes(
        DICE, lambda total: good if succeeds(total, roll.target.value) else bad, {good: "good", bad: "harm"}
    )
    working = f"At or under {roll.target.explained(sign=False)}"
    return PoolRoll(roll.title, DICE, working, odds, (good, bad), roll.stake or "verdict", harder=-1)


def settle(table: SpurgTable, who: str, roll: Verdict, thrown: Thrown) -> bool:
    """Returns whether it was made."""
    figure = table.person(who)
    goal = roll.target.value
    good, bad, flag = _STAKES[roll.stake]
    made = thrown.ruled == good if thrown.ruled else succeeds(thrown.total, goal)
    margin = "" if thrown.ruled else f", {'made' if made else 'missed'} by {abs(goal - thrown.total)}"
    working = roll.target.explained(sign=False) if len(roll.target.terms) > 1 else number(goal)
    # A roll against death is titled with the BP that called for it.
    title = roll.title.partition(" at ")[0] if roll.stake else roll.title
    table.say(
        figure,
        table.numbers(who, f" rolls {roll.title}: ", f" rolls {title}: "),
        chip(good, "good") if made else chip(bad, "harm"),
        detail=f"{thrown.working} against {working}{margin}",
        whose=who,
        roll=True,
    )
    if not made:
        figure = figure.with_condition(**{flag: True}) if flag else figure
        table.put(figure.but(due=() if figure.condition.dead else figure.due[roll.bars_next :]))
    return made
