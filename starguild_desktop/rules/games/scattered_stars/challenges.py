"""Percentile challenges, attacks and damage."""

from collections.abc import Sequence
from fractions import Fraction

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import Pool
from starguild_desktop.rules.documents import Span, named
from starguild_desktop.rules.documents.totals import Total, counted, number, plus
from starguild_desktop.rules.games.scattered_stars import ratings
from starguild_desktop.rules.games.scattered_stars.content import Code, SkillKind, Weapon
from starguild_desktop.rules.games.scattered_stars.house_rules import HouseRules
from starguild_desktop.rules.games.scattered_stars.people import Blow, Character, Due, Figure, StarsTable
from starguild_desktop.rules.games.turn_based.rolls import PoolRoll, Thrown, outcomes, spread
from starguild_desktop.rules.games.turn_based.table import chip, declare, harming
from starguild_desktop.rules.play.action import Action, Terms

PERCENTILE = Pool(1, 100)
_BEYOND = 100_000
CRITICAL, SUCCESS, FAILURE, FUMBLE = "Critical success", "Success", "Failure", "Critical failure"
_FILLS = {CRITICAL: "best", SUCCESS: "good", FAILURE: "second", FUMBLE: "harm"}
_TONES = {CRITICAL: "good", SUCCESS: "good", FAILURE: "dazed", FUMBLE: "harm"}
_GAINS = ("calm", "neutral", "best", "good", "dazed")
_BANDS = ("calm", "dazed", "first", "second", "harm")


def judge(face: int, rating: int, modifier: int = 0) -> str:
    """The critical zones go by the natural roll. A modifier changes the roll, so plus is harder."""
    if face <= 3:
        return CRITICAL
    if face >= 98:
        return FUMBLE
    return SUCCESS if face + modifier <= rating else FAILURE


_CRITICALS = [face for face in range(1, 101) if judge(face, 50) in (CRITICAL, FUMBLE)]


def margin(face: int, rating: int, modifier: int) -> int:
    """A critical stands beyond every ordinary roll."""
    beyond = {CRITICAL: _BEYOND, FUMBLE: -_BEYOND}.get(judge(face, rating, modifier), 0)
    return beyond + rating - face - modifier


def challenge(
    figure: Figure, skill: str, house: HouseRules, known: Sequence[SkillKind] = (), modifier: int = 0
) -> Due:
    rating, source = ratings.Tree(figure, house, known).rating(skill)
    ticks = ""
    if isinstance(figure, Character) and (source or figure.has_access(skill)):
        ticks = source or skill
    return Due(purpose="challenge", skill=skill, rating=rating, modifier=modifier, ticks=ticks)


