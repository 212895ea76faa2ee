"""Choosing what a passenger does this round."""

from starguild_desktop.rules.games.starguild import lanes
from starguild_desktop.rules.games.starguild.scenes import Contest
from starguild_desktop.ui.games.starguild.action_panel import StarguildPanel
from starguild_desktop.ui.games.starguild.aim_form import AimForm
from starguild_desktop.ui.games.starguild.check_form import TreatForm
from starguild_desktop.ui.games.starguild.roll_form import RollForm
from starguild_desktop.ui.widgets.buttons import Choices
from starguild_desktop.ui.widgets.labels import Label, remark
from starguild_desktop.ui.widgets.layout import column, row

_ATTACK, _HELP, _INSPIRE, _TREAT, _RIDE = _DEEDS = ("Attack", "Help", "Inspire", "Treat", "Just ride")
_ABOUT = {
    _ATTACK: "They choose a weapon and a target next.",
    _HELP: "From now on they roll too, and add a tenth of their total to their side’s check.",
    _INSPIRE: "From now on they roll Leadership, and add a tenth of their total to their side’s check.",
    _TREAT: "They make a Medic check on someone’s worst wound.",
    _RIDE: "They stop helping.",
}


class PassengerForm(RollForm):
    """A form in which someone aboard attacks, helps or treats."""

    hints = ("1–9 or ↑↓ who", "←→ what they do", "Enter go on", "Esc cancel")
    several = False

    def __init__(self, action_panel: StarguildPanel, who: str) -> None:
        super().__init__(action_panel.context, [who], "Go on")
        self._action_panel = action_panel
        self._deed = _ATTACK
        self.deeds = Choices(self._choose)
        self.about = remark()
        self.warning = Label(tone="accent", wrap=True)
        self.face.hide()
        head = row((self.title, 1), *self.controls, gap=4)
        self.setLayout(column(head, self.people, self.deeds, self.about, self.warning, self.problem, gap=5))

    def _choose(self, deed: str) -> None:
        self._deed = deed
        self.refresh()

    def arrow(self, across: int, down: int) -> None:
        people = self.candidates
        self.chosen = [people[(people.index(self.chosen[0]) + down) % len(people)]]
        self._choose(_DEEDS[(_DEEDS.index(self._deed) + across) % len(_DEEDS)])

    def refresh(self) -> bool:
        scene = self.context.scene
        people = self.show_people()
        if not (people and isinstance(scene, Contest)):
            return False
        self.title.setText(f"{people[0].name} acts")
        self.deeds.offer(_DEEDS, self._deed)
        self.about.setText(_ABOUT[self._deed])
        again = lanes.second_action(scene, people[0].id) if self._deed in (_ATTACK, _TREAT) else ""
        self.warning.say(again and f"{again}. Going ahead is marked as an override.")
        return True

    def accept(self) -> None:
        who = self.chosen[0]
        if self._deed == _ATTACK:
            self._action_panel.open(AimForm(self.context, who))
        elif self._deed == _TREAT:
            self._action_panel.open(TreatForm(self.context, who, who))
        else:
            self.context.act(
                lanes.set_helping, who, {_HELP: "helper", _INSPIRE: "inspirer"}.get(self._deed, "")
            )
            super().accept()
