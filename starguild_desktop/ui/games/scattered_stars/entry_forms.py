"""Writing or changing a skill, an origin, a weapon or a piece of gear. A refusal leaves the form as typed."""

from collections.abc import Callable, Sequence

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.scattered_stars.content import (
    MOST_RATING,
    Background,
    Gear,
    Origin,
    Society,
    Weapon,
)
from starguild_desktop.rules.games.scattered_stars.people import Skill
from starguild_desktop.ui.widgets.fields import Combo, Entry, Spin, Tick, labelled
from starguild_desktop.ui.widgets.forms import Form
from starguild_desktop.ui.widgets.labels import explain, remark
from starguild_desktop.ui.widgets.layout import row


def _spelled(text: str, known: Sequence[str]) -> str:
    return next((each for each in known if each.casefold() == text.strip().casefold()), text)


def skill_form(
    old: Skill | None, allotted: int, known: Sequence[str], keep: Callable[[Skill], object]
) -> Form:
    skill = old or Skill(name="New")
    name = Entry("Name", hint="", text=skill.name if old else "")
    about = Entry("Description", hint="", text=skill.description)
    category = Entry("Category", hint="The skill that governs it, if any", text=skill.category)
    starting = Spin("Starting", 0, MOST_RATING, value=skill.starting + allotted)
    experience = Spin("Experience", 0, MOST_RATING, value=skill.experience)
    other = Spin("Other", -MOST_RATING, MOST_RATING, value=skill.other)
    softens = Tick("When hit, a success turns the Wound into Injury", on=skill.softens)

    def accept() -> None:
        words = {
            "name": name.text(),
            "category": _spelled(category.text(), known),
            "description": about.text(),
        }
        keep(
            skill.but(
                starting=starting.value() - allotted,
                experience=experience.value(),
                other=other.value(),
                softens=softens.isChecked(),
                **words,
            )
        )

    top = row((labelled(name), 1), (labelled(category), 1))
    columns = row(labelled(starting), labelled(experience), labelled(other), None)
    return Form(
        "Edit a skill" if old else "Write a skill",
        "Keep",
        accept,
        starting if old else name,
        top,
        columns,
        softens,
        labelled(about),
    )


def origin_form(
    kind: type[Origin], old: Origin | None, known: Sequence[str], keep: Callable[[Origin], object]
) -> Form:
    origin = old or kind(name="New")
    name = Entry("Name", hint="", text=origin.name if old else "")
    about = Entry("Description", hint="", text=origin.description)
    skills = Entry("Skills", hint="With commas between", text=", ".join(origin.skills))
    numbers = {}
    if isinstance(origin, Background):
        numbers["points"] = Spin("Points", 0, 999, value=origin.points)
    elif isinstance(origin, Society):
        numbers["tech_level"] = Spin("Tech level", 0, 99, value=origin.tech_level)

    def accept() -> None:
        typed = [_spelled(each, known) for each in skills.text().split(",") if each.strip()]
        names = typed if skills.text() != ", ".join(origin.skills) else origin.skills
        if not names:
            raise Refusal("Name at least one skill.")
        keep(
            kind.of(
                name=name.text(),
                description=about.text(),
                skills=names,
                **{k: v.value() for k, v in numbers.items()},
            )
        )

    top = row((labelled(name), 1), *map(labelled, numbers.values()))
    title = f"{'Edit' if old else 'Write'} a {kind.__name__.lower()}"
    return Form(title, "Keep", accept, name, top, labelled(skills), labelled(about))


def weapon_form(
    old: Weapon | None, skills: Sequence[str], attributes: Sequence[str], keep: Callable[[Weapon], object]
) -> Form:
    weapon = old or Weapon(name="New", skill="Unarmed", damage="2D")
    name = Entry("Name", hint="", text=weapon.name if old else "")
    skill = Entry("Skill", hint="", text=weapon.skill if old else "")
    damage = Entry("Damage code", hint="Such as 2D-2", text=weapon.damage)
    extra = Spin("Extra critical rolls", 0, 10, value=weapon.extra_rolls)
    attribute = Combo("Powered by", [("Nothing: it has a code", ""), *((each, each) for each in attributes)])
    attribute.show_value(_spelled(weapon.attribute, attributes))
    modifier = Spin("Muscle modifier", -20, 20, value=weapon.modifier)
    quality = Spin("Quality (+ is better)", -50, 50, value=weapon.quality)
    explain(quality, "It is taken off the roll to hit. 10 is fine work, and −10 is shoddy.")
    gentle = Tick("Non-lethal: Injury only", on=not weapon.lethal)

    def follow() -> None:
        damage.setEnabled(not attribute.value)
        modifier.setEnabled(bool(attribute.value))

    def accept() -> None:
        keep(
            weapon.but(
                name=name.text(),
                skill=_spelled(skill.text(), skills),
                damage=damage.text() if damage.isEnabled() else "",
                attribute=attribute.value,
                modifier=modifier.value() if modifier.isEnabled() else 0,
                extra_rolls=extra.value(),
                quality=quality.value(),
                lethal=not gentle.isChecked(),
            )
        )

    attribute.currentIndexChanged.connect(lambda _index: follow())
    follow()
    return Form(
        "Edit a weapon" if old else "Write a weapon",
        "Keep",
        accept,
        name,
        row((labelled(name), 1), (labelled(skill), 1)),
        row((labelled(damage), 1), (labelled(attribute), 2), labelled(modifier)),
        remark("Muscle damage is a tenth of the attribute, plus the modifier."),
        row(labelled(extra), labelled(quality), gentle, None),
    )


def gear_form(old: Gear | None, keep: Callable[[Gear], object]) -> Form:
    name = Entry("Name", hint="", text=old.name if old else "")
    about = Entry("Description", hint="", text=old.description if old else "")
    softens = Tick("Softens damage: the wearer takes Injury, not Wounds", on=bool(old and old.softens))

    def accept() -> None:
        keep(Gear.of(name=name.text(), description=about.text(), softens=softens.isChecked()))

    return Form(
        "Edit gear" if old else "Write gear", "Keep", accept, name, labelled(name), labelled(about), softens
    )
