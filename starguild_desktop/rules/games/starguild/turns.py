"""A fight's turn order.

Each member remembers whether they have acted this round, and the turn goes to the first who has not. So the
order can be changed at any moment without anyone being skipped or acting twice.
"""

from collections.abc import Sequence

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.exchange import Roll
from starguild_desktop.rules.games.starguild.rolls import Rolls
from starguild_desktop.rules.games.starguild.scenes import Fight, Member, StarguildScene
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.play import effects


def require_settled(scene: StarguildScene) -> None:
    if scene.exchange and (roll := scene.exchange.awaiting):
        raise Refusal(f"{roll.name}’s {roll.title.lower()} is waiting. Roll it or drop it first.")


def _require_running(fight: Fight) -> None:
    if fight.ended:
        raise Refusal("This fight has ended. Resume it to carry on.")
    if not fight.round:
        raise Refusal("The fight has not started. Roll for turn order first.")


def _rank(table: StarguildTable[Fight], member: Member) -> tuple[int, bool, int]:
    actor = table.actor(member.id)
    return -(member.initiative or 0), not actor.player, -actor.initiative().value


def _grouped(members: Sequence[Member]) -> list[Member]:
    """Each group gathered at its first member's place, with that member's number."""
    ordered: list[Member] = []
    for member in members:
        if not member.group:
            ordered.append(member)
        elif all(each.group != member.group for each in ordered):
            ordered += [m.but(initiative=member.initiative) for m in members if m.group == member.group]
    return ordered


def run_initiative(rolls: Rolls[Fight]) -> None:
    table = rolls.table
    for member in table.scene.members:
        if member.initiative is None and table.scene.sharing(member.id)[0].id == member.id:
            actor = table.actor(member.id)

            def judge(roll: Roll, actor: Actor = actor) -> tuple[str, str]:
                for each in table.scene.sharing(actor.id):
                    table.edit_member(each.id, initiative=roll.total)
                goes = table.numbers(actor.id, f" goes on {roll.total}", " rolls for turn order")
                table.say(actor, goes, detail=roll.arithmetic(), whose=actor.id)
                return "", ""

            rolls.d20(f"order:{member.id}", actor, "Turn order", actor.initiative(), judge)
    ordered = _grouped(table.scene.members)
    if table.scene.fought:  # their ties are settled, perhaps by someone stepping in
        ordered.sort(key=lambda member: -(member.initiative or 0))
    else:
        ordered.sort(key=lambda member: _rank(table, member))
    table.scene = table.scene.but(members=_grouped(ordered), round=table.scene.fought)
    _new_round(table)
    pass_turn(table)


def _new_round(table: StarguildTable[Fight]) -> None:
    fight = table.scene
    members = [
        member.but(acted=False) if member.delaying else member.but(acted=False, spent=0, attacks=0)
        for member in fight.members
    ]
    table.scene = fight.but(round=fight.round + 1, members=members)
    table.say(Span(text=f"Round {fight.round + 1}", tone="heading"))


def _close_turn(table: StarguildTable[Fight], who: str) -> None:
    sharing = table.scene.sharing(who)
    for member in sharing:
        table.edit_member(member.id, acted=True)
    effects.at_turn(table, [member.id for member in sharing], at_end=True)


def show_turn(table: StarguildTable[Fight]) -> None:
    """Let the players see whose turn it is, unless that is someone hidden."""
    fight = table.scene
    if shown := next((member for member in fight.sharing(fight.turn) if not member.hidden), None):
        table.scene = fight.but(shown_turn=shown.id, shown_round=fight.round)


def _open_turn(table: StarguildTable[Fight], who: str) -> None:
    sharing = table.scene.sharing(who)
    table.scene = table.scene.but(turn=who, paused=False)
    show_turn(table)
    for member in sharing:
        if member.delaying:
            table.edit_member(member.id, delaying=False, spent=0, attacks=0)
    effects.at_turn(table, [member.id for member in sharing], at_end=False)


