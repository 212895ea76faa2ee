"""Getting better, and setting marks and conviction by hand."""

from collections.abc import Iterable
from typing import Any

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Change, Document, Entry, Span
from starguild_desktop.rules.games.starguild import turns
from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.condition import Condition, Mark, duration
from starguild_desktop.rules.games.starguild.house_rules import HouseRules
from starguild_desktop.rules.games.starguild.scenes import Fight, Scene
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.games.starguild.tracks import Track

_BY_HAND = Span(text="By hand", tone="plain")


def toggle_box(table: StarguildTable[Any], who: str, track: Track, box: int) -> Change:
    actor, name = table.actor(who), track.box(box)
    marked = actor.condition.boxes(track)
    if box not in marked:
        table.set_condition(who, actor.condition.marked(Mark(track=track, box=box)))
        table.say(actor, " is marked ", Span(text=name, tone="harm"), " ", _BY_HAND)
        return table.change(f"mark {name}")
    table.set_condition(who, actor.condition.cleared(track, box))
    warning = "Override: the worst box should clear first" if box < max(marked) else ""
    table.say(actor, f" clears {name} ", _BY_HAND, detail=warning)
    return table.change(f"clear {name}")


def toggle_flag(table: StarguildTable[Any], who: str, flag: str) -> Change:
    """Set or clear "dazed" or "prone" at no cost in actions."""
    actor = table.actor(who)
    now = not getattr(actor.condition, flag)
    table.set_condition(who, actor.condition.but(**{flag: now}))
    table.say(actor, f" is {'' if now else 'no longer '}{flag.capitalize()} ", _BY_HAND)
    return table.change(f"{'mark' if now else 'clear'} {flag.capitalize()}")


def shake_off(table: StarguildTable[Any], who: str, flag: str) -> Change:
    """Spend an action to clear "dazed", or to stand up from "prone"."""
    actor = table.actor(who)
    if not getattr(actor.condition, flag):
        raise Refusal(f"{actor.name} is not {flag.capitalize()}.")
    if isinstance(table.scene, Fight):
        turns.spend(table, who)
    table.set_condition(who, actor.condition.but(**{flag: False}))
    table.say(actor, " clears Dazed" if flag == "dazed" else " stands up")
    return table.change("clear Dazed" if flag == "dazed" else "stand up")


def recover(table: StarguildTable[Any], who: str, track: Track) -> Change:
    """Clear the worst box of a track."""
    actor = table.actor(who)
    mark = actor.condition.worst(track)
    if mark is None:
        raise Refusal(f"{actor.name} has no {track} box to clear.")
    table.set_condition(who, actor.condition.cleared(track, mark.box))
    table.say(actor, f" recovers from {mark.name}")
    return table.change(f"recover from {mark.name}")


def prolong(table: StarguildTable[Any], who: str, box: int, hours: int) -> Change:
    """Make a social mark last that many hours longer."""
    actor = table.actor(who)
    mark = next((m for m in actor.condition.marks if (m.track, m.box) == (Track.SOCIAL, box)), None)
    if mark is None:
        raise Refusal(f"{actor.name} is not {Track.SOCIAL.box(box)}.")
    longer = mark.but(lasts=mark.elapsed + mark.hours_left(table.house) + hours)
    table.set_condition(who, actor.condition.marked(longer))
    table.say(actor, f" stays {mark.name} for {duration(longer.hours_left(table.house))}")
    return table.change(f"prolong {mark.name}")


def conviction_prompts(character: Character) -> tuple[tuple[str, str], ...]:
    """Each way that this character can regain a point, and its prompt from their own background."""
    prompts = []
    if world := character.world:
        prompts.append((f"Tell a story of {world.name}", world.description))
    if profession := character.profession:
        prompts.append((f"Recall your {profession.name.lower()} days", profession.description))
    if talent := character.talent:
        how = f"When you {talent.prompt}." if talent.prompt else talent.description
        prompts.append((f"Be {talent.name.lower()}", how))
    return tuple(prompts)


def _character(table: StarguildTable[Any], who: str) -> Character:
    character = table.character(who)
    if character is None:
        raise Refusal("Only player characters have conviction.")
    return character


def regain_conviction(table: StarguildTable[Any], who: str, reason: str) -> Change:
    character = _character(table, who)
    points = character.conviction(table.house)
    if points >= table.house.conviction_pool:
        raise Refusal(f"{character.title}’s conviction is already full.")
    table.put(character.with_conviction(points + 1, table.house))
    table.say(table.actor(who), " regains a point of conviction", detail=reason)
    return table.change("regain conviction")


def set_conviction(table: StarguildTable[Any], who: str, points: int) -> Change:
    table.put(_character(table, who).with_conviction(points, table.house))
    table.say(table.actor(who), f" has {points} conviction ", _BY_HAND)
    return table.change("set conviction")


def _played(condition: Condition) -> bool:
    """Whether someone has acted on this person, as against the referee preparing them with a wound."""
    return bool(condition.bars) or any(mark.attack for mark in condition.marks)


def time_passes(hours: int, party: Iterable[Character], scenes: Iterable[Scene], house: HouseRules) -> Change:
    """Everyone rests: the characters, and every NPC who has been in play."""
    heading = f"{duration(hours)} {'passes' if duration(hours).split()[::2] == ['1'] else 'pass'}"
    log = [Entry(spans=(Span(text=heading, tone="heading"),))]
    put: list[Document] = []

    def rest(name: str, condition: Condition, *, secret: bool) -> Condition:
        rested = condition.after(hours, house)
        if gone := [mark.name for mark in condition.marks if mark.box not in rested.boxes(mark.track)]:
            spans = (Span(text=name, tone="name"), Span(text=f" is no longer marked {', '.join(gone)}"))
            log.append(Entry(spans=spans, secret=secret))
        return rested

    for character in party:
        put.append(character.but(condition=rest(character.title, character.condition, secret=False)))
    for scene in scenes:
        if scene.awaiting and scene.listed_as:
            raise Refusal(f"A die is waiting in {scene.name}. Roll it or drop it first.")
        begun = scene.begun or not scene.listed_as
        members = [
            m.but(condition=rest(m.label, m.condition, secret=True)) if begun or _played(m.condition) else m
            for m in scene.members
        ]
        put.append(scene.but(members=members, exchange=None))
    return Change(heading, tuple(put), log=tuple(log))
