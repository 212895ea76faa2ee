"""Any sheet as Markdown."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from starguild_desktop.rules.documents.sheet import Line, Sheet
from starguild_desktop.services.log import markdown_text


def _paragraphs(text: str) -> list[str]:
    """Split text into Markdown paragraphs, keeping its line breaks and taking nothing in it for markup."""
    blocks = (block.strip().splitlines() for block in re.split(r"\n\s*\n", text))
    return ["  \n".join(map(markdown_text, lines)) for lines in blocks if lines]


def stated(lines: Sequence[Line]) -> list[Line]:
    """Return the lines without any state that is off, such as Dead, which has no place in a stat block."""
    return [line for line in lines if line.value or line.boxes or line.ticked is not False]


def _line(line: Line) -> str:
    """Format a line as Markdown, such as "Sneaking (AGI +1): 14".

    Text has no columns, so punctuation keeps the figures apart.
    """
    words = markdown_text(line.label)
    if words and line.strong:
        words = f"**{words}**"
    if line.detail:
        words += f" ({markdown_text(line.detail)})"
    if line.ticked:
        words = f"● {words}"
    boxes = " ".join(f"{'☒' if box.marked else '☐'} {box.name}".strip() for box in line.boxes)
    value = markdown_text(f"{line.value} {boxes}")
    return ": ".join(filter(None, (words.strip(), value)))


def _cell(line: Line) -> str:
    return f"↳ {_line(line)}" if line.indent else _line(line)


def _bullet(line: Line) -> str:
    return f"  - {_line(line)}" if line.indent else f"- {_line(line)}"


def markdown(sheet: Sheet) -> str:
    blocks = [
        f"## {markdown_text(sheet.title)}",
        *_paragraphs(sheet.subtitle),
        *_paragraphs(sheet.description),
    ]
    if columns := [each for each in sheet.columns if each]:
        head, *rows = zip_longest(*(map(_cell, stated(column)) for column in columns), fillvalue="")
        blocks.append("\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)))
    for section in sheet.sections:
        lines = stated(section.lines)
        if lines or section.text.strip():
            blocks.append(f"### {markdown_text(section.title)}")
        if lines:
            blocks.append("\n".join(map(_bullet, lines)))
        blocks += _paragraphs(section.text)
    return "\n\n".join(blocks) + "\n"
