"""The nearest match to a word that was not understood."""

from collections.abc import Sequence

from starguild_desktop.rules.names import fold


def did_you_mean(word: str, choices: Sequence[str], cutoff: int = 60) -> str:
    """Return a sentence for a refusal that suggests the nearest choice, or an empty string if
    none is near.
    """
    from rapidfuzz import process, utils

    best = process.extractOne(
        word[:200], choices, processor=lambda text: utils.default_process(fold(text)), score_cutoff=cutoff
    )
    return f" Did you mean {best[0]}?" if best else ""
