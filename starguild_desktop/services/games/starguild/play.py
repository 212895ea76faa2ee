"""Running Starguild's rules against the workspace."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from starguild_desktop.rules.documents import Change
from starguild_desktop.rules.games.starguild import players, recovery, roster
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.content import Content
from starguild_desktop.rules.games.starguild.house_rules import HouseRules, StarguildCampaign
from starguild_desktop.rules.games.starguild.npc import Npc
from starguild_desktop.rules.games.starguild.scenes import Chase, Drama, Fight, Freeplay, Scene, Task
from starguild_desktop.rules.games.starguild.table import S, StarguildTable
from starguild_desktop.rules.play.public import PublicView
from starguild_desktop.services import library, log
from starguild_desktop.services.workspace import Workspace, new_id

P = ParamSpec("P")
SCENES: tuple[type[Scene], ...] = (Fight, Chase, Drama, Task)
PUBLIC_ROLLS = 5


class Play:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._content = library.Merged(workspace, Content.merged)

    @property
    def campaign(self) -> StarguildCampaign:
        campaign = self.workspace.campaign
        assert isinstance(campaign, StarguildCampaign)
        return campaign

    @property
    def house(self) -> HouseRules:
        return self.campaign.house

    @property
    def content(self) -> Content:
        return self._content.get()

    def party_ids(self) -> list[str]:
        """The finished characters. None of them is read for this."""
        found = self.workspace.summaries(Character)
        return [each.id for each in found if not each.tags and each.id not in self.workspace.problems]

    def party(self, limit: int | None = None) -> list[Actor]:
        house = self.house
        found = (self.workspace.find(Character, who) for who in self.party_ids()[:limit])
        return [Actor.of_character(character, house) for character in found if character]

    def npc(self, npc_id: str) -> Npc | None:
        return library.find(self.workspace, Npc, npc_id)

    @property
    def freeplay(self) -> Freeplay:
        found = self.workspace.every(Freeplay)
        return found[0] if found else Freeplay(id=new_id(), name="Between scenes")

    def table(self, scene: S) -> StarguildTable[S]:
        return StarguildTable(
            scene, self.workspace.mapping(Character), self.house, self.workspace.dice, new_id
        )

    def act(
        self,
        scene: S,
        verb: Callable[Concatenate[StarguildTable[S], P], Change],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Do one thing in a scene, which need not be stored yet, as one undo step."""
        latest: Any = self.workspace.find(Scene, scene.id) or scene
        self.workspace.commit(verb(self.table(latest), *args, **kwargs))

    def scenes(self) -> list[Scene]:
        return [
            *(scene for kind in SCENES for scene in self.workspace.every(kind)),
            *self.workspace.every(Freeplay),
        ]

    def time_passes(self, hours: int) -> None:
        self.workspace.commit(
            recovery.time_passes(hours, self.workspace.every(Character), self.scenes(), self.house)
        )

    def delete_character(self, character: Character) -> None:
        """They leave every scene in the same step."""
        changes = []
        others = {each.id: each for each in self.workspace.every(Character) if each.id != character.id}
        for scene in self.scenes():
            if scene.find(character.id) or isinstance(scene, Freeplay):
                table = StarguildTable(scene, others, self.house, self.workspace.dice, new_id)
                roster.take_out(table, character.id)
                changes.append(table.change(""))
        put = tuple(each for change in changes for each in change.put)
        log = tuple(entry for change in changes for entry in change.log)
        self.workspace.commit(Change(f"delete {character.title}", put, (character.id,), log))

    def contact_as_npc(self, character: Character) -> Npc:
        """The library NPC of that character's contact, made now if there is none. A placeholder is named."""
        contact, relationship = character.contact, character.relationship
        if npc := self.npc(contact.npc):
            return npc
        name = contact.name or self.content.make_name(character.regime, self.workspace.dice) or "Contact"
        npc = Npc(
            id=new_id(),
            name=name,
            description=f"{character.title}’s {relationship or 'contact'}.",
            tags=("Contact",),
            notes=contact.notes,
            trained=character.profession.skills if character.profession else (),
        )
        self.workspace.put(
            f"make {name} an NPC", npc, character.but(contact=contact.but(name=name, npc=npc.id))
        )
        return npc

    def public_view(self, scene: Scene | None) -> PublicView:
        table = self.table(scene or self.freeplay)
        rolls = []
        # More are read than shown, since some may name people who have been hidden since.
        for entry in log.public_rolls(self.workspace, None, 4 * PUBLIC_ROLLS):
            home = self.workspace.find(Scene, entry.scene)
            shown = entry.disguised(home.disguises()) if home else entry
            rolls += [] if shown.secret else [shown]
        party = [actor.id for actor in self.party(12)]
        return players.public_view(table, self.campaign.name, party, rolls[:PUBLIC_ROLLS])
