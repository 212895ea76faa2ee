"""Editing what characters and NPCs have in common: advances, armour and attacks."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.cards import set_total
from starguild_desktop.rules.games.starguild.content import Content
from starguild_desktop.rules.games.starguild.skills import Ability, Skill
from starguild_desktop.rules.games.starguild.stats import UNARMED, Advance, AdvanceKind, Armour, Attack
from starguild_desktop.rules.games.starguild.tracks import PERSONAL
from starguild_desktop.services import operations
from starguild_desktop.services.games.starguild.game import StarguildPlay
from starguild_desktop.ui.games.starguild.check_form import SKILLS
from starguild_desktop.ui.panels.sheet_view import Columns
from starguild_desktop.ui.widgets.buttons import Button, MenuButton, MenuItem
from starguild_desktop.ui.widgets.fields import Combo, Entry, Spin, TextField, Tick, labelled
from starguild_desktop.ui.widgets.labels import heading, remark
from starguild_desktop.ui.widgets.layout import Flow, column, divider, refill, row
from starguild_desktop.ui.widgets.problems import Problem

_KINDS = {
    AdvanceKind.ABILITY: "+1 to an ability",
    AdvanceKind.TRAINING: "Train a skill",
    AdvanceKind.SPECIALTY: "Skill specialty",
    AdvanceKind.SAVE_SPECIALTY: "Save specialty",
    AdvanceKind.EDGE: "Edge on a social attack",
}
_OTHER = "Another danger"


def show_armour(combo: Combo[Armour | None], content: Content, worn: Armour | None) -> None:
    """Offer the packs' suits, and the one that is worn."""
    suits = dict.fromkeys(filter(None, (*content.armour, worn)))
    combo.offer([("None", None), *((f"{each.name} +{each.bonus}", each) for each in suits)])
    combo.show_value(worn)


class AdvancePicker(QFrame):
    """The fields that choose one advance."""

    def __init__(
        self,
        content: Callable[[], Content],
        kinds: list[AdvanceKind],
        changed: Callable[[], object],
        trained: Callable[[], Collection[Skill]] = tuple,
    ) -> None:
        super().__init__()
        self._trained = trained
        self._content = content
        self._changed = changed
        self.kind = Combo("Advance", [(_KINDS[kind], kind) for kind in kinds], self._chosen)
        self.subject = Combo[str]("Which", chosen=self._chosen)
        self.detail = Entry("Its name", changed)
        self.track = Combo("Save", [(track.label, track.value) for track in PERSONAL], self._chosen)
        self._detail = labelled(self.detail)
        self._track = labelled(self.track)
        self.setLayout(Flow(labelled(self.kind), labelled(self.subject), self._detail, self._track))
        self.setFocusProxy(self.kind)
        self.offer()

    def _chosen(self, _value: object) -> None:
        self.offer()
        self._changed()

    def offer(self) -> None:
        kind = self.kind.value
        content = self._content()
        social = [(each.name, each.name) for each in content.attacks if each.social]
        skills = [(label, skill.value) for label, skill in SKILLS]
        self.subject.offer(
            {
                AdvanceKind.TRAINING: [each for each in skills if each[1] not in self._trained()] or skills,
                AdvanceKind.ABILITY: [(each.label, each.value) for each in Ability],
                AdvanceKind.SAVE_SPECIALTY: [*skills, *social, (_OTHER, _OTHER)],
                AdvanceKind.EDGE: [*social, (_OTHER.replace("danger", "attack"), _OTHER)],
            }.get(kind, skills)
        )
        other = self.subject.value == _OTHER
        self._detail.setVisible(kind is AdvanceKind.SPECIALTY or other)
        self._track.setVisible(kind is AdvanceKind.SAVE_SPECIALTY and other)
        names = [each.name for each in content.specialties if each.skill == self.subject.value]
        self.detail.suggest(names)
        self.detail.setPlaceholderText(", ".join(names))

    def advance(self) -> Advance:
        kind = self.kind.value
        subject = self.subject.value
        typed = self.detail.text()
        if subject == _OTHER:
            track = self.track.value if kind is AdvanceKind.SAVE_SPECIALTY else ""
            return Advance.of(kind=kind, subject=typed, detail=track)
        return Advance.of(kind=kind, subject=subject, detail=typed if kind is AdvanceKind.SPECIALTY else "")


