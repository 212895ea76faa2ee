"""Working through an exchange one die at a time.

A procedure is plain straight-line code that asks for rolls. It is run again from the top whenever a face
arrives: rolls already judged come back as they were, and the first one with no face stops it.
"""

from collections.abc import Callable, Sequence
from typing import Generic

from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.documents.totals import Total, signed
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.checks import assistance
from starguild_desktop.rules.games.starguild.condition import Bar, Mark
from starguild_desktop.rules.games.starguild.exchange import Effect, Exchange, Roll, Round
from starguild_desktop.rules.games.starguild.scenes import Contest
from starguild_desktop.rules.games.starguild.skills import Skill
from starguild_desktop.rules.games.starguild.table import S, StarguildTable
from starguild_desktop.rules.games.starguild.tracks import DAMAGE, PERSONAL, Outcome, Track, judge_save

Judge = Callable[[Roll], tuple[str, str]]
"""Applies and logs a new roll. Returns its result in a word, and that word's tone."""


class Awaiting(Exception):
    """Raised to stop a procedure until someone types or rolls a die."""


def apply(table: StarguildTable[S], effect: Effect, *, back: bool = False, by: str = "") -> None:
    """Carry out an effect, or take it back."""
    scene = table.scene
    if effect.kind == "called":
        table.scene = scene.but(called="" if back else effect.detail)
    elif effect.kind in ("box", "wins", "losses", "last_total"):
        assert isinstance(scene, Contest)
        lane = scene.lane(effect.holder)
        if effect.kind == "box":
            boxes = set(lane.boxes) - {effect.amount} if back else {*lane.boxes, effect.amount}
            table.scene = scene.with_lane(lane.but(boxes=sorted(boxes)))
        else:
            count = getattr(lane, effect.kind) + (-effect.amount if back else effect.amount)
            floored = count if effect.kind == "last_total" else max(0, count)
            table.scene = scene.with_lane(lane.but(**{effect.kind: floored}))
    elif table.present([effect.holder]):
        _apply_to_person(table, effect, back, by)


def _apply_to_person(table: StarguildTable[S], effect: Effect, back: bool, by: str) -> None:
    condition = table.actor(effect.holder).condition
    if effect.kind == "bar":
        attacker, _, attack = effect.detail.partition(" ")
        bars = [bar for bar in condition.bars if (bar.by, bar.attack) != (attacker, attack)]
        condition = condition.but(bars=bars if back else (*bars, Bar(by=attacker, by_name=by, attack=attack)))
    elif effect.track is None:
        condition = condition.but(**{effect.kind: bool(effect.amount) != back})
    elif (effect.kind == "mark") != back:
        condition = condition.marked(Mark(track=effect.track, box=effect.amount, by=by, attack=effect.detail))
    else:
        condition = condition.cleared(effect.track, effect.amount)
    table.set_condition(effect.holder, condition)


