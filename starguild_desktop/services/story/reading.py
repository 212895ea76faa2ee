"""A page made ready to draw: its links looked up, its rolls and checks given their odds."""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cached_property

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.documents import Document, named
from starguild_desktop.rules.names import name_key
from starguild_desktop.rules.play.players.public_filter import PublicFilter, aliases
from starguild_desktop.rules.play.public import Handout
from starguild_desktop.rules.play.table import AnyTable
from starguild_desktop.rules.story import handouts, markdown
from starguild_desktop.rules.story.disguises import TITLE, Disguises
from starguild_desktop.rules.story.links import Link
from starguild_desktop.rules.story.pages import TABLE, Page, Picture
from starguild_desktop.rules.story.prose import (
    READ,
    Block,
    Piece,
    Prose,
    Shape,
    walk,
)
from starguild_desktop.rules.story.tables import RandomTable, random_table
from starguild_desktop.services import library, log
from starguild_desktop.services.links import Target
from starguild_desktop.services.play import AnyPlay
from starguild_desktop.services.records import summarise
from starguild_desktop.services.story import checks
from starguild_desktop.services.workspace import Workspace


def control(words: str, action: str, tip: str = "") -> Piece:
    """Make a button that stands among the words, and is left out on paper."""
    return Piece(words, frozenset({"chip", "control"}), action=action, tip=tip)


def _problem(words: str, action: str = "") -> Piece:
    return Piece(words, frozenset({"problem"}), action=action)


_MEANT_AS_A_CHECK = re.compile(r"[^\W\d] (?:(?:DC|TN) ?|[-+−])[0-9]{1,2}$")


def _short(name: str) -> str:
    """Return the first word of a name, or the second if the first is a title."""
    first, *rest = name.split() or [""]
    return rest[0] if rest and TITLE.fullmatch(first.casefold().rstrip(".")) else first


