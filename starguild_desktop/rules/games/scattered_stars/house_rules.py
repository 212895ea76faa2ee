"""What a campaign may change. The Rules page is drawn from these fields."""

from pydantic import Field

from starguild_desktop.rules.documents import Short
from starguild_desktop.rules.games.turn_based.people import DiceRules, TurnCampaign


class HouseRules(DiceRules):
    """The choices that a Scattered Stars campaign makes about its rules."""

    players_type: bool = Field(default=True, title="Wait for players to type their dice")
    referee_types: bool = Field(default=False, title="Wait for the referee to type NPCs' dice")

    die: int = Field(default=10, ge=2, le=20, title="Sides of the die called D")
    muscle_dice: bool = Field(default=False, title="Muscle damage counts dice, not points")

    more_attributes: Short = Field(default="Strength", title="More attributes, with commas between")
    category_cap: bool = Field(default=True, title="A category is capped by its lowest trained skill")


TOPICS = {"players_type": "Real dice", "die": "Damage", "more_attributes": "Characters"}


class StarsCampaign(TurnCampaign):
    """A Scattered Stars campaign."""

    house: HouseRules = HouseRules()
