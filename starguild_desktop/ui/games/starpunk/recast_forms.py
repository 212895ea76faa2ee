"""Turning one kind of scene into another."""

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starpunk import recasting, resolve
from starguild_desktop.rules.play.scene import Side
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.games.starpunk.declaration import StepsForm
from starguild_desktop.ui.play.flee_form import FleeForm


class StarpunkFleeForm(FleeForm[StarpunkContext]):
    """A form that turns a battle or a fight into a chase."""

    hints = ("←→ who flees", "Enter begin", "Esc cancel")

    def __init__(self, context: StarpunkContext) -> None:
        resolve.require_settled(context.table())
        super().__init__(
            context,
            "Everyone keeps their damage. Each pursuer starts as far behind as it is now, and 1 at least.",
        )

    def accept(self) -> None:
        self.context.act(recasting.into_chase, Side(self.quarry))
        super().accept()


class BoardForm(StepsForm):
    """A form that chooses the craft to board."""

    hints = ("1–9 or ↑↓ which craft", "Y allow", "Enter board", "Esc cancel")

    def __init__(self, context: StarpunkContext, key: str) -> None:
        table = context.table()
        unit = table.scene.unit(key)
        others = [each for each in table.units() if each.side is not unit.side and table.craft(each.id)]
        if not (table.craft(key) and others):
            raise Refusal("A boarding is from one craft to a craft of the other side.")
        super().__init__(context, "Board")
        self._key = key
        self.chosen = [
            min(others, key=lambda each: (not table.is_players(each.id), table.gap(unit, each))).id
        ]
        self.lay_out()
        self.options.hide()

    def refresh(self) -> bool:
        table = self.context.table()
        unit, other = table.scene.find(self._key), table.scene.find(self.chosen[0])
        if not (unit and other) or resolve.awaited(table):
            return False
        self.title.setText(f"{table.name(unit.id)} boards {table.name(other.id)}")
        self.show_people(
            {
                f"{place} {table.name(each.id)}": each.id
                for place, each in enumerate(table.units(), 1)
                if each.side is not unit.side and table.craft(each.id)
            }
        )
        names = ", ".join(person.name for each in (unit, other) for person in table.aboard(each))
        words = (
            f"They fight on foot: {names}. J adds more. Every craft waits, "
            f"with its damage, until they cast off."
        )
        self.show_steps(table, [], recasting.boarding_bars(table, unit, other), words)
        return True

    def accept(self) -> None:
        self.context.act(recasting.board, self._key, self.chosen[0], allowed=self.allow.isChecked())
        super().accept()