def pass_turn(table: StarguildTable[Fight]) -> None:
    """Open the next turn. Anyone out of action is passed over, unless everyone is."""
    table.scene = table.scene.but(turn="")
    able = {actor.id for actor in table.actors() if not actor.condition.out}
    while table.scene.members:
        waiting = next((member for member in table.scene.members if not member.acted), None)
        if waiting is None:
            _new_round(table)
            continue
        ready = [member.id for member in table.scene.sharing(waiting.id) if member.id in able or not able]
        if ready:
            _open_turn(table, ready[0])
            return
        _close_turn(table, waiting.id)


def _end_turn(table: StarguildTable[Fight]) -> None:
    if exchange := table.scene.exchange:
        table.scene = table.scene.but(exchange=exchange.but(turns_since=exchange.turns_since + 1))
    _close_turn(table, table.scene.turn)
    pass_turn(table)


def next_turn(table: StarguildTable[Fight]) -> str:
    _require_running(table.scene)
    require_settled(table.scene)
    if not table.scene.members:
        raise Refusal("Nobody is in this fight. Add someone first.")
    _end_turn(table)
    return "next turn"


def give_turn(table: StarguildTable[Fight], who: str) -> str:
    """The referee's say. Whoever had the turn gets it back afterwards."""
    _require_running(table.scene)
    if table.scene.member(who) not in table.scene.sharing(table.scene.turn):
        for member in table.scene.sharing(who):
            if member.acted:
                table.edit_member(member.id, acted=False, spent=0, attacks=0)
    _open_turn(table, who)
    return f"give the turn to {table.actor(who).name}"


def actions_left(table: StarguildTable[Fight], who: str) -> int:
    return max(0, table.actor(who).condition.actions(table.house) - table.scene.member(who).spent)


def attacks_left(table: StarguildTable[Fight], who: str) -> int:
    return min(actions_left(table, who), max(0, table.house.attacks_a_turn - table.scene.member(who).attacks))


def action_warning(table: StarguildTable[Fight], who: str, count: int = 1, *, attack: bool = False) -> str:
    """Why the rules would not allow it. Actions are counted and never blocked."""
    if not table.scene.round or table.scene.ended:
        return ""
    condition = table.actor(who).condition
    if condition.out:
        return "out of action"
    if count > 1 and condition.impairment:
        return "too hurt or frightened for a double action"
    if actions_left(table, who) < count:
        return "no actions left" if not actions_left(table, who) else "only one action left"
    if attack and not attacks_left(table, who):
        return "has attacked this turn"
    return ""


def spend(table: StarguildTable[Fight], who: str, count: int = 1, *, attack: bool = False) -> None:
    """Count actions. In a group, the turn moves on to the next member who can still attack."""
    fight = table.scene
    if not fight.round or fight.ended:
        return
    if warning := action_warning(table, who, count, attack=attack):
        table.say(
            table.actor(who),
            " acts anyway ",
            Span(text="Override", tone="dazed"),
            detail=warning.capitalize(),
        )
    member = fight.member(who)
    table.edit_member(who, spent=member.spent + count, attacks=member.attacks + attack)
    table.scene = table.scene.but(paused=False)
    if who == fight.turn and not attacks_left(table, who):
        fresh = [each.id for each in fight.sharing(who) if attacks_left(table, each.id)]
        table.scene = table.scene.but(turn=fresh[0] if fresh else who)


def refund(table: StarguildTable[Fight], who: str) -> None:
    """Give back one attack, and with it the turn if that had moved on within their group."""
    fight = table.scene
    if fight.round and not fight.ended:
        member = fight.member(who)
        table.edit_member(who, spent=max(0, member.spent - 1), attacks=max(0, member.attacks - 1))
        if fight.member(who) in fight.sharing(fight.turn):
            table.scene = table.scene.but(turn=who)


def use_actions(table: StarguildTable[Fight], who: str, count: int) -> str:
    _require_running(table.scene)
    spend(table, who, count)
    label = "a double action" if count > 1 else "an action"
    table.say(table.actor(who), f" takes {label}")
    return label.partition(" ")[2]


