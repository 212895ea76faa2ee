"""The action deck: 52 cards and two Jokers."""

import re
from collections.abc import Collection
from typing import Annotated

from pydantic import AfterValidator

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import Dice
from starguild_desktop.rules.dice.chance import pick

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = "♣♦♥♠"
JOKERS = ("Black Joker", "Red Joker")
DECK = (*(rank + suit for rank in RANKS for suit in SUITS), *JOKERS)
"""Lowest first."""

TEN, JACK = 10, 11
JOKER_BONUS = 2

_RANK_WORDS = {"deuce": "2", "t": "10", "ten": "10", "jack": "J", "queen": "Q", "king": "K", "ace": "A"}
_SUIT_LETTERS = dict(zip("cdhs♧♢♡♤", SUITS * 2, strict=True))
_CARD = re.compile(
    r"(10|[2-9]|deuce|ten|jack|queen|king|ace|[tjqka]) ?(?:of )?"
    r"(clubs?|diamonds?|hearts?|spades?|[cdhs♣♦♥♠♧♢♡♤])"
)


def _in_deck(card: str) -> str:
    if card and card not in DECK:
        raise ValueError("is not a playing card")
    return card


Card = Annotated[str, AfterValidator(_in_deck)]
"""Empty until one is dealt."""


def order(card: str) -> int:
    return DECK.index(card) if card else -1


def rank(card: str) -> int:
    """Return a card’s rank: from 2 up to 14 for an Ace, 15 for a Joker, and 0 for no card."""
    return order(card) // len(SUITS) + 2 if card else 0


def obstacle(card: str) -> int | None:
    """Return the modifier to the roll that avoids the card’s obstacle, or None if the card is not a club."""
    if not card.endswith("♣"):
        return None
    return next((penalty for top, penalty in ((2, -6), (4, -4), (6, -2), (10, -1)) if rank(card) <= top), 0)


def range_band(card: str) -> int:
    """Return the card’s range as a gap on the track, under the house rule by which a card sets the range."""
    return next(band for least, band in ((13, 1), (JACK, 2), (3, 3), (0, 4)) if rank(card) >= least)


def draw(gone: Collection[str], dice: Dice) -> str:
    return pick([card for card in DECK if card not in gone], dice)


def is_plain_joker(text: str) -> bool:
    return text.strip().casefold() in ("joker", "jk", "jo", "*")


def read_card(text: str, held: Collection[str] = ()) -> str:
    """Read a card as people type it: 10s, QH, A♣, king of clubs.

    A plain “joker” is one that is not `held`.
    """
    # Phones follow a suit with a variation selector.
    tidy = " ".join(text[:100].casefold().replace("\ufe0f", "").split())
    if match := re.fullmatch(r"(?:(r|b|red|black) ?)?(?:joker|jk|jo|\*)|(r|b)j", tidy):
        if colour := match[1] or match[2]:
            return JOKERS[colour[0] == "r"]
        return JOKERS[JOKERS[1] not in held]
    if match := _CARD.fullmatch(tidy):
        return _RANK_WORDS.get(match[1], match[1].upper()) + _SUIT_LETTERS.get(match[2][0], match[2][0])
    raise Refusal(f"“{tidy[:24]}” is not a card. Type a rank and a suit, such as 10s, QH or joker.")
