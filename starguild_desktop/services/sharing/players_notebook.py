"""The players' notebook: a file for each copy that they hold, under a name that tells them nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.names import free_label, name_key
from starguild_desktop.rules.play.players.public_filter import PublicFilter
from starguild_desktop.rules.story.pages import Picture
from starguild_desktop.rules.story.prose import walk
from starguild_desktop.services.story import copies
from starguild_desktop.services.story.copies import Copier
from starguild_desktop.services.system import files
from starguild_desktop.services.system.work import Work
from starguild_desktop.services.workspace import Workspace


class NotebookFile(NamedTuple):
    """A file that is to be written."""

    path: PurePosixPath
    content: Callable[[], bytes]  # a picture is read only when it is wanted
    source: Document


def image_of(workspace: Workspace, key: str) -> bytes:
    return workspace.portrait(key) or b""


def contents(workspace: Workspace) -> Work[list[NotebookFile]]:
    players = PublicFilter(workspace.game.rules, workspace.campaign, workspace)
    held = [Copier(workspace, each, players) for each in copies.held(workspace)]
    titles = {name_key(each.title(each.copy())) for each in held} - {""}
    found = []
    pictures: dict[str, str] = {}  # the name of each one's file, by its hash
    names: list[str] = []
    for number, copier in enumerate(held):
        given = copier.copy()
        for key in (piece.picture for block in walk(copier.prose(given)) for piece in block.pieces):
            if key and key not in pictures and (image := image_of(workspace, key)):
                pictures[key] = f"Picture {key[:8]}{files.picture_ending(image) or '.png'}"
                path = PurePosixPath("Pictures", pictures[key])
                found.append(NotebookFile(path, partial(image_of, workspace, key), copier.document))
        if not isinstance(copier.document, Picture):
            title = copier.title(given)
            names.append(free_label(files.file_name(title or "Handout"), names, numbered=not title))
            text = copier.markdown(given, titles, pictures)
            found.append(NotebookFile(PurePosixPath(f"{names[-1]}.md"), text.encode, copier.document))
        yield number / len(held)
    return found
