import pytest

from starguild_desktop.services import campaigns
from starguild_desktop.services.games import GAMES


@pytest.fixture
def referee(referee):
    """On this game's sample campaign."""
    campaigns.open_sample(referee.workspace, GAMES["scattered-stars"])
    referee.settle()
    return referee
