"""Declaring a skill check, alone or as a group, and a Medic's treatment."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starguild import chances, procedures, resolve, rolls, shares
from starguild_desktop.rules.games.starguild.checks import DIFFICULTIES
from starguild_desktop.rules.games.starguild.exchange import Check, Treatment
from starguild_desktop.rules.games.starguild.skills import Skill
from starguild_desktop.rules.games.starguild.tracks import DAMAGE, Track
from starguild_desktop.rules.play.prompt import Share
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.roll_form import RollForm, offer_helpers
from starguild_desktop.ui.widgets.buttons import Choices
from starguild_desktop.ui.widgets.charts import OddsBar
from starguild_desktop.ui.widgets.fields import Combo, Spin, Tick, labelled
from starguild_desktop.ui.widgets.labels import Label, explain, remark
from starguild_desktop.ui.widgets.layout import Flow, column
from starguild_desktop.ui.widgets.numbers import stepped

SKILLS = [(skill.label, skill) for skill in sorted(Skill)]
_PRESETS = {f"{words} {dc}": dc for dc, words in DIFFICULTIES}


class CheckForm(RollForm):
    """A form that declares a skill check, by one person or a group."""

    hints = ("Type a skill", "1–9 who", "←→ DC", "Tab help and options", "Enter roll", "Esc cancel")

    def __init__(
        self, context: StarguildContext, who: Sequence[str], skill: Skill | None = None, specialty: str = ""
    ) -> None:
        super().__init__(context, who, "Roll")
        self.skill = Combo("Skill", SKILLS, self.redraw)
        self.specialty = Combo("Specialty", [(specialty, specialty)], self.redraw)
        self.helper, self.inspirer = (
            Combo(name, [("", "")], self.redraw) for name in ("Assisted by", "Inspired by")
        )
        self.dc = Spin("DC", 0, 99, self.redraw, value=10)
        self.modifier = Spin("Modifier", -99, 99, self.redraw)
        self.hazardous = Tick("Hazardous", self.redraw)
        self.hasty = Tick("Hasty", self.redraw)
        explain(self.hazardous, "Failing by 10 or more is a disaster.")
        explain(self.hasty, f"Done in less time, at {signed(-context.play.house.hasty_penalty)}.")
        self.presets = Choices(lambda label: self._set_dc(_PRESETS[label]))
        self.numbers = remark(size=theme.SMALL)
        self.odds = OddsBar()
        self.warning = Label(tone="accent", wrap=True)
        self.skill.show_value(skill or Skill.SEARCH)
        fields: tuple[QWidget, ...] = (
            self.skill,
            self.specialty,
            self.helper,
            self.inspirer,
            self.dc,
            self.modifier,
        )
        self.buttons.addWidget(self.hazardous)
        self.buttons.addWidget(self.hasty)
        parts = (
            self.title,
            self.people,
            Flow(*map(labelled, fields)),
            self.presets,
            self.odds,
            self.numbers,
            self.warning,
        )
        self.setLayout(column(*parts, self.problem, self.buttons, gap=5))
        self.tab_through(*fields, self.hazardous, self.hasty, self.face)
        self.setFocusProxy(self.face if skill else self.skill)

    def _set_dc(self, dc: int) -> None:
        self.dc.show_value(dc)
        self.refresh()

    def arrow(self, across: int, down: int) -> None:
        self._set_dc(stepped(list(_PRESETS.values()), self.dc.value(), across - down))

    def joins(self, who: str) -> bool:
        """A friend joins a group check. Anyone else rolls instead."""
        side = self.context.side
        actor = self.context.table().actor
        return who not in self.chosen and all(side(actor(each)) is side(actor(who)) for each in self.chosen)

    def _check(self) -> Check:
        return Check(
            actors=tuple(self.chosen),
            skill=self.skill.value,
            specialty=self.specialty.value,
            dc=self.dc.value(),
            modifier=self.modifier.value(),
            hazardous=self.hazardous.isChecked(),
            hasty=self.hasty.isChecked(),
            helper=self.helper.value,
            inspirer=self.inspirer.value,
        )

    def refresh(self) -> bool:
        actors = self.show_people()
        skill = self.skill.value
        held = dict.fromkeys(s.name for actor in actors for s in actor.stats.specialties if s.skill is skill)
        self.specialty.offer([("None", ""), *((name, name) for name in held)])
        offer_helpers(self.context, self.helper, self.inspirer, skill, self.chosen)
        check = self._check()
        self.presets.offer(list(_PRESETS), *(label for label, dc in _PRESETS.items() if dc == check.dc))
        self.title.setText(f"{', '.join(each.name for each in actors) or 'Nobody yet'}: {skill.label}")
        self.offer_face(actors)
        self.warning.say(". ".join(resolve.check_warnings(self.context.table(), check)))
        helping = rolls.helpers(self.context.table(), skill, check.specialty, check.helper, check.inspirer)
        typed = self.face.modifier() if len(actors) == 1 else 0
        helpers = tuple(bonus.value for _, _, bonus in helping)
        bonuses = [procedures.check_bonus(actor, check).plus((typed, "modifier")) for actor in actors]
        if len(actors) == 1:
            odds = shares.check_shares(
                chances.check_odds(bonuses[0].value, check.dc, hazardous=check.hazardous, helpers=helpers)
            )
            text = bonuses[0].explained()
        else:
            passes = chances.group_odds([bonus.value for bonus in bonuses], check.dc, helpers)
            odds = [
                Share("Half or more succeed", passes, "good"),
                Share("The group fails", 1 - passes, "second"),
            ]
            text = ", ".join(
                f"{a.name} {signed(bonus.value)}" for a, bonus in zip(actors, bonuses, strict=True)
            )
        self.odds.show_shares(odds, basis=shares.EXACT)
        self.odds.setVisible(bool(actors))
        helped = "".join(f", with {how.lower()} rolled at {signed(bonus.value)}" for _, how, bonus in helping)
        self.numbers.setText(
            f"{text}{helped}, against DC {check.dc}." if actors else "Press the digit of who rolls."
        )
        return True

    def accept(self) -> None:
        self.context.act(resolve.check, self._check(), self.faces(self.chosen))
        super().accept()


class TreatForm(RollForm):
    """A form that declares a Medic's treatment of one wound."""

    hints = ("1–9 medic", "↑↓ wound", "Enter roll", "Esc cancel")
    several = False

    def __init__(self, context: StarguildContext, patient: str, medic: str = "") -> None:
        people = context.someone()
        side = next((context.side(each) for each in people if each.id == patient), None)
        best = max(
            people,
            key=lambda each: (
                each.id == medic,
                context.side(each) is side,
                not each.condition.out,
                each.check(Skill.MEDIC).value,
            ),
        )
        super().__init__(context, [best.id], "Treat")
        self.wound: Combo[tuple[str, Track]] = Combo("Box to clear", self._wounds(), self.redraw)
        if not self.wound.count():
            raise Refusal("Nobody here has a stun or lethal box to treat.")
        self.wound.show_value(
            next((each for _, each in self._wounds() if each[0] == patient), self.wound.value)
        )
        self.numbers = remark(size=theme.SMALL)
        self.odds = OddsBar()
        self.face.hide()
        parts = (self.title, self.people, labelled(self.wound), self.odds, self.numbers)
        self.setLayout(column(*parts, self.problem, self.buttons, gap=5))
        self.setFocusProxy(self.wound)

    def _wounds(self) -> list[tuple[str, tuple[str, Track]]]:
        marks = ((each, each.condition.worst(track)) for each in self.context.people() for track in DAMAGE)
        return [(f"{each.name}: {mark.name}", (each.id, mark.track)) for each, mark in marks if mark]

    def refresh(self) -> bool:
        medics = self.show_people()
        wounds = self._wounds()
        if not (medics and wounds):
            return False
        self.wound.offer(wounds)
        bonus = medics[0].check(Skill.MEDIC)
        dc = self.context.play.house.medic_dc
        chance = chances.passing(bonus.value, dc)
        self.title.setText(f"{medics[0].name} gives treatment")
        self.odds.show_shares(
            [
                Share(
                    "It heals a step" if self.context.play.house.healing_steps_down else "The box clears",
                    chance,
                    "good",
                ),
                Share("No change", 1 - chance, "calm"),
            ]
        )
        self.numbers.setText(f"Medic {bonus.explained()}, against DC {dc}.")
        return True

    def accept(self) -> None:
        patient, track = self.wound.value
        self.context.act(
            partial(resolve.treat, declared=Treatment(medic=self.chosen[0], patient=patient, track=track))
        )
        super().accept()