def _place(table: StarguildTable[Fight], who: str, before: str) -> None:
    """Move someone, with their group, in front of `before`; to the end if that is empty."""
    moving = table.scene.sharing(who)
    rest = [member for member in table.scene.members if member not in moving]
    anchor = table.scene.sharing(before)
    index = rest.index(anchor[0]) if anchor else len(rest)
    table.scene = table.scene.but(members=(*rest[:index], *moving, *rest[index:]))


def _number(table: StarguildTable[Fight], who: str, initiative: int | None) -> None:
    for member in table.scene.sharing(who):
        table.edit_member(member.id, initiative=initiative)


def _sort_in(table: StarguildTable[Fight], who: str) -> None:
    fight = table.scene
    rank = _rank(table, fight.member(who))
    moving = fight.sharing(who)
    _place(table, who, next((m.id for m in fight.members if m not in moving and _rank(table, m) > rank), ""))


def seat_newcomer(table: StarguildTable[Fight], who: str) -> None:
    """Roll a place for someone who joins mid-fight. If it has gone by, they wait for the next round."""
    actor = table.actor(who)
    sharing = table.scene.sharing(who)
    if sharing[0].id != who:
        table.edit_member(who, initiative=sharing[0].initiative, acted=sharing[0].acted)
        table.scene = table.scene.but(members=_grouped(table.scene.members))
        return
    roll = Roll(
        key="", actor=who, name="", title="Turn order", bonus=actor.initiative(), face=table.dice.roll(20)
    )
    table.edit_member(who, initiative=roll.total)
    table.say(actor, f" goes on {roll.total}", detail=roll.arithmetic(), secret=True)
    _sort_in(table, who)
    order = [member.id for member in table.scene.members]
    if table.scene.turn in order:
        table.edit_member(who, acted=order.index(who) < order.index(table.scene.turn))
    else:
        pass_turn(table)


def set_initiative(table: StarguildTable[Fight], who: str, initiative: int) -> str:
    _number(table, who, initiative)
    if table.scene.round:
        _sort_in(table, who)
    return f"set {table.actor(who).name}’s turn order"


def move(table: StarguildTable[Fight], who: str, before: str) -> str:
    fight = table.scene
    if fight.find(before) not in fight.sharing(who):
        _place(table, who, before)
        others = [member for member in fight.members if member not in fight.sharing(who)]
        if fight.round and others:
            _number(table, who, (fight.find(before) or others[-1]).initiative)
    return f"move {table.actor(who).name}"


def nudge(table: StarguildTable[Fight], who: str, step: int) -> str:
    return move(table, who, table.place_beside(who, step))


def interrupt(table: StarguildTable[Fight], who: str) -> None:
    """They keep the place where they step in."""
    fight = table.scene
    require_settled(fight)
    for member in fight.sharing(who):
        table.edit_member(member.id, delaying=False, acted=False)
    move(table, who, fight.turn)
    _open_turn(table, who)


def gather(table: StarguildTable[Fight], who: str) -> None:
    fight = table.scene
    lead = fight.member(who)
    sharing = fight.sharing(who)
    for member in sharing:
        used = table.house.actions if member.acted and not lead.acted else member.spent
        table.edit_member(member.id, acted=lead.acted, spent=used, initiative=lead.initiative)
    order = [member for member in fight.members if member not in sharing or member is lead]
    _place(table, who, [*(member.id for member in order), ""][order.index(lead) + 1])


def leave_order(table: StarguildTable[Fight], who: str) -> None:
    """Call before removing someone."""
    if table.scene.turn == who:
        mates = (member.id for member in table.scene.sharing(who) if member.id != who)
        table.scene = table.scene.but(turn=next(mates, ""))


def set_ended(table: StarguildTable[Fight], ended: bool) -> str:
    require_settled(table.scene)
    table.scene = table.scene.but(ended=ended, paused=False)
    how = "ends" if ended else "goes on"
    table.say(Span(text=f"{table.scene.name} {how}", tone="heading", public=f"The fight {how}"))
    return "end the fight" if ended else "resume the fight"
