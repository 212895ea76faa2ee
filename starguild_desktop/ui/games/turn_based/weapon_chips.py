"""The weapons of whoever is acting, as chips."""

from functools import partial
from typing import Generic

from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.games.turn_based import chances
from starguild_desktop.rules.games.turn_based.declaring import Attack, likeliest_target
from starguild_desktop.rules.games.turn_based.offers import offer_attack
from starguild_desktop.rules.games.turn_based.parts import P
from starguild_desktop.rules.games.turn_based.prompts import EXACT
from starguild_desktop.rules.games.turn_based.table import C, K
from starguild_desktop.rules.play.rolling.offer import Picks
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter
from starguild_desktop.ui.widgets.buttons import Choices


class WeaponChips(Choices, Generic[P, C, K]):
    """Someone's weapons, each with its chance to harm their likeliest target. A click opens the attack."""

    def __init__(self, adapter: GameAdapter[P, C, K]) -> None:
        super().__init__(self._open)
        self._adapter = adapter
        self._weapons: dict[str, str] = {}  # by the words on their chips

    def _open(self, words: str) -> None:
        self._adapter.offer(
            partial(offer_attack, self._adapter.context.who), Picks(option=self._weapons[words])
        )

    def refresh(self) -> None:
        who = self._adapter.context.who
        table = self._adapter.context.table()
        fighting = table.rules.fighting
        person = table.find(who)
        target = likeliest_target(table, who)
        self._weapons = {}
        if fighting and person and target and not table.rules.is_out(person):
            for weapon, damage in fighting.weapons(table, person).items():
                odds = chances.whole(table, who, Attack(who, weapon, target).rolls(table))
                words = f"{weapon} {damage} · harms {percent(chances.harming(odds))}"
                self._weapons[words] = weapon
        self.offer(list(self._weapons))
        self.explain(dict.fromkeys(self._weapons, f"Against {table.name(target)}. {EXACT}"))
        self.setVisible(bool(self._weapons))
