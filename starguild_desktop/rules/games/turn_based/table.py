"""The table of a turn-based game, and what it asks of that game’s people."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.calls import Call
from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.turn_based import rolls
from starguild_desktop.rules.games.turn_based.encounter import Encounter
from starguild_desktop.rules.games.turn_based.packs import TurnPack
from starguild_desktop.rules.games.turn_based.people import Gauge, Person, PlayerCharacter, TurnCampaign
from starguild_desktop.rules.games.turn_based.rolls import PoolRoll, Roll, Thrown
from starguild_desktop.rules.play.action import Action, Terms, Throw
from starguild_desktop.rules.play.public import Rewordings
from starguild_desktop.rules.play.scene import TimedEffect
from starguild_desktop.rules.play.table import Sources, Table

P = TypeVar("P", bound=Person)
C = TypeVar("C", bound=TurnCampaign)


class PersonRules(ABC, Generic[P, C]):
    """How one game’s people are shown, and how their rolls are judged."""

    character: type[P]
    npc: type[P]
    scene: type[Encounter]
    pack: type[TurnPack]
    old_numbers: Rewordings = ()  # as in `Ruleset`

    @abstractmethod
    def sheet(self, person: P, campaign: C) -> Sheet: ...

    @abstractmethod
    def gauges(self, person: P, campaign: C) -> tuple[Gauge, ...]: ...

    @abstractmethod
    def conditions(self, person: P, campaign: C) -> tuple[tuple[str, str], ...]:
        """Words and tone, which the players may see."""

    @abstractmethod
    def is_out(self, person: P) -> bool:
        """Whether their turn is passed over."""

    @abstractmethod
    def prompt(self, table: "TurnTable[P, C]", roll: Any) -> PoolRoll: ...

    @abstractmethod
    def adjusted(self, roll: Any, modifier: int, effects: Sequence[TimedEffect]) -> Any:
        """With a modifier that was typed for it, and with the timed effects on whoever rolls."""

    @abstractmethod
    def settle(self, table: "TurnTable[P, C]", who: str, roll: Any, thrown: Thrown) -> None:
        """Apply a roll, which is already off the list of those due."""

    def rank(self, person: P) -> tuple[int, ...]:
        """Higher goes first. Empty leaves the order to the referee."""
        return ()

    def rank_words(self, rank: tuple[int, ...]) -> str:
        return "The referee sets the order."

    def date(self, campaign: C) -> str:
        return ""


class TurnTable(Table[Encounter, C, Any], Generic[P, C]):
    """A turn-based game's table. It looks up people, and keeps the rolls that each of them owes."""

    def __init__(self, rules: PersonRules[P, C], scene: Encounter, sources: Sources[C, Any]) -> None:
        super().__init__(scene, sources)
        self.rules = rules
        self.touched: dict[str, P] = {}

    def find(self, who: str) -> P | None:
        member = self.scene.find(who)
        if member and isinstance(member.npc, self.rules.npc):
            return member.npc
        return self.document(self.rules.character, who)

    def person(self, who: str) -> P:
        if found := self.find(who):
            return found
        raise Refusal("That person is no longer here.")

    def party(self) -> list[P]:
        return [person for person in map(self.find, self.active_ids(self.rules.character)) if person]

    def present(self) -> list[P]:
        """Those in the scene, in order; with no scene, the party."""
        if not self.in_scene:
            return self.party()
        return [person for member in self.scene.members if (person := self.find(member.id))]

    def everyone(self) -> list[P]:
        return list({person.id: person for person in (*self.present(), *self.party())}.values())

    def put(self, person: P) -> None:
        if isinstance(person, PlayerCharacter):
            self.store(person)
        else:
            self.scene = self.scene.with_participant(person.id, npc=person)
        self.touched[person.id] = person

    def waits_for(self, person: Person) -> bool:
        house = self.campaign.house
        return house.players_type if isinstance(person, PlayerCharacter) else house.referee_types

    def ask(self, who: str, *asked: Roll, first: bool = False) -> None:
        self.require_numbers([who])
        person = self.person(who)
        waits = self.waits_for(person)
        new = [
            each.but(scene=self.scene_id, waits=waits if each.waits is None else each.waits) for each in asked
        ]
        self.put(person.but(due=(*new, *person.due) if first else (*person.due, *new)))

    def next_due(self, who: str) -> Roll:
        person = self.person(who)
        if not person.due:
            raise Refusal(f"{person.name} has nothing to roll.")
        return person.due[0]

    def take_due(self, who: str) -> Roll:
        roll = self.next_due(who)
        person = self.person(who)
        self.put(person.but(due=person.due[1:]))
        return roll

    def prompt(self, who: str, roll: Roll, modifier: int = 0) -> PoolRoll:
        return self.rules.prompt(self, self.rules.adjusted(roll, modifier, self.scene.effects_on(who)))

    def answer(self, who: str, call: Call | None = None) -> PoolRoll:
        """Settle their next roll. With no call, it takes any dice kept for it, or else the app's."""
        prompt = self.prompt(who, self.next_due(who))
        dice = str(prompt.pool)
        call = call or self.take_kept(prompt.role, who, dice) or Call()
        thrown = rolls.thrown_by(prompt, call, self.dice)
        title = f"{self.name(who)}’s {prompt.title}"
        kept = Call(thrown.faces, call.modifier)
        several, harder = rolls.several(prompt.pool), prompt.harder or -1
        self.throws.append(Throw(prompt.role, who, dice, kept, title, several, prompt.step, harder=harder))
        roll = self.rules.adjusted(self.take_due(who), call.modifier, self.scene.effects_on(who))
        self.rules.settle(self, who, roll, thrown)
        return prompt

    def _is_ready(self, person: P) -> bool:
        if not (person.due and person.due[0].waits and self.kept):
            return bool(person.due) and not person.due[0].waits
        prompt = self.prompt(person.id, person.due[0])
        return bool(self.kept_for(prompt.role, person.id, str(prompt.pool)))

    def finish(self) -> None:
        while ready := [who for who, each in self.touched.items() if self._is_ready(each)]:
            self.answer(ready[0])


