"""Putting a page, a passage, a picture or a person on the player screen."""

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, Span
from starguild_desktop.rules.documents.document import OnShow
from starguild_desktop.rules.play import casting
from starguild_desktop.rules.play.public import Handout
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.play.table import AnyTable
from starguild_desktop.rules.story.evenings import evening_at
from starguild_desktop.rules.story.pages import Leaf, Page, Picture
from starguild_desktop.services import library, operations
from starguild_desktop.services.links import folder_of
from starguild_desktop.services.play import AnyPlay
from starguild_desktop.services.story import last_time
from starguild_desktop.services.story.reading import Reading, handout, picture_alone
from starguild_desktop.services.workspace import Workspace


def show(workspace: Workspace, document: Document, passage: str = "") -> None:
    """A page or a picture that is shown whole is the players' from then on."""
    if isinstance(document, Scene) and not passage:
        raise Refusal("The players see a scene once it has begun. Its notes are yours alone.")
    play = AnyPlay(workspace)

    def verb(table: AnyTable) -> str:
        shown = casting.enrolled(table, play.rules, document)
        table.campaign = table.campaign.but(on_show=OnShow(id=shown.id, passage=passage))
        if passage:
            return "show a passage"
        if isinstance(shown, Leaf):
            table.store(shown.but(shown=True))
        name = Span(text=shown.name, tone="name", who="" if isinstance(shown, Leaf) else shown.id)
        if isinstance(shown, Picture):
            name = name.but(public="a picture")  # the name of its file may tell more than it does
        table.say(Span(text="Shown: ", tone="heading"), name)
        return f"show {shown.name}"

    play.act("", verb)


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
        return handout(
            workspace, "Last time", Reading(workspace).for_players(last_time.text(workspace, evening))
        )
    document = library.find(workspace, Document, wanted.id) if wanted.id else None
    if document is None or (isinstance(document, Leaf) and not (document.shown or wanted.passage)):
        return None
    reading = Reading(workspace, folder_of(document))
    if wanted.passage:
        return handout(workspace, "", reading.for_players(wanted.passage))
    if isinstance(document, Page):
        return handout(workspace, document.name, reading.for_players(document.text))
    title = "" if isinstance(document, Picture) else getattr(document, "alias", "") or document.name
    return handout(workspace, title, picture_alone("".join(document.pictures()[:1])))
