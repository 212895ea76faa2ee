"""Reading Markdown as Obsidian spells it. The library parses; this adds links, callouts and comments."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from starguild_desktop.rules.story import links, secrets
from starguild_desktop.rules.story.guarding import guarded
from starguild_desktop.rules.story.links import Link
from starguild_desktop.rules.story.prose import READ, SECRET, Block, Piece, Prose, Shape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Unicode keeps these for a program's own use. They carry our marks through the parser.
_OPEN, _CLOSE, _LINK, _LINK_END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_MARKS = re.compile(f"({_OPEN}|{_CLOSE}|{_LINK}[0-9]+{_LINK_END})")
_RESERVED = re.compile(f"[{_OPEN}-{_LINK_END}]")
_DEEPEST = 20  # quotes and lists inside each other; the library drops what lies deeper
_TOO_DEEP = re.compile(
    rf"^(?:[ \t]*+(?:>|[-*+] |[0-9]{{1,9}}[.)] )){{{_DEEPEST},}}+|^[ \t]{{{4 * _DEEPEST},}}+"
)
_STYLES = {"strong": "bold", "em": "italic", "s": "struck"}
_SHAPES = {
    "paragraph": Shape.PARAGRAPH,
    "heading": Shape.HEADING,
    "list_item": Shape.ITEM,
    "blockquote": Shape.QUOTE,
    "table": Shape.TABLE,
    "tr": Shape.ROW,
    "th": Shape.CELL,
    "td": Shape.CELL,
}
_CALLOUT = re.compile(r"\[!\s*([\w-]+)([^\]\n]{0,200})\][-+]? *")
_BOX = re.compile(r"\[([ xX])\] +")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # late, to keep it out of start-up

    # With no HTML, entities, indented code or underlined headings, plain notes read as they were typed.
    blocks = ["blockquote", "fence", "heading", "hr", "list", "table"]
    inline = ["backticks", "emphasis", "escape", "newline", "strikethrough"]
    return MarkdownIt("zero", {"maxNesting": 8 * _DEEPEST}).enable([*blocks, *inline])


def _with_comments_marked(text: str) -> str:
    parts = []
    done = 0
    for whole, inside in secrets.comments(text):
        parts += [text[done : whole.start], _OPEN, text[inside], _CLOSE]
        done = whole.stop
    return "".join((*parts, text[done:]))


def _fences_as_callouts(text: str, fences: Sequence[range]) -> str:
    """Rewrite the fenced blocks as secret callouts.

    Every line keeps its number, and every comment its marks.
    """
    lines = text.split("\n")
    for first, *inside, last in fences:
        title = re.sub(
            r"^[^`~:]*[`~:]{3,} *[\w-]*", lambda kind: "".join(_RESERVED.findall(kind[0])), lines[first]
        )
        lines[first] = f"> [!{SECRET}] {title}"
        for number in inside:
            lines[number] = f"> {lines[number]}"
        if last < len(lines):
            lines[last] = "".join(_RESERVED.findall(lines[last]))
    return "\n".join(lines)


class _Reader:
    """One pass over one text."""

    def __init__(self, text: str) -> None:
        self._links: list[tuple[Link, str]] = []  # each with its text as typed
        self._in_comment = False
        self._lines: list[str] = []  # as the library is given them
        self._numbers: list[int] = []  # where each of those stands in the text
        self._prepare(_RESERVED.sub("\ufffd", re.sub(r"\r\n?", "\n", text)))

    def _prepare(self, text: str) -> None:
        fences = list(secrets.secret_fences(text.split("\n")))
        secret = secrets.secret_lines(_fences_as_callouts(text, fences).split("\n"))
        text = _fences_as_callouts(_with_comments_marked(text), fences)
        front = secrets.FRONT_MATTER.match(text)
        if front and front[0].count(_OPEN) == front[0].count(_CLOSE):
            text = "\n" * front[0].count("\n") + text[front.end() :]
        text = links.rewritten(text, self._set_aside)
        in_passage = False
        for number, line in enumerate(text.split("\n")):
            line = ">" * (secret.get(number, 0) - secrets.depth(line)) + line
            depth = secrets.depth(line)
            if (callout := secrets.CALLOUT.match(line)) and depth:
                self._lines.append(">" * (depth - 1))  # a callout ends the quote before it
                self._numbers.append(number)
                in_passage = callout["kind"].casefold().startswith(READ) or (in_passage and depth > 1)
            elif in_passage and not depth:
                self._lines.append("")  # Markdown would run it on, and it would be shown with the passage
                self._numbers.append(number)
                in_passage = False
            self._lines.append(_TOO_DEEP.sub("", line))
            self._numbers.append(number)

    def _set_aside(self, _place: int, link: Link, found: re.Match[str]) -> str | None:
        if _RESERVED.search(found[0]):
            return None
        self._links.append((link, found[0]))
        return f"{_LINK}{len(self._links) - 1}{_LINK_END}"

    def _marked(self, text: str, styles: set[str]) -> Iterator[Piece]:
        for part in filter(None, _MARKS.split(text)):
            if part in (_OPEN, _CLOSE):
                self._in_comment = part == _OPEN
                continue
            piece = Piece(part, frozenset(styles | {"comment"} if self._in_comment else styles))
            if part[0] == _LINK:
                link, typed = self._links[int(part[1:-1])]
                piece = (
                    piece._replace(text=typed)
                    if "code" in styles
                    else piece._replace(text=link.label, link=link)
                )
            yield piece

    def _pieces(self, tokens: Sequence["Token"]) -> Iterator[Piece]:
        styles: set[str] = set()
        for token in tokens:
            if token.nesting:
                styles ^= {_STYLES[token.tag]}
            elif token.type == "code_inline":
                yield from self._marked(token.content, styles | {"code"})
            else:
                yield from self._marked("\n" if token.type.endswith("break") else token.content, styles)

    def _opened(self, token: "Token", shape: Shape) -> Block:
        line = self._numbers[token.map[0]] if token.map else 0
        if shape is Shape.HEADING:
            return Block(shape, level=int(token.tag[1]), line=line)
        if shape is Shape.ITEM:
            return Block(shape, label=token.info + token.markup if token.info else "•", line=line)
        return Block(shape, line=line)

    def _spare_cells(self, row: Block, token: "Token") -> Block:
        """Put any cells beyond the headings into the row's last cell, since the Markdown library
        drops them.
        """
        line = self._lines[token.map[0]].strip(" \t>") if token.map else ""
        cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
        if not "".join(cells[len(row.children) :]).strip():
            return row
        last = row.children[-1]
        spare = self._marked(" |" + "|".join(cells[len(row.children) :]), set())
        return row._replace(children=(*row.children[:-1], last._replace(pieces=(*last.pieces, *spare))))

    def blocks(self) -> Prose:
        stack: list[tuple[Block, Token | None, list[Block]]] = [(Block(Shape.QUOTE), None, [])]
        for token in _parser().parse("\n".join(self._lines)):
            shape = _SHAPES.get(token.type.removesuffix("_open").removesuffix("_close"))
            if shape and token.nesting > 0:
                stack.append((self._opened(token, shape), token, []))
            elif shape:
                block, opening, children = stack.pop()
                block = _finished(block._replace(children=tuple(children)))
                stack[-1][2].append(
                    self._spare_cells(block, opening) if opening and shape is Shape.ROW else block
                )
            elif token.type == "inline":
                block, opening, children = stack.pop()
                stack.append(
                    (block._replace(pieces=tuple(self._pieces(token.children or ()))), opening, children)
                )
            elif token.type == "fence":
                list(self._marked(token.info, set()))  # a comment may begin or end there
                pieces = self._marked(token.content.removesuffix("\n"), {"code"})
                stack[-1][2].append(Block(Shape.CODE, tuple(pieces)))
            elif token.type == "hr" and not self._in_comment:
                stack[-1][2].append(Block(Shape.RULE))
        return tuple(stack[0][2])


def _finished(block: Block) -> Block:
    """Give a callout its kind and title, or an item its box, from the start of its first paragraph."""
    pattern = {Shape.QUOTE: _CALLOUT, Shape.ITEM: _BOX}.get(block.shape)
    first = block.children[0] if block.children else None
    if not (pattern and first and first.pieces and (found := pattern.match(first.pieces[0].text))):
        return block
    pieces = (first.pieces[0]._replace(text=first.pieces[0].text[found.end() :]), *first.pieces[1:])
    if block.shape is Shape.ITEM:
        return block._replace(
            ticked=found[1] != " ", children=(first._replace(pieces=pieces), *block.children[1:])
        )
    end = next((place for place, each in enumerate(pieces) if each.text == "\n"), len(pieces))
    body = [first._replace(pieces=pieces[end + 1 :])] if pieces[end + 1 :] else []
    is_secret = secrets.SECRET_WORD.search(found[1] + found[2])
    return block._replace(
        label=SECRET if is_secret else found[1].casefold(),
        pieces=tuple(each for each in pieces[:end] if each.text),
        children=(*body, *block.children[1:]),
    )


@lru_cache(maxsize=16)
def parse(text: str) -> Prose:
    return _Reader(text).blocks()


@lru_cache(maxsize=16)
def page(text: str) -> Prose:
    """Return the one tree from which both the referee's view and the players' copy are made."""
    return guarded(parse(text))
