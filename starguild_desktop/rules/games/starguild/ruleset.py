"""Starguild, as shared play sees it."""

from collections.abc import Sequence
from typing import Any

from starguild_desktop.rules.documents import Document, Entry
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.games.starguild import players, prompts, resolve, roster, turns
from starguild_desktop.rules.games.starguild.cards import character_sheet, npc_card
from starguild_desktop.rules.games.starguild.character import Character
from starguild_desktop.rules.games.starguild.content import Content
from starguild_desktop.rules.games.starguild.npc import Npc
from starguild_desktop.rules.games.starguild.party_sheet import party_sheet
from starguild_desktop.rules.games.starguild.scene_sheet import scene_sheet
from starguild_desktop.rules.games.starguild.scenes import MEMBER_LIMIT, Fight, Freeplay, StarguildScene
from starguild_desktop.rules.games.starguild.table import StarguildTable
from starguild_desktop.rules.play.prompt import Prompt, Reply
from starguild_desktop.rules.play.public import PublicView
from starguild_desktop.rules.play.ruleset import Ruleset

PARTY_JOINS = 8  # a larger party is added to a new scene by hand
AnyStarguildTable = StarguildTable[Any]


class StarguildRuleset(Ruleset[AnyStarguildTable]):
    """Joins the shared verbs and pages to Starguild's own procedures."""

    table = StarguildTable
    character = Character
    between_scenes = Freeplay
    most_in_a_scene = MEMBER_LIMIT

    def merged(self, packs: Sequence[Content]) -> Content:
        return Content.merged(packs)

    def sheet(self, table: AnyStarguildTable, document: Document, level: int) -> Sheet | None:
        match document:
            case Character():
                return character_sheet(document, table.house)
            case Npc():
                return npc_card(document, level, table.house)
            case StarguildScene():
                return scene_sheet(table)
        return None

    def party_sheet(self, table: AnyStarguildTable) -> Sheet:
        return party_sheet(table)

    def public_view(self, table: AnyStarguildTable, log: Sequence[Entry]) -> PublicView:
        return players.public_view(table, table.campaign.name, [each.id for each in table.party(12)], log)

    def pending(self, table: AnyStarguildTable, who: str = "") -> Prompt | None:
        return prompts.awaited(table)

    def answer(self, table: AnyStarguildTable, prompt: Prompt, reply: Reply) -> str:
        return resolve.answer(table, prompts.typed_face(reply, 20), hurry=reply.the_rest)

    def drop(self, table: AnyStarguildTable, prompt: Prompt) -> str:
        return resolve.drop(table)

    def name_of(self, table: AnyStarguildTable, who: str) -> str:
        return table.actor(who).name

    def seat_party(self, table: AnyStarguildTable) -> None:
        if 0 < len(table.party_ids()) <= PARTY_JOINS:
            roster.add_characters(table, table.party_ids())

    def join(
        self,
        table: AnyStarguildTable,
        source: Document,
        count: int = 1,
        *,
        hidden: bool = False,
        level: int = 0,
    ) -> str:
        if isinstance(source, Npc):
            return roster.add_npcs(table, source, level, count, hidden=hidden)
        return roster.add_characters(table, [source.id], hidden=hidden)

    def take_out(self, table: AnyStarguildTable, who: str) -> None:
        roster.take_out(table, who)

    def after_hiding(self, table: AnyStarguildTable) -> None:
        if isinstance(table.scene, Fight):
            turns.show_turn(table)

    def release(self, table: AnyStarguildTable, holder: Document, doomed: Document) -> None:
        # Between scenes a character is not a member, and still may owe a die.
        if isinstance(holder, Freeplay) and isinstance(doomed, Character):
            table.turn_to(holder)
            table.delete(doomed)
            roster.take_out(table, doomed.id)
            table.store(doomed)  # other scenes have yet to log their name
        else:
            super().release(table, holder, doomed)
