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
from starguild_desktop.rules.play.scene import TimedEffect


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
    ordered = sorted(_grouped(table.scene.members), key=lambda member: _rank(table, member))
    table.scene = table.scene.but(members=_grouped(ordered), round=table.scene.fought)
    _new_round(table)
    pass_turn(table)


def _new_round(table: StarguildTable[Fight]) -> None:
    fight = table.scene
    members = [
        member.but(acted=False, spent=member.spent if member.delaying else 0) for member in fight.members
    ]
    table.scene = fight.but(round=fight.round + 1, members=members)
    table.say(Span(text=f"Round {fight.round + 1}", tone="heading"))


def _expire(table: StarguildTable[Fight], whose: Sequence[Member], *, at_end: bool) -> None:
    fight = table.scene
    ids = [member.id for member in whose]
    for effect in fight.effects:
        if effect.until in ids and (effect.round, effect.at_end) <= (fight.round, at_end):
            end_effect(table, effect)


def end_effect(table: StarguildTable[Fight], effect: TimedEffect) -> None:
    table.scene = table.scene.but(effects=tuple(each for each in table.scene.effects if each.id != effect.id))
    table.say(f"{effect.name} ends for ", table.actor(effect.on))


def _close_turn(table: StarguildTable[Fight], who: str) -> None:
    sharing = table.scene.sharing(who)
    for member in sharing:
        table.edit_member(member.id, acted=True)
    _expire(table, sharing, at_end=True)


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
            table.edit_member(member.id, delaying=False, spent=0)
    _expire(table, sharing, at_end=False)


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
            table.edit_member(member.id, acted=False, spent=0 if member.acted else member.spent)
    _open_turn(table, who)
    return f"give the turn to {table.actor(who).name}"


def actions_left(table: StarguildTable[Fight], who: str) -> int:
    return max(0, table.actor(who).condition.actions(table.house) - table.scene.member(who).spent)


def action_warning(table: StarguildTable[Fight], who: str, count: int = 1) -> str:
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
    return ""


def spend(table: StarguildTable[Fight], who: str, count: int = 1) -> None:
    """Count actions. In a group, the turn moves on to the next member who has any."""
    fight = table.scene
    if not fight.round or fight.ended:
        return
    if warning := action_warning(table, who, count):
        table.say(
            table.actor(who),
            " acts anyway ",
            Span(text="Override", tone="dazed"),
            detail=warning.capitalize(),
        )
    table.edit_member(who, spent=fight.member(who).spent + count)
    table.scene = table.scene.but(paused=False)
    if who == fight.turn and not actions_left(table, who):
        fresh = [member.id for member in fight.sharing(who) if actions_left(table, member.id)]
        table.scene = table.scene.but(turn=fresh[0] if fresh else who)


def refund(table: StarguildTable[Fight], who: str) -> None:
    """Give back one action, and with it the turn if that had moved on within their group."""
    fight = table.scene
    if fight.round and not fight.ended:
        table.edit_member(who, spent=max(0, fight.member(who).spent - 1))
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
    """Move one place up (−1) or down (+1)."""
    fight = table.scene
    heads = list(dict.fromkeys(fight.sharing(member.id)[0].id for member in fight.members))
    index = heads.index(fight.sharing(who)[0].id)
    if not 0 <= index + step < len(heads):
        raise Refusal(f"{table.actor(who).name} is already {'first' if step < 0 else 'last'}.")
    return move(table, who, [*heads, ""][index - 1 if step < 0 else index + 2])


def delay(table: StarguildTable[Fight]) -> str:
    _require_running(table.scene)
    require_settled(table.scene)
    actor = table.actor(table.scene.turn)
    for member in table.scene.sharing(actor.id):
        table.edit_member(member.id, delaying=True)
    table.say(actor, " delays")
    _end_turn(table)
    return "delay"


