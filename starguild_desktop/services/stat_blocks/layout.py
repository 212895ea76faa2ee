"""From text as a PDF gives it up, to each block's cells. The work is linear in the text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from starguild_desktop.services.stat_blocks.reader import BULLET, REST, CardReader, tidy_name

NOTES = "Notes"
SUBTITLE = "Subtitle"
_UNKNOWN = "?"  # the column of what stands under a label that the game does not have
_DERIVED = ("condition", "points", "warnings", "carried")  # sections of our Markdown that the rest decides
_BROKEN = re.compile(r"(?<=[a-z])[-‐]\n(?=[a-z])|(?<=[A-Z]{2})[-‐]\n(?=[A-Z]{2})|\u00ad\n?")
_BULLET = re.compile(r"[•●▪■◦‣·∙►▶➢◆♦\uf0a7\uf0b7] ?|[-–—*] (?=\W{0,3}[^\W\d])")
_SUBTITLE = re.compile(
    r"(?:(?:level \d|novice|experienced|veteran|elite|legendary|wild "
    r"card|extra|npc|[-−]?\d{1,5} CP|\w{1,9} scale)"
    r"[ ·,]{0,3}){1,4}",
    re.IGNORECASE,
)
_RANK = re.compile(r" ?[(\[]((?:wild card|wc|extra|level \d|\d{1,4} (?:CP|points)))[)\]]$", re.IGNORECASE)


class Block(NamedTuple):
    """One card's text, parted."""

    reader: type[CardReader]
    cells: dict[str, str]
    unread: list[str]
    lines: range  # of the text that it was found in


def _from_markdown(line: str) -> str:
    if line.startswith("|"):
        cells = (each.strip().replace("**", "") for each in re.split(r"(?<!\\)\|", line))
        line = "; ".join(each for each in cells if ":" in each.strip(":") and not each.startswith("↳"))
    elif heading := re.match(r"(#{1,6}) (.*)", line):
        line = f"{heading[2].partition(' (')[0].rstrip(':')}:" if len(heading[1]) > 2 else heading[2]
    return re.sub(r"\\(\W|_)|\*\*|__", lambda found: found[1] or "", line)


def lines_of(text: str) -> list[str]:
    """Return every line of the text, without ligatures, odd blanks, odd bullets or Markdown's marks."""
    lines = []
    derived = False
    for raw in text.split("\n"):
        line = " ".join(
            unicodedata.normalize("NFKC", raw).replace("\u200b", "").replace("\ufeff", "").split()
        )
        line = "".join(
            each for each in line if each.isprintable() or each in "\u00ad\u200c\u200d\uf0a7\uf0b7"
        )
        if line.startswith("#"):
            derived = line.startswith("### ") and line[4:].casefold() in _DERIVED
        if derived or line.startswith("<!--") or not line.strip("-_=*`~ "):
            line = ""
        elif bullet := _BULLET.match(line):
            line = f"{BULLET} {_from_markdown(line[bullet.end() :])}"
        else:
            line = _from_markdown(line)
        lines.append(line)
    return lines


@cache
def _labels(reader: type[CardReader]) -> tuple[re.Pattern[str], list[str]]:
    """Return a pattern for all that divides a block, and the column of each of its numbered groups."""
    scores = [
        rf"(?:{label})[ :.]{{0,3}}\n?(?P<c{place}>{figure})(?![\w/%])"
        for place, (label, figure) in enumerate(reader.scores.values())
    ]
    lists = {**reader.lists, NOTES: "notes?"}
    labels = [
        rf"(?P<c{place}>(?:{label}) ?:|(?:^|(?<=[-+]\d )|(?<=[-+]\d\d ))(?:{label})(?=\s))"
        for place, label in enumerate(lists.values(), len(scores))
    ]
    parts = (
        rf"(?<![\w/])(?:{'|'.join((*scores, *labels))})",
        r"(?P<other>^[^\W\d][\w' ]{1,24}:)",
        r"(?P<open>\()|(?P<close>\))|(?P<end>\n\n|\.\n)",
    )
    return re.compile("|".join(parts), re.IGNORECASE | re.MULTILINE), [*reader.scores, *lists]


def _signed(text: str) -> str:
    """Replace each dash or minus with a hyphen.

    The length stays the same, so places in the result are places in the text.
    """
    return text.translate(str.maketrans("−–—‐‑‒", "------"))


def _scores_in(reader: type[CardReader], line: str) -> list[str]:
    """Return the leading scores on a line, unless the line is a sentence that only mentions one."""
    pattern, columns = _labels(reader)
    found = [
        (each, columns[int(each.lastgroup[1:])])
        for each in pattern.finditer(_signed(line))
        if each.lastgroup and each.lastgroup[1:].isdigit()
    ]
    scores = [column for _, column in found if column in reader.leading]
    opens = bool(found) and found[0][0].start() <= 2 and found[0][1] in (*reader.scores, REST)
    return scores if opens or len(scores) > 1 else []


def _openings(
    lines: Sequence[str], readers: Sequence[type[CardReader]]
) -> list[tuple[int, type[CardReader]]]:
    """Return the line where each block opens, with the block's reader.

    A block opens where one of its scores comes round again, and it takes two scores to make a block.
    """
    found: list[tuple[int, type[CardReader], set[str]]] = []
    for place, line in enumerate(lines):
        for reader in readers:
            if scores := _scores_in(reader, line):
                if found and found[-1][1] is reader and found[-1][2].isdisjoint(scores):
                    found[-1][2].update(scores)
                else:
                    found.append((place, reader, set(scores)))
                break
    return [(place, reader) for place, reader, scores in found if len(scores) > 1]


