"""What points buy: scores, Skills, Benefits and Drawbacks."""

from enum import StrEnum
from functools import cache
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Frozen, Name, Short, Text
from starguild_desktop.rules.documents.totals import signed

MOST_COST = 999
MOST_SCORE = 999


class Score(StrEnum):
    """An ability or a derived score, stored as its letters."""

    AGILITY = "AGI"
    INTELLECT = "INT"
    MIGHT = "MGT"
    PERCEPTION = "PER"
    VITALITY = "VIT"
    WILLPOWER = "WIL"
    SPEED = "SPD"
    BODY = "BP"
    ENDURANCE = "EP"
    SANITY = "SP"

    @property
    def field(self) -> str:
        return self.name.lower()

    @property
    def least(self) -> int:
        return 0 if self is Score.SPEED else 1

    @property
    def label(self) -> str:
        words = self.name.capitalize()
        if self in POOLS:
            words += " Points"
        return words

    @classmethod
    def read(cls, word: str) -> Self | None:
        """Return the score with these letters or this name, ignoring case, or None if there is none."""
        return cls._by_word().get(word.strip().casefold())

    @classmethod
    @cache
    def _by_word(cls) -> dict[str, Self]:
        return {word.casefold(): each for each in cls for word in (each, each.label)}

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return cls.read(value) if isinstance(value, str) else None


POOLS = {Score.BODY: Score.MIGHT, Score.ENDURANCE: Score.VITALITY, Score.SANITY: Score.WILLPOWER}
"""Each with the score that it starts from."""
ROLLED = tuple(score for score in Score if score not in POOLS)
ABILITIES = ROLLED[:-1]

_Offset = Annotated[int, Field(ge=-MOST_SCORE, le=MOST_SCORE)]


class Bought(Frozen):
    """Points bought or sold, not totals, so that derived scores follow their bases."""

    agility: _Offset = 0
    intellect: _Offset = 0
    might: _Offset = 0
    perception: _Offset = 0
    vitality: _Offset = 0
    willpower: _Offset = 0
    speed: _Offset = 0
    body: _Offset = 0
    endurance: _Offset = 0
    sanity: _Offset = 0

    def of_score(self, score: Score) -> int:
        return int(getattr(self, score.field))


def _rolled(score: Score) -> Score:
    if score in POOLS:
        raise ValueError(f"cannot be {score}, which is spent rather than rolled against")
    return score


def _rolled_if_score(word: str) -> str:
    return _rolled(score).value if (score := Score.read(word)) else word


class Modifier(Frozen):
    """What a trait adds to rolls of one score or Skill, and when."""

    to: Annotated[Name, AfterValidator(_rolled_if_score)] = Field(description="A score, or a Skill’s name")
    amount: Annotated[int, Field(ge=-99, le=99)]
    when: Short = Field("", description="Always; or such as: to hear")

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.to} {self.when}".strip()


class Trait(Frozen):
    """A Skill, a Benefit or a Drawback."""

    name: Name
    cost: int
    description: Text = ""
    modifiers: tuple[Modifier, ...] = ()

    @property
    def label(self) -> str:
        return self.name

    @property
    def price(self) -> int:
        return self.cost

    def bearing(self) -> tuple[Modifier, ...]:
        """Return the trait’s modifiers, at the amounts that count towards a roll."""
        return self.modifiers

    def effect(self) -> str:
        return ", ".join(map(str, self.bearing()))


class Benefit(Trait):
    """A trait that costs points. Each time that it is taken, it costs and counts again."""

    cost: Annotated[int, Field(ge=0, le=MOST_COST)]
    times: Annotated[int, Field(ge=1, le=20)] = 1

    @property
    def label(self) -> str:
        return f"{self.name} × {self.times}" if self.times > 1 else self.name

    @property
    def price(self) -> int:
        return self.cost * self.times

    def bearing(self) -> tuple[Modifier, ...]:
        return tuple(each.model_copy(update={"amount": each.amount * self.times}) for each in self.modifiers)

    def stepped(self, by: int) -> Self:
        if self.times + by < 1:
            raise Refusal(f"They have {self.name} only once. Remove it instead.")
        return self.but(times=self.times + by)


class Drawback(Trait):
    """A trait that gives points back."""

    cost: Annotated[int, Field(ge=-MOST_COST, le=0)]


class Skill(Trait):
    """A trait that is rolled, at an offset from a score."""

    cost: Annotated[int, Field(ge=0, le=MOST_COST)]
    score: Annotated[Score, AfterValidator(_rolled)] = Score.INTELLECT
    offset: Annotated[int, Field(ge=-99, le=99)] = 0
    step: Annotated[int, Field(ge=0, le=99)] = Field(2, description="The cost of one more point")

    def stepped(self, by: int) -> Self:
        if self.cost + by * self.step < 0:
            raise Refusal(f"{self.name} can go no lower: it would cost less than nothing.")
        return self.but(offset=self.offset + by, cost=self.cost + by * self.step)

    def effect(self) -> str:
        return ", ".join(filter(None, (f"{self.score} {signed(self.offset)}", super().effect())))
