"""The scratch space that one action works in. Nothing is stored until its `Change` is committed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Generic, TypeVar

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice import Dice
from starguild_desktop.rules.documents import Change, Document, Entry, Span
from starguild_desktop.rules.documents.totals import Term
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.condition import Condition
from starguild_desktop.rules.games.starguild.house_rules import HouseRules
from starguild_desktop.rules.games.starguild.scenes import Fight, Scene
from starguild_desktop.rules.games.starguild.stats import Stats

S = TypeVar("S", bound=Scene)


class StarguildTable(Generic[S]):
    def __init__(
        self,
        scene: S,
        party: Mapping[str, Character],
        house: HouseRules,
        dice: Dice,
        new_id: Callable[[], str],
    ) -> None:
        self.scene = scene
        self.house = house
        self.dice = dice
        self.new_id = new_id
        self.amends = ""
        self._party = party
        self._changed: dict[str, Character] = {}
        self._log: list[Entry] = []

    def character(self, who: str) -> Character | None:
        return self._changed.get(who) or self._party.get(who)

    def put(self, character: Character) -> None:
        self._changed[character.id] = character

    def present(self, people: Iterable[str]) -> tuple[str, ...]:
        """Those of them who are still here. Outside a contest or fight, that is the whole party."""
        anyone = not self.scene.listed_as
        return tuple(who for who in people if self.scene.find(who) or (anyone and self.character(who)))

    def actor(self, who: str) -> Actor:
        member, character = self.scene.find(who), self.character(who)
        if character:
            actor = Actor.of_character(character, self.house)
        elif member:
            # A character whose record is unreadable stays in the scene with blank stats.
            stats = member.npc or Stats()
            actor = Actor(who, member.label, member.level, stats, self.house, condition=member.condition)
        else:
            raise Refusal("That person is no longer here.")
        if member is None:
            return actor
        effects = (
            [each for each in self.scene.effects if each.on == who] if isinstance(self.scene, Fight) else []
        )
        return replace(
            actor,
            hidden=member.hidden,
            alias=member.alias,
            check_terms=tuple(Term(each.checks, each.name) for each in effects),
            save_terms=tuple(Term(each.saves, each.name) for each in effects),
        )

    def actors(self) -> tuple[Actor, ...]:
        return tuple(self.actor(member.id) for member in self.scene.members)

    def set_condition(self, who: str, condition: Condition) -> None:
        if character := self.character(who):
            self.put(character.but(condition=condition))
        else:
            self.edit_member(who, condition=condition)

    def edit_member(self, who: str, **changes: object) -> None:
        self.scene = self.scene.with_member(self.scene.member(who).but(**changes))

    def say(self, *parts: str | Span | Actor, detail: str = "", secret: bool = False, ref: str = "") -> None:
        """Log a sentence. Naming anyone hidden makes it secret."""
        spans = tuple(
            part.span if isinstance(part, Actor) else Span(text=part) if isinstance(part, str) else part
            for part in parts
        )
        secret = secret or any(isinstance(part, Actor) and part.hidden for part in parts)
        self._log.append(Entry(spans=spans, detail=detail, scene=self.scene.id, secret=secret, ref=ref))

    def change(self, label: str, *, merge: str = "") -> Change:
        put: tuple[Document, ...] = (self.scene, *self._changed.values())
        return Change(label, put, log=tuple(self._log), amends=self.amends, merge=merge)
