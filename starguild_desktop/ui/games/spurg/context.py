"""The type of SPURG’s scene context."""

from starguild_desktop.rules.games.spurg.house_rules import SpurgCampaign
from starguild_desktop.rules.games.spurg.people import Figure, Pack
from starguild_desktop.ui.games.turn_based.adapter import PersonContext

SpurgContext = PersonContext[Figure, SpurgCampaign, Pack]
