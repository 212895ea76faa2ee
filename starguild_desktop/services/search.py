"""Finding things from a few typed letters, and the quick reference."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal

from starguild_desktop.rules.documents import Frozen
from starguild_desktop.services.game import Game
from starguild_desktop.services.library import resource
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.store import documents


class Reference(Frozen):
    """One entry of a game's quick reference."""

    title: str
    topic: str
    source: Literal["game", "ours"]
    text: str


@cache
def reference(game: Game) -> tuple[Reference, ...]:
    return tuple(
        Reference(**entry) for entry in resource(game.resources, "reference", f"{game.key}.toml")["entries"]
    )


@lru_cache(maxsize=50_000)
def folded(text: str) -> str:
    """Without case or accents."""
    apart = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in apart if not unicodedata.combining(letter))


def holds(text: str, query: str) -> bool:
    """Whether every word of the query is somewhere in the text."""
    return all(word in folded(text) for word in folded(query).split())


def ranked(query: str, names: Sequence[str], limit: int = 12) -> list[tuple[int, float]]:
    """Each match's place in `names` and its score out of 100, best first. A typo scores under 70."""
    query = " ".join(folded(query[:200]).split())
    plain = [folded(name) for name in names]
    scores: dict[int, float] = {}
    if len(query) > 3:
        from rapidfuzz import fuzz, process  # late, to keep it out of start-up

        near = process.extract(query, plain, scorer=fuzz.partial_ratio, score_cutoff=75, limit=limit)
        scores = {index: score * 0.69 for name, score, index in near if len(name) >= len(query) - 2}
    words = query.split()
    for index, name in enumerate(plain):
        if words and words[0] in name and all(word in name for word in words):
            starts = all(f" {word}" in f" {name}" for word in words)
            scores[index] = (100 if name.startswith(query) else 90 if starts else 80) - min(
                len(name), 90
            ) / 10
    return sorted(scores.items(), key=lambda found: -found[1])[:limit]


def noted(workspace: Workspace) -> list[tuple[str, str, str]]:
    """The id, name and notes of each document that has any."""
    return documents.notes(workspace.database, workspace.game.key, workspace.campaign_id)


def excerpt(text: str, query: str, length: int = 90) -> str:
    text = " ".join(text.split())
    start = max(0, text.casefold().find(query.casefold().split()[0]) - length // 4)
    return ("…" if start else "") + text[start : start + length]
