"""What a page keeps from the players. The referee's view marks the same stretches that this removes."""

import re
from collections.abc import Callable, Sequence

from starguild_desktop.rules.story.links import LINK, Link, read_link, with_newlines

# A comment that is never closed runs to the end. Code does not shield one, but for a lone `%%`.
COMMENT = re.compile(r"`%%`|\\%|(?P<comment>%%(?P<inside>.*?)(?:%%|\Z))", re.DOTALL)
FRONT_MATTER = re.compile(r"\A\ufeff?---[ \t]*\r?\n(?:.*?\n)??(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.DOTALL)
CALLOUT = re.compile(r"(?P<marks>(?:[\s>*+.)0-9-])*+)\[![ \xa0]*(?P<kind>[\w-]+)[ \xa0]*\]")
SECRET_KINDS = ("secret", "secrets", "gm", "dm", "referee", "private", "hidden", "spoiler")
_QUOTE_MARKS = re.compile(r"[\s>]*")
_HEADING = re.compile(r"#{1,6} ")


def depth(line: str) -> int:
    """How many quotes it is inside."""
    marks = CALLOUT.match(line) or _QUOTE_MARKS.match(line)
    return marks[0].count(">") if marks else 0


def _is_secret(line: str) -> bool:
    found = CALLOUT.match(line)
    return bool(found and found["kind"].casefold() in SECRET_KINDS)


def _ends(line: str, inside: int) -> bool:
    if not line.strip(" \t\r>"):
        return depth(line) < inside
    if CALLOUT.match(line):
        return depth(line) <= inside
    return bool(_HEADING.match(line))


def secret_lines(lines: Sequence[str]) -> dict[int, int]:
    """By its number, how deep the secret is that each line belongs to.

    A secret runs to the next empty line, heading or callout, whether or not its lines begin with >.
    """
    found = {}
    inside = 0
    for number, line in enumerate(lines):
        if inside and _ends(line, inside):
            inside = 0
        if not inside and _is_secret(line):
            inside = max(1, depth(line))
        if inside:
            found[number] = inside
    return found


def _stretches(text: str) -> list[tuple[int, int]]:
    # Each kind is found in the whole text, since taking one out first could unmark another.
    stretches = [each.span() for each in COMMENT.finditer(text) if each["comment"]]
    if front := FRONT_MATTER.match(text):
        stretches.append(front.span())
    lines = text.split("\n")
    secret = secret_lines(lines)
    start = 0
    for number, line in enumerate(lines):
        if number in secret:
            stretches.append((start, min(start + len(line) + 1, len(text))))
        start += len(line) + 1
    return stretches


def _open_comment(text: str) -> re.Match[str] | None:
    return next(
        (each for each in COMMENT.finditer(text) if each["comment"] and each.end("inside") == each.end()),
        None,
    )


def without_open_comment(text: str) -> str:
    """A %% that is never closed, as in “100%% sure”, is made plain, or it would unmark later secrets."""
    found = _open_comment(text)
    return f"{text[: found.start()]}\\%\\%{found['inside']}" if found else text


def told(text: str) -> str:
    """Without its secrets, or the gaps that they leave. A text that has none is left as it is."""
    plain = without_secrets(text)
    return text if plain == with_newlines(text) else re.sub(r"\n{3,}", "\n\n", plain).strip()


def only_secrets(text: str) -> list[str]:
    """All that `without_secrets` takes out, a stretch at a time, and each one closed."""
    text = with_newlines(text)
    if _open_comment(text):
        text += "%%"
    joined: list[list[int]] = []
    for first, last in sorted(_stretches(text)):
        if joined and first <= joined[-1][1]:
            joined[-1][1] = max(joined[-1][1], last)
        else:
            joined.append([first, last])
    return [text[first:last].strip() for first, last in joined]


def without_secrets(text: str, *, keep_lines: bool = False) -> str:
    """Less its front matter, its comments and its secret callouts."""
    text = with_newlines(text)
    kept = list(text)
    for first, last in _stretches(text):
        kept[first:last] = [each if keep_lines and each == "\n" else "" for each in text[first:last]]
    return "".join(kept)


def for_players(text: str, plain_words: Callable[[Link], str | None]) -> str:
    """`plain_words` gives what stands in for a link that the players may not follow, or None to keep it."""

    def link(found: re.Match[str]) -> str:
        words = plain_words(read_link(found))
        return found[0] if words is None else words

    return LINK.sub(link, without_secrets(text))
