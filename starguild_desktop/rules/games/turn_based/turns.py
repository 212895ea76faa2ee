"""Joining a scene, its order, and taking turns."""

from collections.abc import Iterable

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.games.turn_based.encounter import MOST_MEMBERS, Member
from starguild_desktop.rules.games.turn_based.people import CastPerson, Person
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable
from starguild_desktop.rules.play import effects
from starguild_desktop.rules.play.forecast import Steps
from starguild_desktop.rules.play.levels import AS_WRITTEN
from starguild_desktop.rules.play.scene import Participant, winning_words
from starguild_desktop.rules.story.cast import Attitude


def _make_room(table: AnyTurnTable, joining: int) -> None:
    if len(table.scene.members) + joining > MOST_MEMBERS:
        raise Refusal(f"A scene holds at most {MOST_MEMBERS} people.")


def _seat(table: AnyTurnTable, person: Person, **fields: object) -> None:
    members: list[Member | dict[str, object]] = list(table.scene.members)
    rank = () if fields.get("name_only") else table.rules.rank(person, table.campaign)
    place = next((n for n, each in enumerate(table.scene.members) if each.rank < rank), len(members))
    members.insert(place, {"id": person.id, "rank": rank, **fields})
    table.scene = table.scene.but(members=members)
    table.scene = table.scene.but(members=table.scene.grouped())
    table.say(person, " joins", secret=True)


def add_characters(table: AnyTurnTable, people: Iterable[str], *, hidden: bool = False) -> str:
    joining = [table.person(who) for who in people if not table.scene.holds(who)]
    if not joining:
        raise Refusal("They are here already.")
    _make_room(table, len(joining))
    for person in joining:
        _seat(table, person, hidden=hidden)
    return f"add {joining[0].name if len(joining) == 1 else 'the party'}"


def add_cast(table: AnyTurnTable, member: CastPerson, *, hidden: bool = False) -> str:
    if table.scene.holds(member.id):
        raise Refusal(f"{member.name} is here already.")
    _make_room(table, 1)
    _seat(table, member, side="party" if member.attitude is Attitude.LOYAL else "foes", hidden=hidden)
    return f"add {member.name}"


def lift(table: AnyTurnTable, who: str) -> CastPerson | None:
    member = table.scene.find(who)
    if member is None or member.npc is None or member.name_only:
        return None
    table.scene = table.scene.with_participant(who, npc=None)
    table.touched.pop(who, None)
    return table.rules.cast.from_card(member.npc)


def add_npcs(
    table: AnyTurnTable,
    npc: Person,
    copies: int = 1,
    *,
    hidden: bool = False,
    numbered: bool = False,
    level: int = AS_WRITTEN,
) -> str:
    """`numbered` numbers even a lone one."""
    if copies < 1:
        raise Refusal("Add at least one.")
    _make_room(table, copies)
    for _ in range(copies):
        label = table.new_label(npc.name, numbered=numbered or copies > 1)
        copy = npc.but(id=table.new_id(), name=label, due=(), level=level)
        _seat(table, copy, npc=copy, side="foes", hidden=hidden)
    return f"add {copies} × {npc.name}"


def seat_name(table: AnyTurnTable, row: Participant, label: str) -> None:
    """It is stored as a blank NPC, which nothing reads but its name."""
    blank = table.rules.npc.of(id=row.id, name=label)
    _seat(table, blank, **dict(row), npc=blank, side="neutral")


def take_out(table: AnyTurnTable, who: str) -> None:
    scene = table.scene
    table.scene = scene.but(members=[each for each in scene.members if each.id != who])
    table.touched.pop(who, None)
    mates = [each.id for each in scene.sharing(who) if each.id != who]
    if scene.turn == who and mates:
        table.scene = table.scene.but(turn=mates[0])
    elif scene.turn == who and scene.ended:
        table.scene = table.scene.but(turn="")
    elif scene.turn == who:
        _pass_on(table)


def move(table: AnyTurnTable, who: str, before: str) -> str:
    """With their group. With nobody to go before, they go last."""
    scene = table.scene
    moving = scene.sharing(scene.member(who).id)
    if scene.find(before) not in moving:
        others = [each for each in scene.members if each not in moving]
        anchor = scene.sharing(before)
        place = others.index(anchor[0]) if anchor else len(others)
        table.scene = scene.but(members=(*others[:place], *moving, *others[place:]))
    return f"move {table.name(who)}"


