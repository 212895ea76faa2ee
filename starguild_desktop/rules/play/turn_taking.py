"""The verbs for an order of turns, in any game: delaying, sharing a turn, and what is timed by one."""

from collections.abc import Sequence
from typing import Any

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.play import effects
from starguild_desktop.rules.play.ruleset import Ruleset
from starguild_desktop.rules.play.scene import Participant, TimedEffect
from starguild_desktop.rules.play.table import AnyTable


def _acting(table: AnyTable, rules: Ruleset[Any]) -> Sequence[str]:
    if acting := rules.turns(table).acting:
        return acting
    raise Refusal("It is nobody’s turn. N gives someone one.")


def delay(table: AnyTable, rules: Ruleset[Any]) -> str:
    """The turn passes. They may step in at any time until their next one."""
    acting = _acting(table, rules)
    for who in acting:
        table.scene = table.scene.with_participant(who, delaying=True)
    table.say(table.who(acting[0]), " delays")
    rules.put_off_turn(table)
    return "delay"


def step_in(table: AnyTable, rules: Ruleset[Any], chosen: Sequence[str] = ()) -> str:
    """The first of the chosen who is delaying, or else anyone who is. The open turn goes on afterwards."""
    delaying = [each.id for each in table.scene.participants if each.delaying]
    if not delaying:
        raise Refusal("Nobody is delaying. W delays a turn.")
    _acting(table, rules)
    who = next((each for each in chosen if each in delaying), delaying[0])
    table.say(table.who(who), " steps in")
    rules.interrupt(table, who)
    return f"{table.name(who)} steps in"


def share_turn(table: AnyTable, rules: Ruleset[Any], people: Sequence[str]) -> str:
    """Group them, or part them if they are a group already. One copy brings along the others of its kind."""
    scene = table.scene
    chosen: list[Participant] = [each for each in scene.participants if each.id in people]
    if chosen and chosen[0].group and all(each.group == chosen[0].group for each in chosen):
        for each in scene.sharing(chosen[0].id):
            table.scene = table.scene.with_participant(each.id, group="")
        return "separate turns"
    ids = scene.alike(chosen[0].id) if len(chosen) == 1 else [each.id for each in chosen]
    if len(ids) < 2:
        raise Refusal("Select two or more people to share a turn.")
    # They gather on the open turn, or else the first still to come, so that none of them loses this round's.
    acting = rules.turns(table).acting
    ids = [who for who in rules.in_order(table) if who in ids]
    lead = min(ids, key=lambda who: (who not in acting, rules.has_acted(table, who)))
    group = table.new_id()
    for who in ids:
        table.scene = table.scene.with_participant(who, group=group, delaying=False)
    rules.gather(table, lead)
    return "share a turn"


def add_effect(
    table: AnyTable,
    rules: Ruleset[Any],
    on: Sequence[str],
    name: str,
    until: str,
    turns: int,
    *,
    at_end: bool = False,
    checks: int = 0,
    saves: int = 0,
) -> str:
    """It ends at the start or end of `until`'s turn, that many of their turns from now."""
    scene = table.scene
    if not on:
        raise Refusal("Choose who it affects first.")
    last = scene.round_now + turns - 1
    if scene.has_turns and scene.round:
        last += rules.has_acted(table, until) or until in rules.turns(table).acting
    for who in on:
        timing = {
            "until": until if scene.has_turns else who,
            "round": last,
            "at_end": at_end,
            "rounds": turns,
        }
        effects.begin(
            table, TimedEffect.of(id=table.new_id(), name=name, on=who, checks=checks, saves=saves, **timing)
        )
    return name.strip()


def add_name(table: AnyTable, rules: Ruleset[Any], name: str, note: str = "", *, hidden: bool = False) -> str:
    """A row that is only a name, such as a hazard or reinforcements."""
    if not name.strip():
        raise Refusal("Type its name first, such as “The fire spreads”.")
    if len(table.scene.participants) >= rules.most_in_a_scene:
        raise Refusal(f"A scene holds at most {rules.most_in_a_scene} rows.")
    row = Participant.of(id=table.new_id(), name_only=True, note=note, hidden=hidden)
    label = table.new_label(Document.of(id=row.id, name=name).name)
    rules.seat_name(table, row, label)
    return f"add {label}"


def edit_name(table: AnyTable, rules: Ruleset[Any], who: str, name: str, note: str, *, hidden: bool) -> str:
    table.require_unique(who, name)
    rules.relabel(table, who, Document.of(id=who, name=name).name)
    table.scene = table.scene.with_participant(who, note=note, hidden=hidden)
    rules.after_hiding(table)
    return f"change {table.name(who)}"
