"""A turn-based game, as shared play sees it."""

from collections.abc import Container, Sequence
from functools import partial
from typing import Any

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.turn_based import turns, views
from starguild_desktop.rules.games.turn_based.encounter import MOST_MEMBERS, Encounter, NoScene
from starguild_desktop.rules.games.turn_based.packs import TurnPack
from starguild_desktop.rules.games.turn_based.people import NonPlayer, Person, PlayerCharacter
from starguild_desktop.rules.games.turn_based.table import AnyTurnTable, PersonRules, TurnTable
from starguild_desktop.rules.play.prompt import Prompt, Reply
from starguild_desktop.rules.play.public import Row, Turns
from starguild_desktop.rules.play.ruleset import Ruleset


class TurnRuleset(Ruleset[AnyTurnTable]):
    """Joins the shared verbs and pages to any game whose people take turns and owe single rolls."""

    between_scenes = NoScene
    most_in_a_scene = MOST_MEMBERS

    def __init__(self, people: PersonRules[Any, Any]) -> None:
        self.people = people
        self.character = people.character
        self.old_numbers = people.old_numbers
        self.table = partial(TurnTable, people)

    def merged(self, packs: Sequence[TurnPack]) -> TurnPack:
        return self.people.pack.merged(packs)

    def sheet(self, table: AnyTurnTable, document: Document, level: int) -> Sheet | None:
        if isinstance(document, Encounter):
            return views.scene_sheet(table)
        if isinstance(document, Person):
            return self.people.sheet(document, table.campaign)
        return None

    def party_sheet(self, table: AnyTurnTable) -> Sheet:
        return views.party_sheet(table)

    def public_rows(self, table: AnyTurnTable, seen: Container[str]) -> Sequence[Row]:
        return views.public_rows(table)

    def public_status(self, table: AnyTurnTable, seen: Container[str], shown_round: int) -> Sequence[str]:
        return [views.public_status(table, shown_round)]

    def turns(self, table: AnyTurnTable) -> Turns:
        return views.turns(table)

    def pending(self, table: AnyTurnTable, who: str = "") -> Prompt | None:
        # `who` may be a draft, and so not yet one of the party.
        owing = {each.id: each for each in (table.find(who), *table.everyone()) if each and each.due}
        if not owing:
            return None
        person = next(iter(owing.values()))
        roll = self.people.prompt(table, person.due[0])
        return Prompt(
            roll.title,
            person.name,
            f"{roll.pool} or total" if roll.pool.count > 1 else f"d{roll.pool.sides} face",
            roll.working,
            roll.outcomes,
            key=(person.id, person.due),
            roller=person.id,
            scene=person.due[0].scene if isinstance(person, PlayerCharacter) else table.scene_id,
            rulings=roll.rulings,
            more=sum(len(each.due) for each in owing.values()) - 1,
        )

    def answer(self, table: AnyTurnTable, prompt: Prompt, reply: Reply) -> str:
        title = table.answer(prompt.roller, reply.typed, reply.ruling).title
        if not reply.the_rest:
            return f"{'rule on' if reply.ruling else 'roll'} {title}"
        # A roll from another scene may name someone who is only there, so it is left for its own table.
        while owing := [
            each for each in table.everyone() if each.due and each.due[0].scene == table.scene_id
        ]:
            table.answer(owing[0].id)
        return "roll the rest"

    def drop(self, table: AnyTurnTable, prompt: Prompt) -> str:
        table.take_due(prompt.roller)
        table.say(table.person(prompt.roller), f"’s roll is dropped: {prompt.title}", secret=True)
        return f"drop {prompt.title}"

    def name_of(self, table: AnyTurnTable, who: str) -> str:
        person = table.find(who)
        return person.name if person else "Someone missing"

    def seat_party(self, table: AnyTurnTable) -> None:
        if party := table.party():
            turns.add_characters(table, [person.id for person in party[: MOST_MEMBERS // 2]])

    def join(
        self, table: AnyTurnTable, source: Document, count: int = 1, *, hidden: bool = False, level: int = 0
    ) -> str:
        if isinstance(source, NonPlayer):
            return turns.add_npcs(table, source, count, hidden=hidden)
        return turns.add_characters(table, [source.id], hidden=hidden)

    def take_out(self, table: AnyTurnTable, who: str) -> None:
        turns.take_out(table, who)

    def after_hiding(self, table: AnyTurnTable) -> None:
        if table.scene.holds(table.scene.turn) and not table.scene.ended:
            turns.give_turn(table, table.scene.turn)  # revealed on their own turn, they are shown to have it
