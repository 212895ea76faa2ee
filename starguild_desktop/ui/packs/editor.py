"""The packs, their tables and one entry's form. Every valid change is stored at once, and can be undone."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from pydantic import BaseModel
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from starguild_desktop.errors import Refusal, StorageError
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.names import sort_key
from starguild_desktop.services import library, operations, packs, search
from starguild_desktop.services.packs import form_schema
from starguild_desktop.services.packs.changes import Changes
from starguild_desktop.services.packs.form_schema import Slot
from starguild_desktop.services.workspace import new_id
from starguild_desktop.ui import theme
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.packs.form import FormMaker
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.panels import files
from starguild_desktop.ui.panels.task_panel import TaskPanel
from starguild_desktop.ui.widgets.boxes.fields import Tick
from starguild_desktop.ui.widgets.buttons import ENTER, Button, Choices, MenuButton, MenuItem
from starguild_desktop.ui.widgets.labels import Label, remark
from starguild_desktop.ui.widgets.layout import column, holding, refill, row, scrolling
from starguild_desktop.ui.widgets.pending import land_typing
from starguild_desktop.ui.widgets.views.filter_box import FilterBox
from starguild_desktop.ui.widgets.views.lists import Item, ItemList

ABOUT = "About"


def _draft_key(pack: Document, table: str) -> str:
    return f"draft/{pack.id}/{table}"


def _takes(pack: Document, name: str, value: object) -> bool:
    try:
        pack.but(**{name: value})
    except Refusal:
        return False
    return True


def _is_new(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and QKeySequence(event.keyCombination()) == QKeySequence(
        catalogue.NEW.key
    )


class PackEditor(TaskPanel):
    """The panel in which packs are switched on, made and edited."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Content packs", 96, 60)
        self._tables = {each.label: each for each in form_schema.tables(self.workspace.game.pack)}
        self._pack_id = self.workspace.recall(f"pack/{self.workspace.game.key}")
        self._table = next(iter(self._tables), ABOUT)
        self._place = 0
        self.value: dict[str, object] = {}  # what the form holds, which may not be valid yet
        self._drawn: object = None  # the stored entry that the form was drawn from, or last saved
        self._saving = False

        self.packs = ItemList("Packs", self._open_pack)
        self.on = Tick("Use in this campaign", lambda on: packs.switch(self.workspace, self.pack, on))
        buttons = row(Button("New pack", self._new_pack), MenuButton("More", self._pack_menu), None)
        left = holding(column(self.title, (self.packs, 1), self.on, buttons))
        left.setFixedWidth(theme.em(16))

        self.tables = Choices(self._open_table)
        self.entries = ItemList(
            "Entries", lambda place: self._open_entry(int(place)), lambda _place: self._focus()
        )
        self.search = FilterBox("Search the entries", self.entries, self._list, hand_over=True)
        self.new = Button("New entry", self._new_entry, catalogue.NEW.key)
        self._middle = holding(column(self.search, (self.entries, 1), row(self.new, None)))
        self._middle.setFixedWidth(theme.em(18))

        self.note = remark()
        self.unsaved = Label(tone="harm", wrap=True)
        self._form = column()
        self._area = scrolling(column(self._form, None, margin=2))
        self.copy = MenuButton("Copy to", self._copy_menu)
        self.delete = Button("Delete entry", self._delete_entry)
        self.revert = Button("Drop the changes", self._revert)
        foot = row(self.copy, self.delete, self.revert, None, self.close_button("Done"))
        right = column(self.note, (self._area, 1), self.unsaved, self.problem, foot)
        body = column(self.tables, (row(self._middle, (right, 1), gap=14), 1), gap=10)
        self.setLayout(row(left, (body, 1), gap=14, margin=14))
        self.setFocusProxy(self.packs)
        self.refresh()

    # What is on show

    @property
    def pack(self) -> Document:
        every = packs.every(self.workspace)
        return next((each for each in every if each.id == self._pack_id), every[-1])

    @property
    def _locked(self) -> bool:
        return packs.is_starter(self.workspace, self.pack)

    @property
    def _slot(self) -> Slot:
        return self._tables[self._table]

    @property
    def _model(self) -> type[BaseModel]:
        model = self._slot.shape.parts[0].model
        assert model
        return model

    @property
    def _stored(self) -> Sequence[BaseModel]:
        return () if self._table == ABOUT else getattr(self.pack, self._slot.name)

    @property
    def _draft_key(self) -> str:
        return _draft_key(self.pack, self._table)

    def _draft_in(self, pack: Document, table: str) -> dict[str, object] | None:
        """Return the table's new entry that is not valid yet, or None.

        Such an entry waits among the settings, so that closing loses nothing.
        """
        with suppress(ValueError):
            found = json.loads(self.workspace.recall(_draft_key(pack, table)))
            if table != ABOUT and form_schema.fits(self._tables[table].shape.parts[0], found):
                return dict(found)
        return None

    @property
    def _draft(self) -> dict[str, object] | None:
        return self._draft_in(self.pack, self._table)

    @property
    def _changes(self) -> Changes:
        return Changes(self.workspace, self.pack, self._table)

    def _is_unfinished(self, pack: Document, table: str) -> bool:
        changes = Changes(self.workspace, pack, table)
        entries = getattr(pack, self._tables[table].name) if changes else ()
        return self._draft_in(pack, table) is not None or any(map(changes.to, entries))

    def _pack_item(self, pack: Document) -> Item:
        count = sum(len(getattr(pack, slot.name)) for slot in self._tables.values())
        waiting = ", ".join(table for table in self._tables if self._is_unfinished(pack, table))
        below = f"Unfinished in {waiting}" if waiting else counted(count, "entry", "entries")
        state = ("On", "good") if packs.is_on(self.workspace, pack) else ("Off", "plain")
        return Item(pack.id, pack.name, (below,), *state)

    def refresh(self) -> None:
        workspace = self.workspace
        pack = self.pack
        self.on.setChecked(packs.is_on(workspace, pack))
        self.tables.offer([*self._tables, ABOUT], self._table)
        last = len(self._stored) - 1 if self._draft is None else len(self._stored)
        self._place = max(0, min(self._place, last))
        self._list()
        entry = next(iter(self._stored[self._place :]), None) if self._table != ABOUT else pack
        drawn = (pack.id, self._table, self._place, entry)
        if not self._saving and drawn != self._drawn:
            self.value = self._read(entry)
            self._draw()
        self._drawn = drawn

    def _read(self, entry: BaseModel | None) -> dict[str, object]:
        if self._table == ABOUT:
            return self.pack.model_dump(mode="json", include={each.name for each in self._slots()})
        if entry is None:
            return self._draft or {}
        changed = self._changes.to(entry)
        fits = changed and form_schema.fits(self._slot.shape.parts[0], changed)
        return changed if changed and fits else entry.model_dump(mode="json")

    def _slots(self) -> Sequence[Slot]:
        if self._table != ABOUT:
            return form_schema.slots(self._model)
        return [
            each for each in form_schema.slots(self.workspace.game.pack) if each.label not in self._tables
        ]

    def _list(self) -> None:
        self.packs.show_items(list(map(self._pack_item, packs.every(self.workspace))), self.pack.id)
        changes = self._changes
        items = [
            Item(
                str(place),
                form_schema.entry_name(each),
                (" ".join(getattr(each, "description", "")[:200].split()),),
                *(("Unfinished", "harm") if changes.to(each) else ("", "plain")),
            )
            for place, each in enumerate(self._stored)
        ]
        if (draft := self._draft) is not None:
            items.append(
                Item(str(len(items)), str(draft.get("name") or "New entry"), ("",), "Unfinished", "harm")
            )
        if not any(each.below[0] for each in items):
            items = [each._replace(below=()) for each in items]
        self.entries.empty = "Nothing matches." if items else "None yet."
        found = [each for each in items if search.holds(str(each.name), self.search.text())]
        self.entries.show_items(found, str(self._place))
        self.revert.setVisible(any(map(changes.to, self._stored[self._place : self._place + 1])))

    def _draw(self) -> None:
        had_keys = self._area.isAncestorOf(self.focusWidget())
        about = self._table == ABOUT
        form = FormMaker(self).fields(self._slots(), self.value) if self.value else QWidget()
        if self._locked:  # still to be read, so not greyed
            form.setStyleSheet(f"*:disabled {{ color: {theme.colour('text').name()}; }}")
            form.setEnabled(False)
        refill(self._form, [form])
        self._chain()
        self._middle.setVisible(not about)
        self.new.setEnabled(not self._locked)
        self.copy.setEnabled(not about and self._place < len(self._stored))
        self.delete.setEnabled(bool(self.value) and not (about or self._locked))
        words = (
            ""
            if self.value
            else "“New entry” adds one here. It replaces an earlier pack’s entry of that name."
        )
        locked = "The starter pack is our own writing, and cannot be changed. Copy from it, or switch it off."
        self.note.say(locked if self._locked else words)
        self.unsaved.say("")
        if self.value and not about and (self._place == len(self._stored) or not self.revert.isHidden()):
            self._check()
        if had_keys:
            self._focus()

    def _controls(self) -> list[QWidget]:
        return [
            each
            for each in self._area.findChildren(QWidget)
            if each.accessibleName()
            and each.focusPolicy() & Qt.FocusPolicy.TabFocus
            and each.isVisibleTo(self._area)
        ]

    def _chain(self) -> None:
        self.tab_through(self.new, *self._controls(), self.copy)

    def _focus(self, name: str = "") -> None:
        controls = self._controls()
        wanted = [each for each in controls if f"{each.accessibleName()} ".startswith(f"{name} ")]
        for control in (wanted or controls)[:1]:
            control.setFocus(Qt.FocusReason.TabFocusReason)
            QTimer.singleShot(0, control, partial(self._area.ensureWidgetVisible, control))

    # The form's owner

    def known(self, model: type[BaseModel]) -> Sequence[BaseModel]:
        sources = (*library.packs(self.workspace), self.pack)
        names = [slot.name for slot in self._tables.values() if slot.shape.parts[0].model is model]
        found = {
            form_schema.entry_name(each): each
            for pack in sources
            for name in names
            for each in getattr(pack, name)
        }
        return [found[name] for name in sorted(found, key=sort_key)]

    def names(self, field: str) -> Sequence[str]:
        models = [
            slot.shape.parts[0].model for slot in self._tables.values() if slot.name in (field, f"{field}s")
        ]
        names = [form_schema.entry_name(each) for model in models if model for each in self.known(model)]
        # A world may name a regime that has no entry, and the next world should spell it alike.
        used = (getattr(each, field, None) for each in self._stored if models)
        return list(dict.fromkeys((*names, *(each for each in used if each and isinstance(each, str)))))

    def _check(self) -> BaseModel | None:
        try:
            return form_schema.build(self._model, self.value)
        except Refusal as refusal:
            self.unsaved.say(f"Not in the pack yet. {refusal}")
            return None

    def _save(self, spell: str) -> None:
        pack = self.pack
        merge = spell and f"{self._draft_key}/{self._place}/{spell}"
        if self._table == ABOUT:
            sound = {name: value for name, value in self.value.items() if _takes(pack, name, value)}
            packs.change(self.workspace, pack, f"edit {pack.name}", merge, **sound)
            pack.but(**self.value)  # which refuses the rest, and says why
            return
        new = self._place == len(self._stored)
        if new:
            self.workspace.remember(self._draft_key, json.dumps(self.value))
        old = None if new else self._stored[self._place]
        try:
            entry = form_schema.build(self._model, self.value)
        except Refusal:
            if old:
                self._changes.keep(old, self.value)
            raise
        label = f"{'add' if new else 'edit'} an entry of {pack.name}"
        packs.change(
            self.workspace,
            pack,
            label,
            merge,
            **{self._slot.name: packs.spliced(self._stored, self._place, entry)},
        )
        if old:
            self._changes.drop(old)
        else:
            self.workspace.remember(self._draft_key, "")

    def edited(self, spell: str = "", *, reshaped: bool = False, focus: str = "") -> None:
        self._saving = True
        problem = ""
        try:
            self._save(spell)
        except StorageError:
            self._drawn = None  # so that the form goes back to what is stored
            QTimer.singleShot(0, self, self.refresh)
            raise
        except Refusal as refusal:
            problem = f"Not in the pack yet. {refusal}"
        finally:
            self._saving = False
        if reshaped:
            self._draw()
            self._focus(focus)
        self.unsaved.say(problem)
        self.copy.setEnabled(self._place < len(self._stored))
        self._list()

    # Commands

    def _land_typing(self) -> None:
        try:
            land_typing()
        except Refusal:
            self.refresh()  # the lists go back to what the form shows
            raise

    def _open_pack(self, pack_id: str) -> None:
        self._land_typing()
        self._pack_id = pack_id
        self._place = 0
        self.workspace.remember(f"pack/{self.workspace.game.key}", pack_id)
        self.refresh()

    def _open_table(self, table: str) -> None:
        self._land_typing()
        self._table = table
        self._place = 0
        self.search.clear()
        self.refresh()

    def _open_entry(self, place: int) -> None:
        self._land_typing()
        self._place = place
        self.refresh()

    def _new_pack(self) -> None:
        self._land_typing()
        self._table = ABOUT
        self._open_pack(packs.create(self.workspace).id)
        self._focus()

    def _pack_menu(self) -> list[MenuItem]:
        pack = self.pack
        kinds = {"toml": "Pack", "starguild": "Starguild export"}
        items: list[MenuItem] = [
            ("Import a pack…", partial(files.choose_import, self.shell)),
            (f"Export {pack.name}…", partial(files.export, self.shell, pack.name, kinds, [pack])),
            (
                f"Duplicate {pack.name}",
                lambda: self._open_pack(operations.duplicate(self.workspace, pack).id),
            ),
        ]
        if not self._locked:
            items.append((f"Delete {pack.name}", partial(self._delete_pack, pack)))
        return items

    def _delete_pack(self, pack: Document) -> None:
        packs.delete(self.workspace, pack)
        self.shell.tell(f"{pack.name} is in the trash. Undo brings it back.")

    def _new_entry(self) -> None:
        self._land_typing()
        if self._draft is None:
            value = form_schema.fresh(self._slot.shape.parts[0])
            value |= {"id": new_id()} if issubclass(self._model, Document) else {}
            self.workspace.remember(self._draft_key, json.dumps(value))
        self.search.clear()
        self._drawn = None
        self._open_entry(len(self._stored))
        self._focus()

    def _revert(self) -> None:
        self._changes.drop(self._stored[self._place])
        self._drawn = None
        self._focus()  # before the button goes
        self.refresh()

    def _delete_entry(self) -> None:
        if self._place == len(self._stored):
            self.workspace.remember(self._draft_key, "")
            self._drawn = None
            self.refresh()
            return
        label = f"delete {form_schema.entry_name(self._stored[self._place])}"
        packs.change(
            self.workspace, self.pack, label, **{self._slot.name: packs.spliced(self._stored, self._place)}
        )

    def _copy_menu(self) -> list[MenuItem]:
        own = packs.every(self.workspace)[1:]
        return [
            *((each.name, partial(self._copy_to, each)) for each in own),
            ("A new pack", partial(self._copy_to, None)),
        ]

    def _copy_to(self, pack: Document | None) -> None:
        entry = self._stored[self._place]
        name = self._slot.name
        entry = entry.but(id=new_id()) if isinstance(entry, Document) else entry
        pack = pack or self.workspace.game.pack.of(id=new_id(), name="My pack")
        entries = (*getattr(pack, name), entry)
        packs.change(self.workspace, pack, f"copy {form_schema.entry_name(entry)}", **{name: entries})
        self._open_pack(pack.id)
        self._open_entry(len(entries) - 1)
        self._focus()

    def event(self, event: QEvent) -> bool:
        # Otherwise the page beneath would take the key, and make a new fight or character.
        if event.type() == QEvent.Type.ShortcutOverride and _is_new(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_new(event):
            if self.new.isVisible():
                self.new.click()
        elif event.key() in ENTER:
            self.focusNextChild()
        else:
            super().keyPressEvent(event)
