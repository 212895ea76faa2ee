"""Long work as a generator, which the window runs in slices and may drop at any point."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]
"""Yields how far along it is, from 0 to 1, and returns its result."""


def finish(work: Generator[object, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """That work as one stretch of a longer one."""
    while True:
        try:
            yield start + (end - start) * next(work)
        except StopIteration as done:
            result: T = done.value
            return result
