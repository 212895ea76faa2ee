"""Declaring an attack, with its odds first."""

from functools import partial

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starguild import (
    chances,
    lanes,
    procedures,
    resolve,
    rolls,
    shares,
    turns,
)
from starguild_desktop.rules.games.starguild.actor import Actor
from starguild_desktop.rules.games.starguild.checks import DIFFICULTIES, WEAPON_RANGES
from starguild_desktop.rules.games.starguild.exchange import Strike
from starguild_desktop.rules.games.starguild.scenes import Contest, Fight
from starguild_desktop.rules.games.starguild.stats import UNARMED, Attack
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.rules.names import sort_key
from starguild_desktop.rules.play.scene import Side
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.roll_form import RollForm, is_name_only, offer_helpers
from starguild_desktop.ui.widgets.buttons import Choices, MenuButton, MenuItem
from starguild_desktop.ui.widgets.charts import OddsBar
from starguild_desktop.ui.widgets.fields import Combo, Entry, Spin
from starguild_desktop.ui.widgets.labels import Label, remark
from starguild_desktop.ui.widgets.layout import Flow, column, holding, row


def likeliest_target(context: StarguildContext, actor: Actor) -> Actor | None:
    """The first who is standing on another side. Never a friend."""
    table = context.table()
    side = context.side(actor)
    others = (
        each
        for each in context.people()
        if context.side(each) is not side and not is_name_only(table, each.id)
    )
    return min(
        others, key=lambda each: (each.condition.out, context.side(each) is Side.NEUTRAL), default=None
    )


