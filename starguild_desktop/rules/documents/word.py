"""The base of the games' enumerations."""

from enum import StrEnum
from typing import Self


class Word(StrEnum):
    """A game word, stored in lower case and read in any."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return cls.read(value) if isinstance(value, str) else None

    @classmethod
    def read(cls, text: str) -> Self | None:
        return cls.__members__.get(text.strip().upper().replace(" ", "_"))

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").capitalize()
