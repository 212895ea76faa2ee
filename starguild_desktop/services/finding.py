"""All that a campaign holds, found by name or by any words typed into it. Ctrl+K and `find` share this."""

from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from typing import Literal, NamedTuple, get_origin

from pydantic import BaseModel

from starguild_desktop.errors import Refusal
from starguild_desktop.rules import names
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.refs import references
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.services import library, log, search
from starguild_desktop.services.records import from_record
from starguild_desktop.services.search import Match
from starguild_desktop.services.workspace import Summary, Workspace
from starguild_desktop.store import documents

LONGEST_QUERY = 400
SHOWN = 30  # of each sort of match; more letters reach the rest
RULE = "rule"
LOG = "log"
_LOG_SHOWN = 3
_IN_PLAY = 12  # of each kind, the newest whose extras count as names
_READ_AT_ONCE = 25
# Names that are no longer anyone's or are found in the cast, and copies of what stands elsewhere.
_BOOKKEEPING = ("labels_used", "issued", "contact", "kit", "versions", "given", "slot", "stats")


class Found(NamedTuple):
    """One result: a document, a rule of the quick reference or an entry of the log."""

    kind: str  # a kind of document, RULE or LOG
    subject: str  # a document's id, or a rule's title
    name: str
    detail: str
    match: Match = Match.TEXT


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            if get_origin(field.annotation) is not Literal and name not in _BOOKKEEPING:
                yield from _strings(getattr(value, name))
    elif isinstance(value, dict):
        yield from _strings(tuple(value.items()))
    elif isinstance(value, tuple):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, str) and not isinstance(value, Enum):
        yield value


def _passage(document: Document, query: str) -> str:
    """Return an excerpt of the first text, at any depth, that holds every word of the query.

    Every text is searched, so that no game has to list its fields.
    """
    for text in _strings(document):
        if search.holds(text, query) and text not in {*references(document), *document.pictures()}:
            return search.excerpt(text, query)
    return ""


class Index:
    """The campaign as it stood when a search began."""

    def __init__(self, workspace: Workspace, *, story: bool = False) -> None:
        """Prepare a search. With `story`, only the campaign's own people, scenes and pages are searched."""
        self._workspace = workspace
        self._story = story
        self._kinds = workspace.game.kinds()

    @cached_property
    def _listed(self) -> list[Summary]:
        return library.listing(self._workspace)

    @cached_property
    def _names(self) -> list[str]:
        """Return the names of all that is listed, and then the titles of the rules."""
        rules = search.reference(self._workspace.game)
        return [*(each.name or "Unnamed" for each in self._listed), *(each.title for each in rules)]

    def _named(self, place: int, match: Match) -> Found:
        if place >= len(self._listed):
            rule = search.reference(self._workspace.game)[place - len(self._listed)]
            return Found(RULE, rule.title, rule.title, rule.text, match)
        each = self._listed[place]
        return Found(each.kind, each.id, self._names[place], each.summary, match)

    @cached_property
    def _people(self) -> list[tuple[str, Document]]:
        """Return the names of the extras in scenes still to play, each with the scene that holds them."""
        workspace = self._workspace
        rules = workspace.game.rules
        people = []
        for kind in workspace.game.documents:
            if kind.listed_as and issubclass(kind, Scene):
                for key in reversed(workspace.active_ids(kind)[-_IN_PLAY:]):
                    if holder := workspace.find(Document, key):
                        people += [(name, holder) for name in rules.story.people_in(holder)]
        return people

    def by_name(self, query: str) -> list[Found]:
        """Return the matches by name, best first. This is quick enough for every keystroke."""
        found = [self._named(*hit) for hit in search.ranked(query, self._names, SHOWN)]
        for name, holder in self._people:
            if search.is_exactly(name, query):
                found = [each for each in found if each.subject != holder.id]
                found.append(Found(holder.kind, holder.id, holder.name, name, Match.EXACT))
        return sorted(found, key=lambda each: each.match)

    def _candidates(self, query: str) -> Iterator[Document | None]:
        """Yield the documents that may hold the query's words, and None for each one that is passed over."""
        workspace = self._workspace
        kinds = [kind for kind in workspace.game.documents if kind.listed_as]
        kinds.sort(key=lambda kind: kind.game_wide)
        kinds = (
            [kind for kind in kinds if not kind.game_wide] if self._story else [*kinds, workspace.game.pack]
        )
        ids = [each.id for kind in kinds for each in workspace.summaries(kind)[::-1]]
        # Looking through the stored JSON is far quicker than reading it, but it escapes these two.
        words = names.fold(query).replace('"', " ").replace("\\", " ").split()
        for start in range(0, len(ids), _READ_AT_ONCE):
            some = ids[start : start + _READ_AT_ONCE]
            records = documents.records(workspace.database, some)
            for record in filter(None, map(records.get, some)):
                body = names.fold(record.body)
                try:
                    yield from_record(record, self._kinds) if all(word in body for word in words) else None
                except Refusal:
                    continue  # a damaged one is still found by its name
        yield from () if self._story else library.pack_documents(workspace).values()

    def in_texts(self, query: str) -> Iterator[Found | None]:
        """Yield the matches that `by_name` cannot find.

        None comes between results, so that the window can work in slices.
        """
        if not search.folded(query).strip():
            return
        known = {
            each.subject for each in (() if self._story else self.by_name(query)) if each.match < Match.TEXT
        }
        room = SHOWN
        for document in self._candidates(query):
            if document and document.id not in known and (passage := _passage(document, query)):
                yield Found(document.kind, document.id, document.name or "Unnamed", passage)
                room -= 1
            if not room:
                break
            yield None
        if self._story:
            return
        for rule in search.reference(self._workspace.game):
            if rule.title not in known and search.holds(rule.text, query):
                yield Found(RULE, rule.title, rule.title, search.excerpt(rule.text, query))
        for logged in log.read(self._workspace, search=query, limit=_LOG_SHOWN):
            detail = " ".join(note.text() for note in logged.notes) or logged.entry.detail
            yield Found(LOG, str(logged.id), logged.entry.text(), detail)


def merged(by_name: list[Found], in_texts: list[Found]) -> list[Found]:
    """Merge both lists of results, with nothing twice: exact matches, then literal, then loose."""
    literal = {each.subject for each in in_texts}
    found = [*(each for each in by_name if each.subject not in literal), *in_texts]
    return sorted(found, key=lambda each: each.match)


def find(workspace: Workspace, query: str) -> list[Found]:
    query = query.strip()[:LONGEST_QUERY]
    index = Index(workspace)
    return merged(index.by_name(query), list(filter(None, index.in_texts(query))))