class AimForm(RollForm):
    """A form that declares an attack, and shows its odds against the target."""

    hints = ("1–9 or ↑↓ target", "←→ attack", "Enter attack", "Tab DC and help", "Esc cancel")

    def __init__(self, context: StarguildContext, attacker: str, attack: str = "") -> None:
        table = context.table()
        table.require_numbers([attacker])
        actor = table.actor(attacker)
        likeliest = likeliest_target(context, actor)
        super().__init__(context, [likeliest.id] if likeliest else [], "Attack")
        self._attacker = attacker
        self._attacks = list(actor.attacks)
        self.attack = (
            named(self._attacks, attack or context.last_attacks.get(attacker, "")) or self._attacks[0]
        )
        self.attacks = Choices(lambda name: self._choose(named(self._attacks, name)))
        self.dc = Spin("DC", 0, 99, self.redraw)
        self.modifier = Spin("Modifier", -99, 99, self.redraw)
        self.helper, self.inspirer = (
            Combo(name, [("", "")], self.redraw) for name in ("Assisted by", "Inspired by")
        )
        self.belief = Entry("What they will believe", hint="What they will believe, if it works")
        self.numbers = remark(size=theme.SMALL)
        self.warning = Label(tone="accent", size=theme.SMALL, wrap=True)
        self.odds = OddsBar()
        presets = MenuButton("DC", self._presets, "quiet")
        other = MenuButton("Other", self._others, "chip")
        captioned = [
            holding(row(Label(each.accessibleName(), "muted", theme.SMALL), each, gap=4))
            for each in (self.modifier, self.helper, self.inspirer)
        ]
        fields = Flow(holding(row(presets, self.dc, gap=2)), *captioned, gap=8)
        attacks = row((self.attacks, 1), other)
        below = (self.odds, self.numbers, self.warning, self.problem)
        if context.scene is None:
            self.setLayout(
                column(self.title, attacks, self.people, self.belief, *below, fields, self.buttons, gap=5)
            )
        else:
            head = row((self.title, 1), *self.controls, gap=4)
            self.setLayout(
                column(head, row((attacks, 3), (self.belief, 2)), self.people, fields, *below, gap=3)
            )
        self.tab_through(
            self, self.face, self.dc, self.modifier, self.helper, self.inspirer, self.belief, other
        )
        self._choose(self.attack)

    def _presets(self) -> list[MenuItem]:
        presets = DIFFICULTIES if self.attack.social else WEAPON_RANGES
        return [(f"{words}: DC {dc}", partial(self.dc.setValue, dc)) for dc, words in presets]

    def _others(self) -> list[MenuItem]:
        every = {each.name: each for each in (UNARMED, *self.context.play.content.attacks)}
        ordered = sorted(every.values(), key=lambda each: (not each.social, sort_key(each.name)))
        return [
            (f"{each.name}\t{each.skill.label} → {each.track}", partial(self._choose, each))
            for each in ordered
        ]

    def _choose(self, attack: Attack | None) -> None:
        assert attack
        self.attack = named(self._attacks, attack.name) or attack
        if self.attack not in self._attacks:
            self._attacks.append(attack)
        self.several = self.attack.several
        self.chosen = self.chosen if self.several else self.chosen[:1]
        self.dc.show_value(self.attack.dc)
        self.belief.setVisible(self.attack.track is Track.SOCIAL)
        self.refresh()

    def arrow(self, across: int, down: int) -> None:
        if across:
            self._choose(self._attacks[(self._attacks.index(self.attack) + across) % len(self._attacks)])
        elif others := self.candidates:
            self.chosen = [others[(others.index(self.chosen[-1]) + down) % len(others) if self.chosen else 0]]
            self.refresh()

    def _strike(self) -> Strike:
        return Strike.of(
            attacker=self._attacker,
            targets=tuple(self.chosen),
            attack=self.attack,
            dc=self.dc.value(),
            modifier=self.modifier.value(),
            helper=self.helper.value,
            inspirer=self.inspirer.value,
        )

    def refresh(self) -> bool:
        table = self.context.table()
        if not table.present([self._attacker]):
            return False
        actor = table.actor(self._attacker)
        attack = self.attack
        targets = self.show_people(but=self._attacker)
        self.title.setText(f"{actor.name} → {', '.join(each.name for each in targets) or 'nobody yet'}")
        self.attacks.offer([each.name for each in self._attacks], attack.name)
        self.offer_face([actor])
        offer_helpers(self.context, self.helper, self.inspirer, attack.skill, [actor.id, *self.chosen])
        strike = self._strike()
        bonus, dc = procedures.strike_numbers(table, strike)
        typed = self.face.modifier()
        helping = rolls.helpers(table, attack.skill, attack.specialty, strike.helper, strike.inspirer)
        helped = "".join(f", with {how.lower()} at {signed(rolled.value)}" for _, how, rolled in helping)
        bonus = bonus.plus((typed, "modifier"))
        text = f"{attack.skill.label} {bonus.explained()}{helped}, against DC {dc.value}."
        text += f" TN {actor.tn(attack).explained(sign=False)}."
        self.odds.setVisible(bool(targets))
        if targets:
            odds = chances.attack_odds(
                actor,
                attack,
                targets[0],
                dc=dc.value,
                modifier=strike.modifier + typed,
                helpers=tuple(rolled.value for _, _, rolled in helping),
            )
            caption = targets[0].name if len(targets) > 1 else ""
            self.odds.show_shares(
                shares.save_shares(odds, attack.track), caption, f"Misses included. {shares.EXACT}"
            )
            text += f" {attack.track.label} save {targets[0].save_against(attack).explained()}."
        self.numbers.setText(text)
        warnings = resolve.strike_warnings(table, strike)
        if isinstance(table.scene, Fight) and (spent := turns.action_warning(table, actor.id, attack=True)):
            warnings.append(f"{actor.name}: {spent}")
        if isinstance(table.scene, Contest) and (spent := lanes.second_action(table.scene, actor.id)):
            warnings.append(spent)
        self.warning.say(". ".join([*warnings, "Going ahead is marked as an override."]) if warnings else "")
        return True

    def accept(self) -> None:
        strike = self._strike().but(belief=self.belief.text() if self.belief.isVisible() else "")
        self.context.act(resolve.strike, strike, self.faces([self._attacker]).get(self._attacker))
        self.context.last_attacks[self._attacker] = self.attack.name
        super().accept()
