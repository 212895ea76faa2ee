"""How a Starpunk chase will end."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.games.starpunk import playing_out
from starguild_desktop.rules.games.starpunk.scenes import Chase, Side
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.play.estimates import error_words, estimate
from starguild_desktop.rules.play.prompt import Share
from starguild_desktop.services.system.dice import RandomDice
from starguild_desktop.ui.play.ending_bar import EndingBar
from starguild_desktop.ui.widgets.labels import Chip, explain
from starguild_desktop.ui.widgets.time_sliced_task import TimeSlicedTask

PLAYED_OUT = 150
_SETTLED = 300  # milliseconds without a key, before the work begins


class Ending(EndingBar):
    """The odds that the prey escapes, from chases that are played out between key presses."""

    def __init__(self, page: QWidget) -> None:
        super().__init__()
        self.task = TimeSlicedTask(page, self._draw)
        self.brief = Chip()  # in place of the bar, when the track needs its room
        self._crowded = False
        self._position: object = None
        self._fills = ("party", "foes")
        self._escaped = self._played = 0

    def show_table(self, table: StarpunkTable, *, crowded: bool) -> None:
        scene = table.scene
        running = isinstance(scene, Chase) and not scene.outcome and all(map(table.running, Side))
        self._crowded = crowded and running
        self.setVisible(running and not crowded)
        own = [table.craft(key) or table.person(key) for key in scene.needs()]
        position = (scene.but(notes="", shown=()), table.house, own) if running else None
        if position != self._position:
            self._position = position
            self._escaped = self._played = 0
            self._fills = (
                ("party", "foes") if getattr(scene, "prey", None) is Side.PARTY else ("foes", "party")
            )
            self.task.run(self._play_out(table) if running else None, after=_SETTLED)
        self._draw()

    def _play_out(self, table: StarpunkTable) -> Iterator[None]:
        dice = RandomDice(1)  # so that the same position always gives the same figures
        for _ in range(PLAYED_OUT):
            trial = table.for_playing_out(dice)
            yield from playing_out.play_out(trial)
            self._played += 1
            self._escaped += playing_out.escapes(trial)
            yield

    def _draw(self) -> None:
        if self._played < 20:
            self.brief.say("")
            self.show_ending("How it ends from here (simulating)", [], playing_out.ASSUMED)
            return
        chance = estimate(self._escaped, self._played)
        shares = [
            Share("The prey escapes", chance, self._fills[0]),
            Share("It is stopped", 1 - chance, self._fills[1]),
        ]
        title = f"How it ends from here ({error_words(self._escaped, self._played)})"
        self.show_ending(title, shares, f"From {self._played:,} chases. {playing_out.ASSUMED}")

        self.brief.say(f"Escapes {percent(chance)}" if self._crowded else "")
        explain(self.brief, f"{title}. {playing_out.ASSUMED}")