AnyTurnTable = TurnTable[Any, Any]


def chip(words: str, tone: str) -> Span:
    return Span(text=words, tone=tone)


def declare_each(table: AnyTurnTable, asked: Mapping[str, Sequence[Roll]]) -> str:
    """By person, the rolls that they are to make."""
    for who, theirs in asked.items():
        table.ask(who, *theirs, first=True)
    title = table.rules.prompt(table, next(iter(asked.values()))[-1]).title
    table.action = Action(title, lambda table, _terms: declare_each(table, asked))
    return title


def declare(table: AnyTurnTable, who: str, *asked: Roll) -> str:
    return declare_each(table, {who: asked})


def harming(
    table: AnyTurnTable,
    title: str,
    people: Sequence[str],
    amount: int,
    verb: Callable[[Any, Sequence[str], int], str],
) -> None:
    """Let an amendment change who takes an amount, and how much."""
    table.require_numbers(people)
    table.action = Action(
        title,
        lambda table, terms: verb(table, terms.targets, terms.difficulty or 0),
        Terms(amount, tuple(people)),
        several=True,
        difficulty_name="Amount",
    )


def keep_telling(table: AnyTurnTable, tell: Callable[[AnyTurnTable, Sequence[str]], None]) -> None:
    """Have an amendment that keeps the amount log again how it was rolled."""
    action = table.action
    if action is None:
        return

    def again(table: AnyTurnTable, terms: Terms) -> None:
        same = terms.difficulty == action.terms.difficulty
        if same:
            tell(table, terms.targets)
        action.again(table, terms)
        if same:
            keep_telling(table, tell)

    table.action = replace(action, again=again)


def edit(table: AnyTurnTable, label: str, person: Person, merge: str = "") -> str:
    if not isinstance(person, PlayerCharacter):
        table.require_unique(person.id, person.name)
    table.put(person)
    table.merge = merge
    return label
