"""The party's chance at every level and number of its foes, refined a little at a time."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.play.odds.forecast import PARTY_COUNTED, Draw, Lineup, Result, Steps, Tally
from starguild_desktop.rules.play.ruleset import Ruleset
from starguild_desktop.rules.play.scene import Side
from starguild_desktop.rules.play.table import AnyTable, T
from starguild_desktop.rules.play.tuning import Fight, Tuning

DIFFICULTIES = {"easy": 0.9, "even": 0.5, "deadly": 0.25}
MARGIN = 0.03  # every cell is played until its chance is known this well
FIGHTS = 2000  # for the chosen cell, whose cost is told too
_FIRST = 40  # fights before a figure is shown
_BATCH = 10
_NEAR = 0.05  # a chance this close to the one asked for is as good as any
_TOO_FAR = 0.12


def party_of(table: T, rules: Ruleset[T]) -> list[Document]:
    found = (table.document(Document, who) for who in table.active_ids(rules.character)[:PARTY_COUNTED])
    return list(filter(None, found))


def meeting(table: AnyTable, rules: Ruleset[AnyTable], card: Document) -> Steps[AnyTable]:
    """Return a table on which the party meets that card, in a scene that is never stored."""
    assert rules.forecaster
    table = table.for_playing_out(table.dice)
    table.scene = rules.forecaster.arena(card)(id="meeting", name="Meeting")
    for each in (*rules.forecaster.opponents(table, party_of(table, rules)), card):
        rules.join(table, each)
        yield
    if not card.game_wide:  # one of the cast may be loyal
        table.scene = table.scene.with_participant(card.id, side=Side.FOES)
    return table


class Grid:
    """A `Tally` for each way to tune a scene. Refuses, as it works, where no forecast applies."""

    def __init__(
        self,
        table: AnyTable,
        rules: Ruleset[AnyTable],
        seeded: Callable[[], Draw],
        held: Collection[str] = (),
        struck: str = "",
    ) -> None:
        """Set up the grid. `seeded` gives the same numbers each time, so that a fight keeps its figures."""
        self.tuning = Tuning(table, rules, held)
        self.chosen = self.tuning.now
        self.cells: dict[Fight, Tally] = {}
        self._table = table.for_playing_out(table.dice)
        self._rules = rules
        self._seeded = seeded
        self._struck = struck
        self._added: list[str] = []
        self._lineups: dict[int, Lineup] = {}
        self._playing: dict[Fight, Iterator[Result]] = {}

    @property
    def fights(self) -> list[Fight]:
        return [Fight(level, number) for number in self.tuning.numbers for level in self.tuning.levels]

    def tally(self, fight: Fight) -> Tally | None:
        """Return the fight's tally, or None until it has been played often enough to say something."""
        found = self.cells.get(fight)
        return found if found and found.fights >= _FIRST else None

    def _open(self, fight: Fight) -> Steps[None]:
        """Prepare a fight's cell for play.

        All the cells at one level share a lineup, which has the most foes.
        """
        crowd = [each.id for each in self.tuning.crowd]
        while len(crowd) + len(self._added) < max(fight.number, self.tuning.numbers[-1]):
            self._added.append(self.tuning.one_more(self._table))
            self._lineups.clear()
            yield
        if fight.level not in self._lineups:
            assert self._rules.forecaster
            table = self._table.for_playing_out(self._table.dice)
            yield from self.tuning.to_level(table, fight.level, self._added)
            self._lineups[fight.level] = yield from self._rules.forecaster.lineup(table, self._struck)
        lineup = self._lineups[fight.level]
        self._playing[fight] = lineup.play(self._seeded(), {*(crowd + self._added)[fight.number :]})
        self.cells[fight] = Tally(lineup)

    def _play(self, fight: Fight) -> Steps[None]:
        if fight not in self.cells:
            yield from self._open(fight)
        tally = self.cells[fight]
        for result in islice(self._playing[fight], _BATCH):
            tally.add(result)
            yield

    def _refine(self, fight: Fight, enough: Callable[[Tally], bool]) -> Steps[None]:
        """Play the fight until its tally satisfies `enough`.

        The chosen cell may change at any time, and is played first whenever it has no figure.
        """
        while not (fight in self.cells and enough(self.cells[fight])):
            yield from self._play(fight if self.tally(self.chosen) else self.chosen)

    def refine_chosen(self) -> Steps[None]:
        while not ((tally := self.cells.get(self.chosen)) and tally.fights >= FIGHTS):
            yield from self._play(self.chosen)

    def sketch_chosen(self) -> Steps[None]:
        yield from self._refine(self.chosen, lambda tally: tally.fights >= _FIRST)

    def _sketch(self) -> Steps[None]:
        yield from self._refine(self.chosen, lambda tally: tally.fights >= 5 * _FIRST)
        for fight in sorted(self.fights, key=self._distance):
            yield from self._refine(fight, lambda tally: tally.fights >= _FIRST)

    def refine_all(self) -> Steps[None]:
        """Get a rough figure for every cell, and then refine each to its margin, the nearest first."""
        yield from self._sketch()
        for fight in sorted(self.fights, key=self._distance):
            yield from self._refine(fight, lambda tally: tally.error <= MARGIN)

    def work(self) -> Steps[None]:
        yield from self.refine_all()
        yield from self.refine_chosen()

    def _distance(self, fight: Fight) -> tuple[int, int]:
        return abs(fight.number - self.chosen.number), abs(fight.level - self.chosen.level)

    def find(self, difficulty: str) -> Steps[Fight]:
        """Find the fight of that difficulty whose number of foes changes least.

        If no fight is near enough to the difficulty, return the nearest.
        """

        def gap(fight: Fight) -> float:
            return self.cells[fight].chance - wanted

        def settled(tally: Tally) -> bool:
            return tally.error <= MARGIN or abs(tally.chance - wanted) > _NEAR + tally.error

        wanted = DIFFICULTIES[difficulty]
        yield from self._sketch()
        for number in sorted(self.tuning.numbers, key=lambda each: abs(each - self.chosen.number)):
            row = [Fight(level, number) for level in self.tuning.levels]
            for fight in row:
                yield from self._refine(fight, settled)
            nearest = min(row, key=lambda fight: abs(gap(fight)))
            if abs(gap(nearest)) <= _NEAR:
                return nearest
        return min(self.fights, key=lambda fight: abs(gap(fight)))

    def require_near(self, found: Fight, difficulty: str) -> None:
        chance = self.cells[found].chance
        gap = chance - DIFFICULTIES[difficulty]
        if abs(gap) <= _TOO_FAR:
            return
        held = len(self.tuning.free) < len(self.tuning.foes)
        advice = f"Try {'stronger' if gap > 0 else 'weaker'} foes{', or let go of those held fixed' * held}."
        if self.tuning.foes and not self.tuning.free:
            raise Refusal(f"This fight is not {difficulty}, and every foe is held fixed. {advice}")
        nearest = f"The nearest is {self.tuning.words(found)}: {percent(chance)}."
        raise Refusal(f"No level or number makes this fight {difficulty}. {nearest} {advice}")

    def rough(self) -> set[Fight]:
        return {fight for fight, tally in self.cells.items() if tally.error > MARGIN}

    def points(self) -> dict[Fight, int]:
        """Return each known chance as a percentage from 1 to 99, since a simulation shows nothing to be
        certain.
        """
        known = ((fight, tally) for fight, tally in self.cells.items() if tally.fights >= _FIRST)
        return {fight: min(max(round(100 * tally.wins / tally.fights), 1), 99) for fight, tally in known}


def as_it_stands(
    table: AnyTable, rules: Ruleset[AnyTable], draw: Draw, struck: str = "", margin: float = MARGIN
) -> Iterator[Tally | None]:
    """Yield an ever better tally for the scene as it stands, or None until there is a figure."""
    assert rules.forecaster
    lineup = yield from rules.forecaster.lineup(table.for_playing_out(table.dice), struck)
    tally = Tally(lineup)
    for result in lineup.play(draw, ()):
        tally.add(result)
        yield tally if tally.fights >= _FIRST else None
        if not tally.fights % _FIRST and tally.error <= margin:
            return
