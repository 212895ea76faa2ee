"""Who in the party is offered for a check or a conversation, in every game."""

import pytest

from starguild_desktop.rules.games.starguild.people.condition import Mark
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.rules.play.parts.approaches import Asked
from starguild_desktop.services import campaigns, library
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.play import Play
from starguild_desktop.services.story import checks, people

PUT_DOWN = {
    "starguild": lambda one: one.but(condition=one.condition.marked(Mark(track=Track.LETHAL, box=3))),
    "starpunk": lambda one: one.but(wounds=one.bears),
    "spurg": lambda one: one.but(condition=one.condition.but(unconscious=True)),
    "scattered-stars": lambda one: one.but(out=True),
}


@pytest.mark.parametrize("game", GAMES)
def test_someone_out_of_action_is_offered_for_nothing(workspace, game):
    campaigns.open_sample(workspace, GAMES[game])
    play = Play(workspace)
    down, *others = people.party(workspace)
    workspace.put("harm", PUT_DOWN[game](down))
    card = library.by_name(workspace, people.stock(workspace)[0].name)
    for tries in (
        checks.approaches(play, card, "met", 1, 0, ""),
        checks.every_check(play.table(), play.rules, Asked("")),
        checks.checks(play.table(), play.rules, play.rules.dealings.example),
    ):
        assert {each.who for each in tries} == {each.id for each in others}
