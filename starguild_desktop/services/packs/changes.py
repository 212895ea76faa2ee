"""Changes to a pack's entries that are not valid yet. They wait among the settings."""

import json
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from starguild_desktop.rules.documents import Document
from starguild_desktop.services.packs.form_schema import entry_name
from starguild_desktop.services.workspace import Workspace


class Changes:
    """Those of one table. Each belongs to its entry as that was stored, so undo puts it aside."""

    def __init__(self, workspace: Workspace, pack: Document, table: str) -> None:
        self._workspace = workspace
        self._key = f"changes/{pack.id}/{table}"
        self._waiting: dict[str, Any] = {}  # by the entry's name, and then by its stored text
        with suppress(ValueError, TypeError):
            found = dict(json.loads(workspace.recall(self._key, "{}")))
            self._waiting = {name: dict(values) for name, values in found.items()}

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def to(self, entry: BaseModel) -> dict[str, Any] | None:
        """Return what the form held for the entry, or None if no change to it is waiting."""
        values = self._waiting.get(entry_name(entry))
        return values.get(entry.model_dump_json()) if values else None

    def keep(self, entry: BaseModel, value: dict[str, Any]) -> None:
        self._waiting.setdefault(entry_name(entry), {})[entry.model_dump_json()] = value
        self._workspace.remember(self._key, json.dumps(self._waiting))

    def drop(self, entry: BaseModel) -> None:
        if self.to(entry):
            del self._waiting[entry_name(entry)][entry.model_dump_json()]
            self._waiting = {name: values for name, values in self._waiting.items() if values}
            self._workspace.remember(self._key, json.dumps(self._waiting))
