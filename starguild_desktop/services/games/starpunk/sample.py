"""The sample campaign. Its scenes are set up by the real rules, with the cards written in its file."""

from typing import Any

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.starpunk import roster, rounds
from starguild_desktop.rules.games.starpunk.craft import Ship
from starguild_desktop.rules.games.starpunk.people import Hero
from starguild_desktop.rules.games.starpunk.scenes import Battle, Chase, Scene, Side
from starguild_desktop.services.games.starpunk.play import Play
from starguild_desktop.services.library import resource
from starguild_desktop.services.workspace import Workspace, new_id


def _context(play: Play, kind: type[Scene], entry: dict[str, Any]) -> None:
    workspace, content = play.workspace, play.content
    tokens, cards = entry.pop("tokens"), entry.pop("cards", ())
    scene = kind.of(id=new_id(), **entry)
    for token in tokens:
        source = named([*workspace.every(Ship), *content.craft], token["name"])
        assert source
        play.act(scene, roster.add, source, Side(token["side"]), token.get("count", 1))
        if pilot := named(content.npcs, token.get("pilot", "")):
            play.act(scene, roster.seat, workspace.get(Scene, scene.id).units[-1].id, pilot, "Pilot")
    if cards:
        units = workspace.get(Scene, scene.id).units
        play.act(scene, rounds.set_cards, {unit.id: card for unit, card in zip(units, cards, strict=True)})


def fill_sample(workspace: Workspace) -> None:
    play, sample = Play(workspace), resource("samples", "starpunk.toml")
    stations = [entry.pop("station") for entry in sample["crew"]]
    crew = [Hero.of(id=new_id(), bennies=play.house.bennies, **entry) for entry in sample["crew"]]
    design = named(play.content.craft, sample["ship"].pop("design"))
    assert design
    posts = [{"person": hero.id, "station": station} for hero, station in zip(crew, stations, strict=True)]
    workspace.put(
        "sample", *crew, Ship.of(**design.design() | sample["ship"] | {"id": new_id(), "posts": posts})
    )
    _context(play, Battle, sample["battle"])
    _context(play, Chase, sample["chase"])
