"""The wizard’s step for weapons and armour in SPURG."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from starguild_desktop.rules.documents.frozen import named
from starguild_desktop.rules.games.spurg.arms import Armour, Weapon
from starguild_desktop.rules.games.spurg.people import Figure
from starguild_desktop.rules.games.turn_based.people import swapped
from starguild_desktop.ui.games.turn_based.adapter import PersonContext
from starguild_desktop.ui.library.steps import Picker
from starguild_desktop.ui.widgets.fields import Combo, Entry, Tick, labelled
from starguild_desktop.ui.widgets.forms import Form
from starguild_desktop.ui.widgets.layout import row
from starguild_desktop.ui.widgets.lists import Item
from starguild_desktop.ui.widgets.numbers import Spin

_WORN = "armour:"  # before its name, since a weapon may have the same one


def _weapon_form(old: Weapon | None, skills: Sequence[str], keep: Callable[[Weapon], object]) -> Form:
    weapon = old or Weapon(name="New", skill="Shooting")
    name = Entry("Name", text=old.name if old else "")
    skill = Combo("Skill", [(each, each) for each in dict.fromkeys((*skills, weapon.skill))])
    skill.show_value(weapon.skill)
    dice = Spin("Dice", 1, 12, value=weapon.dice)
    sides = Combo("Of", [(f"d{each}", each) for each in (4, 6, 8, 10, 12)])
    sides.show_value(weapon.sides)
    muscle = Tick("Might adds to its damage", on=weapon.muscle)

    def accept() -> None:
        damage = {"dice": dice.value(), "sides": sides.value, "muscle": muscle.isChecked()}
        keep(weapon.but(name=name.text(), skill=skill.value, **damage))

    fields = row((labelled(skill), 1), labelled(dice), labelled(sides))
    return Form(
        "Edit a weapon" if old else "Write a weapon", "Keep", accept, name, labelled(name), fields, muscle
    )


def _armour_form(old: Armour, keep: Callable[[Armour], object]) -> Form:
    name = Entry("Name", text=old.name)
    stops = Spin("Stops", 0, 99, value=old.stops)
    fields = row((labelled(name), 1), labelled(stops))
    return Form(
        "Edit armour", "Keep", lambda: keep(old.but(name=name.text(), stops=stops.value())), name, fields
    )


def _items(weapons: Iterable[Weapon], armour: Iterable[Armour]) -> list[Item]:
    return [
        *(Item(each.name, each.name, (each.figures(),), tip=each.description) for each in weapons),
        *(
            Item(_WORN + each.name, each.name, (f"Armour: stops {each.stops}",), tip=each.description)
            for each in armour
        ),
    ]


class ArmsPart(Picker):
    """The packs' weapons and armour beside someone's own. Nothing here is paid for."""

    def __init__(self, context: PersonContext) -> None:
        self._context = context
        super().__init__(
            "Arms",
            lambda: _items(context.play.content.weapons, context.play.content.armour),
            lambda: _items(context.person.weapons, filter(None, [context.person.armour])),
            self._arm_with,
            self._open_form,
            lambda key: self._wear(None) if key.startswith(_WORN) else self._swap_weapon(key, None),
        )

    def _swap_weapon(self, old: str, new: Weapon | None) -> None:
        figure: Figure = self._context.person
        self._context.edit("change weapons", figure.but(weapons=swapped(figure.weapons, old, new)))

    def _wear(self, armour: Armour | None) -> None:
        self._context.edit("change armour", self._context.person.but(armour=armour))

    def _arm_with(self, key: str) -> None:
        content = self._context.play.content
        if key.startswith(_WORN):
            self._wear(named(content.armour, key.removeprefix(_WORN)))
        else:
            self._swap_weapon("", named(content.weapons, key))

    def _open_form(self, key: str) -> None:
        figure: Figure = self._context.person
        skills = [each.name for each in (*figure.skills, *self._context.play.content.skills)]
        if key.startswith(_WORN) and figure.armour:
            form = _armour_form(figure.armour, self._wear)
        else:
            form = _weapon_form(named(figure.weapons, key), skills, partial(self._swap_weapon, key))
        self._context.shell.float_over(form)
