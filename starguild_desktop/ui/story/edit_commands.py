"""Renaming, filing, copying and deleting whatever the Story page has on show."""

from collections.abc import Callable

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.story.cast import CastMember, Connected
from starguild_desktop.rules.story.pages import Adventure, Leaf
from starguild_desktop.services import log, operations
from starguild_desktop.services.story import notebook, outline
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import About, Handler, rare
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.story.subjects import Subject
from starguild_desktop.ui.widgets.boxes.fields import Entry
from starguild_desktop.ui.widgets.boxes.forms import ask


class Upkeep:
    """Those commands. `own` gives the document on show as it is stored, storing it if need be."""

    def __init__(
        self,
        shell: Shell,
        subject: Callable[[], Subject],
        own: Callable[[], Document],
        begin_renaming: Callable[[str], object],
    ) -> None:
        self._shell = shell
        self._workspace = shell.workspace
        self._subject = subject
        self._own = own
        self._begin_renaming = begin_renaming

    def _folder(self) -> str:
        key = self._subject().key
        return key.removeprefix(outline.FOLDER) if key.startswith(outline.FOLDER) else ""

    def _document(self, verb: str) -> Document:
        subject = self._subject()
        if subject.document is None or (
            subject.evening and not operations.is_own(self._workspace, subject.document)
        ):
            raise Refusal(f"Choose a page, a picture, a person or a scene to {verb}.")
        return subject.document

    def _rename(self) -> None:
        self._begin_renaming(self._subject().key if self._folder() else self._document("rename").id)

    def rename(self, name: str) -> None:
        if folder := self._folder():
            self._shell.current.open(outline.FOLDER + notebook.rename_folder(self._workspace, folder, name))
            return
        # A refusal comes before anything is stored.
        self._document("rename").but(name=name)
        notebook.check_name(name)
        notebook.rename(self._workspace, self._own(), name)

    def _leaf(self, verb: str) -> Leaf:
        leaf = self._document(verb)
        if not isinstance(leaf, Leaf):
            raise Refusal(f"Choose a page or a picture to {verb}.")
        return leaf

    def _move(self) -> None:
        leaf = self._leaf("move")
        if isinstance(leaf, Adventure):
            raise Refusal("An adventure stands in the running order, and not in a folder.")

        def keep(folder: str) -> None:
            notebook.move(self._workspace, self._leaf("move"), folder)
            self._shell.current.open(leaf.id)

        form = ask(
            f"Move {leaf.name} to a folder, such as Places/Tallow", "Move", "Folder", keep, leaf.folder
        )
        form.findChildren(Entry)[0].suggest(notebook.folders(self._workspace))
        self._shell.float_over(form)

    def _duplicate(self) -> None:
        self._shell.current.open(operations.duplicate(self._workspace, self._document("duplicate")).id)

    def _delete(self) -> None:
        if folder := self._folder():
            notebook.delete_folder(self._workspace, folder)
            self._shell.tell(f"Deleted {folder}, and all that was in it. Undo brings it back.")
            return
        doomed = self._document("delete")
        if isinstance(doomed, Connected):
            raise Refusal("A character is deleted on their own page.")
        operations.delete(self._workspace, doomed)
        self._shell.tell(f"Deleted {doomed.name}. Undo brings it back.")

    def _join_evenings(self) -> None:
        evening = self._subject().evening
        if evening is None:
            raise Refusal("Choose the later of the two first, under Evenings.")
        log.join_to_the_last(self._workspace, evening)
        self._shell.current.open(outline.evening_key(self._workspace.evenings()[evening.number - 2]))

    def _stored(self) -> Document | None:
        document = self._subject().document
        return document if document and operations.is_own(self._workspace, document) else None

    def _is_named(self) -> bool:
        return bool(self._stored() or isinstance(self._subject().document, CastMember) or self._folder())

    def _is_filed(self) -> bool:
        stored = self._stored()
        return isinstance(stored, Leaf) and not isinstance(stored, Adventure)

    def commands(self, *, editing: bool) -> list[Handler]:
        return [
            catalogue.RENAME.does(self._rename, when=self._is_named),
            rare("Move to a folder…", About.DOCUMENT).does(self._move, when=self._is_filed),
            catalogue.DUPLICATE.does(self._duplicate, when=self._stored),
            catalogue.DELETE.keyed_if(not editing).does(self._delete, when=self._is_named),
            rare("Join this evening to the one before", About.DOCUMENT).does(
                self._join_evenings, when=lambda: self._subject().evening
            ),
        ]
