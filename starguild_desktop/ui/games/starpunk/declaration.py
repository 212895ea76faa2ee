"""What Starpunk’s forms for a roll share."""

from collections.abc import Sequence

from starguild_desktop.rules.games.starpunk import resolve, rolls
from starguild_desktop.rules.games.starpunk.prompts import EXACT
from starguild_desktop.rules.games.starpunk.scenes import DueRoll
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.play.declaration import Declaration
from starguild_desktop.ui.widgets.labels import explain

BARS_SHOWN = 4


class StepsForm(Declaration[StarpunkContext]):
    """A form that declares one or more of Starpunk's rolls."""

    def __init__(self, context: StarpunkContext, verb: str, option: str = "") -> None:
        resolve.require_settled(context.table())
        super().__init__(context, verb, option)
        explain(
            self.face, "Each face in turn, with an ace’s next roll straight after it: 8 3 2. Or =13, a total."
        )

    def doer(self) -> str:
        """Whose action it would be, if it is anyone's."""
        return ""

    def show_steps(
        self, table: StarpunkTable, steps: Sequence[DueRoll], bars: Sequence[str] = (), otherwise: str = ""
    ) -> None:
        steps = [step for step in steps if not rolls.stale(table, step)]
        steps[:1] = [rolls.with_modifier(each, self.face.modifier(several=True)) for each in steps[:1]]
        if len(steps) > 1 and steps[0].target and len({step.target for step in steps}) == 1:
            asked = [rolls.asked_together(table, self.option, steps)]
            unseen = 0
        else:
            asked = [rolls.asked(table, step) for step in steps[:BARS_SHOWN]]
            unseen = len(steps) - BARS_SHOWN
        self.odds.show_bars([(each.odds, each.title, f"{each.working} {EXACT}") for each in asked])
        more = f" And {unseen} more." if unseen > 0 else ""
        working = f"{asked[0].name}: {asked[0].working}{more}" if asked else otherwise
        self.show_roll(asked[0].dice if asked else "", working, bars)
