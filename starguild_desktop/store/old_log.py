"""Keeping NPCs' numbers from the players in the first release's log, which wrote them into the words."""

import json
import re

_REWORDINGS = {
    "starguild": (
        (r"^ goes on -?\d+$", " rolls for turn order"),
        (r"^ makes −?\d+$", " rolls"),
        (r", TN \d+$", ""),
    ),
    "starpunk": (
        (r"^, \d+ damage: $", ", damage: "),
        (r"^: It has no shields to lose\.$", ": Its shields are gone."),
        (r"^\d+ of \d+ escape$", "Some of the prey escape"),
    ),
    "spurg": (
        (r" at −\d+ BP: $", ": "),
        (r"^ takes \d+ (damage from overexertion)$", r" takes \1"),
        (r"^ regains \d+ ", " regains "),
        (r"^(’s maximum SP falls) to \d+$", r"\1"),
        (r"^ has \S+ SPD for load and wounds$", "’s SPD is set for load and wounds"),
    ),
    "scattered-stars": (
        (r"^ recovers from \d+ ", " recovers from "),
        (r" is set to \d+ by hand$", " is set by hand"),
    ),
}


def upgraded(game: str, body: str) -> str:
    """Give an entry of the first release the words that the players read. Any other comes back as it is."""
    try:
        entry = json.loads(body)
        if entry.get("public_detail") is not None:
            return body
        changed = False
        for span in entry["spans"]:
            if span.get("tone") in ("name", "note"):
                continue
            words = before = span["text"] if span.get("public") is None else span["public"]
            for pattern, replacement in _REWORDINGS.get(game, ()):
                words = re.sub(pattern, replacement, words)
            if words != before:
                span["public"] = words
                changed = True
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return body  # it is damaged, and the log shows it as such
    return json.dumps(entry, ensure_ascii=False, separators=(",", ":")) if changed else body
