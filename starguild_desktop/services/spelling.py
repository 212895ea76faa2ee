"""The nearest match to a word that was not understood."""

from collections.abc import Sequence


def did_you_mean(word: str, choices: Sequence[str], cutoff: int = 60) -> str:
    """A sentence to add to a refusal, or nothing."""
    from rapidfuzz import process, utils

    best = process.extractOne(word[:200], choices, processor=utils.default_process, score_cutoff=cutoff)
    return f" Did you mean {best[0]}?" if best else ""
