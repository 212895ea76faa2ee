"""Rolling on a page's random tables."""

from collections.abc import Iterator
from contextlib import suppress

from starguild_desktop.errors import Refusal
from starguild_desktop.rules import dice
from starguild_desktop.rules.documents import Entry, Span
from starguild_desktop.rules.documents.change import Change
from starguild_desktop.rules.documents.entries import LOOSE_DICE
from starguild_desktop.rules.story import markdown
from starguild_desktop.rules.story.pages import Page
from starguild_desktop.rules.story.prose import Piece, walk
from starguild_desktop.rules.story.tables import RandomTable, random_table, table_under
from starguild_desktop.services import log
from starguild_desktop.services.workspace import Workspace

MOST_ROLLS = 50  # for one result; tables may lead back to themselves


class _Rolling:
    """One result, with all the rolls that it leads to."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.workings: list[str] = []

    def _words(self, piece: Piece) -> str:
        workspace = self._workspace
        if len(self.workings) >= MOST_ROLLS:
            return piece.text
        target = piece.link and workspace.links.resolve(piece.link, kinds=[Page])
        page = target and workspace.find(Page, target.summary.id)
        if target and page and (table := table_under(markdown.parse(page.text), target.heading)):
            return self.result(table)
        with suppress(Refusal):
            if "code" in piece.styles and (parsed := log.parse_dice(workspace, piece.text)).pools:
                rolled = dice.roll(parsed, workspace.dice)
                self.workings.append(rolled.working)
                return str(rolled.total)
        return piece.text

    def result(self, table: RandomTable, total: int | None = None) -> str:
        if total is None:
            rolled = dice.roll(table.die, self._workspace.dice)
            total = rolled.total
            self.workings.append(rolled.working)
        else:
            self.workings.append(f"{table.die}, by hand")
        return "".join(map(self._words, table.result(total)))


def _tables(text: str) -> Iterator[tuple[int, RandomTable]]:
    return ((block.line, table) for block in walk(markdown.parse(text)) if (table := random_table(block)))


def _logged(workspace: Workspace, name: str, table: RandomTable | None, total: int | None, scene: str) -> str:
    if table is None:
        raise Refusal(f"{name} has no such table any more.")
    rolling = _Rolling(workspace)
    result = rolling.result(table, total)
    title = table.title or name
    spans = (Span(text=f"{title}: "), Span(text=result or "nothing", tone="name"))
    entry = Entry(spans=spans, detail="; ".join(rolling.workings), scene=scene, ref=LOOSE_DICE, secret=True)
    workspace.commit(Change(f"roll on {title[:60]}", log=(entry,)))
    return entry.text()


def roll_at(workspace: Workspace, name: str, text: str, line: int, total: int | None, scene: str) -> str:
    """Roll on the table that starts on `line`, for the referee's eyes. `total` is what real dice showed."""
    return _logged(workspace, name, dict(_tables(text)).get(line), total, scene)


def roll_on(workspace: Workspace, page: Page, heading: str = "", scene: str = "") -> str:
    return _logged(workspace, page.name, table_under(markdown.parse(page.text), heading), None, scene)
