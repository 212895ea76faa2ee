"""Choosing at random with the injected dice."""

from collections.abc import Sequence
from typing import TypeVar

from starguild_desktop.rules.dice import Dice

T = TypeVar("T")


def pick(options: Sequence[T], dice: Dice) -> T:
    return options[dice.roll(len(options)) - 1]