class Rolls(Generic[S]):
    """One run of an exchange's procedure. It hands out the dice, and records each effect."""

    def __init__(
        self, table: StarguildTable[S], exchange: Exchange, *, hurry: bool = False, kept: Sequence[Roll] = ()
    ) -> None:
        self.table = table
        self.exchange = exchange
        self._hurry = hurry
        self._kept = {roll.key: roll for roll in kept}

    def note(self, **changes: object) -> None:
        self.exchange = self.exchange.but(**changes)

    def once(self, step: str) -> bool:
        """True the first time that this step is reached."""
        if step in self.exchange.steps:
            return False
        self.note(steps=(*self.exchange.steps, step))
        return True

    def do(self, effect: Effect, *, by: str = "") -> None:
        apply(self.table, effect, by=by)
        self.note(effects=(*self.exchange.effects, effect))

    def say(self, *parts: str | Span | Actor, detail: str = "") -> None:
        self.table.say(*parts, detail=detail, ref=self.exchange.id)

    def report(self, roll: Roll, *parts: str | Span | Actor, sequel: str = "") -> None:
        """Log a roll. The players get their own side of its arithmetic, and the `sequel`: what it brings."""
        own = roll.own_arithmetic() if self.table.is_players(roll.actor) else ""
        self.table.say(
            *parts,
            detail=roll.arithmetic() + sequel,
            public_detail=(own + sequel).removeprefix(". "),
            ref=self.exchange.id,
        )

    def _as_it_stood(self, now: Roll, then: Roll) -> Roll:
        """Levels, effects and marks may have changed since. Only what this exchange decides is new."""
        decided = {"assistance", "inspiration", "critical", "Crash"}
        if isinstance(self.exchange.declared, Round):
            decided.add("Dazed")  # a chase save can daze before the damage save

        def merged(old: Total, new: Total) -> Total:
            first, *rest = old.terms
            fresh = (term for term in new.terms[1:] if term.reason in decided)
            return Total.sum(first, *(term for term in rest if term.reason not in decided), *fresh)

        target = then.target and now.target and merged(then.target, now.target)
        return now.but(bonus=merged(then.bonus, now.bonus), target=target, marked=then.marked)

    def d20(self, key: str, actor: Actor, title: str, bonus: Total, judge: Judge, **fields: object) -> Roll:
        known = next((roll for roll in self.exchange.rolls if roll.key == key), None)
        if known:
            return known
        roll = Roll.of(key=key, actor=actor.id, name=actor.name, title=title, bonus=bonus, **fields)
        if key in self._kept:
            roll = self._as_it_stood(roll, self._kept[key])
        face = self.exchange.faces.get(key)
        if face is None:
            house = self.table.house
            if (house.players_type if actor.player else house.referee_types) and not self._hurry:
                self.note(awaiting=roll)
                raise Awaiting
            face = self.table.dice.roll(20)
        roll = roll.but(face=face, conviction=self.exchange.conviction.get(key, ()))
        result, tone = judge(roll)
        roll = roll.but(result=result, tone=tone)
        self.note(faces=self.exchange.faces | {key: face}, rolls=(*self.exchange.rolls, roll))
        return roll

    def help(self, skill: Skill, specialty: str, helper: str, inspirer: str) -> list[tuple[int, str]]:
        """Roll for whoever assists or inspires. Returns what they add."""
        terms = []
        for actor, title, bonus in helpers(self.table, skill, specialty, helper, inspirer):

            def judge(roll: Roll, actor: Actor = actor, title: str = title) -> tuple[str, str]:
                given = signed(assistance(roll.total))
                self.report(roll, actor, f" gives {given} {title.lower()}")
                return given, "good"

            roll = self.d20(f"{title.lower()}:{actor.id}", actor, title, bonus, judge)
            terms.append((assistance(roll.total), title.lower()))
        return terms

    def save(
        self,
        who: str,
        track: Track,
        tn: Total,
        *,
        against: tuple[str, ...] = (),
        by: str = "",
        lane: str = "",
        meaning: Callable[[int], str] | None = None,
    ) -> Outcome:
        """`against` names the danger; the first goes on the mark. A `lane` takes chase and drama marks."""
        actor = self.table.actor(who)
        scene = self.table.scene
        marked = (
            scene.lane(lane).boxes if lane and isinstance(scene, Contest) else actor.condition.boxes(track)
        )

        def judge(roll: Roll) -> tuple[str, str]:
            outcome = judge_save(roll.margin, roll.marked)
            tone = outcome_tone(outcome, track)
            word = Span(text=outcome.word(track), tone=tone)
            verb = " has a " if outcome.marks and track not in PERSONAL and word.text != "Caught" else " is "
            sequel = ""
            if outcome.marks and track is Track.HORROR:
                verb = " suffers "
            if outcome is Outcome.OFF_THE_TRACK:
                sequel += ". No worse box is free, so nothing changes"
            elif outcome is Outcome.DAZED:
                self._daze(actor)
            elif outcome.marks:
                sequel += self._mark(actor, track, outcome, against[0] if against else "", by, lane)
                sequel += f". {meaning(outcome)}" if meaning and meaning(outcome) else ""
            self.report(roll, actor, verb, word, sequel=sequel)
            return word.text, tone

        bonus = actor.save(track, *against)
        fields = {"target": tn, "track": track, "marked": sorted(marked)}
        roll = self.d20(f"{track}:{who}", actor, f"{track.label} save", bonus, judge, **fields)
        return judge_save(roll.margin, roll.marked)

    def _daze(self, actor: Actor) -> None:
        self.once(f"dazed:{actor.id}")
        if not actor.condition.dazed:
            self.do(Effect(kind="dazed", holder=actor.id))

    def _mark(self, actor: Actor, track: Track, box: int, attack: str, by: str, lane: str) -> str:
        """Returns what else it brings, for the log."""
        if lane:
            self.do(Effect(kind="box", holder=lane, amount=int(box)))
        elif track in PERSONAL:
            self.do(Effect(kind="mark", holder=actor.id, amount=int(box), track=track, detail=attack), by=by)
        if track in DAMAGE and box >= 2 and not actor.condition.prone:
            self.do(Effect(kind="prone", holder=actor.id))
            return ". Knocked prone"
        if track is Track.SOCIAL:
            return f". It lasts {('an hour', 'a day', 'a month')[box - 1]}"
        return ". Drops what they hold" if (track, box) == (Track.HORROR, 2) else ""


def helpers(
    table: StarguildTable[S], skill: Skill, specialty: str, helper: str, inspirer: str
) -> list[tuple[Actor, str, Total]]:
    """Who helps, how, and at what bonus."""
    ways = (
        (helper, "Assistance", skill, specialty),
        (inspirer, "Inspiration", Skill.LEADERSHIP, "inspiration"),
    )
    return [
        (table.actor(who), title, table.actor(who).check(using, within))
        for who, title, using, within in ways
        if table.present([who])
    ]


def outcome_tone(outcome: Outcome, track: Track) -> str:
    if outcome <= Outcome.DAZED:
        return "dazed" if outcome is Outcome.DAZED else "good"
    return "social" if track is Track.SOCIAL else "harm"
