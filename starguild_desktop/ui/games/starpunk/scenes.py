"""The Chase, Battle and Fight pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.games.starpunk import (
    actions,
    attacks,
    bennies,
    recasting,
    resolve,
    roster,
    rounds,
    sheets,
)
from starguild_desktop.rules.games.starpunk.people import MOST_FATIGUE
from starguild_desktop.rules.games.starpunk.scenes import Battle, Chase, Fight, StarpunkScene
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.games.starpunk.weapons import PILOT
from starguild_desktop.rules.play.scene import Standing
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui import theme
from starguild_desktop.ui.games.starpunk.action_panel import StarpunkPanel
from starguild_desktop.ui.games.starpunk.advice import turn_advice, weapon_line, what_next
from starguild_desktop.ui.games.starpunk.context import StarpunkContext
from starguild_desktop.ui.games.starpunk.declaration import StepsForm
from starguild_desktop.ui.games.starpunk.declaring import (
    AttackForm,
    DamageForm,
    ManoeuvreForm,
    TraitForm,
    WorkForm,
)
from starguild_desktop.ui.games.starpunk.details import DetailsForm, mark
from starguild_desktop.ui.games.starpunk.recast_forms import BoardForm, StarpunkFleeForm
from starguild_desktop.ui.games.starpunk.scene_forms import AboardForm, CardsForm, SetupForm, TokenForm
from starguild_desktop.ui.games.starpunk.stations import Stations
from starguild_desktop.ui.games.starpunk.track import Track
from starguild_desktop.ui.page import Command, Shell, under
from starguild_desktop.ui.panels.sheet_view import SheetView
from starguild_desktop.ui.play.roster_page import RosterPage
from starguild_desktop.ui.play.scene_page import CHOSEN, TURNS
from starguild_desktop.ui.widgets.buttons import MenuButton, MenuItem
from starguild_desktop.ui.widgets.labels import explain, remark
from starguild_desktop.ui.widgets.layout import column, holding
from starguild_desktop.ui.widgets.lines import LinesView


class TrackPage(RosterPage[StarpunkContext]):
    """A page for tokens on a track, in the order of their cards."""

    context_type = StarpunkContext
    usual_hints: tuple[str, ...] = ("A attack", "M manoeuvre", "U engineer", "Shift+B board", "C real cards")
    level_keys = (">", "<")  # the brackets move a token
    scene_kind: ClassVar[type[StarpunkScene]]
    action_panel: StarpunkPanel
    keys = (
        *RosterPage.keys,
        ("← →", "In a form: choose the weapon or manoeuvre"),
        ("+ −", "In a form: modifier"),
    )

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        context = self.context
        self.track = Track(
            self._boxed,
            self.pointed,
            self.open_details,
            lambda key, position: context.act(roster.place, key, position),
        )
        self.weapons = LinesView("Weapons")
        self.about = remark()
        self.weapons.chosen = lambda line: self.action_panel.open(
            AttackForm(context, context.table().scene.turn, line.key)
        )
        tools = self.key_buttons(("Attack", "A"), ("Manoeuvre", "M"), ("Trait", "K"), ("Cards", "C"))
        self.action_panel = StarpunkPanel(context, holding(column(self.weapons, self.about, None)), *tools)
        self.stations = Stations(self._open_aboard)
        self.bennies = MenuButton("", self._benny_items, "chip")
        explain(self.bennies, "The referee’s own, for any NPC.")
        sheet = SheetView([["Weapons"]], [["Stations", "Edges and Hindrances", "Notes"]], across=2, leading=1)
        self.lay_out_roster(self.track, sheet, self.bennies, below=[self.stations])

    def blank(self) -> StarpunkScene:
        return self.scene_kind(id=new_id(), name=self.fresh_name(self.title))

    def add_form(self) -> TokenForm:
        return TokenForm(self.context)

    def draw(self) -> None:
        table = self.context.table()
        scene = table.scene
        self.track.show_table(table)
        crowded = len(scene.units) > self.height() // theme.em(6)
        self.stations.show_table(table, crowded=crowded)
        self.bennies.say(f"{counted(table.campaign.bennies, 'Benny', 'Bennies')} ▾")
        unit = None if scene.outcome else scene.find(scene.turn)
        last = all(each.acted or each.id == scene.turn for each in table.running())
        self.next.say("Next round" if scene.round and last else "Next turn" if scene.turn else "Deal")
        self.next.setEnabled(not scene.outcome)
        armed = attacks.choices(table, unit) if unit and not table.out(unit) and not scene.steps else []
        self.weapons.show_lines([weapon_line(table, unit, each) for each in armed] if unit else ())
        if unit:
            self.action_panel.home_title = f"{table.name(unit.id)}’s turn, on the {unit.card}"
            self.about.setText(turn_advice(table, unit))
            return
        if scene.outcome:
            self.action_panel.home_title = scene.outcome
            advice = what_next(scene)
        elif scene.turn:
            self.action_panel.home_title = "Next to act"
            advice = "N goes on."
        else:
            self.action_panel.home_title = "Waiting for cards"
            advice = "C enters real cards, and N deals them here."
        self.about.setText(advice)

    def show_card(self, table: StarpunkTable, who: str) -> None:
        unit = table.scene.unit(who)
        sheet = None
        if craft := table.craft(who):
            crew = [(post.station, person) for post in unit.posts if (person := table.person(post.person))]
            sheet = sheets.craft_sheet(craft, crew)
            sheet = replace(sheet, columns=sheet.columns[:-1])  # the last is the stock crew's
        elif person := table.person(who):
            sheet = sheets.person_sheet(person)
        level = self.rules.level_of(table, who)
        about = table.role(unit) if level is None else f"{table.role(unit)} · level {level}"
        self.card.show_person(table, who, sheet, about if sheet else sheets.figures(table, unit))

    def _acting(self) -> str:
        return self.chosen()[0]

    def give_turn(self, who: str) -> None:
        self.context.act(self.rules.order.give_turn, who)

    def _aboard(self) -> list[str]:
        table = self.context.table()
        return [person.id for person in table.aboard(table.scene.unit(self._acting()))]

    def _trait_roll(self) -> None:
        """Of several tokens, the first person aboard each one rolls."""
        table = self.context.table()
        crews = [table.aboard(table.scene.unit(key)) for key in self.chosen()]
        if len(crews) == 1:
            table.require_numbers(self.chosen())
            form = TraitForm(self.context, self._aboard())
        else:
            form = TraitForm(self.context, [crew[0].id for crew in crews if crew], together=True)
        self.action_panel.open(form)

    def _boxed(self, key: str, line: Line, box: int) -> None:
        mark(self.context.changer(roster.edit_subject, key), self.context.table().subject(key), line, box)

    def details(self, key: str) -> None:
        self.action_panel.open(DetailsForm(self.action_panel, key))

    def next_turn(self) -> None:
        self.context.act(self.rules.order.next_turn)
        self.track.clearSelection()
        if rounds.cardless(self.context.table()):
            self.action_panel.open(CardsForm(self.context))
        else:
            self.action_panel.close_form()

    def _open_aboard(self, who: str) -> None:
        if unit := self.context.table().carrier(who):
            form = DetailsForm(self.action_panel, unit.id)
            self.action_panel.open(form)
            form.who.show_value(who)
            form.refresh()

    def _waive(self) -> None:
        if not isinstance(self.action_panel.form, StepsForm):
            raise Refusal(
                "Y allows an attack or manoeuvre that the rules bar. Declare one first, with A or M."
            )
        self.action_panel.form.waive()

    def _hurry(self) -> None:
        """For whoever the open form is about; or else whoever is at the controls."""
        table = self.context.table()
        form = self.action_panel.form
        who = (isinstance(form, StepsForm) and form.doer()) or self.rules.story.person_of(
            table, self._acting()
        )
        unit = table.carrier(who)
        if not (unit and table.person(who)):
            raise Refusal("Nobody there can take an action.")
        self.context.act(actions.hurry, unit.id, who)
        count = "one action" if who in unit.hurried else "two actions"
        self.shell.tell(f"{table.name(who)} takes {count}. In an attack’s form, X is for its gunner.")

    def _benny(self) -> None:
        """On the roll that offers one; or else one of the referee's, on the action just made."""
        table = self.context.table()
        last = self.action_panel.this_turns(table)
        if resolve.awaited(table) or not (last and table.campaign.bennies):
            self.context.act(resolve.spend_benny)
        else:
            self.context.play.amend(last, last.as_it_is()._replace(spending=bennies.SPENDING))

    def _benny_items(self) -> list[MenuItem]:
        act = self.context.act
        return [
            ("Spend one on the last action: roll again, or soak\tR", self._benny),
            ("Spend one to end Shaken\tD", self._unshake),
            None,
            ("One more", partial(act, bennies.set_referees, 1)),
            ("One fewer", partial(act, bennies.set_referees, -1)),
        ]

    def _tire(self, step: int) -> None:
        table = self.context.table()
        person = table.person(self.rules.story.person_of(table, self._acting()))
        if person is None:
            raise Refusal("Nobody there can tire.")
        if not 0 <= person.fatigue + step <= MOST_FATIGUE:
            raise Refusal(
                f"{person.name} has {'the most Fatigue that there is' if step > 0 else 'no Fatigue'}."
            )
        self.context.changer(roster.edit_subject, person.id)("set Fatigue", fatigue=person.fatigue + step)

    def _recast_commands(self) -> list[Command]:
        context = self.context
        show = self.action_panel.open
        if self.scene_kind is Chase:
            turn = Command(
                "Turn into a battle or a fight", partial(context.act, recasting.into_battle), "Shift+R"
            )
        else:
            turn = Command("Turn into a chase…", lambda: show(StarpunkFleeForm(context)), "Shift+R")
        if self.scene_kind is Fight:
            return [
                turn,
                Command("Cast off, after a boarding", partial(context.act, recasting.cast_off), "Shift+B"),
            ]
        return [
            turn,
            Command("Board…", lambda: show(BoardForm(context, self._acting())), "Shift+B"),
            Command(
                "Engineer: shields, repairs or a boost", lambda: show(WorkForm(context, self._acting())), "U"
            ),
            Command("Seat a pilot…", lambda: show(AboardForm(context, self._acting(), PILOT)), "P"),
        ]

    def _unshake(self) -> None:
        table = self.context.table()
        shaken = [person for key in self._aboard() if (person := table.person(key)) and person.shaken]
        self.context.act(
            actions.unshake, max(shaken, key=lambda each: each.bennies).id if shaken else self._acting()
        )

    def _nudge(self, step: int) -> None:
        unit = self.context.table().scene.unit(self._acting())
        self.context.act(roster.place, unit.id, unit.position + step)

    def own_commands(self) -> Sequence[Command | None]:
        context = self.context
        act = self.context.act
        show = self.action_panel.open
        acting = self._acting

        return (
            *super().own_commands(),
            Command("Attack", lambda: show(AttackForm(context, acting())), "A"),
            Command(
                "Manoeuvre: dogfight, join or break away", lambda: show(ManoeuvreForm(context, acting())), "M"
            ),
            Command("Trait roll", self._trait_roll, "K"),
            Command(
                "Damage from a hazard", lambda: show(DamageForm(context, [acting(), *self._aboard()])), "T"
            ),
            Command("Spend a Benny on this roll", self._benny, "R"),
            *under(
                TURNS,
                Command("Enter real cards…", lambda: show(CardsForm(context)), "C"),
                Command("Two actions, or one", self._hurry, "X"),
                Command("Allow what the rules bar", self._waive, "Y"),
            ),
            *under(
                CHOSEN,
                Command("End Shaken with a Benny", self._unshake, "D"),
                Command("Add a level of Fatigue", partial(self._tire, 1), "Z"),
                Command("Take off a level of Fatigue", partial(self._tire, -1), "Shift+Z"),
            ),
            *under(
                "The track",
                Command("Move the token on", partial(self._nudge, 1), "]"),
                Command("Move the token back", partial(self._nudge, -1), "["),
                Command(
                    "They give up", lambda: act(roster.set_standing, acting(), Standing.SURRENDERED), "Q"
                ),
                Command(
                    "They are caught", lambda: act(roster.set_standing, acting(), Standing.CAPTIVE), "Shift+Q"
                ),
                Command("Set up the track…", lambda: show(SetupForm(context)), "Shift+S"),
            ),
            None,
            *self._recast_commands(),
            Command("End the scene, or play on", lambda: act(rounds.end_or_play_on), "Shift+E"),
            None,
        )


class ChasePage(TrackPage):
    """The page for chases."""

    title = "Chase"
    icon = "chevrons"
    kinds = (Chase.kind,)
    noun = "chase"
    scene_kind = Chase
    lesson = "A chase deals cards, moves tokens along a track, and can turn into a dogfight."


class BattlePage(TrackPage):
    """The page for battles."""

    title = "Battle"
    icon = "sights"
    kinds = (Battle.kind,)
    noun = "battle"
    scene_kind = Battle
    lesson = "A battle is for capital ships, their fighter screens, and dogfights with nowhere to run."


class FightPage(TrackPage):
    """The page for fights on foot."""

    title = "Fight"
    icon = "tally"
    kinds = (Fight.kind,)
    noun = "fight"
    scene_kind = Fight
    lesson = "A fight is on foot: in a bar, in a corridor, or aboard a craft that has been boarded."
    usual_hints = ("A attack", "M move", "X two actions", "C real cards", "I details")
