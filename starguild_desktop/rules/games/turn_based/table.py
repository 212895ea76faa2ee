"""The scratch space that one action works in, and what it asks of a game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import Dice
from starguild_desktop.rules.documents import Change, Document, Entry, Span
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.turn_based import rolls
from starguild_desktop.rules.games.turn_based.encounter import Encounter
from starguild_desktop.rules.games.turn_based.people import (
    Gauge,
    Person,
    PlayerCharacter,
    TurnCampaign,
    is_draft,
)
from starguild_desktop.rules.games.turn_based.rolls import Prompt, Roll, Thrown

P = TypeVar("P", bound=Person)
C = TypeVar("C", bound=TurnCampaign)


class PersonRules(ABC, Generic[P, C]):
    character: type[P]
    npc: type[P]
    scene: type[Encounter]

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
    def prompt(self, table: "TurnTable[P, C]", roll: Any) -> Prompt: ...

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


class TurnTable(Generic[P, C]):
    """A verb takes one of these, changes it, and returns the name of its undo step."""

    def __init__(
        self,
        rules: PersonRules[P, C],
        campaign: C,
        characters: Mapping[str, P],
        scene: Encounter | None,
        dice: Dice,
        new_id: Callable[[], str],
    ) -> None:
        self.rules, self.campaign, self.dice, self.new_id = rules, campaign, dice, new_id
        self.open_scene = scene
        self.entries: list[Entry] = []
        self.touched: dict[str, P] = {}
        self._characters, self._first_campaign = characters, campaign

    @property
    def scene(self) -> Encounter:
        if self.open_scene is None:
            raise Refusal("There is no scene yet. Ctrl+N prepares one.")
        return self.open_scene

    @scene.setter
    def scene(self, scene: Encounter) -> None:
        self.open_scene = scene

    @property
    def scene_id(self) -> str:
        return self.open_scene.id if self.open_scene else ""

    def find(self, who: str) -> P | None:
        member = self.open_scene and self.open_scene.find(who)
        if member and isinstance(member.npc, self.rules.npc):
            return member.npc
        return self.touched.get(who) or self._characters.get(who)

    def person(self, who: str) -> P:
        if found := self.find(who):
            return found
        raise Refusal("That person is no longer here.")

    def party(self) -> list[P]:
        return [person for person in map(self.person, self._characters) if not is_draft(person)]

    def present(self) -> list[P]:
        """Those in the scene, in order; with no scene, the party."""
        if self.open_scene is None:
            return self.party()
        return [person for member in self.scene.members if (person := self.find(member.id))]

    def everyone(self) -> list[P]:
        return list({person.id: person for person in (*self.present(), *self.party())}.values())

    def put(self, person: P) -> None:
        if not isinstance(person, PlayerCharacter):
            self.scene = self.scene.with_member(person.id, npc=person)
        self.touched[person.id] = person

    def say(self, *parts: str | Span | Person, detail: str = "", public: bool = False) -> None:
        """Log a sentence. Naming anyone hidden makes it secret; `public` puts it on the player screen."""
        spans, secret = [], False
        for part in parts:
            if isinstance(part, Person):
                member = self.open_scene.find(part.id) if self.open_scene else None
                secret |= bool(member and member.hidden)
                spans.append(Span(text=part.name, tone="name", alias=member.alias if member else ""))
            elif part:
                spans.append(Span(text=part) if isinstance(part, str) else part)
        self.entries.append(
            Entry(spans=tuple(spans), detail=detail, scene=self.scene_id, secret=secret, ref="roll" * public)
        )

    def waits_for(self, person: Person) -> bool:
        house = self.campaign.house
        return house.players_type if isinstance(person, PlayerCharacter) else house.referee_types

    def ask(self, who: str, *asked: Roll, first: bool = False) -> None:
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
        roll, person = self.next_due(who), self.person(who)
        self.put(person.but(due=person.due[1:]))
        return roll

    def answer(self, who: str, typed: str = "", ruled: str = "") -> Prompt:
        """Settle their next roll: by the referee's word, by real dice, or else by ours."""
        prompt = self.rules.prompt(self, self.next_due(who))
        if ruled and ruled not in prompt.rulings:
            raise Refusal(f"This roll cannot be ruled “{ruled}”.")
        if ruled:
            thrown = Thrown(0, "Ruled by the referee", ruled)
        else:
            thrown = rolls.read(prompt.pool, typed) if typed.strip() else rolls.throw(prompt.pool, self.dice)
        self.rules.settle(self, who, self.take_due(who), thrown)
        return prompt

    def change(self, label: str, merge: str = "") -> Change:
        """Rolls that wait for nobody are made now, in the same step."""
        while ready := [who for who, each in self.touched.items() if each.due and not each.due[0].waits]:
            self.answer(ready[0])
        put: list[Document] = [self.open_scene] if self.open_scene else []
        put += [each for each in self.touched.values() if isinstance(each, PlayerCharacter)]
        put += [self.campaign] * (self.campaign is not self._first_campaign)
        return Change(label, tuple(put), log=tuple(self.entries), merge=merge)


AnyTable = TurnTable[Any, Any]


def chip(words: str, tone: str) -> Span:
    return Span(text=words, tone=tone)


def declare(table: AnyTable, who: str, *asked: Roll) -> str:
    table.ask(who, *asked, first=True)
    return table.rules.prompt(table, asked[-1]).title


def answer(table: AnyTable, who: str, typed: str = "", ruled: str = "") -> str:
    return f"{'rule on' if ruled else 'roll'} {table.answer(who, typed, ruled).title}"


def answer_all(table: AnyTable) -> str:
    page_scene = table.scene_id
    # A roll from another scene may name someone who is only there, so it is left for its own table.
    while owing := [each for each in table.everyone() if each.due and each.due[0].scene == page_scene]:
        table.answer(owing[0].id)
    return "roll the rest"


def drop(table: AnyTable, who: str) -> str:
    title = table.rules.prompt(table, table.take_due(who)).title
    table.say("The referee waives a roll for ", table.person(who), f": {title}")
    return f"waive {title}"
