"""What the token whose turn it is can do, in words."""

from fractions import Fraction

from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.games.starpunk.rolls import asking
from starguild_desktop.rules.games.starpunk.scene_kinds import ENDED, Chase, Fight, StarpunkScene, Unit
from starguild_desktop.rules.games.starpunk.scenes import attacks, movement
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.games.starpunk.traits import chance_of
from starguild_desktop.ui.games.starpunk import commands as own


def weapon_line(table: StarpunkTable, unit: Unit, choice: attacks.Choice) -> Line:
    plan = attacks.likely_plan(table, unit.id, choice)
    weapon = choice.arms[0].weapon
    if plan.bars or not plan.shots:
        why = plan.bars or ("Nobody is left to fire at.",)
        words = why[0] if why[0].startswith(f"{choice.name} ") else f"{choice.name}: {why[0]}"
        return Line(words, explanation=" ".join(why), key=choice.name, quiet=True)
    step = plan.shots[0].step
    missing = Fraction(1)
    for shot in (each.step for each in plan.shots if each.step.target == step.target):
        gunner = table.person(shot.person)
        assert gunner
        missing *= 1 - chance_of(asking.trait_roll(table, shot, gunner))
    hits = f"{percent(1 - missing)} to hit"
    why_so = (
        f"At {table.name(step.target)}: {step.trait} {step.bonus.continued()} against {step.against.value}."
    )
    detail = f"{weapon.figures()}, at {table.name(step.target)}"
    return Line(choice.name, hits, why_so, detail, choice.name)


def turn_advice(table: StarpunkTable, unit: Unit) -> str:
    open_to = [each.name for each in movement.manoeuvres(table, unit.id) if not each.bars]
    ending = f"N ends the turn, and W delays it. {what_next(table.scene)}"
    if not open_to:
        return f"{unit.note}\n{ending}".strip()
    listed = ", ".join(open_to[:3])
    if len(open_to) > 3:
        listed += "…"
    return f"{own.MANOEUVRE.key} manoeuvres: {listed}\n{ending}"


def what_next(scene: StarpunkScene) -> str:
    if scene.outcome == ENDED:
        return "Shift+E plays on."
    if isinstance(scene, Fight):
        return "Cast off, under More, goes back to the craft." if scene.moored else "R turns it into a chase."
    return f"Board is under More, and R turns it into a {'battle' if isinstance(scene, Chase) else 'chase'}."
