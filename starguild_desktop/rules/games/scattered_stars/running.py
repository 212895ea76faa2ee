"""A chase of opposed challenges. It is our ruling."""

from collections.abc import Sequence

from starguild_desktop.rules.documents.totals import Total
from starguild_desktop.rules.games.scattered_stars.challenges import challenge
from starguild_desktop.rules.games.scattered_stars.people import Due, Figure, StarsChase, StarsTable
from starguild_desktop.rules.games.turn_based.parts import Running


class StarsRunning(Running[StarsTable, Figure]):
    """The chases of Scattered Stars."""

    scene = StarsChase
    usual_skills = (
        "Drive: Automobile",
        "Drive: Crawler",
        "Piloting: Starship",
        "Piloting: Motor Boat",
        "Zero Gravity",
    )

    def rolls(self, table: StarsTable, person: Figure, skill: str) -> Sequence[Due]:
        """Return the roll for a round of a chase. On foot, anyone can run on half their Agility."""
        roll = challenge(person, skill or "Running", table.campaign.house, table.content.skills)
        legs = person.attribute("Agility") // 2
        if not skill and legs > roll.rating.value:
            roll = roll.but(rating=Total.sum((legs, "half of Agility")))
        return [roll]
