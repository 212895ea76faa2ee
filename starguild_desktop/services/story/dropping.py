"""What it means to drop one row of the story's tree on another. Each drop is one undo step."""

from typing import NamedTuple

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.story.pages import Adventure, Leaf, Page
from starguild_desktop.services.story import notebook, running_order
from starguild_desktop.services.story.outline import FOLDER, IN, NOTEBOOK, ORDER
from starguild_desktop.services.workspace import Workspace


class Target(NamedTuple):
    """A place in the tree."""

    group: str  # its key
    before: str = ""  # the subject of the row that would follow; none at the group's end
    onto: bool = False  # it was dropped on that row, and not above it


def dragged(workspace: Workspace, key: str) -> Leaf | Scene | None:
    """Find the page, picture or scene of that row. No other row can be dragged."""
    found = workspace.find(Document, key.partition(IN)[0])
    return found if isinstance(found, Leaf | Scene) and not isinstance(found, Adventure) else None


def _is_folder(group: str) -> bool:
    return group == NOTEBOOK or group.startswith(FOLDER)


def can_drop(workspace: Workspace, key: str, target: Target) -> bool:
    document = dragged(workspace, key)
    if _is_folder(target.group):
        return isinstance(document, Leaf)
    in_order = target.group == ORDER or workspace.find(Adventure, target.group) is not None
    return in_order and isinstance(document, Page | Scene)


def drop(workspace: Workspace, key: str, target: Target) -> str:
    """Put what was dropped into a folder or an adventure, and return the key of its row there."""
    subject, _, source = key.partition(IN)
    if _is_folder(target.group):
        leaf = workspace.get(Leaf, subject)
        folder = "" if target.group == NOTEBOOK else target.group.removeprefix(FOLDER)
        if folder != leaf.folder:
            notebook.move(workspace, leaf, folder)
        return subject
    if target.group == ORDER:
        adventure = running_order.being_played(workspace, source)
    else:
        adventure = workspace.get(Adventure, target.group)
    place = adventure.place_of(target.before) if adventure.holds(target.before) else len(adventure.parts)
    if adventure.holds(subject) and adventure.place_of(subject) < place and not target.onto:
        place -= 1  # its own place closes up
    part = workspace.get(Document, subject)
    running_order.place_part(workspace, adventure, part, place, workspace.find(Adventure, source))
    return f"{subject}{IN}{adventure.id}"