def step_in(table: StarguildTable[Fight], who: str) -> str:
    """Take a delayed turn now, and keep that place. The interrupted turn goes on afterwards."""
    fight = table.scene
    actor = table.actor(who)
    if not fight.member(who).delaying:
        raise Refusal(f"{actor.name} is not delaying.")
    require_settled(fight)
    for member in fight.sharing(who):
        table.edit_member(member.id, delaying=False, acted=False)
    move(table, who, fight.turn)
    _open_turn(table, who)
    table.say(actor, " steps in")
    return f"{actor.name} steps in"


def share_turn(table: StarguildTable[Fight], people: Sequence[str]) -> str:
    """Group them, or part them if they are a group already. One NPC brings along the others of its kind."""
    fight = table.scene
    chosen = [member for member in fight.members if member.id in people]
    if chosen and chosen[0].group and all(member.group == chosen[0].group for member in chosen):
        for member in fight.sharing(chosen[0].id):
            table.edit_member(member.id, group="")
        return "separate turns"
    if len(chosen) == 1 and (npc := chosen[0].npc):
        chosen = [m for m in fight.members if m.npc and m.npc.name == npc.name and m.side is chosen[0].side]
    if len(chosen) < 2:
        raise Refusal("Select two or more people to share a turn.")
    # They gather on the open turn, or else the first still to come, so that none of them loses this round's.
    lead = min(chosen, key=lambda member: (member.id != fight.turn, member.acted))
    group = table.new_id()
    for member in chosen:
        used = table.house.actions if member.acted and not lead.acted else member.spent
        table.edit_member(member.id, group=group, acted=lead.acted, spent=used, initiative=lead.initiative)
    order = [member for member in fight.members if member not in chosen or member is lead]
    _place(table, lead.id, [*(member.id for member in order), ""][order.index(lead) + 1])
    return "share a turn"


def leave_order(table: StarguildTable[Fight], who: str) -> None:
    """Call before removing someone: what was timed by their turn is timed by the same moment without them."""
    fight = table.scene
    order = [member.id for member in fight.members]
    mates = [member.id for member in fight.sharing(who) if member.id != who]
    index = order.index(who) + 1
    effects = []
    for effect in fight.effects:
        if effect.until == who and mates:
            effect = effect.but(until=mates[0])
        elif effect.until == who:
            effect = effect.but(
                until=order[index % len(order)], round=effect.round + index // len(order), at_end=False
            )
        effects += [effect] if effect.on != who else []
    table.scene = fight.but(
        effects=effects, turn=(mates[0] if mates else "") if fight.turn == who else fight.turn
    )


def add_effect(
    table: StarguildTable[Fight],
    on: Sequence[str],
    name: str,
    until: str,
    turns: int,
    *,
    at_end: bool,
    checks: int,
    saves: int,
) -> str:
    """It ends at the start or end of `until`'s turn, that many of their turns from now."""
    fight = table.scene
    anchor = fight.member(until)
    gone_by = anchor.acted or anchor in fight.sharing(fight.turn) or not fight.round
    last = fight.round + turns - (not gone_by)
    for who in on:
        effect = TimedEffect.of(
            id=table.new_id(),
            name=name,
            on=who,
            checks=checks,
            saves=saves,
            until=until,
            round=last,
            at_end=at_end,
        )
        table.scene = table.scene.but(effects=(*table.scene.effects, effect))
        table.say(table.actor(who), f" is under {effect.name}", detail=f"Until round {last}", whose=who)
    return name.strip()


def remove_effect(table: StarguildTable[Fight], effect: TimedEffect) -> str:
    end_effect(table, effect)
    return f"end {effect.name}"


def set_ended(table: StarguildTable[Fight], ended: bool) -> str:
    require_settled(table.scene)
    table.scene = table.scene.but(ended=ended, paused=False)
    table.say(Span(text=f"{table.scene.name} {'ends' if ended else 'goes on'}", tone="heading"))
    return "end the fight" if ended else "resume the fight"
