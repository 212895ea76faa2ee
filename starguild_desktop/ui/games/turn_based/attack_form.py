"""Declaring an attack in a turn-based game."""

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.games.turn_based import chances, prompts
from starguild_desktop.rules.games.turn_based.declaring import Attack, attack, likeliest_target
from starguild_desktop.rules.games.turn_based.prompts import EXACT
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable
from starguild_desktop.ui.games.turn_based.adapter import GameAdapter, PersonContext
from starguild_desktop.ui.play.declaration import Declaration
from starguild_desktop.ui.widgets.buttons import Choices


def numbered(table: AnyTurnTable, without: str) -> dict[str, str]:
    """By their digit and name, the ids of the others here."""
    return {
        f"{place} {each.name}" if table.in_scene else each.name: each.id
        for place, each in enumerate(table.present(), 1)
        if each.id != without and not (table.in_scene and table.scene.member(each.id).name_only)
    }


class AttackForm(Declaration[PersonContext]):
    """A form for an attack, with the odds of all that it leads to."""

    hints = ("←→ weapon", "1–9 or ↑↓ target", "+ − modifier", "Tab real dice", "Enter attack", "Esc cancel")
    most_modifier = 200

    def __init__(self, context: PersonContext, weapon: str = "") -> None:
        table = context.table()
        table.require_numbers([context.person.id])
        super().__init__(context, "Attack", weapon)
        self.who = context.who
        self.chosen = list(filter(None, [likeliest_target(table, self.who)]))
        if table.rules.plus_is_harder:
            self.modifier.setAccessibleName("Modifier (plus is harder)")
        self.lay_out(self.modifier, narrow=not table.in_scene)

    def point_at(self, key: str) -> bool:
        table = self.context.table()
        if key == self.who:
            raise Refusal(f"{table.name(key)} is the attacker. Press the target’s digit.")
        table.require_numbers([key])
        return super().point_at(key)

    def _attack(self) -> Attack:
        return Attack(self.who, self.option, next(iter(self.chosen), ""), self.modifier.value(), self.ruled)

    def refresh(self) -> bool:
        table = self.context.table()
        fighting = table.rules.fighting
        person = table.find(self.who)
        if not (fighting and person) or (table.in_scene and not table.scene.holds(self.who)):
            return False
        weapons = fighting.weapons(table, person)
        self.show_options(list(weapons))
        self.options.explain(weapons)
        self.show_people(numbered(table, self.who))
        target = table.find(self._attack().target)
        self.show_circumstances(fighting.circumstances(table, person, self.option, target))
        chosen = self._attack()
        rolls = chosen._replace(modifier=chosen.modifier + self.face.modifier(several=True)).rolls(table)
        prompt = table.prompt(self.who, rolls[-1])
        self.modifier_step = prompt.step
        self.title.setText(f"{person.name} attacks{f' {target.name}' if target else ''}")
        caption = f"{self.option}: {weapons[self.option]}"
        self.odds.show_bars([(chances.whole(table, self.who, rolls), caption, EXACT)])
        self.show_roll(prompts.dice_words(prompt), prompt.working, chosen.bars(table))
        return True

    def accept(self) -> None:
        self.context.act(attack, self._attack(), self.faces(), allowed=self.allow.isChecked())
        super().accept()


class WeaponChips(Choices):
    """Someone's weapons, each with its chance to harm their likeliest target. A click opens the attack."""

    def __init__(self, adapter: GameAdapter) -> None:
        super().__init__(self._open)
        self._adapter = adapter
        self._weapons: dict[str, str] = {}  # by the words on their chips

    def _open(self, words: str) -> None:
        self._adapter.panel.open(AttackForm(self._adapter.context, self._weapons[words]))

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
