"""Running Starpunk's rules against the workspace."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from starguild_desktop.rules.documents import Change, Document, Entry, Span
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.starpunk import players, roster
from starguild_desktop.rules.games.starpunk.content import Content
from starguild_desktop.rules.games.starpunk.craft import Craft, Ship
from starguild_desktop.rules.games.starpunk.house_rules import HouseRules, StarpunkCampaign
from starguild_desktop.rules.games.starpunk.people import Hero, Person
from starguild_desktop.rules.games.starpunk.scenes import Battle, Chase, Downtime, Scene
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.play.public import PublicView
from starguild_desktop.services import library, log
from starguild_desktop.services.workspace import Summary, Workspace, new_id

P = ParamSpec("P")
SCENES: tuple[type[Scene], ...] = (Chase, Battle, Downtime)
PUBLIC_ROLLS = 5
PUBLIC_CREW = 12


class Play:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._content = library.Merged(workspace, Content.merged)

    @property
    def house(self) -> HouseRules:
        campaign = self.workspace.campaign
        assert isinstance(campaign, StarpunkCampaign)
        return campaign.house

    @property
    def content(self) -> Content:
        return self._content.get()

    @property
    def downtime(self) -> Downtime:
        found = self.workspace.every(Downtime)
        return found[0] if found else Downtime(id=new_id(), name="Between scenes")

    def listing(self, *kinds: type[Document]) -> list[Summary]:
        """The campaign's own, then the packs'. No document is read for this."""
        own = (each for each in self.workspace.summaries(*kinds) if each.id not in self.workspace.problems)
        return [*own, *library.pack_summaries(self.workspace, *kinds)]

    def source(self, key: str) -> Person | Craft | None:
        found = library.find(self.workspace, Document, key)
        return found if isinstance(found, Person | Craft) else None

    def crew_of(self, craft: Craft) -> list[tuple[str, Person]]:
        posts = craft.posts if isinstance(craft, Ship) else ()
        return [(post.station, hero) for post in posts if (hero := self.workspace.find(Hero, post.person))]

    def table(self, scene: Scene) -> StarpunkTable:
        workspace = self.workspace
        return StarpunkTable(
            scene, partial(workspace.find, Document), self.house, self.content, workspace.dice, new_id
        )

    def act(
        self,
        scene: Scene,
        verb: Callable[Concatenate[StarpunkTable, P], Change],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Do one thing in a scene, which need not be stored yet, as one undo step."""
        latest = self.workspace.find(Scene, scene.id) or scene
        self.workspace.commit(verb(self.table(latest), *args, **kwargs))

    def delete(self, document: Document) -> None:
        """A character or ship leaves every scene and station in the same step."""
        put: list[Document] = []
        log: list[Entry] = []
        for scene in (scene for kind in SCENES for scene in self.workspace.every(kind)):
            if document.id in scene.needs():
                table = self.table(scene)
                roster.take_out(table, document.id)
                put.append(table.scene)
                log += table.change("").log
        for ship in self.workspace.every(Ship):
            if document.id in ship.needs():
                put.append(ship.but(posts=tuple(post for post in ship.posts if post.person != document.id)))
        self.workspace.commit(Change(f"delete {document.name}", tuple(put), (document.id,), tuple(log)))

    def post(self, ship: Ship, station: str, hero: str) -> list[Scene]:
        """Put a character, or nobody, at a station. Returns the scenes under way, which keep their own."""
        emptied = tuple(post for post in ship.posts if post.station != station)
        put: list[Document] = [ship.but(posts=roster.posted(ship.posts, hero, station) if hero else emptied)]
        scenes = [scene for kind in SCENES for scene in self.workspace.every(kind) if scene.find(ship.id)]
        for table in (self.table(scene) for scene in scenes if not scene.round):
            roster.follow_hangar(table, ship, station, hero)
            put.append(table.scene)
        self.workspace.commit(Change(f"crew the {station} station", tuple(put)))
        return [scene for scene in scenes if scene.round and not scene.outcome]

    def new_evening(self) -> str:
        """Every Wild Card in the crew starts afresh with Bennies. Returns a sentence that says so."""
        bennies = self.house.bennies
        put = tuple(hero.but(bennies=bennies) for hero in self.workspace.every(Hero) if hero.wild)
        words = f"A new evening: each Wild Card in the crew has {counted(bennies, 'Benny', 'Bennies')}"
        self.workspace.commit(
            Change("a new evening", put, log=(Entry(spans=(Span(text=words, tone="heading"),)),))
        )
        return f"{words}."

    def public_view(self, scene: Scene | None) -> PublicView:
        """Undoing the first deal takes a scene off the player screen again."""
        workspace, table = self.workspace, self.table(scene if scene and scene.round else self.downtime)
        rolls = log.public_rolls(workspace, table.scene.id, PUBLIC_ROLLS)
        crew = (workspace.find(Hero, each.id) for each in workspace.summaries(Hero)[:PUBLIC_CREW])
        return players.public_view(table, workspace.campaign.name, list(filter(None, crew)), rolls)