def damage_code(figure: Figure, weapon: Weapon, house: HouseRules) -> tuple[Code, str]:
    """With the working, for muscle damage."""
    if weapon.damage:
        return Code.read(weapon.damage), ""
    value = figure.attribute(weapon.attribute)
    amount = max(0, value // 10 + weapon.modifier)
    working = f"{weapon.attribute} {value} ÷ 10"
    if weapon.modifier:
        working += f" {plus(weapon.modifier)}"
    return (Code(amount) if house.muscle_dice else Code(0, amount)), working


def softened_by(target: Figure | None) -> str:
    return next((each.name for each in target.gear if each.softens), "") if target else ""


def attack(
    figure: Figure,
    weapon: Weapon,
    target: Figure | None,
    house: HouseRules,
    known: Sequence[SkillKind] = (),
    modifier: int = 0,
    injurious: bool | None = None,
) -> Due:
    """`injurious` overrides what the weapon and the target's gear say."""
    code, working = damage_code(figure, weapon, house)
    why = "non-lethal" if not weapon.lethal else (gear := softened_by(target)) and f"softened by {gear}"
    if injurious is not None:
        why = (why or "by the referee’s ruling") if injurious else ""
    blow = Blow(
        weapon=weapon.name,
        target=target.id if target else "",
        code=code,
        working=working,
        extra_rolls=weapon.extra_rolls,
        injurious=why,
    )
    return challenge(figure, weapon.skill, house, known, modifier).but(blow=blow)


def declare_attack(
    table: StarsTable,
    who: str,
    weapon: str,
    target: str,
    modifier: int = 0,
    injurious: bool | None = None,
    waits: bool | None = None,
) -> str:
    """The target may be nobody."""

    def again(table: StarsTable, terms: Terms) -> str:
        return declare_attack(
            table, who, terms.weapon, next(iter(terms.targets), ""), modifier, injurious, waits
        )

    figure = table.person(who)
    table.require_numbers([target])
    arms = {each.name: each for each in figure.weapons}
    due = attack(
        figure,
        arms[weapon],
        table.find(target),
        table.campaign.house,
        table.content.skills,
        modifier,
        injurious,
    )
    title = declare(table, who, due.but(waits=waits))
    table.action = Action(
        title,
        again,
        Terms(None, (target,) if target else (), weapon),
        who,
        weapons=dict.fromkeys(arms),
        aimed=True,
    )
    return title


def blow_words(blow: Blow, sides: int) -> str:
    code = blow.code
    kind = f"Injury ({blow.injurious})" if blow.injurious else "Wound"
    words = f"{code} {kind}"
    if blow.working:
        words += f", from {blow.working}"
    if code.dice:
        chances = spread(Pool(code.dice, sides)).items()
        mean = sum((code.points(total) * chance for total, chance in chances), Fraction(0))
        words += f": {code.points(code.dice)}–{code.most(sides)}, average {float(mean):.1f}"
    extra = f" and {counted(blow.extra_rolls, 'more roll')}" if blow.extra_rolls else ""
    return f"{words}. A critical does {code.most(sides)}{extra}."


def challenge_prompt(roll: Due, sides: int, target: str = "") -> PoolRoll:
    odds = outcomes(PERCENTILE, lambda face: judge(face, roll.rating.value, roll.modifier), _FILLS)
    shift = f" {plus(roll.modifier)}" if roll.modifier else ""
    working = f"Roll{shift} at or under {roll.rating.explained(sign=False)}."
    if target:
        working = f"Against {target}. {working}"
    if roll.blow:
        working += f" {blow_words(roll.blow, sides)}"
    return PoolRoll(
        f"{roll.blow.weapon} attack" if roll.blow else roll.skill,
        PERCENTILE,
        working,
        odds,
        tuple(_FILLS),
        "challenge",
        roll.modifier,
        _CRITICALS,
        step=10,
        harder=1,
    )


def amount_prompt(title: str, code: Code, sides: int, working: str, *, gain: bool = False) -> PoolRoll:
    """The odds of an amount, in at most five bands."""
    low, high = code.points(code.dice), code.most(sides)
    width = -(-(high - low + 1) // len(_BANDS))

    def band(total: int) -> str:
        start = code.points(total) - (code.points(total) - low) % width
        end = min(start + width - 1, high)
        return f"{start}–{end}" if end > start else str(start)

    pool = Pool(code.dice, sides)
    fills = dict(zip(dict.fromkeys(map(band, spread(pool))), _GAINS if gain else _BANDS, strict=False))
    return PoolRoll(title, pool, working, outcomes(pool, band, fills), role="amount", bonus=code.modifier)


def _code(roll: Due, blow: Blow) -> Code:
    return Code(blow.code.dice, blow.code.modifier + roll.modifier)


def damage_prompt(roll: Due, blow: Blow, sides: int) -> PoolRoll:
    code = _code(roll, blow)
    working = f"{code}. Type the dice alone: the modifier is added for you." if code.modifier else f"{code}."
    if roll.dealt.terms:
        working += f" On top of {roll.dealt.value} so far; {counted(blow.extra_rolls, 'roll')} to go."
    return amount_prompt(f"{blow.weapon} damage", code, sides, working)


def _land(table: StarsTable, who: str, blow: Blow, dealt: Total) -> None:
    kind = "injury" if blow.injurious else "wound"
    target = table.find(blow.target)
    amount = chip(f"{dealt.value} {kind.capitalize()}", "dazed" if blow.injurious else "harm")
    working = dealt.explained(sign=False) if len(dealt.terms) > 1 else dealt.continued().removeprefix("+ ")
    detail = working
    if blow.injurious:
        detail += f"; {blow.injurious}"
    if target:
        table.put(target.but(**{kind: getattr(target, kind) + dealt.value}))
    onto = (" to ", target) if target else ()
    public = working if table.is_players(who) else ""  # what softened it is the target's gear
    table.say(
        table.person(who),
        f"’s {blow.weapon} does ",
        amount,
        *onto,
        detail=detail,
        public_detail=public,
        roll=True,
    )
    if target and table.entries[-1].secret:  # harm from someone unseen is still felt
        table.say(target, " takes ", amount, roll=True)


def settle_challenge(table: StarsTable, who: str, roll: Due, thrown: Thrown) -> None:
    figure = table.person(who)
    blow = roll.blow
    result = thrown.ruled or judge(thrown.total, roll.rating.value, roll.modifier)
    working = thrown.working
    if roll.modifier and not thrown.ruled and result in (SUCCESS, FAILURE):
        working += f" {plus(roll.modifier)} = {number(thrown.total + roll.modifier)}"
    if named(figure.skills, roll.ticks):
        table.put(ratings.edited(figure, roll.ticks, ticked=True))
    target = table.find(blow.target) if blow else None
    words = (
        (" attacks ", target or "", f"{' ' if target else ''}with {blow.weapon}: ")
        if blow
        else (f" tries {roll.skill}: ",)
    )
    detail = f"{working} against {roll.rating.value}"
    table.say(figure, *words, chip(result, _TONES[result]), detail=detail, whose=who, roll=True)
    if blow is None or result in (FAILURE, FUMBLE):
        return
    code = blow.code
    critical = result == CRITICAL
    extra = blow.extra_rolls if critical else 0
    if not code.dice:
        again = [(code.points(0), "extra")] * extra
        _land(table, who, blow, Total.sum((code.points(0), f"from {blow.working}"), *again))
        return
    dealt = Total.sum((code.most(table.campaign.house.die), f"maximum of {code}")) if critical else Total()
    if critical and not extra:
        _land(table, who, blow, dealt)
    else:
        table.ask(
            who,
            Due(purpose="damage", blow=blow.but(extra_rolls=extra), dealt=dealt, waits=roll.waits),
            first=True,
        )


def settle_damage(table: StarsTable, who: str, roll: Due, blow: Blow, thrown: Thrown) -> None:
    shown = thrown.working.rpartition(" = ")[0] if "(" in thrown.working else thrown.working
    how = f"from {shown}"
    code = _code(roll, blow)
    if code.modifier:
        how += f" {plus(code.modifier)}"
    dealt = Total.of(terms=(*roll.dealt.terms, (code.points(thrown.total), how)))
    if blow.extra_rolls > 1:
        again = roll.but(blow=blow.but(extra_rolls=blow.extra_rolls - 1), dealt=dealt, modifier=0)
        table.ask(who, again, first=True)
    else:
        _land(table, who, blow, dealt)


def hurt(table: StarsTable, people: Sequence[str], kind: str, amount: int) -> str:
    """`kind` is "injury" or "wound". Below zero, it heals."""
    if not amount:
        raise Refusal("Type an amount of at least 1.")
    if amount > 0:
        harming(
            table,
            f"the {kind.capitalize()}",
            people,
            amount,
            lambda table, who, taken: hurt(table, who, kind, taken),
        )
    for figure in map(table.person, people):
        old = getattr(figure, kind)
        if change := max(amount, -old):
            table.put(figure.but(**{kind: old + change}))
            harm = kind.capitalize()
            words: str | Span = f" takes {change} {harm}"
            if change < 0:  # healing stops at zero, which tells how much there was
                words = table.numbers(figure.id, f" recovers from {-change} {harm}", f" recovers from {harm}")
            table.say(figure, words, detail=f"{old} {plus(change)} = {old + change}", whose=figure.id)
    if not table.entries:
        raise Refusal(f"There is no {kind.capitalize()} to heal.")
    return f"{'take' if amount > 0 else 'heal'} {abs(amount)} {kind.capitalize()}"


def set_harm(table: StarsTable, who: str, kind: str, value: int) -> str:
    figure = table.person(who).but(**{kind: value})
    table.put(figure)
    words = f"’s {kind.capitalize()} is set"
    table.say(figure, table.numbers(who, f"{words} to {value} by hand", f"{words} by hand"))
    return f"set {kind.capitalize()}"


def toggle_out(table: StarsTable, who: str) -> str:
    figure = table.person(who)
    table.put(figure.but(out=not figure.out))
    table.say(figure, " is back in action" if figure.out else " is out of action")
    return "back in action" if figure.out else "out of action"
