"""Ctrl+K: find anything, add NPCs, roll dice or run a command."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from PySide6.QtCore import QTimer

from starguild_desktop.errors import Refusal
from starguild_desktop.rules import dice
from starguild_desktop.services import library, log, search
from starguild_desktop.ui import theme
from starguild_desktop.ui.page import Command, Offer, Pages, Shell
from starguild_desktop.ui.panels.log import LogBook
from starguild_desktop.ui.play.reinforcements import add_offers
from starguild_desktop.ui.shell.chrome import key_name
from starguild_desktop.ui.widgets.filter_box import FilterBox
from starguild_desktop.ui.widgets.forms import Panel
from starguild_desktop.ui.widgets.layout import column
from starguild_desktop.ui.widgets.lists import Item, ItemList
from starguild_desktop.ui.widgets.problems import attempt

SHOWN = 30
_DICE = re.compile(r"(?:roll\s+)?([-+−(]?[\d\s+−-]*d\s*[\d%].*?)(?:\s*[=:]\s*(.*))?", re.IGNORECASE)


class Finder(Panel):
    """The panel that Ctrl+K opens: one box that finds, adds, rolls and runs commands."""

    def __init__(self, shell: Shell, pages: Pages, commands: Sequence[Command], scene: str) -> None:
        super().__init__()
        self._shell = shell
        self._pages = pages
        self._commands = commands
        self._scene = scene
        self._offers: Sequence[Offer] = ()
        self.results = ItemList("Results")
        self.results.empty = "Nothing matches."
        self.results.clicked.connect(lambda: attempt(self, self.accept))
        hint = "A name, a rule, a command, 2d6+1, or 4 guard 3"
        self.entry = FilterBox("Find, add or roll", self.results, self._search, hint)
        self.entry.setFont(theme.font(theme.LARGE))
        self.setMinimumSize(theme.em(48), theme.em(32))
        self.setLayout(column(self.entry, self.problem, self.results, margin=10))
        self.setFocusProxy(self.entry)
        # Years of notes and log take longer than a keystroke, so they are searched when the typing pauses.
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._search_texts)
        self._search()

    def _opener(self, kind: str, subject: str) -> Callable[[], object] | None:
        page = next((page for page in self._pages.pages if kind in page.kinds), None)
        return partial(self._shell.go, page.title, subject) if page else None

    @cached_property
    def _named(self) -> list[Offer]:
        workspace = self._shell.workspace
        kinds = workspace.game.kinds()
        offers = []
        for each in library.listing(workspace):
            if run := self._opener(each.kind, each.id):
                word = (
                    "NPC" if kinds[each.kind].listed_as == "npc" else each.kind.replace("_", " ").capitalize()
                )
                offers.append(Offer(each.name or "Unnamed", each.summary, word, run))
        offers += [Offer(each.label, key_name(each.key), "Command", each.run) for each in self._commands]
        return offers + self._rules

    @cached_property
    def _rules(self) -> list[Offer]:
        return [
            Offer(rule.title, rule.text, "Rule" if rule.source == "game" else "Our ruling", run)
            for rule in search.reference(self._shell.workspace.game)
            if (run := self._opener("reference", rule.title))
        ]

    @cached_property
    def _noted(self) -> list[tuple[str, str, str]]:
        return search.noted(self._shell.workspace)

    def _in_texts(self, query: str) -> list[Offer]:
        shell = self._shell
        offers: list[Offer] = []
        kinds = {each.id: each.kind for each in library.listing(shell.workspace)}
        for subject, name, notes in self._noted:
            if (
                len(offers) < 5
                and search.holds(notes, query)
                and (run := self._opener(kinds.get(subject, ""), subject))
            ):
                offers.append(Offer(name, search.excerpt(notes, query), "Notes", run))
        for rule in self._rules:
            if search.holds(rule.detail, query) and not search.holds(rule.title, query):
                offers.append(rule._replace(detail=search.excerpt(rule.detail, query)))
        for logged in log.read(shell.workspace, search=query, limit=3):
            detail = " ".join(note.text() for note in logged.notes) or logged.entry.detail
            offers.append(
                Offer(logged.entry.text(), detail, "Log", lambda: shell.float_over(LogBook(shell, query)))
            )
        return offers

    def _dice(self, query: str) -> list[Offer]:
        match = _DICE.fullmatch(query)
        if not match:
            return []
        shell = self._shell
        text = match[1]
        faces = match[2] or ""

        def roll(secret: bool = False) -> None:
            shell.tell(log.roll(shell.workspace, text, faces, self._scene, secret=secret).working)

        try:
            expression = dice.parse(text)
        except Refusal as refusal:
            return [Offer(f"Roll {text}", str(refusal), "Dice", roll)]
        how = f"With your faces: {faces}" if faces else f"For real dice, type {expression} = and their faces"
        chart = self._opener("dice", text)
        return [
            Offer(f"Roll {expression}", how, "Dice", roll),
            Offer(f"Roll {expression} in secret", "The players do not see it", "Dice", partial(roll, True)),
            *([Offer(f"Odds of {expression}", "Chart every total", "Dice", chart)] if chart else []),
        ]

    def _show(self, offers: Sequence[Offer], current: str) -> None:
        self._offers = offers
        items = [Item(str(n), each.title, (each.detail[:200],), each.kind) for n, each in enumerate(offers)]
        self.results.show_items(items, current)

    def _search(self) -> None:
        query = self.entry.text().strip()[:400]
        self._pause.stop()
        if len(query) > 2:
            self._pause.start()
        if query:
            found = search.ranked(query, [each.title for each in self._named], SHOWN)
            named = (self._named[index] for index, _ in found)
            readings = (
                *self._dice(query),
                *add_offers(self._shell, query),
                *self._pages.offers(self._shell, query),
            )
            self._show([*readings, *named], "0")
        else:
            self._show([offer for offer in self._named if offer.kind == "Command"], "0")
        self.results.scrollToTop()

    def _search_texts(self) -> None:
        texts = self._in_texts(self.entry.text().strip()[:400])
        self._show([*self._offers, *texts], self.results.current_id or "0")

    def accept(self) -> None:
        if self._pause.isActive() and not self._offers:
            self._search_texts()
        self._pause.stop()
        if not self.results.current:
            raise Refusal("Nothing matches. Try fewer letters, or press Esc.")
        self._offers[int(self.results.current_id)].run()
        super().accept()
