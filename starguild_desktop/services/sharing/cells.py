"""A spreadsheet's cells: numbers as people type them, and text that must stay text."""

import re
import unicodedata

from starguild_desktop.errors import Refusal
from starguild_desktop.services.system import files


def whole(text: str) -> int:
    """A whole number as it is typed or formatted: +2, −1, 3.0, 3,0, (1), 1E+00. An empty cell is 0."""
    plain = re.sub(r"[−–—‐]", "-", unicodedata.normalize("NFKC", text)).strip().lstrip("'")
    found = re.fullmatch(
        r"([-+]?)\s*(\d{1,9})(?:[.,]0{1,2})?(?:[eE]\+?00?)?|\((\d{1,9})\)|(\d{1,9})-|-?", plain
    )
    if found is None:
        raise Refusal(f"“{files.quoted(text)}” is not a whole number.")
    return int(found[1] + found[2]) if found[2] else -int(found[3] or found[4] or 0)


def _needs_guard(text: str) -> bool:
    """Whether a spreadsheet would run it as a formula, or reading would trim it."""
    text = text.lstrip("'")
    formula = text.startswith(tuple("=+-@＝＋－＠")) and not re.fullmatch(r"-[1-9]\d*", text)
    return formula or text != text.strip() or "\r" in text


def guarded(text: str) -> str:
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    if cell.startswith("'") and _needs_guard(cell):
        return cell[1:]
    return cell.replace("\r\n", "\n").replace("\r", "\n").strip()