def _is_a_title(line: str) -> bool:
    line = _RANK.sub("", line[:200]).removeprefix("Name:")
    short = 0 < len(line.split()) <= 6 and len(line) <= 80 and not line[0].islower()
    return short and not (re.search(r"[:;•%]|[.,!?]$|\d[dD]|\bd\d", line) or _SUBTITLE.fullmatch(line))


def _title_before(lines: Sequence[str], start: int, opening: int, titled: Sequence[bool]) -> int:
    """Return the line that holds a block's name, or else the line where the block opens."""
    places = range(opening - 1, start - 1, -1)
    headings = (place for place in places if titled[place])
    titles = [place for place in places if _is_a_title(lines[place])]
    whole = (
        place for place in titles if not lines[place + 1][:1].islower()
    )  # not a wrapped sentence's start
    return next(headings, next(whole, titles[0] if titles else opening))


def joined(lines: Sequence[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", _BROKEN.sub("", "\n".join(lines))).strip()


def _heading(lines: Sequence[str]) -> dict[str, str]:
    name, *rest = lines or [""]
    rank = _RANK.search(name[:200])
    subtitles = [each for each in rest if _SUBTITLE.fullmatch(each[:100])]
    words = [
        each for each in rest if not (_SUBTITLE.fullmatch(each[:100]) or each.casefold() == "attributes:")
    ]
    return {
        "Name": tidy_name((name[: rank.start()] if rank else name).removeprefix("Name:")),
        SUBTITLE: " ".join((rank[1] if rank else "", *subtitles)).casefold(),
        "Description": " ".join(joined(words).split()),
    }


def _goes_on(column: str, text: str, place: int) -> bool:
    """Return whether what looks like a label is an entry of the list under way, as in `Craft:
    Engines 55%`.
    """
    return column == NOTES or (
        column != _UNKNOWN and any(map(str.isdigit, text[place : place + 60].partition("\n")[0]))
    )


def _parts(reader: type[CardReader], text: str) -> Iterator[tuple[str, str]]:
    pattern, columns = _labels(reader)
    column = REST
    start = depth = 0
    for found in pattern.finditer(_signed(text)):
        kind = found.lastgroup or ""
        before = text[max(0, found.start() - 2) : found.start()]
        fresh = not before or before.endswith("\n")
        if kind in ("open", "close"):
            depth = max(0, depth + (1 if kind == "open" else -1))
            continue
        if kind == "end":
            depth = 0
            going_on = text[found.end() : found.end() + 1] == BULLET or found.start() <= start + 1
            if column in (REST, NOTES) or going_on or (column == _UNKNOWN and found[0] != "\n\n"):
                continue
            following, resume = REST, found.end()
        elif kind == "other":
            if depth or _goes_on(column, text, found.end()):
                continue
            following, resume = _UNKNOWN, found.start()
        else:
            following, resume = columns[int(kind[1:])], found.end()
            labelled = found[0].endswith(":")
            if depth and not (fresh and ":" in found[0]):
                continue
            if following not in reader.scores and not labelled and found[0].islower():
                continue  # a wrapped line that happens to begin with the word
            if not (
                fresh
                or column == REST
                or before == "; "
                or (":" in found[0] and found[0][0].isupper() and column not in (NOTES, _UNKNOWN))
                or (following not in reader.scores and not labelled)  # straight after a total
            ):
                continue
        yield column, text[start : found.start() + (found[0] == ".\n")]
        if following in reader.scores:
            yield following, found[kind]
            following = REST
        column, start, depth = following, resume, 0
    yield column, text[start:]


def _cells(reader: type[CardReader], text: str, unread: list[str]) -> dict[str, str]:
    parts: dict[str, list[str]] = {}
    for column, part in _parts(reader, text):
        part = part.strip(" \n;,")
        if column in reader.scores and column in parts:
            unread.append(f"{column} {part}")
        elif column == _UNKNOWN:
            unread.append(part)
        elif part.strip(f".{BULLET}"):
            parts.setdefault(column, []).append(part)
    return {column: "\n\n".join(each) for column, each in parts.items()}


def blocks(text: str, readers: Sequence[type[CardReader]]) -> Iterator[Block]:
    """Yield each stat block in the text.

    Whatever comes before the first block's name counts as unread in that block.
    """
    lines = lines_of(text)
    titled = [each.startswith(("# ", "## ")) for each in text.split("\n")]
    openings = _openings(lines, readers)
    after = [0, *(place + 1 for place, _ in openings)]
    titles = [
        _title_before(lines, start, place, titled) for start, (place, _) in zip(after, openings, strict=False)
    ]
    for (opening, reader), (title, end) in zip(openings, pairwise((*titles, len(lines))), strict=False):
        first = 0 if title == titles[0] else title
        unread = list(filter(None, [joined(lines[first:title])]))
        cells = _heading(lines[title:opening]) | _cells(reader, joined(lines[opening:end]), unread)
        yield Block(reader, cells, unread, range(first, end))
