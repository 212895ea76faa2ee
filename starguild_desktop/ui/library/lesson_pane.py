"""The part of the wizard that teaches: what is pointed at, what it changes, and what the words mean."""

from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QAbstractItemView, QApplication, QFrame, QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.percent import percent
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.play.party_member import PartyMember
from starguild_desktop.services.party import new_characters
from starguild_desktop.services.party.lessons import Lessons, Shift
from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing.lines import LinesView
from starguild_desktop.ui.library.guide import StepView, WizardStep
from starguild_desktop.ui.play.context import AnyContext
from starguild_desktop.ui.widgets.boxes.fields import Spin
from starguild_desktop.ui.widgets.labels import Label, heading
from starguild_desktop.ui.widgets.layout import column, divider, holding, row, scrolling
from starguild_desktop.ui.widgets.styled_text import Run, plain
from starguild_desktop.ui.widgets.views.lists import Feed, Item
from starguild_desktop.ui.widgets.views.rows_view import RowsView

_SHIFTS_SHOWN = 5


class _Topic(NamedTuple):
    """What the keyboard or the mouse is on."""

    key: str = ""
    name: str = ""
    about: str = ""  # what it says of itself, beyond what is on show
    words: str = ""  # all its words, among which to look for terms


def _of_row(shown: object) -> _Topic:
    if isinstance(shown, Item):
        return _Topic(shown.id, plain(shown.paragraphs()[0]), shown.tip, f"{shown.words()} {shown.tip}")
    if isinstance(shown, Line):
        return _Topic(shown.key or shown.label, shown.label, shown.explanation, shown.explanation)
    return _Topic()


def shift_line(shift: Shift) -> Line:
    if shift.before is None:
        return Line(shift.words, percent(shift.after))
    tone = "good" if shift.after > shift.before else "harm"
    return Line(shift.words, f"{percent(shift.before)} → {percent(shift.after)}", tone=tone)


class LessonPane(QFrame):
    """It follows the keyboard and the mouse within a step, and over the preview."""

    def __init__(self, context: AnyContext) -> None:
        super().__init__()
        self._context = context
        self.lessons = Lessons(context.play)
        self._step: WizardStep | None = None
        self._view: StepView | None = None
        self._entered: tuple[str, Document] | None = None  # the step, and the person as it found them
        self._last: tuple[Document, Document] | None = None  # before and after the latest change in it
        self._watched: set[QWidget] = set()
        self.name = Label(size=theme.LARGE, bold=True)
        self.about = Label(wrap=True)
        self.why = heading()
        self.shifts = LinesView("What it changes")
        self.terms = Feed("What the words mean")
        self._left = left = scrolling(column(self.name, self.about, self.why, self.shifts, None, gap=3))
        self._right = right = holding(column(heading("What the words mean"), self.terms, gap=2))
        self.setLayout(column(divider(), (row((left, 1), (right, 1), gap=16), 1), gap=6))
        self.setFixedHeight(theme.em(15.5))
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._focus_moved)

    def watch(self, view: QAbstractItemView) -> None:
        if view not in self._watched:
            self._watched.add(view)
            view.entered.connect(self._row_reached)
            view.selectionModel().currentChanged.connect(self._row_reached)

    def _row_reached(self, index: QModelIndex, *_previous: object) -> None:
        rows = getattr(index.model(), "rows", ())
        if self.isVisible() and 0 <= index.row() < len(rows):
            self._teach(_of_row(rows[index.row()]))

    def _focus_moved(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and self._view and self.isVisible() and self._view.isAncestorOf(new):
            self._teach(self._in_focus())

    def _in_focus(self) -> _Topic:
        view = self._view
        focused = view and view.focusWidget()
        if view is None or focused is None:
            return _Topic()
        listed = focused if isinstance(focused, QAbstractItemView) else view.pointed_list()
        if isinstance(listed, RowsView):
            return _of_row(listed.current)
        if not isinstance(focused, Spin):
            return _Topic()
        name = focused.accessibleName().partition(", from ")[0]
        about = focused.accessibleDescription()
        return _Topic(name, name, about, about) if about or self.lessons.meaning(name) else _Topic()

    def show_step(self, step: WizardStep, view: StepView) -> None:
        person = self._context.person
        if self._entered is None or (self._entered[0], self._entered[1].id) != (step.name, person.id):
            self._entered = (step.name, person)
            self._last = (person, person)
        elif self._last and person != self._last[1]:
            self._last = (self._last[1], person)
        self._step = step
        self._view = view
        for each in view.findChildren(RowsView):
            self.watch(each)
        self._teach(self._in_focus())

    def _changes(self, topic: _Topic) -> tuple[str, list[Shift]]:
        """Return a heading, and what the topic would change.

        If it is already chosen, give what choosing it did; failing both, give what the latest change did.
        """
        assert self._view and self._entered
        now = self._context.person
        if not (isinstance(now, PartyMember) and isinstance(self._entered[1], PartyMember)):
            return "", []
        with suppress(Refusal):  # it cannot be taken
            tried = self._view.trial(topic.key) if topic.key else None
            tried = tried and new_characters.outfitted(self._context.play, tried)
            if isinstance(tried, PartyMember) and tried != now:
                return "It would change", self.lessons.shifts(now, tried)
            if tried:
                return "Choosing it changed", self.lessons.shifts(self._entered[1], now)
        before = self._last[0] if self._last else now
        assert isinstance(before, PartyMember)
        return "Your last change", self.lessons.shifts(before, now)

    def _teach(self, topic: _Topic) -> None:
        step = self._step
        if step is None or self._context.find() is None:
            return
        lessons = self.lessons
        meaning = lessons.meaning(topic.name)
        self.name.say(topic.name)
        self.about.say(" ".join(filter(None, (meaning, topic.about))))
        why, shifts = self._changes(topic)
        self.why.say(why if shifts else "")
        self.shifts.show_lines([*map(shift_line, shifts[:_SHIFTS_SHOWN])])
        self._left.setVisible(bool(self.about.text() or shifts))
        terms = lessons.terms_in(f"{step.terms} {step.prompt} {topic.words} {meaning}")
        self._right.setVisible(bool(terms))
        self.terms.show_items(
            [
                Item(each, (Run(f"{each}  ", bold=True), Run(lessons.terms[each], "muted")))
                for each in terms
                if lessons.terms[each] != meaning
            ]
        )

    def headlines(self) -> list[Line]:
        """Return the character's headline odds as they stand."""
        person = self._context.person
        if not isinstance(person, PartyMember):
            return []
        return [Line(words, percent(chance)) for words, chance in self.lessons.odds(person).headlines.items()]
