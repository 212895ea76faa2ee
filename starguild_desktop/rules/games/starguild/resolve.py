"""Declaring an action, answering its dice, and amending it with conviction."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import TypedDice
from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.games.starguild import chase, procedures, tasks, turns
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.exchange import (
    Check,
    Declaration,
    Exchange,
    Initiative,
    Roll,
    Round,
    Strike,
    Threat,
    Treatment,
)
from starguild_desktop.rules.games.starguild.rolls import Awaiting, Rolls, apply
from starguild_desktop.rules.games.starguild.scenes import Fight, Freeplay, Task
from starguild_desktop.rules.games.starguild.table import S, StarguildTable
from starguild_desktop.rules.games.starguild.tracks import DAMAGE


def _face(table: StarguildTable[S], face: int | None, sides: int = 20) -> int:
    return (table.dice if face is None else TypedDice([face])).roll(sides)


def run(
    table: StarguildTable[Any], exchange: Exchange, *, hurry: bool = False, kept: Sequence[Roll] = ()
) -> None:
    """Go on until it is finished or a die is awaited. Rolls in `kept` keep the numbers that they had."""
    table.scene = table.scene.but(exchange=None)
    rolls = Rolls(table, exchange.but(awaiting=None), hurry=hurry, kept=kept)
    with suppress(Awaiting):
        match declared := exchange.declared:
            case Strike():
                procedures.run_strike(rolls, declared)
            case Threat():
                procedures.run_threat(rolls, declared)
            case Check():
                procedures.run_check(rolls, declared)
            case Treatment():
                procedures.run_treatment(rolls, declared)
            case Initiative():
                turns.run_initiative(rolls)
            case Round():
                (tasks.run_round if isinstance(table.scene, Task) else chase.run_round)(rolls, declared)
    table.scene = table.scene.but(exchange=rolls.exchange, paused=False)


def _change(table: StarguildTable[S], exchange: Exchange, label: str = "") -> str:
    """What strikes several people is one undo step, however many dice were typed."""
    declared = exchange.declared
    several = isinstance(declared, Strike | Threat) and len(declared.targets) > 1
    table.merge = exchange.id if several else ""
    return exchange.title if several else label or exchange.title


def _begin(
    table: StarguildTable[S], title: str, declared: Declaration, faces: Mapping[str, int | None]
) -> str:
    """A key in `faces` is rolled now, with the typed face or, for None, a random one."""
    if not isinstance(table.scene, Freeplay):
        turns.require_settled(table.scene)
    given = {key: _face(table, face) for key, face in faces.items()}
    exchange = Exchange(id=table.new_id(), title=title, declared=declared, faces=given)
    run(table, exchange)
    return _change(table, exchange)


def _require(table: StarguildTable[S], people: tuple[str, ...], missing: str) -> None:
    if not people or table.present(people) != people:
        raise Refusal(missing)


def strike_warnings(table: StarguildTable[S], declared: Strike) -> list[str]:
    """Why the rules frown on it. The referee may go ahead."""
    warnings = []
    for target in map(table.actor, declared.targets):
        if target.condition.bar(declared.attacker, declared.attack.name):
            warnings.append(f"{declared.attack.name} failed on this target less than a day ago")
    if len(declared.targets) > 1 and not declared.attack.several:
        warnings.append(f"{declared.attack.name} strikes only one target")
    return list(dict.fromkeys(warnings))


def strike(table: StarguildTable[Any], declared: Strike, face: int | None = None) -> str:
    _require(table, declared.targets, "Choose a target first.")
    for warning in strike_warnings(table, declared):
        table.say(
            table.actor(declared.attacker),
            " tries anyway ",
            Span(text="Override", tone="dazed"),
            detail=warning,
            involves=declared.targets,
        )
    if isinstance(table.scene, Fight):
        turns.spend(table, declared.attacker)
    return _begin(
        table, declared.attack.name, declared, {} if face is None else {f"check:{declared.attacker}": face}
    )


def threaten(
    table: StarguildTable[S], declared: Threat, faces: Mapping[str, int | None] | None = None
) -> str:
    """`faces` is by target."""
    _require(table, declared.targets, "Choose who is threatened first.")
    unseen = all(table.actor(who).hidden for who in declared.targets)
    table.say(Span(text=declared.name, tone="heading"), secret=unseen)
    keyed = {f"{declared.track}:{who}": face for who, face in (faces or {}).items()}
    return _begin(table, declared.name, declared, keyed)


def check_warnings(table: StarguildTable[S], declared: Check) -> list[str]:
    """Why the rules frown on it. The referee may go ahead."""
    people = table.present((*declared.actors, declared.helper, declared.inspirer))
    return [f"{actor.name} is out of action" for actor in _out_of_action(table, people)]


def _out_of_action(table: StarguildTable[S], people: Sequence[str]) -> list[Actor]:
    return [actor for actor in map(table.actor, people) if actor.condition.out]


def _override(table: StarguildTable[S], *people: str) -> None:
    for actor in _out_of_action(table, table.present(people)):
        table.say(actor, " tries anyway ", Span(text="Override", tone="dazed"), detail="Out of action")


def check(table: StarguildTable[S], declared: Check, faces: Mapping[str, int | None] | None = None) -> str:
    """`faces` is by the person checking."""
    _require(table, declared.actors, "Choose who makes the check first.")
    if {declared.helper, declared.inspirer} & set(declared.actors):
        raise Refusal("Nobody can help with their own check.")
    if declared.helper and declared.helper == declared.inspirer:
        raise Refusal("One person cannot both assist and inspire.")
    _override(table, *declared.actors, declared.helper, declared.inspirer)
    keyed = {f"check:{who}": face for who, face in (faces or {}).items()}
    return _begin(table, f"{declared.skill.label} check", declared, keyed)


def treat(table: StarguildTable[S], declared: Treatment) -> str:
    patient = table.actor(declared.patient)
    if declared.track not in DAMAGE:
        raise Refusal("A Medic check clears only stun and lethal boxes.")
    if not patient.condition.worst(declared.track):
        raise Refusal(f"{patient.name} has no {declared.track} box to clear.")
    _override(table, declared.medic)
    return _begin(table, f"treat {patient.name}", declared, {})


def start_fight(table: StarguildTable[Fight]) -> str:
    if not table.scene.members:
        raise Refusal("Nobody is in this fight. Add someone first.")
    if table.scene.round:
        raise Refusal("The fight has started already.")
    return _begin(table, "turn order", Initiative(), {})


def play_round(table: StarguildTable[Any], faces: Mapping[str, int | None] | None = None) -> str:
    """A round of a chase, drama or task. `faces` is by lane."""
    turns.require_settled(table.scene)
    declared = (tasks.next_round if isinstance(table.scene, Task) else chase.next_round)(table)
    table.scene = table.scene.but(round=table.scene.round + 1)
    keyed = {f"check:{lane}": face for lane, face in (faces or {}).items()}
    return _begin(table, f"{table.scene.kind} round", declared, keyed)


def _waiting(table: StarguildTable[S]) -> tuple[Exchange, Roll]:
    exchange = table.scene.exchange
    if not (exchange and exchange.awaiting):
        raise Refusal("No die is waiting to be rolled.")
    return exchange, exchange.awaiting


def answer(table: StarguildTable[S], face: int | None = None, *, hurry: bool = False) -> str:
    """Give the awaited die its face, or roll it. `hurry` rolls all that follow as well."""
    exchange, roll = _waiting(table)
    run(table, exchange.but(faces=exchange.faces | {roll.key: _face(table, face)}), hurry=hurry)
    return _change(table, exchange, f"{roll.name}’s {roll.title.lower()}")


def drop(table: StarguildTable[Any]) -> str:
    """Leave the remaining dice unrolled. What was rolled stands; an attack never rolled costs nothing."""
    exchange, roll = _waiting(table)
    if isinstance(table.scene, Fight) and isinstance(exchange.declared, Strike) and not exchange.faces:
        turns.refund(table, exchange.declared.attacker)
    table.scene = table.scene.but(exchange=None)
    table.say(table.actor(roll.actor), f"’s roll is dropped: {roll.title}", secret=True)
    return f"drop {exchange.title}"


def conviction_bar(table: StarguildTable[S], roll: Roll) -> str:
    """Why conviction cannot be spent on this roll; empty if it can."""
    character = table.character(roll.actor)
    if character is None:
        return "Only player characters have conviction."
    if roll.key.startswith("order:"):
        return "Conviction does not help with turn order."
    if table.scene.exchange and table.scene.exchange.turns_since > 1:
        return "Play has moved on. Conviction must be spent before the next turn ends."
    if roll.track and not table.house.conviction_on_saves:
        return "Conviction is for skill checks, not saves. The Rules page can change that."
    if len(roll.conviction) >= table.house.conviction_per_check:
        return f"{character.title} has already spent conviction on that roll."
    return "" if character.conviction(table.house) else f"{character.title} has no conviction left."


def amendable(table: StarguildTable[S], key: str = "") -> Roll:
    """That roll, or else the last one, on which conviction can be spent."""
    exchange = table.scene.exchange
    rolls: list[Roll] = [
        roll for roll in reversed(exchange.rolls if exchange else ()) if key in ("", roll.key)
    ]
    for roll in rolls:
        if not conviction_bar(table, roll):
            return roll
    ours = sorted((roll for roll in rolls if table.character(roll.actor)), key=lambda roll: bool(roll.track))
    raise Refusal(
        conviction_bar(table, ours[0]) if ours else "Conviction follows a player character's check."
    )


def spend_conviction(table: StarguildTable[S], face: int | None = None, key: str = "") -> str:
    """Add a d6 to a roll already seen, and judge all that followed again with the same faces."""
    roll = amendable(table, key)
    exchange = table.scene.exchange
    character = table.character(roll.actor)
    assert exchange and character
    face = _face(table, face, 6)
    table.store(character.with_conviction(character.conviction(table.house) - 1, table.house))
    table.say(
        table.actor(roll.actor),
        " spends conviction",
        detail=f"d6 ({face}) on the {roll.title}",
        whose=roll.actor,
    )
    for effect in reversed(exchange.effects):
        apply(table, effect, back=True)
    table.amends = exchange.id
    conviction = exchange.conviction | {roll.key: (*roll.conviction, face)}
    again = exchange.but(conviction=conviction, rolls=(), steps=(), effects=(), conclusion="")
    run(table, again, kept=exchange.rolls)
    return "conviction"
