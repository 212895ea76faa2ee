"""Reading dice as people write them. Anything doubtful is refused rather than guessed at."""

import re
from dataclasses import replace

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.expression import Expression, Keep, Pool, Term

MAX_CHARACTERS = 200
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_NUMBER = 1_000_000
MAX_BRACKETS = 20

# Not NFKC, which would read d6² as d62.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
# Text pasted from a book or typed on a phone brings any of these for a minus.
_MINUSES = {ord(dash): ord("-") for dash in "−–—‐‑‒"}
_CHAT_COMMAND = re.compile(r"^(?:/roll|/r|roll) ")
_TERM = re.compile(
    r"""
    (?P<count>[0-9]+)? \s* (?: [dw] \s* (?P<sides>[0-9]+|%) | d (?![a-jl-wyz]) )
    (?: \s* (?P<aces>!) )?
    (?: \s* (?P<keep> k \s* [hl] | k (?=\s*[0-9]) ) (?: \s* (?P<kept>[0-9]+) )? )?
    | (?P<number>[0-9]+)
    """,
    re.VERBOSE,
)
_SIGNS = {"+": "plus sign", "-": "minus sign", "(": "bracket"} | dict.fromkeys("*x×", "times sign")


class SidesMissing(Refusal):
    """Dice such as 2D, which only a game with a usual die can roll."""


def parse(text: str, usual_sides: int | None = None) -> Expression:
    """Parse typed dice into an expression. `usual_sides` is the D of 2D-2, in a game that has one."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"A roll can be at most {MAX_CHARACTERS} characters long.")
    tidy = _CHAT_COMMAND.sub("", " ".join(plain(text).lower().split()))
    if not tidy:
        raise Refusal("Type some dice, such as 2d6+1.")
    if "--" in tidy:  # as likely a long dash as two minuses
        raise Refusal("Dice or a number must follow the minus sign.")
    if tidy.count("(") > MAX_BRACKETS:
        raise Refusal(f"A roll can have at most {MAX_BRACKETS} pairs of brackets.")
    expression = Expression(tuple(_Reader(tidy, usual_sides).whole()))
    if not expression.pools and "x" in tidy:  # 2x6 is more likely a slip for 2d6 than a way to write 12
        raise Refusal(f"{quoted(tidy)} has no dice: try something like 2d6+1.")
    if sum(pool.count for pool in expression.pools) > MAX_DICE:
        raise Refusal(f"A roll can have at most {MAX_DICE:,} dice.")
    return expression


def split_label(text: str) -> tuple[str, str]:
    """Split text such as `1d20+4 # stealth` into its dice and its label."""
    before, _, label = text.replace("＃", "#").partition("#")
    label = " ".join(label.split())
    if len(label) > MAX_CHARACTERS or any(ord(each) < 32 or "\ud800" <= each <= "\udfff" for each in label):
        raise Refusal(f"A roll’s label is ordinary text, at most {MAX_CHARACTERS} characters long.")
    return before.strip(), label


def plain(text: str) -> str:
    """Replace full-width characters and minus signs with their ordinary forms."""
    return text.translate(_FULL_WIDTH).translate(_MINUSES)


def quoted(text: str) -> str:
    """Return typed text in quotes, short enough for a message and safe to print."""
    shown = "".join(character if character.isprintable() else "?" for character in text[:24])
    return f"“{shown}{'…' if len(text) > 24 else ''}”"


class _Reader:
    """Reads a sum of products from left to right. Brackets are multiplied out, which leaves a plain sum."""

    def __init__(self, text: str, usual_sides: int | None) -> None:
        self._rest = text
        self._usual_sides = usual_sides
        self._last = ""  # what was read last, for messages

    def whole(self) -> list[Term]:
        terms = self._sum()
        if self._rest:
            raise self._cannot_follow()
        return terms

    def _take(self, *signs: str) -> bool:
        if not self._rest.startswith(signs):
            return False
        self._advance(1)
        return True

    def _advance(self, length: int) -> None:
        self._last = self._rest[:length]
        self._rest = self._rest[length:].lstrip()

    def _cannot_follow(self) -> Refusal:
        if _TERM.match(self._rest):
            return Refusal(f"Put + or − between {quoted(self._last)} and {quoted(self._rest)}.")
        return Refusal(
            f"{quoted(self._rest)} cannot follow {quoted(self._last)}: "
            "try something like 4d6kh3+1, with any label after a #."
        )

    def _sum(self) -> list[Term]:
        terms = self._product()
        while self._take("+", "-"):
            sign = -1 if self._last == "-" else 1
            terms += _scaled(self._product(), sign)
        return terms

    def _product(self) -> list[Term]:
        terms = self._signed()
        while self._take("*", "x", "×"):
            terms = _multiplied(terms, self._signed())
        return terms

    def _signed(self) -> list[Term]:
        if self._take("-"):
            return _scaled(self._factor(), -1)
        self._take("+")
        return self._factor()

    def _factor(self) -> list[Term]:
        if self._take("("):
            terms = self._sum()
            if self._take(")"):
                return terms
            raise self._cannot_follow() if self._rest else Refusal("A bracket is not closed.")
        match = _TERM.match(self._rest)
        if match is None:
            if self._last and (not self._rest or self._rest[0] in "+-*×)"):
                raise Refusal(f"Dice or a number must follow the {_SIGNS[self._last]}.")
            raise Refusal(f"{quoted(self._rest)} is neither dice nor a number: try something like 2d6+1.")
        self._advance(match.end())
        if match["number"]:
            return [Term(1, _within_limit(int(match["number"])))]
        return [Term(1, _pool(match, self._usual_sides))]


def _within_limit(number: int) -> int:
    if number > MAX_NUMBER:
        raise Refusal(f"A number in a roll can be at most {MAX_NUMBER:,}.")
    return number


def _scaled(terms: list[Term], by: int) -> list[Term]:
    scaled = []
    for term in terms:
        if by < 0:
            term = replace(term, sign=-1 if term.sign > 0 else 1)
        if isinstance(term.value, int):
            scaled.append(replace(term, value=_within_limit(term.value * abs(by))))
        elif by == 0:
            raise Refusal("Dice cannot be multiplied by 0.")
        else:
            scaled.append(replace(term, times=_within_limit(term.times * abs(by))))
    return scaled


def _multiplied(left: list[Term], right: list[Term]) -> list[Term]:
    for terms, factor in ((left, Expression(tuple(right))), (right, Expression(tuple(left)))):
        if not factor.pools:
            return _scaled(terms, factor.modifier)
    raise Refusal("Dice can be multiplied by a number, but not by other dice.")


def _pool(match: re.Match[str], usual_sides: int | None) -> Pool:
    count = int(match["count"] or 1)
    if match["sides"] == "%":
        sides = 100
    elif match["sides"]:
        sides = int(match["sides"])
    elif usual_sides:
        sides = usual_sides
    else:
        raise SidesMissing(f"{quoted(match[0])} does not say how many sides the die has.")
    keep = None
    if match["keep"]:
        keep = Keep("l" if match["keep"].endswith("l") else "h", int(match["kept"] or 1))
    if count == 0:
        raise Refusal(f"{quoted(match[0])} rolls no dice.")
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A die must have from 1 to {MAX_SIDES:,} sides.")
    if sides == 1 and match["aces"]:
        raise Refusal("A d1 would ace forever.")
    if keep and keep.count == 0:
        raise Refusal(f"{quoted(match[0])} keeps no dice.")
    if keep and keep.count > count:
        raise Refusal(f"{quoted(match[0])} keeps more dice than it rolls.")
    return Pool(count, sides, bool(match["aces"]), keep)
