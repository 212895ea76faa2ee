"""Content packs: switching them, changing their entries, and their TOML files."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import NAME_LIMIT, Change, Document
from starguild_desktop.services import library, search
from starguild_desktop.services.game import Game
from starguild_desktop.services.records import from_stored
from starguild_desktop.services.sharing.bundle import Bundle, game_named
from starguild_desktop.services.sharing.remap import copy_name, derived_id, remapped
from starguild_desktop.services.system import files
from starguild_desktop.services.workspace import Workspace, new_id

SIZE_LIMIT = 2_000_000  # TOML is parsed in Python, in one piece
# tomllib takes quadratic time and memory over a key of very many parts.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+[\w"'-]++[ \t]*+){40}""")


def every(workspace: Workspace) -> list[Document]:
    """On or off, the starter pack first."""
    return [library.starter_pack(workspace.game), *workspace.every(workspace.game.pack)]


def is_starter(workspace: Workspace, pack: Document) -> bool:
    return pack.id == library.starter_pack(workspace.game).id


def is_on(workspace: Workspace, pack: Document) -> bool:
    return pack.id not in workspace.campaign.packs_off


def switch(workspace: Workspace, pack: Document, on: bool) -> None:
    """For the current campaign only."""
    campaign = workspace.campaign
    off = (*(each for each in campaign.packs_off if each != pack.id), *[pack.id] * (not on))
    workspace.put(f"switch {pack.name} {'on' if on else 'off'}", campaign.but(packs_off=off))


def create(workspace: Workspace, name: str = "My pack") -> Document:
    pack = workspace.game.pack.of(id=new_id(), name=name)
    workspace.put("new pack", pack)
    return pack


def duplicate(workspace: Workspace, pack: Document) -> Document:
    ids = {each.id: new_id() for each in (pack, *workspace.game.pack_documents(pack))}
    copy = remapped(pack, ids).but(name=copy_name(pack.name, {each.name for each in every(workspace)}))
    workspace.put(f"duplicate {pack.name}", copy)
    return copy


def _own(workspace: Workspace, pack: Document) -> Document:
    if is_starter(workspace, pack):
        raise Refusal("The starter pack cannot be changed. Copy from it, or switch it off.")
    return pack


def delete(workspace: Workspace, pack: Document) -> None:
    workspace.commit(Change(f"delete {pack.name}", remove=(_own(workspace, pack).id,)))


def change(workspace: Workspace, pack: Document, label: str, merge: str = "", /, **fields: Any) -> None:
    workspace.put(label, _own(workspace, pack).but(**fields), merge=merge)


def spliced(entries: Sequence[Any], place: int, *new: Any) -> tuple[Any, ...]:
    """With `new` instead of the entry in that place. The place after the last one adds."""
    return (*entries[:place], *new, *entries[place + 1 :])


def _without_nothing(value: Any) -> Any:
    """TOML has no null: a field that is left out is empty."""
    if isinstance(value, dict):
        return {key: _without_nothing(each) for key, each in value.items() if each is not None}
    return list(map(_without_nothing, value)) if isinstance(value, list) else value


def encode(game: Game, pack: Document) -> bytes:
    import tomli_w

    stored = _without_nothing(pack.model_dump(mode="json", by_alias=True))
    head = {"format": pack.format, "game": game.key, "id": pack.id, "name": pack.name}
    content = tomli_w.dumps(head | stored).encode()
    if len(content) > SIZE_LIMIT or _pack(game, _parsed(content.decode())) != pack:
        raise Refusal(f"{pack.name} does not fit a .toml file. Export it as a .starguild file.")
    return content


def _parsed(text: str) -> dict[str, Any]:
    try:
        if any(_ENDLESS_KEY.search(line.partition("=")[0]) for line in text.splitlines()):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError as error:
        raise Refusal("It is nested too deeply.") from error
    except ValueError as error:
        ending = " It may be cut short." * ("end of document" in str(error))
        raise Refusal(f"It is not valid TOML: {str(error)[:200]}.{ending}") from error


def _pack(game: Game, stored: dict[str, Any]) -> Document:
    stored.pop("game", None)
    return from_stored(game.pack, stored | ({"game": game.key} if "game" in game.pack.model_fields else {}))


def read(workspace: Workspace, path: Path) -> Bundle:
    content = files.read_as(path, "a TOML pack")
    if len(content) > SIZE_LIMIT:
        raise Refusal(f"{path.name} is over the limit of {SIZE_LIMIT // 1_000_000} MB for a pack.")
    text = files.unicode_text(path, content)
    with files.within(path.name):
        stored = _parsed(text)
        if not stored:
            raise Refusal("It holds nothing to import.")
        game = game_named(workspace.games, stored.get("game", workspace.game.key))
        name = stored.setdefault("name", path.stem[:NAME_LIMIT])
        stored.setdefault("id", derived_id(game.key, ascii(search.folded(str(name)))))
        return Bundle(game, [_pack(game, stored)])
