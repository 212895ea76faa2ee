"""Forecasts of a campaign's cards and scenes, for the window and for the command line."""

from collections.abc import Collection
from functools import partial
from random import Random

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.play import tuning
from starguild_desktop.rules.play.forecast_grid import Grid, meeting, party_of
from starguild_desktop.rules.play.odds.forecast import Draw, Forecaster, Steps
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.play.table import AnyTable
from starguild_desktop.services.play import AnyPlay


def seeded(seed: int = 1) -> Draw:
    """Return a seeded source of random numbers, so that the same fight always has the same figures."""
    return Random(seed).random


def forecaster_of(play: AnyPlay) -> Forecaster[AnyTable]:
    if play.rules.forecaster is None:
        raise Refusal(f"{play.workspace.game.title} has no forecast.")
    return play.rules.forecaster


def against_card(play: AnyPlay, card: Document, seed: int = 1) -> Steps[Grid]:
    forecaster_of(play)
    table = yield from meeting(play.table(), play.rules, card)
    return Grid(table, play.rules, partial(seeded, seed))


def of_scene(play: AnyPlay, scene: Scene, held: Collection[str], struck: str = "", seed: int = 1) -> Grid:
    if not forecaster_of(play).covers(scene):
        raise Refusal(f"{scene.name} is a {scene.kind}, whose own page gives the odds of how it ends.")
    return Grid(play.table(scene), play.rules, partial(seeded, seed), held, struck)


def cast_among_foes(table: AnyTable, play: AnyPlay) -> set[str]:
    """Return the foes who are members of the cast.

    Their levels outlast the scene, so tuning it leaves them alone unless they are let go.
    """
    return {each.kind for each in tuning.foes_of(table, play.rules) if not each.stock}


def usually_held(table: AnyTable, play: AnyPlay) -> set[str]:
    """Return the foes to hold in a forecast that changes nothing: the cast, unless there is nobody else."""
    with_stock = any(each.stock for each in tuning.foes_of(table, play.rules))
    return cast_among_foes(table, play) if with_stock else set()


def card_grounds(play: AnyPlay, card: Document) -> list[object]:
    """Return all that a forecast against the card rests on, except the card's level."""
    table = play.table()
    numbers = {name: value for name, value in card if name not in ("level", "notes", "description", "format")}
    return [
        numbers,
        play.house,
        play.content,
        party_of(table, play.rules),
        play.rules.sheets.party_craft(table),
    ]


def scene_grounds(play: AnyPlay, scene: Scene) -> list[object]:
    """Return all that the forecast of a scene rests on."""
    numbers = {name: value for name, value in scene if name not in ("name", "notes", "carried", "purse")}
    return [numbers, play.house, [play.workspace.find(Document, who) for who in scene.needs()]]
