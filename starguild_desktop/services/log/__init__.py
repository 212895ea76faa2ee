"""Reading, annotating and exporting the log."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache

from pydantic import ValidationError

from starguild_desktop.errors import Refusal
from starguild_desktop.rules import dice
from starguild_desktop.rules.documents import TEXT_LIMIT, Entry, Span
from starguild_desktop.rules.documents.change import Change
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.services.system.dice import roll as roll_dice
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.store import log as stored_log

PAGE = 60


@dataclass(frozen=True)
class Logged:
    id: int
    time: float
    entry: Entry
    undone: bool
    notes: tuple[Entry, ...] = ()


@lru_cache(maxsize=4 * PAGE)  # the page on show is read again after every action
def entry_of(stored: stored_log.StoredEntry) -> Entry:
    try:
        return Entry.model_validate_json(stored.body)
    except ValidationError:
        return Entry(spans=(Span(text=f"Log entry {stored.id} is damaged"),), secret=True)


def read(
    workspace: Workspace,
    *,
    scene: str | None = None,
    search: str = "",
    before: int | None = None,
    limit: int | None = PAGE,
) -> list[Logged]:
    """Newest first, each with its notes."""
    database, campaign = workspace.database, workspace.campaign_id
    rows = stored_log.page(database, campaign, scene=scene, search=search[:200], before=before, limit=limit)
    notes = defaultdict(list)
    for note in stored_log.notes(database, campaign, rows[-1].id, rows[0].id) if rows else ():
        notes[note.about].append(entry_of(note))
    return [Logged(row.id, row.time, entry_of(row), row.undone, tuple(notes[row.id])) for row in rows]


def public_rolls(workspace: Workspace, scene: str | None, limit: int) -> list[Entry]:
    rows = stored_log.page(
        workspace.database, workspace.campaign_id, scene=scene, limit=limit, public_rolls=True
    )
    return [entry_of(row) for row in rows]


def annotate(
    workspace: Workspace, text: str, *, about: int | None = None, scene: str = "", secret: bool = False
) -> None:
    """Write a note on an entry, or with none, as an entry of its own."""
    if not 0 < len(text.strip()) <= TEXT_LIMIT:
        raise Refusal(f"A note needs some words, and at most {TEXT_LIMIT:,} characters.")
    note = Entry(spans=(Span(text=text.strip(), tone="note"),), scene=scene, about=about, secret=secret)
    workspace.commit(Change("note", log=(note,)))


def roll(
    workspace: Workspace, expression: str, faces: str = "", scene: str = "", *, secret: bool = False
) -> dice.Rolled:
    """Roll any dice into the log, with typed faces if there are any."""
    parsed = dice.parse(expression)
    rolled = roll_dice(expression, faces, workspace.dice)
    spans = (Span(text=f"{parsed} rolls "), Span(text=str(rolled.total).replace("-", "−"), tone="name"))
    workspace.commit(
        Change(
            f"roll {parsed}",
            log=(Entry(spans=spans, detail=rolled.working, scene=scene, ref="dice", secret=secret),),
        )
    )
    return rolled


def markdown_text(text: str) -> str:
    """A user's words on one line, escaped so that Markdown shows them as typed."""
    text = re.sub(r"([\\`*_\[\]<>|~&#!$])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])(?!\d)", r"\1\\\2", text)


def recap(workspace: Workspace, *, secrets: bool, scene: str | None = None) -> str:
    """The log as Markdown, by day and scene. Without secrets it has aliases, and nothing hidden."""
    lines, day, place = [f"# {markdown_text(workspace.campaign.name)}"], "", ""
    for logged in reversed(read(workspace, scene=scene, limit=None)):
        document = workspace.find(Scene, logged.entry.scene)
        entry = logged.entry.disguised(document.disguises() if document and not secrets else {})
        if logged.undone or (entry.secret and not secrets):
            continue
        date = datetime.fromtimestamp(logged.time, UTC).astimezone().date().isoformat()
        title = document.name if document and document.listed_as else "Between scenes"
        if date != day:
            lines += ["", f"## {date}"]
        if (date, title) != (day, place):
            lines += ["", f"### {markdown_text(title)}", ""]
        day, place = date, title
        words = markdown_text(entry.text(public=not secrets))
        words = f"**{words}**" if entry.spans[0].tone == "heading" else words
        detail = f" ({markdown_text(entry.detail)})" if entry.detail else ""
        lines.append(f"- {words}{detail}{' *(secret)*' * entry.secret}")
        for note in (note for note in logged.notes if secrets or not note.secret):
            lines.append(f"  - Note: {markdown_text(note.text())}{' *(secret)*' * note.secret}")
    return "\n".join(lines) + "\n"