def nudge(table: AnyTurnTable, who: str, by: int) -> str:
    return move(table, who, table.place_beside(who, by))


def _rank(table: AnyTurnTable, member: Member) -> tuple[int, ...]:
    person = table.find(member.id)
    return table.rules.rank(person, table.campaign) if person and not member.name_only else member.rank


def _sort(table: AnyTurnTable, ranked: Iterable[Member]) -> None:
    table.scene = table.scene.but(members=sorted(ranked, key=lambda each: each.rank, reverse=True))
    table.scene = table.scene.but(members=table.scene.grouped())


def reorder(table: AnyTurnTable) -> str:
    """By the game's rule, from everyone's present state."""
    _sort(table, [member.but(rank=_rank(table, member)) for member in table.scene.members])
    return "set the order"


def _sharing(table: AnyTurnTable, who: str) -> list[str]:
    return [each.id for each in table.scene.sharing(who)]


def show_turn(table: AnyTurnTable) -> None:
    """Let the players see whose turn it is, unless that is someone hidden."""
    scene = table.scene
    if shown := next((each for each in scene.sharing(scene.turn) if not each.hidden), None):
        table.scene = scene.but(shown_turn=shown.id, shown_round=scene.round)


def give_turn(table: AnyTurnTable, who: str) -> str:
    scene = table.scene
    table.scene = scene.but(turn=scene.member(who).id, round=max(scene.round, 1), ended=False)
    for each in scene.sharing(who):
        if each.delaying:
            table.scene = table.scene.with_participant(each.id, delaying=False)
    show_turn(table)
    effects.at_turn(table, _sharing(table, who), at_end=False)
    return f"give {table.name(who)} the turn"


def interrupt(table: AnyTurnTable, who: str) -> None:
    """They keep the place where they step in."""
    move(table, who, table.scene.turn)
    give_turn(table, who)


def gather(table: AnyTurnTable, lead: str) -> None:
    scene = table.scene
    sharing = _sharing(table, lead)
    order = [each.id for each in scene.members if each.id == lead or each.id not in sharing]
    move(table, lead, [*order, ""][order.index(lead) + 1])
    acted = [who for who in scene.acted if who not in sharing]
    table.scene = table.scene.but(acted=(*acted, *sharing) if lead in scene.acted else acted)


def _pass_on(table: AnyTurnTable) -> None:
    people = table.present()
    able = [person.id for person in people if not table.rules.is_out(person)] or [each.id for each in people]
    waiting = [who for who in able if who not in table.scene.acted]
    if able and not (waiting and table.scene.round):
        effects.after_round(table)
        table.scene = table.scene.but(round=table.scene.round + 1, acted=(), dodged=())
        table.say(Span(text=f"Round {table.scene.round}", tone="heading"))
    if able:
        give_turn(table, (waiting or able)[0])
    else:
        table.scene = table.scene.but(turn="")


def require_settled(table: AnyTurnTable) -> None:
    for person in table.present():
        if person.due and person.due[0].scene == table.scene_id:
            title = table.rules.prompt(table, person.due[0]).title
            raise Refusal(f"A roll is waiting ({person.name}’s {title}). Roll it or drop it first.")


def into_order(table: AnyTurnTable) -> Steps[None]:
    """Before the first turn. An order set by hand stands, unless someone has changed since they joined."""
    ranked = []
    for member in table.scene.members:
        ranked.append(member.but(rank=_rank(table, member)))
        yield
    if tuple(ranked) != table.scene.members:
        _sort(table, ranked)


def start(table: AnyTurnTable) -> None:
    for _ in into_order(table):
        pass
    _pass_on(table)


def next_turn(table: AnyTurnTable) -> str:
    scene = table.scene
    if not table.present():
        raise Refusal("Nobody is in the scene yet. Add someone first.")
    if scene.ended:
        table.scene = scene.but(ended=False)
        return "resume the scene"
    require_settled(table)
    if not scene.round:
        table.rules.scene_starts(table)
        start(table)
        return "start the scene"
    sharing = _sharing(table, scene.turn)
    table.scene = scene.but(acted=(*scene.acted, *sharing))
    effects.at_turn(table, sharing, at_end=True)
    _pass_on(table)
    return "next turn"


def victor(table: AnyTurnTable) -> str:
    standing = {person.id for person in table.present() if not table.rules.is_out(person)}
    return winning_words((each.side, each.id in standing) for each in table.scene.members)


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
