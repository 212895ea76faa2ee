"""The challenges that someone can be asked for."""

from collections.abc import Collection, Sequence

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.scattered_stars import challenges, ratings
from starguild_desktop.rules.games.scattered_stars.content import by_name
from starguild_desktop.rules.games.scattered_stars.house_rules import StarsCampaign
from starguild_desktop.rules.games.scattered_stars.people import Due, Figure, Pack, StarsTable
from starguild_desktop.rules.games.turn_based.offers import RollList
from starguild_desktop.rules.names import sort_key
from starguild_desktop.rules.play.rolling.offer import Option


class ChallengeList(RollList[Figure, StarsCampaign, Pack]):
    """Someone's own skills and the packs', with their ratings, the best first."""

    word = "Challenge"

    def options(self, table: StarsTable, person: Figure) -> Sequence[Option]:
        known = tuple(table.content.skills)
        tree = ratings.Tree(person, table.campaign.house, known)
        rated = {each.name: tree.rating(each.name) for each in by_name(known, person.skills).values()}
        if not rated:
            raise Refusal(f"{person.name} has no skills, and no pack offers any.")
        order = sorted(
            rated, key=lambda name: (rated[name][1] != name, -rated[name][0].value, sort_key(name))
        )
        return [Option(name, name, f"{rated[name][0].value}%") for name in order]

    def rolls(
        self, table: StarsTable, person: Figure, key: str, modifier: int = 0, holding: Collection[str] = ()
    ) -> list[Due]:
        return [challenges.challenge(person, key, table.campaign.house, table.content.skills, modifier)]
