"""Taking an advance, with the odds before and after."""

from PySide6.QtGui import QKeyEvent

from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.starpunk import creation
from starguild_desktop.rules.games.starpunk.people.persons import ATTRIBUTES, Hero
from starguild_desktop.rules.games.starpunk.stats import Die
from starguild_desktop.services import search
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starpunk.building.guide import success
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.widgets.boxes.fields import Entry
from starguild_desktop.ui.widgets.boxes.forms import Panel
from starguild_desktop.ui.widgets.buttons import ENTER, Button
from starguild_desktop.ui.widgets.labels import Label, remark
from starguild_desktop.ui.widgets.layout import column, row
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.views.filter_box import FilterBox
from starguild_desktop.ui.widgets.views.lists import Item, ItemList


class AdvanceForm(Panel):
    """A form in which Enter raises the chosen trait, until the advance is spent; and then takes it."""

    def __init__(self, context: StarpunkContext, hero: Hero) -> None:
        super().__init__()
        self._context = context
        self._hero = hero
        self._points = context.play.house.advance_points
        self.raised: list[str] = []
        self.setMinimumSize(theme.em(44), theme.em(36))
        self.list = ItemList("Traits")
        self.list.clicked.connect(lambda: attempt(self, self._raise))
        self.search = FilterBox("Which trait", self.list, self._show)
        self.status = Label(bold=True, wrap=True)
        self.note = Entry("Note", hint="Or something else, such as an Edge")
        heading = Label(f"Advance {len(hero.advances) + 1} for {hero.name}", size=theme.LARGE, bold=True)
        how = f"It raises one attribute, or buys {counted(self._points, 'point')} of skills. Enter picks."
        again = Button("Start again", self._clear, look="quiet")
        buttons = row(
            again, None, self.close_button("Cancel"), Button("Take it", self.submit, look="primary")
        )
        parts = (
            heading,
            remark(how),
            self.search,
            (self.list, 1),
            self.status,
            self.note,
            self.problem,
            buttons,
        )
        self.setLayout(column(*parts, margin=14))
        self.setFocusProxy(self.search)
        self._show()

    def _cost(self, *more: str) -> int:
        return creation.advance_cost(
            self._hero, [*self.raised, *more], self._context.play.content, self._points
        )

    def _item(self, now: Hero, trait: str) -> Item:
        after = creation.stepped(now, trait, 1)
        words = f"{now.die(trait).label} → {after.die(trait).label}"
        words += f". Succeeds {success(now, trait)} → {success(after, trait)}"
        fits = self._cost(trait) <= self._points
        return Item(
            trait,
            trait,
            (words,),
            counted(self._cost(trait) - self._cost(), "point"),
            "plain" if fits else "harm",
        )

    def _show(self) -> None:
        now = creation.advanced(self._hero, self.raised)
        traits = (*creation.skill_names(now, self._context.play.content), *ATTRIBUTES)
        found = [
            each
            for each in traits
            if now.die(each) is not Die.D12_9 and search.holds(each, self.search.text())
        ]
        self.list.show_items([self._item(now, each) for each in found], "".join(found[:1]))
        left = self._points - self._cost()
        words = f"{counted(left, 'point')} left." if left else "Enter takes it."
        if left < 0:
            words = f"That is {counted(-left, 'point')} too many. Enter takes it anyway, and records that."
        self.status.say(
            f"{', '.join(self.raised) or 'Nothing yet'}. {words}", "accent" if left < 0 else "text"
        )

    def _raise(self) -> None:
        if self.list.current:
            self.raised.append(self.list.current_id)
            self.search.clear()
            self.search.setFocus()
            self._show()

    def _clear(self) -> None:
        self.raised = []
        self._show()

    def accept(self) -> None:
        self._context.act(creation.advance, self._hero.id, self.raised, self.note.text())
        super().accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in ENTER
            and not self.note.hasFocus()
            and (self._cost() < self._points or self.search.text())
        ):
            attempt(self, self._raise)
        else:
            super().keyPressEvent(event)
