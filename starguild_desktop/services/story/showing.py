"""Giving the players a copy, putting it on their screen, and taking it back."""

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, Span
from starguild_desktop.rules.documents.document import OnShow
from starguild_desktop.rules.play.public import Handout
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.play.table import AnyTable
from starguild_desktop.rules.story import handouts
from starguild_desktop.rules.story.evenings import evening_at
from starguild_desktop.rules.story.given import Given, Presentable
from starguild_desktop.rules.story.pages import Leaf, Picture
from starguild_desktop.services import library, operations
from starguild_desktop.services.play import AnyPlay
from starguild_desktop.services.story import last_time
from starguild_desktop.services.story.copies import Copier, stored_copy
from starguild_desktop.services.workspace import Workspace


def passages(workspace: Workspace, document: Document) -> dict[int, Given]:
    """Return each of its passages to read aloud, by the line that it starts on."""
    found = handouts.passages(document.prose()) if "[!" in document.prose() else {}
    copier = Copier(workspace, document) if found else None
    given = {line: Given(blocks=copier.blocks(theirs)) for line, theirs in found.items() if copier}
    return {line: each for line, each in given.items() if each.blocks}


def _with_passage(workspace: Workspace, document: Document, passage: Given) -> Given:
    """Return their copy with that passage in it too, and without any that has since been rewritten."""
    copier = Copier(workspace, document)
    before = stored_copy(document) or Given()
    on_the_page = {block for each in passages(workspace, document).values() for block in each.blocks}
    stale = set(before.read_aloud) - on_the_page
    kept = [each for each in before.blocks if each not in stale]
    held = {*kept, *copier.blocks(copier.prose(Given(blocks=kept)))}
    new = [each for each in passage.blocks if each not in held]
    read_aloud = [each for each in before.read_aloud if each not in stale]
    return before.but(blocks=(*kept, *new), read_aloud=(*read_aloud, *new))


def show_passage(workspace: Workspace, document: Document, passage: Given) -> None:
    play = AnyPlay(workspace)

    def verb(table: AnyTable) -> str:
        table.campaign = table.campaign.but(on_show=OnShow.of(id=document.id, passage=passage.text))
        if isinstance(document, Presentable):
            table.store(document.but(given=_with_passage(workspace, document, passage)))
        return "show a passage"

    play.act("", verb)


def show_person(workspace: Workspace, person: Document) -> None:
    """Show their name and face, as the players know them, and nothing of their notes."""
    play = AnyPlay(workspace)

    def verb(table: AnyTable) -> str:
        table.campaign = table.campaign.but(on_show=OnShow(id=person.id))
        table.say(Span(text="Shown: ", tone="heading"), Span(text=person.name, tone="name", who=person.id))
        return f"show {person.name}"

    play.act("", verb)


def give(workspace: Workspace, document: Document, given: Given, *, show: bool) -> None:
    """Store the players' copy in place of any that they had, and with `show`, put it on their screen."""
    if not (given.blocks or given.title):
        raise Refusal("Tick something for the players first.")
    play = AnyPlay(workspace)

    def verb(table: AnyTable) -> str:
        table.store(document.but(given=given))
        up = table.campaign.on_show
        if not show:
            if up and up.id == document.id and up.passage:
                table.campaign = table.campaign.but(on_show=None)  # it may be what was left out
            return f"give the players {document.name}"
        passage = "" if isinstance(document, Leaf) else given.text
        table.campaign = table.campaign.but(on_show=OnShow.of(id=document.id, passage=passage))
        plain = given.title or ("a picture" if isinstance(document, Picture) else "a handout")
        table.say(Span(text="Shown: ", tone="heading"), Span(text=document.name, tone="name", public=plain))
        return f"show {document.name}"

    play.act("", verb)


def take_back(workspace: Workspace, document: Document) -> None:
    """Take it out of the players' notebook, and off their screen."""
    if stored_copy(document) is None:
        raise Refusal(f"The players have nothing of {document.name}.")

    def verb(table: AnyTable) -> str:
        table.store(document.but(given=None))
        if table.campaign.on_show and table.campaign.on_show.id == document.id:
            table.campaign = table.campaign.but(on_show=None)
        return f"take back {document.name}"

    AnyPlay(workspace).act("", verb)


def give_title(workspace: Workspace, scene: Scene, title: str, merge: str = "") -> None:
    given = (scene.given or Given()).but(title=title)
    titled = scene.but(given=given if given.title or given.blocks else None)
    operations.edit(workspace, "change the players’ title", titled, merge)


def show_evening(workspace: Workspace, start: float) -> None:
    operations.edit(workspace, "show last time", workspace.campaign.but(on_show=OnShow(evening=start)))


def take_down(workspace: Workspace) -> None:
    if workspace.campaign.on_show is None:
        raise Refusal("Nothing is on show. S, on the Story page, shows something.")
    operations.edit(workspace, "take down what is on show", workspace.campaign.but(on_show=None))


def on_show(workspace: Workspace) -> Handout | None:
    wanted = workspace.campaign.on_show
    if wanted is None:
        return None
    if evening := wanted.evening and evening_at(workspace.evenings(), wanted.evening):
        # The app's own account, which holds only what they know. An edited one is a page like any other.
        copier = Copier(workspace, last_time.as_written(workspace, evening))
        return copier.handout(copier.copy().but(title="Last time"))
    document = library.find(workspace, Document, wanted.id) if wanted.id else None
    if document is None:
        return None
    copier = Copier(workspace, document)
    if wanted.passage:
        return copier.handout(Given(blocks=[wanted.passage]))
    if isinstance(document, Leaf | Scene):
        return copier.handout(document.given) if document.given else None
    return copier.handout(copier.introduction())
