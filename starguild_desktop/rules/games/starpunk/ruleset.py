"""Starpunk, as shared play sees it."""

from collections.abc import Container, Sequence
from dataclasses import replace

from starguild_desktop.rules.dice import parse_faces
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.documents.totals import counted, number
from starguild_desktop.rules.games.starpunk import players, resolve, rolls, roster, sheets
from starguild_desktop.rules.games.starpunk.content import Content
from starguild_desktop.rules.games.starpunk.craft import Craft, Ship
from starguild_desktop.rules.games.starpunk.people import Hero, Person
from starguild_desktop.rules.games.starpunk.scenes import MOST_UNITS, Battle, Chase, Downtime, DueRoll
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.play.prompt import Prompt, Reply
from starguild_desktop.rules.play.public import Row, Turns
from starguild_desktop.rules.play.ruleset import Ruleset

EXACT = "Exact, before any Benny, Soak or critical."


def _offer(table: StarpunkTable, step: DueRoll, prompt: Prompt) -> Prompt:
    """A roll that a Benny could better, or wounds that one could soak."""
    person = rolls.roller(table, step)
    benny = f"a Benny, {person.bennies if person else 0} left"
    prompt = replace(prompt, dice="", drop="")
    if step.best is None:
        name = f"{prompt.name} is about to take {counted(step.amount, 'wound')}"
        return replace(prompt, name=name, accept="Take it", spend=f"Soak: {benny}")
    return replace(
        prompt,
        name=f"{prompt.name} has {number(step.best.totals[0])}: {resolve.result_words(step, step.best)}",
        working=step.best.working,
        caption="A fresh roll; the better one is kept",
        accept="Keep it",
        spend=f"Roll again: {benny}",
    )


class StarpunkRuleset(Ruleset[StarpunkTable]):
    """Joins the shared verbs and pages to Starpunk's own procedures."""

    table = StarpunkTable
    character = Hero
    between_scenes = Downtime
    most_in_a_scene = MOST_UNITS
    old_numbers = players.OLD_NUMBERS

    def merged(self, packs: Sequence[Content]) -> Content:
        return Content.merged(packs)

    def sheet(self, table: StarpunkTable, document: Document, level: int) -> Sheet | None:
        match document:
            case Person():
                return sheets.person_sheet(document)
            case Craft():
                return sheets.craft_sheet(document, table.crew_of(document))
            case Chase() | Battle():
                return sheets.scene_sheet(table)
        return None

    def party_sheet(self, table: StarpunkTable) -> Sheet:
        ships = [(ship, table.crew_of(ship)) for ship in table.every(Ship)]
        return sheets.crew_sheet(table.campaign.name, table.every(Hero), ships)

    def public_rows(self, table: StarpunkTable, seen: Container[str]) -> Sequence[Row]:
        return players.rows(table, seen)

    def public_status(self, table: StarpunkTable, seen: Container[str], shown_round: int) -> Sequence[str]:
        return [players.status(table, seen)]

    def turns(self, table: StarpunkTable) -> Turns:
        return players.turns(table)

    def pending(self, table: StarpunkTable, who: str = "") -> Prompt | None:
        step = resolve.awaited(table)
        if step is None:
            return None
        prompt = replace(rolls.asked(table, step), basis=EXACT, key=step, scene=table.scene_id)
        return _offer(table, step, prompt) if step.offered else prompt

    def answer(self, table: StarpunkTable, prompt: Prompt, reply: Reply) -> str:
        if reply.spend:
            return resolve.spend_benny(table)
        faces = parse_faces(reply.typed) if reply.typed.strip() else ()
        return resolve.answer(table, faces, hurry=reply.the_rest)

    def drop(self, table: StarpunkTable, prompt: Prompt) -> str:
        return resolve.drop(table)

    def name_of(self, table: StarpunkTable, who: str) -> str:
        return table.name(who)

    def seat_party(self, table: StarpunkTable) -> None:
        """If the crew has one ship that is not a wreck, it is there."""
        ships = [each for each in table.every(Ship) if not each.wrecked]
        if len(ships) == 1:
            self.join(table, ships[0])

    def join(
        self, table: StarpunkTable, source: Document, count: int = 1, *, hidden: bool = False, level: int = 0
    ) -> str:
        assert isinstance(source, Person | Craft)
        return roster.add(table, source, roster.usual_side(source), count, hidden=hidden)

    def take_out(self, table: StarpunkTable, who: str) -> None:
        roster.take_out(table, who)

    def after_hiding(self, table: StarpunkTable) -> None:
        acting = table.scene.find(table.scene.turn)
        if acting and not acting.hidden:
            table.set(seen_turn=acting.id)

    def release(self, table: StarpunkTable, holder: Document, doomed: Document) -> None:
        if isinstance(holder, Ship):
            table.store(holder.but(posts=tuple(post for post in holder.posts if post.person != doomed.id)))
        else:
            super().release(table, holder, doomed)
