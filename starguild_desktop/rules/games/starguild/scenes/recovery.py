"""Getting better, and setting marks and conviction by hand."""

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.people.condition import Condition, Mark, duration
from starguild_desktop.rules.games.starguild.people.npc import REFUSED, Cast
from starguild_desktop.rules.games.starguild.scene_kinds import SCENES, Fight, Freeplay, StarguildScene
from starguild_desktop.rules.games.starguild.scenes import turns
from starguild_desktop.rules.games.starguild.table import S, StarguildTable, is_at
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.rules.play.party_member import Presence
from starguild_desktop.rules.story.cast import HURT, Status

_BY_HAND = Span(text="By hand", tone="plain")
_NO_MEDIC = "Override: Dying clears only with a Medic"


def toggle_box(table: StarguildTable[S], who: str, track: Track, box: int) -> str:
    actor = table.actor(who)
    name = track.box(box)
    worst = actor.condition.worst(track)
    if worst is None or box not in actor.condition.boxes(track):
        table.set_condition(who, actor.condition.marked(Mark(track=track, box=box)))
        table.say(actor, " is marked ", Span(text=name, tone="harm"), " ", _BY_HAND)
        return f"mark {name}"
    table.set_condition(who, actor.condition.cleared(track, box))
    warning = ""
    if box < worst.box:
        warning = "Override: the worst box should clear first"
    elif worst.needs_medic(table.house):
        warning = _NO_MEDIC
    table.say(actor, f" clears {name} ", _BY_HAND, detail=warning)
    return f"clear {name}"


def toggle_flag(table: StarguildTable[S], who: str, flag: str) -> str:
    """Set or clear "dazed" or "prone" at no cost in actions."""
    actor = table.actor(who)
    now = not getattr(actor.condition, flag)
    table.set_condition(who, actor.condition.but(**{flag: now}))
    table.say(actor, f" is {'' if now else 'no longer '}{flag.capitalize()} ", _BY_HAND)
    return f"{'mark' if now else 'clear'} {flag.capitalize()}"


def shake_off(table: StarguildTable[StarguildScene], who: str, flag: str) -> str:
    """Spend an action to clear "dazed", or to stand up from "prone"."""
    actor = table.actor(who)
    if not getattr(actor.condition, flag):
        raise Refusal(f"{actor.name} is not {flag.capitalize()}.")
    if is_at(table, Fight):
        turns.spend(table, who)
    table.set_condition(who, actor.condition.but(**{flag: False}))
    table.say(actor, " clears Dazed" if flag == "dazed" else " stands up")
    return "clear Dazed" if flag == "dazed" else "stand up"


def recover(table: StarguildTable[S], who: str, track: Track) -> str:
    """Heal the worst box of a track, on the referee's word."""
    actor = table.actor(who)
    mark = actor.condition.worst(track)
    if mark is None:
        raise Refusal(f"{actor.name} has no {track} box to clear.")
    table.set_condition(who, actor.condition.healed(track, table.house))
    milder = mark.milder(table.house)
    table.say(
        actor,
        f" recovers from {mark.name}" + (f", and is now {milder.name}" if milder else ""),
        detail=_NO_MEDIC if mark.needs_medic(table.house) else "",
    )
    return f"recover from {mark.name}"


def _social_mark(actor: Actor, box: int) -> Mark:
    for mark in actor.condition.marks:
        if (mark.track, mark.box) == (Track.SOCIAL, box):
            return mark
    raise Refusal(f"{actor.name} is not {Track.SOCIAL.box(box)}.")


def believe(table: StarguildTable[S], who: str, box: int, belief: str) -> str:
    """Record what a social mark has someone believe. No words wipe it."""
    actor = table.actor(who)
    mark = _social_mark(actor, box).but(belief=belief)
    table.set_condition(who, actor.condition.marked(mark))
    words = f" now believes “{mark.belief}”" if mark.belief else " no longer holds that belief"
    table.say(actor, words, secret=True)
    return f"note what {actor.name} believes"


