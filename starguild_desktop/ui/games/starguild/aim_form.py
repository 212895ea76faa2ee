"""Declaring an attack, with its odds first."""

from functools import partial

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.starguild import chances, forecast, procedures, resolve, shares, turns
from starguild_desktop.rules.games.starguild.checks import DIFFICULTIES, WEAPON_RANGES
from starguild_desktop.rules.games.starguild.exchange import Strike
from starguild_desktop.rules.games.starguild.scenes import Fight, Side
from starguild_desktop.rules.games.starguild.stats import UNARMED, Attack
from starguild_desktop.rules.names import sort_key
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starguild.context import StarguildContext
from starguild_desktop.ui.games.starguild.roll_form import RollForm
from starguild_desktop.ui.widgets.buttons import Choices, MenuButton, MenuItem
from starguild_desktop.ui.widgets.charts import OddsBar
from starguild_desktop.ui.widgets.fields import Spin
from starguild_desktop.ui.widgets.labels import Label, remark
from starguild_desktop.ui.widgets.layout import column, holding, row


class AimForm(RollForm):
    """A form that declares an attack, and shows its odds against the target."""

    hints = ("1–9 or ↑↓ target", "←→ attack", "Enter attack", "Tab DC", "Esc cancel")

    def __init__(self, context: StarguildContext, attacker: str, attack: str = "") -> None:
        actor = context.table().actor(attacker)
        others = [each for each in context.people() if each.id != attacker]
        likeliest = min(
            others,
            key=lambda each: (
                context.side(each) is context.side(actor),
                each.condition.out,
                context.side(each) is Side.NEUTRAL,
            ),
            default=None,
        )
        super().__init__(context, [likeliest.id] if likeliest else [], "Attack")
        self._attacker = attacker
        self._attacks = list(actor.attacks)
        usual = actor.attacks[0] if context.scene is None and actor.player else forecast.strongest(actor)
        self.attack = named(self._attacks, attack or usual.name) or self._attacks[0]
        self.attacks = Choices(lambda name: self._choose(named(self._attacks, name)))
        self.dc = Spin("DC", 0, 99, self.redraw)
        self.modifier = Spin("Modifier", -99, 99, self.redraw)
        self.numbers = remark(size=theme.SMALL)
        self.warning = Label(tone="accent", wrap=True)
        self.odds = OddsBar()
        presets = MenuButton("DC", self._presets, "quiet")
        self.buttons.addWidget(holding(row(presets, self.dc, Label("Modifier", "muted"), self.modifier)))
        other = MenuButton("Other", self._others, "chip")
        parts = (
            self.title,
            row((self.attacks, 1), other),
            self.people,
            self.odds,
            self.numbers,
            self.warning,
        )
        self.setLayout(column(*parts, self.problem, self.buttons, gap=5))
        self.tab_through(self, self.face, self.dc, self.modifier, other)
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
        self.refresh()

    def arrow(self, across: int, down: int) -> None:
        if across:
            self._choose(self._attacks[(self._attacks.index(self.attack) + across) % len(self._attacks)])
        elif others := [each.id for each in self.context.people() if each.id != self._attacker]:
            self.chosen = [others[(others.index(self.chosen[-1]) + down) % len(others) if self.chosen else 0]]
            self.refresh()

    def _strike(self) -> Strike:
        return Strike(
            attacker=self._attacker,
            targets=tuple(self.chosen),
            attack=self.attack,
            dc=self.dc.value(),
            modifier=self.modifier.value(),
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
        strike = self._strike()
        bonus, dc = procedures.strike_numbers(table, strike)
        text = f"{attack.skill.label} {bonus.explained()}, against DC {dc.value}."
        text += f" TN {actor.tn(attack).explained(sign=False)}."
        self.odds.setVisible(bool(targets))
        if targets:
            odds = chances.attack_odds(actor, attack, targets[0], dc=dc.value, modifier=strike.modifier)
            caption = targets[0].name if len(targets) > 1 else ""
            self.odds.show_shares(
                shares.save_shares(odds, attack.track), caption, f"Misses included. {shares.EXACT}"
            )
            text += f" {attack.track.label} save {targets[0].save_against(attack).explained()}."
        self.numbers.setText(text)
        warnings = resolve.strike_warnings(table, strike)
        if isinstance(table.scene, Fight) and (spent := turns.action_warning(table, actor.id)):
            warnings.append(f"{actor.name}: {spent}")
        self.warning.say(". ".join([*warnings, "Going ahead is marked as an override."]) if warnings else "")
        return True

    def accept(self) -> None:
        strike = self._strike()
        face = self.face.face()
        if face is None and self.at_face:
            face = self.context.shell.workspace.dice.roll(20)
        self.context.act(resolve.strike, strike, face)
        super().accept()
