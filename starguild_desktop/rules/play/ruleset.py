"""All that shared play asks of a game, and the verbs that are the same in every game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, Span
from starguild_desktop.rules.documents.entries import Chips, DeletedScene
from starguild_desktop.rules.documents.sheet import Sheet
from starguild_desktop.rules.play import effects
from starguild_desktop.rules.play.creation import Creation
from starguild_desktop.rules.play.dealings import Dealings
from starguild_desktop.rules.play.documents import Documents
from starguild_desktop.rules.play.forecast import Draw, Forecaster
from starguild_desktop.rules.play.levels import AS_WRITTEN
from starguild_desktop.rules.play.party_member import Gauge, PartyMember
from starguild_desktop.rules.play.prompt import Prompt, Reply
from starguild_desktop.rules.play.public import Rewordings, Row, Turns
from starguild_desktop.rules.play.questions import Question
from starguild_desktop.rules.play.scene import Participant, Scene
from starguild_desktop.rules.play.table import AnyTable, Sources
from starguild_desktop.rules.story.cast import CastMember, Connected, Relationship
from starguild_desktop.rules.story.pages import Adventure

T = TypeVar("T", bound=AnyTable)


class Outlook(NamedTuple):
    """The party's chance in a scene."""

    chance: float
    basis: str


def _keep_secrets(table: AnyTable, scene: Scene) -> None:
    """A scene's log outlasts it, and even the trash, so the campaign keeps who was secret there."""
    deleted = DeletedScene(scene=scene.id, secrets=table.secrets_of(scene))
    others = (each for each in table.campaign.deleted_scenes if each.scene != scene.id)
    table.campaign = table.campaign.but(deleted_scenes=(*others, deleted))


