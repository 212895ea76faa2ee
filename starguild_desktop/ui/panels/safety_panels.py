"""The restore screen and the trash."""

from datetime import UTC, datetime
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.services import safety, search
from starguild_desktop.services.records import noun
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.panels.task_panel import TaskPanel
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.filter_box import FilterBox
from starguild_desktop.ui.widgets.labels import Label, remark
from starguild_desktop.ui.widgets.layout import column, row
from starguild_desktop.ui.widgets.lists import Item, ItemList


def _time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC).astimezone():%Y-%m-%d %H:%M}"


class BackupPanel(TaskPanel):
    """A panel that lists the backups, and restores one."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Backups", 50, 38)
        self._folder = self.workspace.database.path.parent
        self.list = ItemList("Backups", opened=lambda _name: self.accept())
        self.list.empty = "There is no backup yet. One is made whenever the library has changed."
        about = remark(
            "Restoring replaces every campaign with the backup’s. What is here now is backed up first, "
            f"so you can come back. The files are in {self._folder / 'backups'}"
        )
        damage = Label(tone="harm", wrap=True)
        foot = row(
            Button("Back up now", self._back_up),
            Button("Check the library", self._check),
            None,
            self.close_button("Close"),
            self.accept_button("Restore"),
        )
        self.setLayout(column(self.title, damage, about, (self.list, 1), self.problem, foot, margin=14))
        self.setFocusProxy(self.list)
        kept = self.workspace.recall(safety.SET_ASIDE)
        good = safety.last_good(self._folder) if kept else None
        offer = f"The last good backup is from {safety.when(good)}: Enter restores it." if good else ""
        warning = (
            f"Your library was damaged, so a new one is open. The damaged file is kept at {kept}. "
            f"{offer or 'There is no good backup of it.'}"
        )
        damage.say(warning if kept else "")
        self.done.connect(lambda: self.workspace.remember(safety.SET_ASIDE, ""))
        self._list(good.path if good else None)

    def _list(self, chosen: Path | None = None) -> None:
        self._backups = {each.path.name: each for each in safety.listing(self._folder)}
        items = [
            Item(name, safety.when(each), (safety.contents(each),), each.reason.capitalize())
            for name, each in self._backups.items()
        ]
        self.list.show_items(items, chosen.name if chosen else next(iter(self._backups), ""))

    def _back_up(self) -> None:
        safety.back_up(self.workspace, "by hand")
        self._list()

    def _check(self) -> None:
        self.workspace.database.check()
        self.shell.tell("The library is sound.")

    def accept(self) -> None:
        backup = self._backups.get(self.list.current_id)
        if backup is None:
            raise Refusal("There is no backup to restore.")
        safety.restore(self.workspace, backup)
        self.shell.tell(
            f"Restored the backup of {safety.when(backup)}. What it replaced is now the newest backup."
        )


class TrashPanel(TaskPanel):
    """A panel that lists what was deleted, and puts it back."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Trash", 46, 38)
        self.list = ItemList("Trash", opened=lambda _id: self.accept())
        self.search = FilterBox("Search the trash", self.list, self.refresh)
        about = remark(
            "What is deleted waits here until you empty the trash, and a backup is made before that."
        )
        foot = row(
            Button("Empty the trash", self._empty),
            None,
            self.close_button("Close"),
            self.accept_button("Put back"),
        )
        self.setLayout(column(self.title, about, self.search, (self.list, 1), self.problem, foot, margin=14))
        self.setFocusProxy(self.search)
        self.refresh()

    def refresh(self) -> None:
        items = [
            Item(
                each.id,
                each.name or "Unnamed",
                (f"Deleted {_time(each.trashed)}  {' '.join(each.summary[:200].split())}",),
                noun(each.kind, capital=True),
            )
            for each in safety.trashed(self.workspace)
            if search.holds(f"{each.name} {each.kind}", self.search.text())
        ]
        self.list.empty = "Nothing matches." if self.search.text() else "The trash is empty."
        ids = [each.id for each in items]
        self.list.show_items(items, self.list.current_id if self.list.current_id in ids else "".join(ids[:1]))

    def accept(self) -> None:
        if not self.list.current:
            raise Refusal("There is nothing to put back.")
        item = safety.put_back(self.workspace, self.list.current_id)
        self.shell.tell(f"{item.name or 'It'} is back.")

    def _empty(self) -> None:
        if not safety.trashed(self.workspace):
            raise Refusal("The trash is empty already.")
        safety.empty_trash(self.workspace)
        self.refresh()
        self.shell.settle()
        self.shell.tell("The trash is empty. The newest backup still has what was in it.")
