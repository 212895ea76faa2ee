"""Scenes of format 1, with what the frozen libraries happen not to hold."""

import pytest

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.spurg.people import SpurgChase, SpurgScene
from starguild_desktop.rules.games.starguild.scene_kinds import Chase
from starguild_desktop.rules.games.starpunk.scene_kinds import Fight
from starguild_desktop.rules.play.scene import Side, Standing
from starguild_desktop.services.records import from_stored


def read(kind, **fields):
    return from_stored(kind, {"format": 1, "id": "scene", "name": "Scene", **fields})


def test_starpunks_fates_become_standings_moored_or_not():
    fates = ("running", "escaped", "caught", "gave_up")
    units = [{"id": fate, "side": "foes", "fate": fate} for fate in fates]
    hazard = {"id": "fire", "side": "foes", "name_only": True}
    fight = read(Fight, units=[*units, hazard], moored=units, seen_turn="running")
    standings = [Standing.FIGHTING, Standing.FLED, Standing.CAPTIVE, Standing.SURRENDERED]
    assert (
        [each.standing for each in fight.units[:4]] == [each.standing for each in fight.moored] == standings
    )
    assert (fight.unit("fire").side, fight.shown_turn) == (Side.NEUTRAL, "running")


def test_those_listed_as_having_acted_have():
    scene = read(SpurgScene, members=[{"id": "a"}, {"id": "b"}], acted=["b", "one who left"])
    assert [(each.side, each.acted) for each in scene.members] == [(Side.PARTY, False), (Side.PARTY, True)]


def test_a_chase_that_was_over_still_is():
    called = read(SpurgChase, called="The quarry escapes", outcome="The quarry escapes")
    reached = read(SpurgChase, called="", outcome="The quarry is caught")
    assert (called.called, called.status()) == ("escaped", "The quarry escapes")
    assert (reached.called, reached.status()) == ("", "The quarry is caught")
    assert [read(Chase, called=how).over for how in ("", "escaped")] == [False, True]


def test_labels_that_were_only_counted_stay_used():
    assert read(Chase, issued={"Guard": 2}, labels_used=["Guard 2"]).labels_used == ("Guard 2", "Guard 1")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (Fight, {"units": [{"id": "a", "fate": "lost"}]}),
        (Fight, {"units": [3]}),
        (SpurgScene, {"members": 3}),
    ],
)
def test_nonsense_is_refused_in_words(kind, fields):
    with pytest.raises(Refusal, match="should be"):
        read(kind, **fields)
