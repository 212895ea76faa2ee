"""Figures that come from playing something out many times."""

from math import sqrt


def margin_of_error(hits: int, trials: int) -> float:
    """Return the margin of error at 95%.

    It uses Agresti and Coull's interval, which does not shrink to nothing on a clean sweep.
    """
    chance = (hits + 2) / (trials + 4)
    return 1.96 * sqrt(chance * (1 - chance) / (trials + 4))


def estimate(hits: int, trials: int) -> float:
    """Return the share of hits, kept off 0 and 1, since a simulation cannot show that anything is certain."""
    return min(max(hits / trials, 0.001), 0.999)


def error_words(hits: int, trials: int) -> str:
    return f"simulated, ±{max(1, round(100 * margin_of_error(hits, trials)))}"
