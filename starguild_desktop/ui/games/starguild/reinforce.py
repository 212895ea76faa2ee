"""Adding NPCs to the open scene from anywhere, such as `4 gua 3` in the finder."""

import re
from collections.abc import Sequence
from functools import partial

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starguild import roster
from starguild_desktop.rules.games.starguild.npc import LEVELS, Npc, rank
from starguild_desktop.rules.games.starguild.scenes import MEMBER_LIMIT, Scene
from starguild_desktop.services import library, search
from starguild_desktop.services.games.starguild.play import Play
from starguild_desktop.ui.games.starguild.scene_page import StarguildScenePage
from starguild_desktop.ui.page import Offer, Shell

_ORDER = re.compile(
    r"(add +)?(?:([0-9]{1,4}) ?[x×]? +)?(.+?)(?: +(?:level |lvl |l)?([0-9]{1,3}))?", re.IGNORECASE
)


def _open_page(shell: Shell, title: str) -> StarguildScenePage:
    page = shell.page(title)
    assert isinstance(page, StarguildScenePage)
    return page


def reinforce(shell: Shell, title: str, npc: Npc, level: int, count: int, names: Sequence[str] = ()) -> None:
    """Into that page's scene; or a new one, if it has none still to play."""
    page, play = _open_page(shell, title), Play(shell.workspace)
    scene = page.context.scene
    if scene is None or scene.over:
        made = page.with_party(page.blank()).put[0]
        assert isinstance(made, Scene)
        scene = made
    play.act(scene, roster.add_npcs, npc, level, count, names=names)
    page.open(scene.id)
    shell.tell(f"Added {', '.join(names) or f'{count} × {npc.name}'}, level {level}, to {scene.name}.")


def _refuse(message: str) -> None:
    raise Refusal(message)


def offers(shell: Shell, query: str) -> list[Offer]:
    match = _ORDER.fullmatch(query)
    if not (match and (match[1] or match[2] or match[4])):
        return []
    play, count, level = Play(shell.workspace), int(match[2] or 1), int(match[4] or 0)
    if level not in LEVELS or not 0 < count <= MEMBER_LIMIT:
        limits = f"Levels run from 0 to 9, and a scene holds from 1 to {MEMBER_LIMIT} people."
        return [Offer("Nobody can be added like that", limits, "Add", partial(_refuse, limits))]
    npcs = [each for each in library.listing(shell.workspace) if each.kind == Npc.kind]
    scene = shell.workspace.find(Scene, shell.scene_id)
    title = {"chase": "Chase", "task": "Tasks", "drama": "Tasks"}.get(scene.kind if scene else "", "Combat")
    where = (
        f"Level {level} · {rank(level)} · into {scene.name if scene and not scene.over else 'a new scene'}"
    )

    def add(npc: Npc, regime: str = "") -> None:
        names = [play.content.make_name(regime, shell.workspace.dice) for _ in range(count * bool(regime))]
        reinforce(shell, title, npc, level, count, names)
        shell.go(title)

    found = [
        npc
        for index, _ in search.ranked(match[3], [each.name for each in npcs], 4)
        if (npc := play.npc(npcs[index].id))
    ]
    return [
        *(Offer(f"Add {count} × {npc.name}", where, "Add", partial(add, npc)) for npc in found),
        *(
            Offer(
                f"Add {count} × {npc.name}, named as in the {regime}",
                where,
                "Improvise",
                partial(add, npc, regime),
            )
            for npc in found[:1]
            for regime in play.content.regime_names()
        ),
    ]
