"""A pack as a TOML file."""

import re
import tomllib
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import NAME_LIMIT, Document
from starguild_desktop.services.game import Game
from starguild_desktop.services.records import from_stored
from starguild_desktop.services.sharing.exports.bundle import Bundle, game_named
from starguild_desktop.services.sharing.ids import pack_id
from starguild_desktop.services.system import files
from starguild_desktop.services.workspace import Workspace

SIZE_LIMIT = 2_000_000  # TOML is parsed in Python, in one piece
# tomllib takes quadratic time and memory over a key of very many parts.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+[\w"'-]++[ \t]*+){40}""")


def _without_nothing(table: dict[str, object]) -> dict[str, object]:
    """Drop every field that is None, at any depth. TOML has no null, so a field that is left out is empty."""

    def cleaned(value: object) -> object:
        if isinstance(value, dict):
            return _without_nothing(value)
        return list(map(cleaned, value)) if isinstance(value, list) else value

    return {key: cleaned(each) for key, each in table.items() if each is not None}


def encode(game: Game, pack: Document) -> bytes:
    import tomli_w

    stored = _without_nothing(pack.model_dump(mode="json", by_alias=True))
    head = {"format": pack.format, "game": game.key, "id": pack.id, "name": pack.name}
    content = tomli_w.dumps(head | stored).encode()
    if len(content) > SIZE_LIMIT or _pack(game, _parsed(content.decode())) != pack:
        raise Refusal(f"{pack.name} does not fit a .toml file. Export it as a .starguild file.")
    return content


def _parsed(text: str) -> dict[str, object]:
    try:
        if any(_ENDLESS_KEY.search(line.partition("=")[0]) for line in text.splitlines()):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError as error:
        raise Refusal("It is nested too deeply.") from error
    except ValueError as error:
        ending = " It may be cut short." if "end of document" in str(error) else ""
        raise Refusal(f"It is not valid TOML: {str(error)[:200]}.{ending}") from error


def _pack(game: Game, stored: dict[str, object]) -> Document:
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
        stored.setdefault("id", pack_id(game.key, str(name)))
        return Bundle(game, [_pack(game, stored)])
