"""Joining a scene, its order, and taking turns."""

from collections.abc import Iterable

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.games.turn_based.encounter import MOST_MEMBERS, Member
from starguild_desktop.rules.games.turn_based.people import Person
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable


def _make_room(table: AnyTurnTable, joining: int) -> None:
    if len(table.scene.members) + joining > MOST_MEMBERS:
        raise Refusal(f"A scene holds at most {MOST_MEMBERS} people.")


def _seat(table: AnyTurnTable, person: Person, **fields: object) -> None:
    members: list[Member | dict[str, object]] = list(table.scene.members)
    rank = table.rules.rank(person)
    place = next((n for n, each in enumerate(table.scene.members) if each.rank < rank), len(members))
    members.insert(place, {"id": person.id, "rank": rank, **fields})
    table.scene = table.scene.but(members=members)
    table.say(person, " joins", secret=True)


def add_characters(table: AnyTurnTable, people: Iterable[str], *, hidden: bool = False) -> str:
    joining = [table.person(who) for who in people if not table.scene.holds(who)]
    if not joining:
        raise Refusal("They are here already.")
    _make_room(table, len(joining))
    for person in joining:
        _seat(table, person, hidden=hidden)
    return f"add {joining[0].name if len(joining) == 1 else 'the party'}"


def add_npcs(
    table: AnyTurnTable, npc: Person, copies: int = 1, *, hidden: bool = False, numbered: bool = False
) -> str:
    """`numbered` numbers even a lone one."""
    if copies < 1:
        raise Refusal("Add at least one.")
    _make_room(table, copies)
    for _ in range(copies):
        label = table.new_label(npc.name, numbered=numbered or copies > 1)
        copy = npc.but(id=table.new_id(), name=label, due=())
        _seat(table, copy, npc=copy, side="foes", hidden=hidden)
    return f"add {copies} × {npc.name}"


def take_out(table: AnyTurnTable, who: str) -> None:
    scene = table.scene
    table.scene = scene.but(members=[each for each in scene.members if each.id != who])
    table.touched.pop(who, None)
    if scene.turn == who and scene.ended:
        table.scene = table.scene.but(turn="")
    elif scene.turn == who:
        _pass_on(table)


def move(table: AnyTurnTable, who: str, before: str) -> str:
    """With nobody to go before, they go last."""
    member = table.scene.member(who)
    if who != before:
        others = [each for each in table.scene.members if each.id != who]
        others.insert(next((n for n, each in enumerate(others) if each.id == before), len(others)), member)
        table.scene = table.scene.but(members=others)
    return f"move {table.person(who).name}"


def nudge(table: AnyTurnTable, who: str, by: int) -> str:
    order = [person.id for person in table.present()]
    place = order.index(table.scene.member(who).id) + by
    if not 0 <= place < len(order):
        raise Refusal(f"{table.person(who).name} is already {'first' if by < 0 else 'last'}.")
    order.remove(who)
    return move(table, who, [*order, ""][place])


def reorder(table: AnyTurnTable) -> str:
    """By the game's rule, from everyone's present state."""
    ranked = [
        member.but(rank=table.rules.rank(person)) if (person := table.find(member.id)) else member
        for member in table.scene.members
    ]
    table.scene = table.scene.but(members=sorted(ranked, key=lambda each: each.rank, reverse=True))
    return "set the order"


def give_turn(table: AnyTurnTable, who: str) -> str:
    scene = table.scene
    table.scene = scene = scene.but(turn=who, round=max(scene.round, 1), ended=False)
    if not scene.member(who).hidden:
        table.scene = scene.but(shown_turn=who, shown_round=scene.round)
    return f"give {table.person(who).name} the turn"


def _pass_on(table: AnyTurnTable) -> None:
    people = table.present()
    able = [person.id for person in people if not table.rules.is_out(person)] or [each.id for each in people]
    waiting = [who for who in able if who not in table.scene.acted]
    if able and not (waiting and table.scene.round):
        table.scene = table.scene.but(round=table.scene.round + 1, acted=())
        table.say(Span(text=f"Round {table.scene.round}", tone="heading"))
    if able:
        give_turn(table, (waiting or able)[0])
    else:
        table.scene = table.scene.but(turn="")


def next_turn(table: AnyTurnTable) -> str:
    scene = table.scene
    if not table.present():
        raise Refusal("Nobody is in the scene yet. Add someone first.")
    if scene.ended:
        table.scene = scene.but(ended=False)
        return "resume the scene"
    if scene.round:
        table.scene = scene.but(acted=(*scene.acted, scene.turn))
    elif any(member.rank != table.rules.rank(p) for member in scene.members if (p := table.find(member.id))):
        reorder(table)  # someone has changed since they joined; otherwise an order set by hand stands
    _pass_on(table)
    return "next turn" if scene.round else "start the scene"


def end(table: AnyTurnTable) -> str:
    if table.scene.ended:
        raise Refusal("This scene has already ended. The next turn resumes it.")
    table.scene = table.scene.but(ended=True)
    table.say(Span(text="The scene ends", tone="heading"))
    return "end the scene"


def change_side(table: AnyTurnTable, people: Iterable[str], side: str) -> str:
    for who in people:
        table.scene = table.scene.with_participant(who, side=side)
    return "change sides"