class Reading:
    """One reading of the texts of one folder, with the campaign as it stands now."""

    def __init__(self, workspace: Workspace, near: str = "") -> None:
        self._workspace = workspace
        self._near = near
        self._chips: dict[str, Piece | None] = {}

    @cached_property
    def _unstored(self) -> list[Document]:
        return list(library.pack_documents(self._workspace).values())

    @cached_property
    def _table_now(self) -> AnyTable:
        table: AnyTable = AnyPlay(self._workspace).table()
        return table

    def target(self, link: Link) -> Target | None:
        workspace = self._workspace
        found = workspace.links.resolve(link, self._near, [Picture] if link.is_picture else ())
        if found or link.address or link.is_picture:
            return found
        for name in link.names:
            if unstored := named(self._unstored, name):
                return Target(summarise(unstored, workspace.game.key, workspace.campaign_id))
        return None

    def _picture(self, link: Link) -> Piece:
        target = self.target(link)
        if picture := target and self._workspace.find(Picture, target.summary.id):
            return Piece(picture.name, link=link, picture=picture.image, action=f"open {picture.id}")
        if link.address:
            return _problem(f"The picture at {link.target} is not loaded. Save it, and drop it here.")
        return _problem(f"There is no picture called “{link.name}”.")

    def _link(self, piece: Piece, link: Link) -> Iterator[Piece]:
        if link.is_picture:
            picture = self._picture(link)
            yield picture._replace(styles=picture.styles | piece.styles)
            if not (picture.picture or link.address):
                yield Piece(" Drop it on this page.", frozenset({"control", "problem"}))
            if picture.picture:
                yield control(
                    "Show", picture.action.replace("open", "show", 1), "Put it on the player screen."
                )
        elif link.address:
            yield piece._replace(text=f"{link.words} ({link.target})" if link.words else link.target)
        elif not link.path:
            yield piece.styled("link")._replace(action=f"open #{link.heading}")
        elif target := self.target(link):
            found = target.summary
            words = link.words or (
                link.target if name_key(link.target) == name_key(found.name) else link.label
            )
            yield piece.styled("link")._replace(
                text=words, action=f"open {found.id}#{target.heading}", tip=found.summary
            )
            if not link.words and (alias := self._alias(link)):
                yield Piece(f" (“{alias}”)", frozenset({"control", "quiet"}))
            if TABLE in found.tags and found.kind == Page.kind:
                yield control("Roll", f"table {found.id}#{target.heading}", f"Roll on {found.name}.")
        else:
            tip = f"Nothing is called “{link.name}”. Click to make the page."
            yield piece.styled("missing")._replace(action=f"make {link.path}", tip=tip)
            yield Piece(" (no page yet)", frozenset({"control", "quiet"}))

    def _chip(self, code: str) -> Piece | None:
        with suppress(Refusal):
            if log.parse_dice(self._workspace, code).pools:
                return Piece(
                    code, frozenset({"chip"}), action=f"roll {code}", tip="Roll it, for your eyes only."
                )
        table = self._table_now
        tries = checks.checks(table, self._workspace.game.rules, code)
        if not tries:
            misspelt = _MEANT_AS_A_CHECK.search(code) and checks.party(table, self._workspace.game.rules)
            return _problem(f"{code} (this game has no such check)") if misspelt else None
        best = f"{_short(table.name(tries[0].who))} {percent(tries[0].chance)}"
        tip = "\n".join(f"{table.name(each.who)} {percent(each.chance)}: {each.working}" for each in tries)
        return Piece(f"{code} · {best}", frozenset({"chip"}), action=f"check {code}", tip=tip)

    def _piece(self, piece: Piece) -> Iterator[Piece]:
        if piece.link:
            yield from self._link(piece, piece.link)
            return
        if "code" in piece.styles and "\n" not in piece.text and piece.text not in self._chips:
            self._chips[piece.text] = self._chip(piece.text)
        if "code" in piece.styles:
            yield self._chips.get(piece.text) or piece
        else:
            yield from self._with_aliases(piece)

    def _with_aliases(self, piece: Piece) -> Iterator[Piece]:
        """Yield the piece in parts, with an alias after each disguised name.

        Whoever reads a passage aloud must see the alias that the players' screen has.
        """
        done = 0
        for found in () if "comment" in piece.styles else self._disguises.find(piece.text, typed=True):
            yield piece._replace(text=piece.text[done : found.end])
            yield Piece(f" (“{found.known_as}”)", frozenset({"control", "quiet"}))
            done = found.end
        yield piece._replace(text=piece.text[done:])

    def _table(self, block: Block, table: RandomTable) -> Iterator[Block]:
        head, *rows = block.children
        die = Piece(
            head.children[0].words, frozenset({"chip"}), action=f"rollon {block.line}", tip="Roll on it."
        )
        children = [head._replace(children=(head.children[0]._replace(pieces=(die,)), *head.children[1:]))]
        for row, (ranges, _) in zip(rows, table.rows, strict=True):
            first = row.children[0]
            if ranges:
                pick = f"rollon {block.line} {ranges[0][0]}"
                first = first._replace(
                    pieces=(Piece(first.words, action=pick, tip="Click if real dice show this."),)
                )
            children.append(row._replace(children=(first, *row.children[1:])))
        yield block._replace(children=tuple(children))
        if table.problem:
            yield Block(Shape.PARAGRAPH, (_problem(table.problem),))

    def _blocks(self, blocks: Prose, passages: Container[int]) -> Iterator[Block]:
        for block in blocks:
            table = random_table(block)
            if block.shape is not Shape.CODE:
                pieces = tuple(new for piece in block.pieces for new in self._piece(piece))
                block = block._replace(pieces=pieces, children=tuple(self._blocks(block.children, passages)))
            if block.label == READ and block.line in passages:
                block = block._replace(pieces=(*block.pieces, control("Show", f"passage {block.line}")))
            yield from self._table(block, table) if table else [block]

    def for_referee(self, text: str) -> Prose:
        return tuple(self._blocks(markdown.page(text), handouts.passages(text)))

    @cached_property
    def _disguises(self) -> Disguises:
        workspace = self._workspace
        return PublicFilter(workspace.game.rules, workspace.campaign, workspace).disguises()

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return {
            name_key(each.name): each.alias for each in aliases(self._workspace.campaign, self._workspace)
        }

    def _alias(self, link: Link) -> str:
        """Return the alias of whoever a link names.

        It is found by the name, since a page about someone often has their name.
        """
        return next(filter(None, (self._aliases.get(name_key(each)) for each in link.names)), "")


def images(workspace: Workspace, prose: Prose) -> dict[str, bytes]:
    keys = {piece.picture for block in walk(prose) for piece in block.pieces}
    return {key: image for key in keys if (image := workspace.portrait(key))}


def handout(workspace: Workspace, title: str, prose: Prose) -> Handout:
    return Handout(title, prose, images(workspace, prose))


def picture_alone(image: str, name: str = "") -> Prose:
    return (Block(Shape.PARAGRAPH, (Piece(name, picture=image),)),) if image else ()