def prolong(table: StarguildTable[S], who: str, box: int, hours: int) -> str:
    """Make a social mark last that many hours longer."""
    actor = table.actor(who)
    mark = _social_mark(actor, box)
    longer = mark.but(lasts=mark.elapsed + mark.hours_left(table.house) + hours)
    table.set_condition(who, actor.condition.marked(longer))
    table.say(actor, f" stays {mark.name} for {duration(longer.hours_left(table.house))}")
    return f"prolong {mark.name}"


def conviction_prompts(character: Character) -> tuple[tuple[str, str], ...]:
    """List each way that the character can regain conviction, with a prompt from their own background."""
    prompts = []
    if world := character.world:
        prompts.append((f"Tell a story of {world.name}", world.description))
    if profession := character.profession:
        prompts.append((f"Recall your {profession.name.lower()} days", profession.description))
    if talent := character.talent:
        how = f"When you {talent.prompt}." if talent.prompt else talent.description
        prompts.append((f"Be {talent.name.lower()}", how))
    return tuple(prompts)


def _character(table: StarguildTable[S], who: str) -> Character:
    character = table.character(who)
    if character is None:
        raise Refusal("Only player characters have conviction.")
    return character


def regain_conviction(table: StarguildTable[S], who: str, reason: str) -> str:
    character = _character(table, who)
    points = character.conviction(table.house)
    if points >= table.house.conviction_pool:
        raise Refusal(f"{character.title}’s conviction is already full.")
    table.store(character.with_conviction(points + 1, table.house))
    table.say(table.actor(who), " regains a point of conviction", detail=reason, whose=who, ledger=True)
    return "regain conviction"


def set_conviction(table: StarguildTable[S], who: str, points: int) -> str:
    table.store(_character(table, who).with_conviction(points, table.house))
    table.say(table.actor(who), f" has {points} conviction ", _BY_HAND)
    return "set conviction"


def _played(condition: Condition) -> bool:
    """Return whether someone has acted on this person, as against the referee preparing them with a wound."""
    return bool(condition.bars) or any(mark.attack for mark in condition.marks)


def time_passes(table: StarguildTable[StarguildScene], hours: int) -> str:
    """Let `hours` pass, in which everyone rests: the characters, the cast, and the extras of scenes still in
    play.
    """
    heading = f"{duration(hours)} {'passes' if duration(hours).split()[::2] == ['1'] else 'pass'}"
    table.say(Span(text=heading, tone="heading"))

    def rest(name: Span, condition: Condition, *, secret: bool) -> Condition:
        rested = condition.after(hours, table.house)
        if gone := [mark.name for mark in condition.marks if mark.box not in rested.boxes(mark.track)]:
            new = [mark.name for mark in rested.marks if mark.box not in condition.boxes(mark.track)]
            now = f", and is now {', '.join(new)}" if new else ""
            table.say(name, f" is no longer marked {', '.join(gone)}{now}", secret=secret)
        if any(mark.needs_medic(table.house) for mark in rested.marks):
            table.say(name, " is still Dying, and needs a Medic", secret=secret)
        return rested

    for character in (each for each in table.every(Character) if each.presence is not Presence.DEAD):
        name = Span(text=character.title, tone="name", who=character.id)
        table.store(character.but(condition=rest(name, character.condition, secret=False)))
    for key in dict.fromkeys(each.id for tag in (HURT, REFUSED) for each in table.tagged(Cast, tag)):
        if (cast := table.document(Cast, key)) and cast.status is not Status.DEAD:
            table.store(cast.but(condition=rest(table.who(key), cast.condition, secret=True)))
    table.campaign = table.campaign.after_hours(hours)
    kinds: list[type[StarguildScene]] = [*SCENES, Freeplay]
    going_on = [table.document(kind, key) for kind in kinds for key in table.active_ids(kind)]
    for scene in filter(None, going_on):
        if scene.awaiting and scene.listed_as:
            raise Refusal(f"A die is waiting in {scene.name}. Roll it or drop it first.")
        members = list(scene.members)
        for place, member in enumerate(members):
            if scene.begun or not scene.listed_as or _played(member.condition):
                name = Span(text=member.label, tone="name", who=member.id)
                members[place] = member.but(condition=rest(name, member.condition, secret=True))
        table.store(scene.but(members=members, exchange=None))
    return heading
