"""Declaring a danger that one or many must save against."""

import re
from collections.abc import Sequence
from functools import partial

from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starguild import chances, resolve, shares
from starguild_desktop.rules.games.starguild.exchange import Threat
from starguild_desktop.rules.games.starguild.tracks import HORROR_EXAMPLES, PERSONAL, Track
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.roll_form import RollForm
from starguild_desktop.ui.widgets.buttons import Choices, MenuButton, MenuItem
from starguild_desktop.ui.widgets.charts import OddsBars
from starguild_desktop.ui.widgets.fields import Combo, Entry, Spin, labelled
from starguild_desktop.ui.widgets.layout import Flow, column
from starguild_desktop.ui.widgets.numbers import stepped

_TRACKS = (*PERSONAL, Track.CHASE, Track.DRAMA)
_BARS = 6
_TN = re.compile(r"\bTN ?([0-9]{1,2})\b", re.IGNORECASE)


class ThreatForm(RollForm):
    """A form that declares a danger, and shows each target's odds of saving."""

    hints = ("1–9 targets", "←→ save", "↑↓ TN", "Tab name", "Enter roll", "Esc cancel")

    def __init__(
        self, context: StarguildContext, who: Sequence[str], track: Track | None = None, against: str = ""
    ) -> None:
        super().__init__(context, who, "Roll")
        self.track = track or Track.HORROR
        self.tracks = Choices(lambda label: self._choose(Track(label)))
        self.name = Entry("What threatens them", self.redraw, "Optional")
        self.tn = Spin("TN", 0, 99, self.redraw, value=15)
        self.against = Combo("Save specialty", [(against, against)], self.redraw)
        self.odds = OddsBars(across=1 if context.scene is None else 3)
        self._examples = MenuButton("Horror examples", self._horrors, "quiet")
        self.buttons.addWidget(self._examples)
        fields = (self.name, self.tn, self.against)
        parts = (self.title, self.tracks, self.people, Flow(*map(labelled, fields)), self.odds)
        self.setLayout(column(*parts, self.problem, self.buttons, gap=5))
        self.tab_through(self, *fields, self.face)
        self._read_hazard(who)
        if track:
            self.setFocusProxy(self.face)

    def _read_hazard(self, people: Sequence[str]) -> None:
        """From a row that is only a name, with a note such as "Lethal TN 12"."""
        member = self.context.table().scene.find(people[0]) if people else None
        if member and member.name_only:
            self.name.setText(member.label)
            self.track = next((each for each in _TRACKS if each in member.note.casefold()), self.track)
            if tn := _TN.search(member.note):
                self.tn.show_value(int(tn[1]))

    def _horrors(self) -> list[MenuItem]:
        return [(f"TN {tn}: {words}", partial(self._example, tn, words)) for tn, words in HORROR_EXAMPLES]

    def _example(self, tn: int, words: str) -> None:
        self.name.setText(words)
        self.tn.show_value(tn)
        self.refresh()

    def _choose(self, track: Track) -> None:
        self.track = track
        self.refresh()

    def arrow(self, across: int, down: int) -> None:
        if down:
            self.tn.show_value(stepped(range(0, 100, 5), self.tn.value(), -down))
        self._choose(_TRACKS[(_TRACKS.index(self.track) + across) % len(_TRACKS)])

    def refresh(self) -> bool:
        targets = self.show_people()
        track = self.track
        tn = self.tn.value()
        held = dict.fromkeys(each.against for actor in targets for each in actor.stats.save_specialties)
        self.against.offer([("None", ""), *((name.capitalize(), name) for name in held)])
        self.tracks.offer([each.label for each in _TRACKS], track.label)
        example = dict(HORROR_EXAMPLES).get(tn) if track is Track.HORROR else None
        self.title.setText(f"{track.label} save, TN {tn}" + (f" · like {example.lower()}" if example else ""))
        self._examples.setVisible(track is Track.HORROR)
        self.offer_face(targets)
        bars = []
        for actor in targets[:_BARS]:
            bonus = actor.save(track, self.name.text().strip(), self.against.value)
            bonus = bonus.plus((self.face.modifier() if len(targets) == 1 else 0, "modifier"))
            odds = shares.save_shares(chances.save_odds(bonus.value, tn, actor.condition.boxes(track)), track)
            bars.append((odds, f"{actor.name} {signed(bonus.value)}", f"{bonus.explained()}. {shares.EXACT}"))
        self.odds.show_bars(bars)
        return True

    def accept(self) -> None:
        threat = Threat.of(
            name=self.name.text().strip() or f"{self.track.label} save",
            track=self.track,
            tn=self.tn.value(),
            targets=self.chosen,
            against=self.against.value,
        )
        self.context.act(resolve.threaten, threat, self.faces(self.chosen))
        super().accept()
