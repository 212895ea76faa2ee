"""The dice that the app rolls when nobody types a face."""

from random import Random

from starguild_desktop.rules import dice


class RandomDice:
    """Dice that the app rolls."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


def throw(parsed: dice.Expression, faces: str = "", source: dice.Dice | None = None) -> dice.Rolled:
    """Roll, with typed faces if there are any."""
    if not faces.strip():
        return dice.roll(parsed, source or RandomDice())
    typed = dice.TypedDice(dice.parse_faces(faces))
    rolled = dice.roll(parsed, typed)
    typed.finish()
    return rolled
