"""Running a game's rules against the workspace."""

from collections.abc import Callable
from itertools import islice
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.play.prompt import Prompt, Reply
from starguild_desktop.rules.play.public import PublicFilter, PublicView
from starguild_desktop.rules.play.ruleset import Ruleset, T
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.play.table import K, Sources
from starguild_desktop.services import library, log
from starguild_desktop.services.workspace import Workspace, new_id

H = TypeVar("H")
P = ParamSpec("P")
ROLLS_READ = 200  # how far back the player screen looks for a scene's own


class Play(Generic[T, H, K]):
    """A game's rules, run against the workspace. Pages reach a rule that changes something only this way.

    Its types are the game’s table, house rules and content.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.rules: Ruleset[T] = workspace.game.rules
        self._merged: tuple[list[Document], Any] | None = None

    @property
    def house(self) -> H:
        house: H = dict(self.workspace.campaign)["house"]
        return house

    @property
    def content(self) -> K:
        """What the packs that are on add up to. It is worked out again only when one of them changes."""
        packs = library.packs(self.workspace)
        if self._merged is None or list(map(id, packs)) != list(map(id, self._merged[0])):
            self._merged = (packs, self.rules.merged(packs))
        content: K = self._merged[1]
        return content

    def table(self, scene: Scene | str = "") -> T:
        """By its id; or whole, if it need not be stored yet. With no such scene, the table between scenes."""
        workspace = self.workspace
        if isinstance(scene, str):
            scene = workspace.find(Scene, scene) or self._between_scenes()
        else:
            scene = workspace.find(Scene, scene.id) or scene
        sources = Sources(workspace.campaign, workspace, lambda: self.content, workspace.dice, new_id)
        return self.rules.table(scene, sources)

    def _between_scenes(self) -> Scene:
        stored = self.workspace.every(self.rules.between_scenes)
        return stored[0] if stored else self.rules.between_scenes(id=new_id(), name="Between scenes")

    def act(
        self, scene: Scene | str, verb: Callable[Concatenate[T, P], str], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Do one thing, as one undo step."""
        table = self.table(scene)
        self.workspace.commit(table.change(verb(table, *args, **kwargs)))

    def answer(self, prompt: Prompt, reply: Reply) -> None:
        self.act(prompt.scene, self.rules.answer, prompt, reply)

    def drop(self, prompt: Prompt) -> None:
        self.act(prompt.scene, self.rules.drop, prompt)

    def sheet(self, document: Document, level: int = 0) -> Sheet | None:
        return self.rules.sheet(self.table(document if isinstance(document, Scene) else ""), document, level)

    def public_view(self, scene_id: str) -> PublicView:
        scene = self.workspace.find(Scene, scene_id)
        table = self.table(scene if scene and scene.begun else "")
        rolls = log.rolls(self.workspace)
        if table.in_scene:  # an earlier scene's rolls would be taken for this one's
            recent = islice(rolls, ROLLS_READ)
            rolls = (each for each in recent if each.scene in (table.scene_id, ""))
        return PublicFilter(self.rules, table.campaign, self.workspace).view(table, rolls)


AnyPlay = Play[Any, Any, Any]
