"""What the finder offers for typed dice, and the rolls that it recalls."""

import re
from functools import partial

from starguild_desktop.errors import Refusal
from starguild_desktop.rules import dice
from starguild_desktop.services import log
from starguild_desktop.ui.page import Offer, Shell
from starguild_desktop.ui.reference.odds_page import OddsPage

_LOOKS_LIKE_DICE = re.compile(
    r"(?:/?roll\s+|/r\s+)?[\d\s()*x×+-]*(?:[dw]\s*[\d%]|\d\s*d\b|d\s*[+-]\s*\d).*", re.IGNORECASE
)
_FACES = re.compile(r"\s*[=:＝：]\s*")
_FACES_AFTER_LABEL = re.compile(r"(.*?)\s*[=＝]\s*([\d,\s]+)")


def _apart(typed: str) -> tuple[str, str, str]:
    """Split typed text into dice, label and faces. The faces may come before the label or after it."""
    text, label = dice.split_label(typed)
    text, *faces = _FACES.split(text, maxsplit=1)
    if not faces and (late := _FACES_AFTER_LABEL.fullmatch(label)):
        return text, late[1], late[2]
    return text, label, "".join(faces)


class DiceOffers:
    """The readings of a query as dice, which roll into that scene's log."""

    def __init__(self, shell: Shell, scene: str) -> None:
        self._shell = shell
        self._scene = scene

    def _roll(self, text: str, faces: str = "", secret: bool = False) -> None:
        self._shell.tell(log.roll(self._shell.workspace, text, faces, self._scene, secret=secret).working)

    def _offers(self, text: str, label: str, faces: str) -> list[Offer]:
        expression = log.parse_dice(self._shell.workspace, text)
        title = f"Roll {expression}, labelled “{label}”" if label else f"Roll {expression}"
        how = f"With your faces: {faces}" if faces else f"For real dice, type {expression} = and their faces"
        roll = partial(self._roll, f"{text} # {label}", faces)
        offers = [
            Offer(title, how, "Dice", roll),
            Offer(f"{title} in secret", "The players do not see it", "Dice", partial(roll, True)),
        ]
        for page in self._shell.game_pages.pages:
            if issubclass(page, OddsPage):
                chart = partial(self._shell.go, page.title, text)
                offers.append(Offer(f"Odds of {expression}", "Chart every total", "Dice", chart))
        return offers

    def read(self, typed: str) -> list[Offer]:
        """Return the offers for typed dice, or none unless the text looks like dice.

        Refuse unless all of the text is understood.
        """
        if not _LOOKS_LIKE_DICE.fullmatch(dice.plain(typed)):
            return []
        return self._offers(*_apart(typed))

    def with_words_as_label(self, typed: str) -> list[Offer]:
        """Return offers that read the closing words of `1d20+4 stealth` as a label.

        This is only a guess, since the words may be a rule: `4d6 drop lowest`.
        """
        for gap in reversed(list(re.finditer(r"\s+(?=[^\W\d])", typed))):
            try:
                if offers := self.read(f"{typed[: gap.start()]} # {typed[gap.end() :]}"):
                    return offers[:2]
            except Refusal:
                continue
        return []

    def recent(self) -> list[Offer]:
        return [
            Offer(
                each.text,
                "Roll it again, in secret" if each.secret else "Roll it again",
                "Recent",
                partial(self._roll, each.text, secret=each.secret),
            )
            for each in log.recent_rolls(self._shell.workspace)
        ]
