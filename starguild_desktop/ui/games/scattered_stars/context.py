"""The type of Scattered Stars’ scene context."""

from starguild_desktop.rules.games.scattered_stars.house_rules import StarsCampaign
from starguild_desktop.rules.games.scattered_stars.people import Figure, Pack
from starguild_desktop.ui.games.turn_based.adapter import PersonContext

StarsContext = PersonContext[Figure, StarsCampaign, Pack]
