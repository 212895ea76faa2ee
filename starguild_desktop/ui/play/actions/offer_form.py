"""The one form for any game's action. It draws an `Offer`, and turns clicks and keys into `Picks`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.calls import Call
from starguild_desktop.rules.play.rolling.offer import FACES, MODIFIER, Describe, Number, Picks, T
from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing.charts import OddsBars
from starguild_desktop.ui.panels.search_list import SearchList
from starguild_desktop.ui.play.actions.action_form import ActionForm
from starguild_desktop.ui.play.actions.fields import FieldRow
from starguild_desktop.ui.play.context import X
from starguild_desktop.ui.widgets.boxes.fields import Combo, FaceBox, Spin, Tick
from starguild_desktop.ui.widgets.boxes.numbers import stepped
from starguild_desktop.ui.widgets.buttons import ACROSS, DOWN, Choices
from starguild_desktop.ui.widgets.labels import Label, explain, remark
from starguild_desktop.ui.widgets.layout import Flow, column, holding, row
from starguild_desktop.ui.widgets.problems import attempt
from starguild_desktop.ui.widgets.typed_number import TypedNumber
from starguild_desktop.ui.widgets.views.lists import Item

_MORE = {"-": -1, "+": 1, "=": 1}
_MOST_CHIPS = 7


def _beside(keys: Sequence[str], now: str, step: int) -> str:
    return keys[(keys.index(now) + step) % len(keys)] if now in keys else keys[0]


def _by_label(labels: Mapping[str, str]) -> dict[str, str]:
    """Turn labels by key into keys by label. Two people, or two options, may share a name."""
    keys: dict[str, str] = {}
    for key, label in labels.items():
        keys[f"{label} ({len(keys) + 1})" if label in keys else label] = key
    return keys


class OfferForm(ActionForm[X], Generic[X, T]):
    """A form that declares an action, with its odds in sight.

    ← and → choose an option. ↑, ↓ or someone's number choose people. + and − change the modifier.
    """

    leaves_the_board = True

    def __init__(self, context: X, describe: Describe[T], picks: Picks | None = None) -> None:
        opening = replace(picks or Picks(), habits=context.habits)
        offer = describe(context.table(), opening)  # which may refuse, so it comes before any widget
        super().__init__(context)
        self._describe = describe
        self.offer = offer
        self.picks = opening
        self._drawn = False
        self._number = TypedNumber()
        self._before_digit = (offer, opening)
        self._option_keys: dict[str, str] = {}
        self._people_ids: dict[str, str] = {}
        self.options = Choices(lambda label: self._choose(self._option_keys[label]))
        self.list = self._search_list() if offer.searched else None
        self.people = Choices(lambda label: self.point_at(self._people_ids[label]))
        self.fields = FieldRow(lambda: self.picks, self._pick)
        self.circumstances = Choices(self._rule)
        self.barred = Label(tone="harm", wrap=True)
        self.allow = Tick("Allow it")
        explain(self.allow, "Y")
        self.warning = Label(tone="accent", size=theme.SMALL, wrap=True)
        self.odds = OddsBars(across=2 if context.scene_id else 1)
        self.working = remark(size=theme.SMALL)
        self._words = holding(column(self.warning, self.working, gap=2))
        self.face = FaceBox(FACES)
        self.face.setFixedWidth(theme.em(13))
        self.face.installEventFilter(self)
        self.face.textEdited.connect(lambda _text: attempt(self, self._dice_typed))
        self.go, self.cancel = self.accept_or_cancel(offer.button)
        self._lay_out(narrow=not context.scene_id)
        self._begin()

    def _search_list(self) -> SearchList:
        found = SearchList("Roll against", self._items(), self.offer.option, self._searched, rows=4)
        found.search.installEventFilter(self)
        return found

    def _lay_out(self, *, narrow: bool) -> None:
        controls = (self.face, self.go, self.cancel)
        search = (self.list.search, self.list) if self.list else ()
        menus = self.fields.menus
        options = column(self.options, row(menus, None), gap=0) if narrow else row((self.options, 1), menus)
        choices = (options, self.people)
        reasons = (row((self.barred, 1), self.allow), self.problem)
        words = self._words
        if narrow or search:
            body = column(*choices, self.fields, self.circumstances, *reasons, self.odds, words, gap=4)
        else:
            # Side by side, so that the panel need not grow and move the roster under the pointer.
            fields = row((self.fields, 1), (self.circumstances, 2))
            body = column(*choices, fields, *reasons, row((self.odds, 1), (words, 1), gap=12), gap=4)
        if narrow:
            self.setLayout(column(self.title, *search, body, Flow(*controls), None, gap=5))
            return
        body.addStretch(1)
        below = row((column(*search, None, gap=4), 1), (body, 2), gap=12) if search else body
        self.setLayout(column(row((self.title, 1), *controls, gap=4), below, gap=3))

    def _begin(self) -> None:
        """Build the fields of an offer that is new to the form, and give the keyboard its place."""
        self.picks = replace(self.picks, option=self.offer.option)
        self.fields.build(self.offer.fields)
        controls = self.fields.controls
        for combo in (each for each in controls.values() if isinstance(each, Combo)):
            combo.installEventFilter(self)
        first: QWidget | None = {FACES: self.face, **controls}.get(self.offer.first)
        if self.list:
            first = self.list.search
        self.setFocusProxy(first)  # type: ignore[arg-type]  # None takes the proxy away
        if first is None or first is self.face:
            self.tab_through(self, self.face, *controls.values(), self.allow, self.go)
        else:
            others = (each for each in controls.values() if each is not first)
            self.tab_through(first, *others, self.allow, self.face, self.go)

    # Drawing

    def refresh(self) -> bool:
        if self._drawn:  # the first time, the offer has only just been made
            try:
                self.offer = self._describe(self.context.table(), self.picks)
            except Refusal:
                return False
        self._drawn = True
        self._draw()
        return True

    def _pick(self, picks: Picks) -> None:
        self.offer = self._describe(self.context.table(), picks)
        self.picks = picks
        self._draw()

    def _draw(self) -> None:
        offer = self.offer
        self.title.setText(offer.title)
        self.go.say(offer.button)
        self._draw_options()
        self._draw_people()
        self.fields.show_fields(offer.fields, offer.idle)
        held = (name for name, holds in offer.circumstances.items() if holds)
        self.circumstances.offer(list(offer.circumstances), *held)
        self.circumstances.setVisible(bool(offer.circumstances))
        self.barred.say(" ".join(offer.bars))
        self.allow.setVisible(bool(offer.bars))
        self.warning.say(offer.warning)
        self.odds.show_bars(offer.odds)
        self.odds.setVisible(bool(offer.odds))
        self.working.say(offer.working)
        self._words.setVisible(bool(offer.warning or offer.working))
        self.face.setVisible(bool(offer.dice))
        explain(self.face, offer.dice_hint)
        self._hint_faces()
        self.hints = self._key_hints()

    def _items(self) -> list[Item]:
        return [Item(each.key, each.label, chip=each.figure) for each in self.offer.options]

    def _draw_options(self) -> None:
        offer = self.offer
        self.options.setVisible(bool(offer.options) and not self.list)
        if self.list:
            self.list.offer(self._items(), offer.option)
            return
        keys = self._option_keys = _by_label({each.key: each.label for each in offer.options})
        self.options.offer(list(keys), *(label for label, key in keys.items() if key == offer.option))
        self.options.explain({each.label: each.tip for each in offer.options})

    def _draw_people(self) -> None:
        people = self.offer.people
        numbers = {who: 0 if number == 10 else number for number, who in enumerate(people.numbered, 1)}
        # A roster shows everyone already, and a crowd's chips would take its room.
        table = self.context.table()
        on_roster = table.in_scene and table.scene.has_turns and people.names.keys() <= numbers.keys()
        shown = {} if on_roster and len(people.names) > _MOST_CHIPS else people.names
        labels = {who: f"{numbers[who]} {name}" if who in numbers else name for who, name in shown.items()}
        ids = self._people_ids = _by_label(labels)
        self.people.offer(list(ids), *(label for label, who in ids.items() if who in people.chosen))
        self.people.setVisible(bool(ids))

    def _hint_faces(self) -> None:
        # Outside the box a digit chooses someone, so it must not look ready for dice.
        self.face.setPlaceholderText(self.offer.dice if self.face.hasFocus() else "Tab for real dice")

    def _key_hints(self) -> tuple[str, ...]:
        offer = self.offer
        people = offer.people
        hints = []
        if self.list:
            hints.append("Type to search")
        elif offer.options:
            hints.append(f"←→ {offer.option_word}")
        if people.names:
            hints.append(f"{'1–9' if people.numbered else '↑↓'} {people.word}")
        for each in self._numbers():
            if each.presets and not each.sideways:
                hints.append(f"↑↓ {each.name}")
            elif each.name == MODIFIER:
                hints.append("+ − modifier")
        if offer.bars:
            hints.append("Y allow")
        return (*hints, "Tab next field", f"Enter {offer.button.lower()}", "Esc cancel")

    # Choosing

    def _numbers(self) -> list[Number]:
        return [each for each in self.offer.fields if isinstance(each, Number)]

    def _choose(self, key: str) -> None:
        self._pick(self.picks.choosing(next(each for each in self.offer.options if each.key == key)))

    def _searched(self) -> None:
        if self.list and self.list.current:
            self._choose(self.list.choice)
        else:
            self.odds.hide()
            self.working.say("")

    def _rule(self, name: str) -> None:
        self._pick(replace(self.picks, ruled={**self.picks.ruled, name: not self.offer.circumstances[name]}))

    def _dice_typed(self) -> None:
        self._pick(replace(self.picks, dice_modifier=self.face.modifier(several=self.offer.several_dice)))

    def point_at(self, who: str) -> bool:
        self.context.table().require_numbers([who])
        self._pick(self.offer.pointing_at(who, self.picks))
        return True

    def _press(self, place: int) -> None:
        if self._number.continued:
            # The first digit was only half of this number, so whomever it chose was not meant.
            self.offer, self.picks = self._before_digit
            self._draw()
        self._before_digit = (self.offer, self.picks)
        numbered = self.offer.people.numbered
        if place >= len(numbered):
            raise Refusal(f"Nobody here has the number {place + 1}.")
        self.point_at(numbered[place])

    def _arrow(self, across: int, down: int) -> None:
        offer = self.offer
        people = offer.people
        number = next((each for each in self._numbers() if each.presets), None)
        if number and (down or number.sideways):
            self.fields.set_number(number.name, stepped(number.presets, number.value, across - down))
        elif across and offer.options and not self.list:
            self._choose(_beside([each.key for each in offer.options], offer.option, across))
        elif down and people.names:
            last = people.chosen[-1] if people.chosen else ""
            self._pick(replace(self.picks, people=[_beside(list(people.names), last, down)]))

    def _modify(self, sign: int) -> None:
        for each in self._numbers():
            if each.name == MODIFIER and isinstance(box := self.fields.controls[MODIFIER], Spin):
                box.stepBy(sign * each.step)

    def _waive(self) -> None:
        if not self.offer.bars:
            raise Refusal("The rules allow this already.")
        self.allow.click()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.face:
            if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
                self._hint_faces()
            return False
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        # In a list only letters search, so that digits, + and − mean what they do elsewhere.
        ours = event.text() in _MORE or event.text().isdecimal()
        if ours:
            self.keyPressEvent(event)
        return ours

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        numbered = self.offer.people.numbered
        place = self._number.read(event, len(numbered))
        if place is not None and numbered:
            attempt(self, partial(self._press, place))
        elif key in ACROSS or key in DOWN:
            attempt(self, partial(self._arrow, ACROSS.get(key, 0), DOWN.get(key, 0)))
        elif event.text() in _MORE:
            self._modify(_MORE[event.text()])
        elif key == Qt.Key.Key_Y:
            attempt(self, self._waive)
        else:
            super().keyPressEvent(event)

    # Carrying it out

    def _faces(self) -> Call | None:
        """Read the real dice. Enter in the empty box rolls at once; anywhere else, a player is asked."""
        wanted = self.offer.dice and (self.face.text() or self.window().focusWidget() is self.face)
        return self.face.call(several=self.offer.several_dice) if wanted else None

    def accept(self) -> None:
        if self.list:
            self._choose(self.list.choice)
        offer = self.offer
        if offer.verb:
            self.context.act(offer.verb, self._faces(), self.allow.isChecked())
            if offer.habit:
                self.context.habits[offer.habit] = offer.option
            super().accept()
        elif offer.then:
            picks = Picks(habits=self.context.habits)
            self.offer = offer.then(self.context.table(), picks)
            self._describe = offer.then
            self.picks = picks
            self._begin()
            self._draw()
            self.setFocus()
