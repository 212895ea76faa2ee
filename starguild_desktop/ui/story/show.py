"""Putting what the Story page has open on the player screen."""

from collections.abc import Callable

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.story import markdown
from starguild_desktop.rules.story.pages import Page, Picture
from starguild_desktop.services.story import showing
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.story.subjects import Subject
from starguild_desktop.ui.widgets.pictures import require_readable


class Show:
    """The Show button's work. A page with passages to read aloud shows those in turn, and never itself."""

    def __init__(self, shell: Shell, subject: Callable[[], Subject]) -> None:
        self._shell = shell
        self._workspace = shell.workspace
        self._subject = subject

    def passages(self) -> list[str]:
        text = self._subject().text
        return list(markdown.passages(text).values()) if "[!read]" in text.casefold() else []

    def _is_up(self) -> bool:
        up = self._workspace.campaign.on_show
        subject = self._subject()
        if up and subject.evening:
            return up.evening == subject.evening.start or up.id == subject.key
        return up is not None and up.id == subject.key

    def _next_passage(self) -> str:
        """The first, or the one after that on show. Empty after the last."""
        passages = self.passages()
        up = self._workspace.campaign.on_show
        if up and self._is_up():
            passages = passages[passages.index(up.passage) + 1 :] if up.passage in passages else []
        return passages[0] if passages else ""

    def button_words(self) -> str:
        return "Take down" if self._is_up() and not self._next_passage() else "Show"

    def _shown(self, what: str) -> None:
        self._shell.open_players()
        self._shell.tell(f"The players see {what}. F6 takes it down.")

    def document(self, document: Document, passage: str = "") -> None:
        if isinstance(document, Picture):
            require_readable(document.name, self._workspace.portrait(document.image) or b"")
        showing.show(self._workspace, document, passage)
        up = self._workspace.campaign.on_show
        if up and self._subject().key == document.id != up.id:
            self._shell.current.open(up.id)  # a contact has come into the cast
        if passage:
            self._shown("the passage")
        elif isinstance(document, Page):
            self._shown(f"{document.name}, without its secrets")
        else:
            self._shown(document.name)

    def passage_at(self, document: Document, line: int) -> None:
        passage = markdown.passages(self._subject().text).get(line)
        if not passage:
            raise Refusal("That passage is inside a comment or a secret, so it is not shown.")
        self.document(document, passage)

    def whole(self) -> None:
        subject = self._subject()
        if subject.evening:
            showing.show_evening(self._workspace, subject.evening.start)
            self._shown("it, without its secrets")
        elif subject.document:
            self.document(subject.document)
        else:
            raise Refusal("Choose a page, a picture or a person to show.")

    def next(self) -> None:
        subject = self._subject()
        if subject.document and not subject.evening and (passage := self._next_passage()):
            self.document(subject.document, passage)
        elif self._is_up():
            showing.take_down(self._workspace)
        else:
            self.whole()
