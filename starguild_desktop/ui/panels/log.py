"""The log on screen: read it, search it, write on it and export it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.documents import Span
from starguild_desktop.services import log
from starguild_desktop.services.log import Logged
from starguild_desktop.services.log.recap import recap
from starguild_desktop.services.system import files
from starguild_desktop.ui import theme
from starguild_desktop.ui.choosers import choose_where
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.widgets.buttons import Button, MenuButton, MenuItem
from starguild_desktop.ui.widgets.fields import Tick
from starguild_desktop.ui.widgets.filter_box import FilterBox
from starguild_desktop.ui.widgets.forms import Panel, ask
from starguild_desktop.ui.widgets.labels import heading
from starguild_desktop.ui.widgets.layout import column, row
from starguild_desktop.ui.widgets.lists import Feed, Item
from starguild_desktop.ui.widgets.runs import Paragraph, Run


def _run(span: Span) -> Run:
    if span.tone in theme.CHIPS:
        return Run(span.text, span.tone, chip=True)
    return Run(span.text, "note" if span.tone == "note" else "text", span.tone in ("name", "heading"))


def _marked(paragraph: Paragraph, *, secret: bool) -> Paragraph:
    return (*paragraph, Run("  secret", "muted", size=theme.SMALL)) if secret else paragraph


def _item(logged: Logged) -> Item:
    entry = logged.entry
    if logged.undone:
        return Item(str(logged.id), (Run(entry.text(), "muted", struck=True), Run("  Undone", "muted")))
    notes = [_marked((Run(note.text(), "note"),), secret=note.secret) for note in logged.notes]
    below: tuple[str | Paragraph, ...] = (entry.detail, *notes) if entry.detail else tuple(notes)
    return Item(str(logged.id), _marked(tuple(map(_run, entry.spans)), secret=entry.secret), below)


def write_note(shell: Shell, scene: str = "", about: int | None = None) -> None:
    secret = Tick("Secret: leave it out of the players’ recap")

    def keep(text: str) -> None:
        log.annotate(shell.workspace, text, about=about, scene=scene, secret=secret.isChecked())

    shell.float_over(
        ask("Note on this entry" if about else "Note in the log", "Write", "Your note", keep, "", secret)
    )


def export_recap(shell: Shell, *, secrets: bool) -> None:
    name = f"{shell.workspace.campaign.name} recap"
    if secrets:
        name += " with secrets"

    def save(path: Path) -> None:
        files.write(path, recap(shell.workspace, secrets=secrets).encode())
        shell.tell(f"The recap is in {path}.")

    choose_where(shell, "Export the recap", name, {"md": "Markdown"}, save)


class LogPanel(QFrame):
    """One scene's log, or with no scene the whole campaign's. A search looks through all of it."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.setObjectName("card")
        self._shell = shell
        self._scene: str | None = None
        self.feed = Feed("Log", opened=lambda entry: write_note(shell, about=int(entry)))
        self.search = FilterBox("Filter the log", self.feed, self._read, hand_over=True)
        note = Button("Note", lambda: write_note(shell, self._scene or ""), "L", "quiet")
        top = row(heading("Log"), None, note, MenuButton("Recap", self._recaps, "quiet"), gap=2)
        self.setLayout(column(top, self.search, self.feed, gap=6, margin=10))

    def _recaps(self) -> list[MenuItem]:
        return [
            ("Export for the players…", partial(export_recap, self._shell, secrets=False)),
            ("Export with secrets…", partial(export_recap, self._shell, secrets=True)),
        ]

    def show_scene(self, scene: str | None) -> None:
        self._scene = scene
        self._read()

    def _page(self, before: int | None = None) -> list[Item]:
        query = self.search.text().strip()
        scene = None if query else self._scene
        return list(map(_item, log.read(self._shell.workspace, scene=scene, search=query, before=before)))

    def _read(self) -> None:
        items = self._page()
        feed = self.feed
        feed.empty = "Nothing in the log matches." if self.search.text() else "Every roll is written here."
        newer = items[:1] != list(feed.rows[:1])
        more = (lambda: self._page(int(feed.rows[-1].id))) if len(items) == log.PAGE else None
        feed.show_items(items, more=more)
        if newer:
            feed.scrollToTop()


class LogBook(Panel):
    """The whole campaign's log, over any page."""

    def __init__(self, shell: Shell, query: str = "") -> None:
        super().__init__()
        self.log = LogPanel(shell)
        self.log.setObjectName("clear")
        self.log.search.setText(query)
        self.log.show_scene(None)
        self.setMinimumSize(theme.em(46), theme.em(40))
        self.setLayout(column(self.log, margin=4))
        self.setFocusProxy(self.log.search)
