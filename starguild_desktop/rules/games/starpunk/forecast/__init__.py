"""The forecast of a Starpunk fight, battle or chase."""

from collections.abc import Sequence
from functools import partial

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, named
from starguild_desktop.rules.games.starpunk.actions import approaches
from starguild_desktop.rules.games.starpunk.damage import MISSED, attack_odds
from starguild_desktop.rules.games.starpunk.people.craft import Craft, Ship
from starguild_desktop.rules.games.starpunk.people.persons import Cast, Npc, Person
from starguild_desktop.rules.games.starpunk.rolls import asking
from starguild_desktop.rules.games.starpunk.scene_kinds import Battle, Chase, Fight, Unit
from starguild_desktop.rules.games.starpunk.stats import Die
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.play.odds.forecast import Forecaster, Lineup, Odds, Steps, require_a_fight
from starguild_desktop.rules.play.scene import Scene, Side, Standing


def _unarmed(table: StarpunkTable, unit: Unit) -> bool:
    aboard = table.aboard(unit)
    if any(each.weapons for each in aboard):
        return False
    craft = table.craft(unit.id)
    return not craft.weapons if craft else aboard[0].die("Fighting") is Die.UNSKILLED


def _require_open(table: StarpunkTable) -> None:
    """Refuse to forecast a chase that one of the prey has settled early.

    A chase is won by all of its prey or by none.
    """
    for unit in table.scene.units:
        why = table.out(unit) if table.is_prey(unit) and not unit.flight else ""
        if why and (unit.standing is Standing.FLED) != (unit.side is Side.PARTY):
            raise Refusal(f"No forecast applies. {table.name(unit.id)} is out of it: {why.lower()}.")


class StarpunkForecaster(Forecaster[StarpunkTable]):
    """The forecast of a Starpunk fight, battle or chase."""

    tactics = (
        "Everyone fires all that they may at the nearest foe, or closes in. "
        "Bennies only soak. Nobody starts a dogfight or repairs."
    )

    def arena(self, card: Document) -> type[Scene]:
        return Battle if isinstance(card, Craft) else Fight

    def opponents(self, table: StarpunkTable, party: Sequence[Document]) -> Sequence[Document]:
        if isinstance(table.scene, Fight):
            return party
        if ships := [each for each in table.every(Ship) if not each.wrecked]:
            return ships[:1]
        raise Refusal("A forecast needs the crew to have a ship that is not a wreck.")

    def carries_cast(self, table: StarpunkTable, who: str) -> bool:
        return any(isinstance(each, Cast) for each in table.aboard(table.scene.unit(who)))

    def covers(self, scene: Scene) -> bool:
        return isinstance(scene, Chase | Battle)

    def lineup(self, table: StarpunkTable, struck: str = "") -> Steps[Lineup]:
        # Imported late, since starting up never needs them.
        from starguild_desktop.rules.games.starpunk.forecast.pieces import Token
        from starguild_desktop.rules.games.starpunk.forecast.turns import play

        scene = table.scene
        units = [each for each in scene.units if not (each.flight or each.name_only or table.out(each))]
        party = [table.name(each.id) for each in units if each.side is Side.PARTY]
        foes = [each for each in units if each.side is Side.FOES]
        unarmed = [
            table.name(each.id) for each in foes if isinstance(scene, Battle) and _unarmed(table, each)
        ]
        require_a_fight(party, [table.name(each.id) for each in foes], unarmed)
        _require_open(table)
        tokens = []
        for unit in units:
            yield
            tokens.append(Token(table, unit))
        winning = "crew wins"
        if isinstance(scene, Chase):
            winning = "crew escapes" if scene.prey is Side.PARTY else "crew stops them"
        return Lineup(partial(play, table, tokens), party, unarmed, winning)

    def odds(
        self, table: StarpunkTable, card: Document, level: int, party: Sequence[Document], weapon: str
    ) -> Odds:
        assert isinstance(card, Npc)
        foe = card.model_copy(update={"level": level})
        used = named(foe.on_foot_with(), weapon) or foe.on_foot_with()[0]
        against = []
        for each in party:
            assert isinstance(each, Person)
            step = approaches.blow(foe, used, each)
            if hit := asking.hit_of(table, step):
                odds = attack_odds((asking.trait_roll(table, step, foe), hit))
                against.append((each.name, asking.harm_odds(hit, odds, MISSED)))
        return Odds(
            used.name,
            [each.name for each in foe.on_foot_with()],
            "Exact, at Short range or in reach, counting present wounds and no Benny.",
            against,
        )