class _AttackRow(QFrame):
    """The fields of one attack in the editor."""

    def __init__(self, editor: "StatsEditor", place: int) -> None:
        super().__init__()
        self._editor = editor
        self._place = place
        self.problem = Problem()
        self.name = TextField("Attack", lambda text, spell: self._edit(spell, name=text))
        self.skill = Combo("Skill", SKILLS, lambda skill: self._edit(skill=skill))
        self.track = Combo(
            "Save", [(each.label, each) for each in PERSONAL], lambda track: self._edit(track=track)
        )
        self.bonus = Spin("Check", -99, 199, self._set_bonus, live=False)
        self.tn = Spin("TN", 0, 199, self._set_tn, live=False)
        self.dc = Spin("DC", 0, 99, lambda dc: self._edit(dc=dc), live=False)
        self.specialty = Combo[str]("Specialty", chosen=lambda name: self._edit(specialty=name))
        self.several = Tick("Several targets", lambda on: self._edit(several=on))
        fields: list[QWidget] = [
            self.name,
            self.skill,
            self.track,
            self.bonus,
            self.tn,
            self.dc,
            self.specialty,
        ]
        earlier = Button(
            "Move up",
            lambda: editor.change("reorder attacks", lambda person: person.attack_earlier(place)),
            look="quiet",
        )
        earlier.setEnabled(place > 0)
        remove = Button(
            "Remove",
            lambda: editor.change(
                f"remove {self._attack.name}", lambda person: person.without_attack(self._attack.name)
            ),
            look="quiet",
        )
        self.setLayout(
            column(
                Flow(*map(labelled, fields)),
                row(self.several, None, earlier, remove),
                self.problem,
                divider(),
                gap=2,
            )
        )

    @property
    def _attack(self) -> Attack:
        return self._editor.actor().stats.attacks[self._place]

    def _edit(self, merge: str = "", **changes: object) -> None:
        self._editor.change(
            "edit an attack",
            lambda person: person.with_attack(self._attack.but(**changes), self._place),
            merge,
        )

    def _set_bonus(self, wanted: int) -> None:
        now = self._editor.actor().attack_bonus(self._attack).value
        self._editor.change(
            "set a total", lambda person: person.adjusted(f"attack:{self._attack.name}", wanted - now)
        )

    def _set_tn(self, wanted: int) -> None:
        now = self._editor.actor().tn(self._attack).value
        self._editor.change(
            "set a TN", lambda person: person.adjusted(f"tn:{self._attack.name}", wanted - now)
        )

    def refresh(self, actor: Actor) -> None:
        attack = actor.stats.attacks[self._place]
        self.name.show_text(attack.name)
        self.skill.show_value(attack.skill)
        self.track.show_value(attack.track)
        self.bonus.show_value(actor.attack_bonus(attack).value)
        self.tn.show_value(actor.tn(attack).value)
        self.dc.show_value(attack.dc)
        held = [each.name for each in actor.stats.specialties if each.skill is attack.skill]
        self.specialty.offer((name or "None", name) for name in dict.fromkeys(("", *held, attack.specialty)))
        self.specialty.show_value(attack.specialty)
        self.several.setChecked(attack.several)


