"""A scene's forecast, from which it can be tuned."""

import json
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.play import tuning
from starguild_desktop.rules.play.tuning import Fight, Tuning
from starguild_desktop.services.party import forecasts
from starguild_desktop.ui.forecast.panel import ForecastPanel
from starguild_desktop.ui.play.actions.action_form import ActionForm
from starguild_desktop.ui.play.context import AnyContext, X
from starguild_desktop.ui.widgets.buttons import Choices
from starguild_desktop.ui.widgets.labels import Label
from starguild_desktop.ui.widgets.layout import column, holding, row


class SceneForecast(QFrame):
    """The forecast panel, with a chip for each kind of foe that can be held fixed."""

    def __init__(self, context: AnyContext, struck: Callable[[], str]) -> None:
        super().__init__()
        self._context = context
        self._struck = struck
        self._picking: Fight | None = None
        self._spread: object = None
        self.holds = Choices(self._hold)
        self._holding = holding(row(Label("Hold fixed", "muted"), (self.holds, 1)))
        self.panel = ForecastPanel(
            forecasts.forecaster_of(context.play), self._pick, self._holding, wide=True
        )
        self.setLayout(column(self.panel))
        self.setFocusProxy(self.panel)

    def _cast(self) -> set[str]:
        return forecasts.cast_among_foes(self._context.table(), self._context.play)

    def _switched(self, way: str) -> set[str]:
        """Return the kinds that the referee has "held", or has "let go"."""
        return set(json.loads(self._context.workspace.recall(f"{way}/{self._context.scene_id}", "[]")))

    def held(self) -> set[str]:
        cast = self._cast()
        return (cast - self._switched("let go")) | (self._switched("held") - cast)

    def _hold(self, kind: str) -> None:
        way = "let go" if kind in self._cast() else "held"
        switched = json.dumps(sorted(self._switched(way) ^ {kind}))
        self._context.workspace.remember(f"{way}/{self._context.scene_id}", switched)
        self.refresh()

    def _pick(self, fight: Fight) -> None:
        context = self._context
        before = Tuning(context.table(), context.play.rules, self.held())
        if fight == before.now:
            self.panel.choose(fight)
            return
        self._picking = fight
        self._spread = before.spread
        try:
            context.act(tuning.tune, context.play.rules, fight, self.held())
        finally:
            self._picking = None
        moved = fight.level != before.now.level and any(not each.stock for each in before.free)
        lasting = " One of the cast has that level in every scene." if moved else ""
        context.shell.tell(f"Now {before.words(fight)}.{lasting} Undo takes that back.")

    def refresh(self) -> None:
        context = self._context
        table = context.table()
        held = self.held()
        now = Tuning(table, context.play.rules, held)
        kinds = list(dict.fromkeys(each.kind for each in now.foes))
        self._holding.setVisible(len(kinds) > 1 or not now.free or not now.foes[0].stock)
        self.holds.offer(kinds, *held)
        struck = self._struck()
        grounds = [*forecasts.scene_grounds(context.play, table.scene), held, struck]
        if self._picking == now.now and self._spread == now.spread:
            self.panel.keep_for(grounds, now.now)
        else:
            self.panel.show_forecast(
                grounds, partial(forecasts.of_scene, context.play, table.scene, held, struck)
            )


class ForecastForm(ActionForm[X]):
    """A form with the forecast of a scene, over whatever else the action panel shows."""

    hints = ("Arrows another fight", "Enter pick it", "Esc close")

    def __init__(self, context: X, struck: Callable[[], str]) -> None:
        super().__init__(context)
        self.title.setText("Forecast from here")
        self.forecast = SceneForecast(context, struck)
        self._turn = context.table().scene.turn_now()
        head = row(self.title, None, self.close_button("Close", "quiet"))
        self.setLayout(column(head, self.problem, self.forecast, gap=2))
        self.setFocusProxy(self.forecast)

    def refresh(self) -> bool:
        """Redraw the forecast, or return False to close it once play has gone on."""
        if self.context.table().scene.turn_now() != self._turn:
            return False
        self.forecast.refresh()
        return True
