"""What the first visit to a page would wait for, done in slices once the window is up."""

from collections.abc import Iterator
from importlib import import_module

from starguild_desktop.rules.names import sort_key
from starguild_desktop.services import search
from starguild_desktop.services.workspace import Workspace

AFTER = 500  # milliseconds
_BATCH = 10
# The Story page's, each after what it imports, so that no one step is long.
_MODULES = (
    "markdown_it",
    *(f"starguild_desktop.services.story.{name}" for name in ("reading", "outline")),
    *(f"starguild_desktop.ui.{name}" for name in ("widgets.prose_view", "story.side", "story.page")),
)


def warm_up(workspace: Workspace) -> Iterator[None]:
    for name in _MODULES:
        import_module(name)
        yield
    characters = workspace.active_ids(workspace.game.rules.character)
    for start in range(0, len(characters), _BATCH):
        workspace.read_ahead(characters[start : start + _BATCH])
        yield
    for kind in (each for each in workspace.game.documents if each.game_wide or each.listed_as):
        for summary in workspace.summaries(kind):
            sort_key(summary.name)  # both keep their answers
            search.folded(summary.name)
            yield