class StatsEditor(QFrame):
    """An editor for the skills, advances, armour and attacks of a character or NPC.

    `person` gives the character or NPC, and `actor` the same at the level on show.
    """

    def __init__(self, play: StarguildPlay, person: Callable[[], Any], actor: Callable[[], Actor]) -> None:
        super().__init__()
        self._play = play
        self._person = person
        self.actor = actor
        self.problem = Problem()
        self.columns = Columns()
        for view in self.columns.views:
            view.ticked = self._train
            view.typed = self._set_total
        kinds = [AdvanceKind.SPECIALTY, AdvanceKind.SAVE_SPECIALTY, AdvanceKind.EDGE]
        self.picker = AdvancePicker(lambda: play.content, kinds, lambda: None)
        self.add = Button("Add", self._grant)
        self.picker.detail.returnPressed.connect(self.add.click)
        self._held = Flow()
        self._shown: list[Advance] = []
        self.armour = Combo[Armour | None]("Armour", chosen=self._wear)
        self.plating = Spin("Armour bonus", 0, 20, self._set_plating, live=False)
        self.general = Spin("General save bonus", -99, 99, self._set_general, live=False)
        self.reset = Button("Clear totals set by hand", self._reset, look="quiet")
        self.attacks: list[_AttackRow] = []
        self._attacks = column(gap=4)
        how = remark(
            "Tick a skill to train it. Click any total, or type on it, to set it as a book prints it."
        )
        self.setLayout(
            column(
                row((how, 1), self.reset),
                self.columns,
                heading("Specialties and edges"),
                self._held,
                row((self.picker, 1), column(None, self.add)),
                self.problem,
                Flow(*map(labelled, (self.armour, self.plating, self.general))),
                row(
                    heading("Conflict, in order of use"),
                    None,
                    MenuButton("Add an attack", self._attack_items),
                ),
                self._attacks,
            )
        )

    def change(self, label: str, edit: Callable[[Any], Any], merge: str = "") -> None:
        operations.edit(self._play.workspace, label, edit(self._person()), merge)

    def _wear(self, armour: Armour | None) -> None:
        self.change("change armour", lambda person: person.but(armour=armour))

    def _set_plating(self, bonus: int) -> None:
        self._wear((self._person().armour or Armour(name="Armour", bonus=0)).but(bonus=bonus))

    def _set_general(self, bonus: int) -> None:
        self.change("change saves", lambda person: person.but(save_bonus=bonus))

    def _reset(self) -> None:
        self.change("clear hand-set totals", lambda person: person.but(adjustments=()))

    def _train(self, line: Line) -> None:
        advance = Advance.training(Skill(line.key.partition(":")[2]))
        label = f"{'untrain' if line.ticked else 'train'} {line.label}"
        self.change(label, lambda person: person.revoked(advance) if line.ticked else person.granted(advance))

    def _set_total(self, line: Line, wanted: int) -> None:
        self.change(f"set {line.label}", lambda person: set_total(person, line.key, line.number or 0, wanted))

    def _grant(self) -> None:
        advance = self.picker.advance()
        self.change(f"add {advance}", lambda person: person.granted(advance))
        self.picker.detail.clear()

    def _revoke(self, advance: Advance) -> None:
        self.change(f"remove {advance}", lambda person: person.revoked(advance))

    def _arm(self, attack: Attack) -> None:
        self.change(f"add {attack.name}", lambda person: person.with_attack(attack))

    def _attack_items(self) -> list[MenuItem]:
        held = {attack.name for attack in self._person().attacks}
        spare = sorted(
            (a for a in self._play.content.attacks if a.name not in held), key=lambda a: (a.social, a.name)
        )
        blank = next(name for number in range(1, 99) if (name := f"Attack {number}") not in held)
        return [
            ("One of your own", partial(self._arm, UNARMED.but(name=blank))),
            None,
            *(
                (f"{each.name}\t{each.skill.label} → {each.track}", partial(self._arm, each))
                for each in spare
            ),
        ]

    def refresh(self) -> None:
        actor = self.actor()
        stats = actor.stats
        held = [each for each in stats.advances() if each.kind is not AdvanceKind.TRAINING]
        if held != self._shown:
            self._shown = held
            refill(
                self._held, [Button(f"{each} ✕", partial(self._revoke, each), look="chip") for each in held]
            )
        show_armour(self.armour, self._play.content, stats.armour)
        self.plating.show_value(stats.armour.bonus if stats.armour else 0)
        self.general.show_value(stats.save_bonus)
        self.reset.setVisible(bool(stats.adjustments))
        if len(self.attacks) != len(stats.attacks):
            self.attacks = [_AttackRow(self, place) for place in range(len(stats.attacks))]
            refill(self._attacks, self.attacks)
        for each in self.attacks:
            each.refresh(actor)