class Ruleset(ABC, Generic[T]):
    """One game, as the shared code sees it. A method that returns text is a verb, and names its undo step."""

    table: Callable[[Any, Sources[Any, Any]], T]
    character: type[PartyMember]  # the players' own
    cast: type[CastMember]
    dealings: Dealings[T]
    creation: Creation
    between_scenes: type[Scene]
    most_in_a_scene: int
    usual_level = AS_WRITTEN  # that of a card as it is stored
    forecaster: Forecaster[T] | None = None
    old_numbers: Rewordings = ()  # where the first release wrote an NPC's number into an entry's words

    @abstractmethod
    def merged(self, packs: Sequence[Any]) -> Any:
        """What those packs add up to."""

    def usual_sides(self, campaign: Any) -> int | None:
        """The sides of the D in 2D-2, in a game that writes its dice so."""
        return None

    def after_new_rules(self, table: T, before: Any) -> str:
        """A warning of what the change from those house rules has done to the characters, if anything."""
        return ""

    def questions(self, campaign: Any) -> Sequence[Question]:
        """What the Odds page offers besides bare dice. It opens on the first."""
        return ()

    def people_in(self, document: Document) -> Sequence[str]:
        """The names of those who have no document of their own, and exist only in this one."""
        if isinstance(document, Scene):
            aliases = (each.alias for each in document.participants if each.alias)
            return [*document.copy_names().values(), *aliases]
        return ()

    # The story

    @abstractmethod
    def marks(self, table: T, who: str) -> Sequence[tuple[str, str]]:
        """What play has left on a character, in words that the players may see, with their tone."""

    @abstractmethod
    def gauges(self, table: T, who: str) -> Sequence[Gauge]:
        """What a character has left to spend or to lose."""

    def prognosis(self, table: T, who: str) -> str:
        """When time will have healed them, in a game that says."""
        return ""

    def party_craft(self, table: T) -> Sequence[Document]:
        """Vehicles of theirs that have sheets of their own."""
        return ()

    def person_of(self, table: T, who: str) -> str:
        """Whom that row of a scene stands for: themselves, or a craft's pilot."""
        return who

    @abstractmethod
    def lift(self, table: T, who: str) -> CastMember | None:
        """That copy as one of the cast, to whom the scene now only refers. None for anyone else."""

    def unlisted_contacts(self, documents: Documents) -> Sequence[tuple[CastMember, Connected, Relationship]]:
        """Contacts who are still only words on a character's sheet, with whose they are, and what."""
        return ()

    def enrol(self, table: T, member: CastMember, was: str) -> None:
        """Store a newcomer to the cast, who was made from the card or the contact with the id `was`."""
        table.store(member)

    def outlook(self, table: T, draw: Draw) -> Iterator[Outlook | None]:
        """For a scene that the forecast does not cover. Long work that ends on its figure, or on none."""
        return iter(())

    @abstractmethod
    def wind_up(self, table: T) -> None:
        """The story moves on from a scene that is still being played."""

    def damaged(self, table: T) -> Sequence[tuple[str, str]]:
        """The party's craft that are the worse for wear: each one's name, and what is wrong."""
        return ()

    def ending(self, table: T) -> Sequence[str | Span]:
        """How the scene stands, or ended."""
        return [table.scene.status()]

    def new_evening(self, table: T) -> None:
        """What the game renews when the referee starts one."""

    def pass_days(self, table: T, days: int) -> str:
        return table.count_days(days)

    # Sheets

    @abstractmethod
    def sheet(self, table: T, document: Document, level: int | None) -> Sheet | None:
        """A scene's is asked for at its own table. Given a level, a stock card is shown at it."""

    @abstractmethod
    def party_sheet(self, table: T) -> Sheet: ...

    def for_paper(self, table: T, character: Any, sheet: Sheet) -> Sheet:
        """Their sheet unwounded, with boxes for a pencil, and the rules that a player needs in play."""
        return sheet

    def blank_sheet(self, table: T) -> Sheet | None:
        """Printing wipes its values, and rules lines under its empty sections."""
        return self.sheet(table, self.character(id="blank", name="Blank"), None)

    # What `PublicFilter` makes the player screen from

    @abstractmethod
    def public_rows(self, table: T, seen: Container[str]) -> Sequence[Row]:
        """Everyone, with no NPC's numbers. Whatever is counted over several people counts only the `seen`."""

    @abstractmethod
    def public_status(self, table: T, seen: Container[str], shown_round: int) -> Sequence[str | Span]: ...

    @abstractmethod
    def turns(self, table: T) -> Turns: ...

    def row_chips(self, table: T, member: CastMember) -> Chips:
        """Return the conditions that their row would show, if they were in a scene."""
        return member.marks()

    # The roll that waits

    @abstractmethod
    def pending(self, table: T, who: str = "", modifier: int = 0) -> Prompt | None:
        """Where several people have rolls waiting, that person's comes first. The odds count the modifier."""

    @abstractmethod
    def waiting(self, table: T) -> Sequence[object]:
        """The key of each `Prompt` that could be answered now."""

    @abstractmethod
    def answer(self, table: T, prompt: Prompt, reply: Reply) -> str: ...

    @abstractmethod
    def drop(self, table: T, prompt: Prompt) -> str: ...

    # Who is in a scene

    def in_order(self, table: T) -> Sequence[str]:
        """Those whom the digits choose."""
        return [each.id for each in table.scene.participants]

    @abstractmethod
    def seat_party(self, table: T) -> None:
        """Put into a new scene those who are usually there."""

    @abstractmethod
    def join(
        self, table: T, source: Document, count: int = 1, *, hidden: bool = False, level: int | None = None
    ) -> str:
        """The campaign's own come in once. Anything else is copied in, that many times."""

    def rejoin(self, table: T, character: PartyMember) -> None:
        """They are back, and this scene was prepared for the rest of the party."""
        self.join(table, character)

    @abstractmethod
    def take_out(self, table: T, who: str) -> None:
        """Play goes on without them, even if it was their turn or their roll."""

    def after_hiding(self, table: T) -> None:
        """Someone was hidden or revealed, which may change whose turn the players see."""

    def release(self, table: T, holder: Document, doomed: Document) -> None:
        """`holder` refers to a document that is being deleted."""
        if isinstance(holder, Scene) and doomed.id in holder.needs():
            table.turn_to(holder)
            self._leave(table, doomed.id)

    # Levels

    @abstractmethod
    def level_of(self, table: T, who: str) -> int | None:
        """Of that row of a scene. None if it has no NPC's numbers."""

    @abstractmethod
    def set_level(self, table: T, who: str, level: int) -> None:
        """Their harm stays, and nobody goes down or gets up by it."""

    @abstractmethod
    def card_of(self, table: T, who: str) -> Document:
        """A scene's own copy, as an unharmed card from which to make another."""

    # What `turn_taking` asks of a scene with turns

    @abstractmethod
    def has_acted(self, table: T, who: str) -> bool:
        """Whether their turn has gone by in this round."""

    @abstractmethod
    def put_off_turn(self, table: T) -> None:
        """Whoever has the turn is now delaying, so it passes."""

    @abstractmethod
    def interrupt(self, table: T, who: str) -> None:
        """Someone who was delaying takes their turn now. Whoever had it gets it back afterwards."""

    @abstractmethod
    def gather(self, table: T, lead: str) -> None:
        """Those who now share that one's turn move to their place in the order."""

    @abstractmethod
    def seat_name(self, table: T, row: Participant, label: str) -> None:
        """Give a row that is only a name its place in the order."""

    @abstractmethod
    def relabel(self, table: T, who: str, label: str) -> None:
        """Rename such a row."""

    # The same in every game
    def begin(self, table: T) -> str:
        self.seat_party(table)
        table.entries.clear()  # preparing a scene is not play
        return f"new {table.scene.kind}"

    def toggle_secret(self, table: T) -> str:
        table.campaign = table.campaign.but(secret_roll=not table.campaign.secret_roll)
        return f"make the next roll {'secret' if table.campaign.secret_roll else 'open'}"

    def hide(self, table: T, people: Sequence[str]) -> str:
        """Hide them all; or, if the first is hidden already, reveal them all."""
        named = self._named(table, people)
        hidden = not table.scene.participant(people[0]).hidden
        for who in people:
            table.scene = table.scene.with_participant(who, hidden=hidden)
        self.after_hiding(table)
        return f"{'hide' if hidden else 'reveal'} {named}"

    def set_alias(self, table: T, people: Sequence[str], alias: str, merge: str = "") -> str:
        for who in people:
            table.scene = table.scene.with_participant(who, alias=alias)
        table.merge = merge
        return f"change the alias of {self._named(table, people)}"

    def remove(self, table: T, people: Sequence[str]) -> str:
        named = self._named(table, people)
        for who in people:
            self._leave(table, who)
        return f"remove {named}"

    def delete(self, table: T, doomed: Document) -> str:
        """It leaves every scene in the same step."""
        for holder in table.referring_to(doomed.id):
            if isinstance(holder, Adventure):
                table.store(holder.without(doomed.id))
            else:
                self.release(table, holder, doomed)
        if isinstance(doomed, Scene) and doomed.begun:
            _keep_secrets(table, doomed)
        if isinstance(doomed, CastMember) and doomed.alias:
            others = (each for each in table.campaign.deleted_cast if each.who != doomed.id)
            table.campaign = table.campaign.but(deleted_cast=(*others, *doomed.disguises()))
        if table.campaign.on_show and table.campaign.on_show.id == doomed.id:
            table.campaign = table.campaign.but(on_show=None)
        table.delete(doomed)
        return f"delete {doomed.name or 'Unnamed'}"

    def _leave(self, table: T, who: str) -> None:
        table.say(table.who(who), " leaves", secret=True)
        effects.before_leaving(table, who, self.in_order(table))
        self.take_out(table, who)

    def _named(self, table: T, people: Sequence[str]) -> str:
        if not people:
            raise Refusal("Select someone first.")
        return table.name(people[0]) if len(people) == 1 else f"{len(people)} people"
