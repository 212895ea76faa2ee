"""Running a troupe game's rules against the workspace."""

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from starguild_desktop.rules.documents import Change, Document
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.turn_based import table as verbs
from starguild_desktop.rules.games.turn_based import turns, views
from starguild_desktop.rules.games.turn_based.encounter import MOST_MEMBERS, Encounter
from starguild_desktop.rules.games.turn_based.packs import TurnPack, filled
from starguild_desktop.rules.games.turn_based.people import Person
from starguild_desktop.rules.games.turn_based.table import C, P, PersonRules, TurnTable
from starguild_desktop.rules.play.public import PublicView
from starguild_desktop.services import library, log
from starguild_desktop.services.workspace import Workspace, new_id

A = ParamSpec("A")
K = TypeVar("K", bound=TurnPack)
PUBLIC_ROLLS = 5


class Troupe(Generic[P, C, K]):
    rules: PersonRules[P, C]
    pack: type[K]

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._content = library.Merged(workspace, self.pack.merged)

    @property
    def campaign(self) -> C:
        return cast(C, self.workspace.campaign)

    @property
    def content(self) -> K:
        return self._content.get()

    def table(self, scene: Encounter | str = "") -> TurnTable[P, C]:
        """A scene that is given whole need not be stored yet."""
        workspace = self.workspace
        found = workspace.find(Encounter, scene) if isinstance(scene, str) else scene
        characters = workspace.mapping(self.rules.character)
        return TurnTable(self.rules, self.campaign, characters, found, workspace.dice, new_id)

    def act(
        self,
        scene: Encounter | str,
        verb: Callable[Concatenate[TurnTable[P, C], A], str],
        *args: A.args,
        **kwargs: A.kwargs,
    ) -> None:
        """Do one thing, as one undo step."""
        table = self.table(scene)
        self.workspace.commit(table.change(verb(table, *args, **kwargs)))

    def home_of(self, scene: str, who: str) -> str:
        """The scene that called for their next roll, which need not be the one on show."""
        table = self.table(scene)
        member = table.open_scene and table.open_scene.find(who)
        return scene if member and member.npc else table.next_due(who).scene

    def roll_the_rest(self, scene: str, who: str, typed: str = "") -> None:
        """Every roll that is due from the same scene as that person's next."""
        table = self.table(self.home_of(scene, who))
        table.answer(who, typed)
        self.workspace.commit(table.change(verbs.answer_all(table)))

    def new_scene(self, name: str) -> Encounter:
        """With the party in it. It is not stored yet."""
        table = self.table(self.rules.scene.of(id=new_id(), name=name))
        turns.add_characters(table, [person.id for person in table.party()][: MOST_MEMBERS // 2])
        return table.scene

    def delete(self, person: Person) -> None:
        """A character leaves every scene in the same step."""
        changes = []
        for scene in self.workspace.every(self.rules.scene):
            if scene.find(person.id):
                table = self.table(scene)
                changes.append(table.change(turns.remove(table, person.id)))
        put = tuple(each for change in changes for each in change.put)
        log = tuple(entry for change in changes for entry in change.log)
        self.workspace.commit(Change(f"delete {person.name}", put, (person.id,), log))

    def public_view(self, scene: str) -> PublicView:
        table = self.table(scene)
        if table.open_scene and not table.scene.round:  # its start was undone
            table = self.table()
        return views.public_view(table, log.public_rolls(self.workspace, table.scene_id, PUBLIC_ROLLS))

    @classmethod
    def sheet(cls, workspace: Workspace, document: Document, _level: int = 0) -> Sheet | None:
        troupe = cls(workspace)
        if isinstance(document, Encounter):
            return views.scene_sheet(troupe.table(document))
        if isinstance(document, (troupe.rules.character, troupe.rules.npc)):
            return troupe.rules.sheet(document, troupe.campaign)
        return None

    @classmethod
    def party(cls, workspace: Workspace) -> Sheet:
        return views.party_sheet(cls(workspace).table())

    @classmethod
    def blank(cls, workspace: Workspace) -> Sheet:
        troupe = cls(workspace)
        return troupe.rules.sheet(troupe.rules.character(id="blank"), troupe.campaign)


AnyTroupe = Troupe[Any, Any, Any]


def pack_npcs(pack: Document) -> tuple[Document, ...]:
    return pack.npcs if isinstance(pack, TurnPack) else ()


def sample_scene(troupe: AnyTroupe, sample: dict[str, Any], party: Sequence[Person]) -> TurnTable[Any, Any]:
    """Store a sample's party, and start its scene on a table for the caller to commit."""
    troupe.workspace.put("sample", *party)
    entry = sample["scene"]
    table = troupe.table(troupe.new_scene(entry["name"]).but(notes=entry["notes"]))
    for name, copies in entry["foes"].items():
        turns.add_npcs(table, next(npc for npc in troupe.content.npcs if npc.name == name), copies)
    turns.next_turn(table)
    return table


def sample_people(troupe: AnyTroupe, sample: dict[str, Any]) -> list[dict[str, Any]]:
    """A sample's characters name what they take from the starter pack."""
    pack = troupe.content.model_dump(mode="json")
    return [filled(entry, pack) | {"id": new_id()} for entry in sample["characters"]]
