"""An adventure with all that it needs, for another referee or for a booklet."""

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.play.table import is_players
from starguild_desktop.rules.story import links
from starguild_desktop.rules.story.cast import CastMember
from starguild_desktop.rules.story.pages import TABLE, Adventure, Leaf, Page, Picture
from starguild_desktop.services import library
from starguild_desktop.services.links import folder_of
from starguild_desktop.services.story.reading import Reading
from starguild_desktop.services.workspace import Workspace


def _linked(workspace: Workspace, document: Document) -> list[Document]:
    reading = Reading(workspace, folder_of(document))
    ids = list(document.needs())
    for link in links.links(document.prose()):
        # A name may be both a page's and a person's.
        targets = (reading.target(link), workspace.links.resolve(link, kinds=[CastMember]))
        ids += [each.summary.id for each in targets if each]
    return list(filter(None, (library.find(workspace, Document, key) for key in ids)))


def _is_the_partys(document: Document) -> bool:
    return is_players(document) and not isinstance(document, Leaf | Scene)


def contents(workspace: Workspace, adventure: Adventure) -> list[Document]:
    """Return the adventure, its parts in order, and what they link to.

    Further links are followed only to pictures, tables and the people that a document needs.
    """
    parts = filter(None, (workspace.find(Document, each.id) for each in adventure.parts))
    found = {each.id: each for each in (adventure, *parts)}
    own = set(found)
    waiting = list(found.values())
    while waiting:
        holder = waiting.pop(0)
        for each in _linked(workspace, holder):
            needed = isinstance(each, Picture) or TABLE in each.labels() or each.id in holder.needs()
            ours_alone = (
                isinstance(each, Adventure)
                or _is_the_partys(each)
                or (isinstance(each, Page) and each.evening)
            )
            if each.id not in found and (needed or holder.id in own) and not ours_alone:
                found[each.id] = each
                waiting.append(each)
    return list(found.values())


def _afresh(workspace: Workspace, document: Document) -> Document:
    if isinstance(document, Scene):
        party = {key for key in document.needs() if not workspace.find(CastMember, key)}
        return document.for_another_party(party)
    if isinstance(document, CastMember | Adventure):
        document = document.afresh()
    return document.but(given=None) if isinstance(document, Page | Picture) else document


def for_another_referee(workspace: Workspace, adventure: Adventure) -> list[Document]:
    """Return an adventure's contents without this party, and as they were before it was played.

    Cards that a pack supplies are left to the pack.
    """
    supplied = library.pack_documents(workspace)
    found = (each for each in contents(workspace, adventure) if each.id not in supplied)
    return [_afresh(workspace, each) for each in found]
