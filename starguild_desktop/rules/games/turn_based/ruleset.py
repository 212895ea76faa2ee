"""A turn-based game, as shared play sees it."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from starguild_desktop.rules.documents import Document, Span
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.turn_based import chase, prompts, turns, views
from starguild_desktop.rules.games.turn_based.dealings import TurnDealings
from starguild_desktop.rules.games.turn_based.encounter import MOST_MEMBERS, Encounter, NoScene
from starguild_desktop.rules.games.turn_based.forecast import TurnForecaster
from starguild_desktop.rules.games.turn_based.packs import TurnPack
from starguild_desktop.rules.games.turn_based.people import CastPerson, Gauge, NonPlayer, Person, TurnCampaign
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable, PersonRules, TurnTable
from starguild_desktop.rules.play import levels
from starguild_desktop.rules.play.prompt import Prompt, Reply
from starguild_desktop.rules.play.public import Row, Turns
from starguild_desktop.rules.play.questions import Question
from starguild_desktop.rules.play.ruleset import Ruleset
from starguild_desktop.rules.play.scene import Participant
from starguild_desktop.rules.story.cast import CastMember


class _Table(TurnTable[Any, Any]):
    """A table at which a chase goes on as its rolls are made."""

    def finish(self) -> None:
        super().finish()
        while chase.carry_on(self):
            super().finish()


class TurnRuleset(Ruleset[AnyTurnTable]):
    """Joins the shared verbs and pages to any game whose people take turns and owe single rolls."""

    between_scenes = NoScene
    most_in_a_scene = MOST_MEMBERS

    def __init__(self, people: PersonRules[Any, Any]) -> None:
        self.people = people
        self.character = people.character
        self.cast = people.cast
        self.dealings = TurnDealings(people)
        self.creation = people.creation
        self.old_numbers = people.old_numbers
        self.table = partial(_Table, people)
        self.forecaster = TurnForecaster(people, people.quick_blows) if people.quick_blows else None

    def merged(self, packs: Sequence[TurnPack]) -> TurnPack:
        return self.people.pack.merged(packs)

    def marks(self, table: AnyTurnTable, who: str) -> Sequence[tuple[str, str]]:
        return self.people.marks(table.person(who), table.campaign)

    def row_chips(self, table: AnyTurnTable, member: Any) -> tuple[tuple[str, str], ...]:
        return self.people.conditions(member, table.campaign)

    def gauges(self, table: AnyTurnTable, who: str) -> Sequence[Gauge]:
        return self.people.gauges(table.person(who), table.campaign)

    def after_new_rules(self, table: AnyTurnTable, before: object) -> str:
        return self.people.after_new_rules(table, before)

    def questions(self, campaign: TurnCampaign) -> Sequence[Question]:
        return self.people.questions(campaign)

    def lift(self, table: AnyTurnTable, who: str) -> CastMember | None:
        return turns.lift(table, who)

    def wind_up(self, table: AnyTurnTable) -> None:
        turns.end(table)

    def ending(self, table: AnyTurnTable) -> Sequence[str | Span]:
        seen = not any(each.hidden for each in table.scene.members)
        return [(seen and table.scene.has_turns and turns.victor(table)) or table.scene.status()]

    def sheet(self, table: AnyTurnTable, document: Document, level: int | None) -> Sheet | None:
        if isinstance(document, Encounter):
            return views.scene_sheet(table)
        if isinstance(document, NonPlayer):
            if document.game_wide and level is not None:
                document = document.model_copy(update={"level": level})
            sheet = self.people.sheet(document, table.campaign)
            return replace(
                sheet, subtitle=" · ".join(filter(None, (levels.words(document.level), sheet.subtitle)))
            )
        if isinstance(document, Person):
            return self.people.sheet(document, table.campaign)
        return None

    def for_paper(self, table: AnyTurnTable, character: Person, sheet: Sheet) -> Sheet:
        return self.people.for_paper(character, sheet, table.campaign)

    def party_sheet(self, table: AnyTurnTable) -> Sheet:
        return views.party_sheet(table)

    def public_rows(self, table: AnyTurnTable, seen: Container[str]) -> Sequence[Row]:
        return views.public_rows(table)

    def public_status(self, table: AnyTurnTable, seen: Container[str], shown_round: int) -> Sequence[str]:
        return [views.public_status(table, shown_round)]

    def turns(self, table: AnyTurnTable) -> Turns:
        return views.turns(table)

    def pending(self, table: AnyTurnTable, who: str = "", modifier: int = 0) -> Prompt | None:
        return prompts.awaited(table, who, modifier)

    def waiting(self, table: AnyTurnTable) -> Sequence[object]:
        return prompts.waiting(table)

    def answer(self, table: AnyTurnTable, prompt: Prompt, reply: Reply) -> str:
        return prompts.answer(table, prompt, reply)

    def drop(self, table: AnyTurnTable, prompt: Prompt) -> str:
        return prompts.drop(table, prompt)

    def in_order(self, table: AnyTurnTable) -> Sequence[str]:
        return [person.id for person in table.present()]

    def seat_party(self, table: AnyTurnTable) -> None:
        if party := table.party():
            turns.add_characters(table, [person.id for person in party[: MOST_MEMBERS // 2]])

    def join(
        self,
        table: AnyTurnTable,
        source: Document,
        count: int = 1,
        *,
        hidden: bool = False,
        level: int | None = None,
    ) -> str:
        if isinstance(source, CastPerson):
            return turns.add_cast(table, source, hidden=hidden)
        if isinstance(source, NonPlayer):
            return turns.add_npcs(
                table, source, count, hidden=hidden, level=source.level if level is None else level
            )
        return turns.add_characters(table, [source.id], hidden=hidden)

    def take_out(self, table: AnyTurnTable, who: str) -> None:
        turns.take_out(table, who)

    def after_hiding(self, table: AnyTurnTable) -> None:
        if table.scene.holds(table.scene.turn) and not table.scene.ended:
            turns.show_turn(table)  # revealed on their own turn, they are shown to have it

    def level_of(self, table: AnyTurnTable, who: str) -> int | None:
        person = table.find(who)
        return (
            person.level if isinstance(person, NonPlayer) and not table.scene.member(who).name_only else None
        )

    def set_level(self, table: AnyTurnTable, who: str, level: int) -> None:
        table.put(table.person(who).but(level=level))

    def card_of(self, table: AnyTurnTable, who: str) -> Document:
        card: Document = table.person(who).unharmed()
        return card

    def has_acted(self, table: AnyTurnTable, who: str) -> bool:
        return who in table.scene.acted

    def put_off_turn(self, table: AnyTurnTable) -> None:
        turns.next_turn(table)

    def interrupt(self, table: AnyTurnTable, who: str) -> None:
        turns.interrupt(table, who)

    def gather(self, table: AnyTurnTable, lead: str) -> None:
        turns.gather(table, lead)

    def seat_name(self, table: AnyTurnTable, row: Participant, label: str) -> None:
        turns.seat_name(table, row, label)

    def relabel(self, table: AnyTurnTable, who: str, label: str) -> None:
        table.put(table.person(who).but(name=label))
