"""The marks that lock text away from the players: comments, secret callouts and front matter."""

import re
from collections.abc import Iterator, Sequence

from starguild_desktop.rules.story.links import with_newlines

_WORDS = r"(?:gm|dm|gd|game ?master|dungeon ?master|referee|secret|private|hidden|spoiler)s?"
SECRET_WORD = re.compile(rf"(?<![^\W_]){_WORDS}(?:only|notes?)?(?![^\W_])", re.IGNORECASE)
_MARK = rf"{_WORDS}(?:[ _-]?(?:only|notes?))?"
_OPENING = re.compile(rf" *(?:(?:begin|start)[ _-]?)?{_MARK}(?:[ _-]?(?:begin|start))? *", re.IGNORECASE)
_CLOSING = re.compile(rf" *(?:(?:/|end)[ _-]?(?:{_MARK})?|{_MARK}(?:[ _-]?end)?) *", re.IGNORECASE)
# A comment that is never closed runs to the end. Code does not shield one, but for a lone `%%`.
_COMMENT = re.compile(r"`%%`|`<!--`|\\[%<]|%%(?P<inside>.*?)(?:%%|\Z)|<!--(?P<html>.*?)(?:-->|\Z)", re.DOTALL)
FRONT_MATTER = re.compile(r"\A\ufeff?---[ \t]*\r?\n(?:.*?\n)??(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.DOTALL)
CALLOUT = re.compile(r"(?P<marks>[\s>*+.)0-9-]*+)[\\_*#~ ]*+\[![ \xa0]*(?P<kind>\w[^\]\n]{0,200}+)\]")
_FENCE = re.compile(r"(?P<marks>[\s>*+.)0-9-]*+)(?P<fence>`{3,}+|~{3,}+|:{3,}+)(?P<kind>[^`]*+)$")
_QUOTE_MARKS = re.compile(r"[\s>]*")
_HEADING = re.compile(r"#{1,6} ")


def _inside(comment: re.Match[str]) -> str:
    return "inside" if comment["html"] is None else "html"


def comments(text: str) -> list[tuple[slice, slice]]:
    """Return where each comment stands, with its marks and without. Two such as %%GM%% enclose one."""
    found: list[tuple[slice, slice]] = []
    opening = None  # the place in `found` of a mark that waits for its pair
    for each in _COMMENT.finditer(text):
        inside = each[_inside(each)]
        if inside is None:
            continue
        if opening is not None and _CLOSING.fullmatch(inside):
            first = found[opening][0]
            found[opening:] = [(slice(first.start, each.end()), slice(first.stop, each.start()))]
            opening = None
            continue
        if opening is None and _OPENING.fullmatch(inside):
            opening = len(found)
        found.append((slice(*each.span()), slice(*each.span(_inside(each)))))
    return found


def secret_fences(lines: Sequence[str]) -> Iterator[range]:
    """Yield the lines of each fence of a secret kind, such as ```ad-secret, with both of its ends."""
    start = 0
    opened = ""
    nested = 0
    for number, line in enumerate(lines):
        fence = _FENCE.match(line)
        if fence is None:
            continue
        if not opened and SECRET_WORD.search(fence["kind"]):
            start, opened, nested = number, fence["fence"], 0
        elif opened and fence["fence"].startswith(opened):
            nested += 1 if fence["kind"].strip() else -1
            if nested < 0:
                yield range(start, number + 1)
                opened = ""
    if opened:
        yield range(start, len(lines) + 1)  # it has no last line


def depth(line: str) -> int:
    """Return how many quotes the line is inside."""
    marks = CALLOUT.match(line) or _QUOTE_MARKS.match(line)
    return marks[0].count(">") if marks else 0


def opens_a_secret(line: str) -> bool:
    found = CALLOUT.match(line)
    return bool(found and SECRET_WORD.search(found["kind"]))


def _ends(line: str, inside: int) -> bool:
    if not line.strip(" \t\r>"):
        return depth(line) < inside
    if CALLOUT.match(line):
        return depth(line) <= inside
    return bool(_HEADING.match(line))


def secret_lines(lines: Sequence[str]) -> dict[int, int]:
    """Map the number of each line in a secret to the depth of that secret.

    A secret runs to the next empty line, heading or callout, whether or not its lines begin with >.
    """
    found = {}
    inside = 0
    for number, line in enumerate(lines):
        if inside and _ends(line, inside):
            inside = 0
        if not inside and opens_a_secret(line):
            inside = max(1, depth(line))
        if inside:
            found[number] = inside
    return found


def _stretches(text: str) -> list[tuple[int, int]]:
    # Each kind is found in the whole text, since taking one out first could unmark another.
    stretches = [(whole.start, whole.stop) for whole, _ in comments(text)]
    if front := FRONT_MATTER.match(text):
        stretches.append(front.span())
    lines = text.split("\n")
    secret = {*secret_lines(lines), *(number for fence in secret_fences(lines) for number in fence)}
    start = 0
    for number, line in enumerate(lines):
        if number in secret:
            stretches.append((start, min(start + len(line) + 1, len(text))))
        start += len(line) + 1
    return stretches


def _open_comment(text: str) -> re.Match[str] | None:
    return next((each for each in _COMMENT.finditer(text) if each.end("inside") == each.end()), None)


def without_open_comment(text: str) -> str:
    """Escape a %% that is never closed, as in “100%% sure”, since it would unmark later secrets."""
    found = _open_comment(text)
    return f"{text[: found.start()]}\\%\\%{found['inside']}" if found else text


def told(text: str) -> str:
    """Return the text without its secrets or the gaps that they leave. Text with no secrets is unchanged."""
    plain = without_secrets(text)
    return text if plain == with_newlines(text) else re.sub(r"\n{3,}", "\n\n", plain).strip()


def locked(text: str) -> str:
    """Return words as a comment, which stays with the referee wherever they go."""
    return f"%%{text.replace('%%', '')}%%" if told(text) else text


def only_secrets(text: str) -> list[str]:
    """List all that `without_secrets` takes out, a stretch at a time, with each stretch closed."""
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


def without_secrets(text: str) -> str:
    """Return words that are never drawn as a page, such as a note on gear, less all that is locked."""
    text = with_newlines(text)
    kept = list(text)
    for first, last in _stretches(text):
        kept[first:last] = [""] * (last - first)
    return "".join(kept)
