"""Content packs: switching them on and off, and changing their entries."""

from collections.abc import Sequence

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.services import library, operations
from starguild_desktop.services.workspace import Workspace, new_id


def every(workspace: Workspace) -> list[Document]:
    """Return every pack, whether on or off, the starter pack first."""
    return [library.starter_pack(workspace.game), *workspace.every(workspace.game.pack)]


def is_starter(workspace: Workspace, pack: Document) -> bool:
    return pack.id == library.starter_pack(workspace.game).id


def is_on(workspace: Workspace, pack: Document) -> bool:
    return pack.id not in workspace.campaign.packs_off


def switch(workspace: Workspace, pack: Document, on: bool) -> None:
    """Switch a pack on or off, for the current campaign only."""
    campaign = workspace.campaign
    off = [each for each in campaign.packs_off if each != pack.id]
    if not on:
        off.append(pack.id)
    workspace.put(f"switch {pack.name} {'on' if on else 'off'}", campaign.but(packs_off=off))


def create(workspace: Workspace, name: str = "My pack") -> Document:
    return operations.create(workspace, workspace.game.pack.of(id=new_id(), name=name))


def _own(workspace: Workspace, pack: Document) -> Document:
    if is_starter(workspace, pack):
        raise Refusal("The starter pack cannot be changed. Copy from it, or switch it off.")
    return pack


def delete(workspace: Workspace, pack: Document) -> None:
    operations.delete(workspace, _own(workspace, pack))


def change(workspace: Workspace, pack: Document, label: str, merge: str = "", /, **fields: object) -> None:
    workspace.put(label, _own(workspace, pack).but(**fields), merge=merge)


def spliced(entries: Sequence[object], place: int, *new: object) -> tuple[object, ...]:
    """Return the entries with `new` instead of the one at `place`. The place after the last one appends."""
    return (*entries[:place], *new, *entries[place + 1 :])
