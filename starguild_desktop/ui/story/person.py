"""The few things about one of the cast that change at the table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from starguild_desktop.rules.story.cast import Attitude, CastMember, Relationship, Status
from starguild_desktop.services import operations
from starguild_desktop.services.story import people
from starguild_desktop.services.workspace import Workspace
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets.buttons import MenuButton, MenuItem
from starguild_desktop.ui.widgets.fields import Combo, Spin, TextField, labelled
from starguild_desktop.ui.widgets.labels import Chip
from starguild_desktop.ui.widgets.layout import Flow, column, refill, row
from starguild_desktop.ui.widgets.problems import Problem

_CHARACTERS_OFFERED = 12


class PersonFields(QFrame):
    """Their marks, attitude, status, alias and ties. `own` gives them as stored, storing them if need be."""

    def __init__(self, workspace: Workspace, own: Callable[[], CastMember]) -> None:
        super().__init__()
        self._workspace = workspace
        self._own = own
        self._member: CastMember | None = None
        self.problem = Problem()
        self._marks = Flow()
        self.attitude = Combo(
            "Attitude", [(each.label, each) for each in Attitude], partial(self._set, "attitude")
        )
        self.status = Combo("Status", [(each.label, each) for each in Status], partial(self._set, "status"))
        self.level = Spin("Level", 0, 9, partial(self._set, "level"), live=False)
        self.alias = TextField("Players know them as", partial(self._set, "alias"), "Their own name")
        self.alias.setMinimumWidth(theme.em(10))
        level = labelled(self.level)
        ties = column(None, MenuButton("Contact of", self._ties))
        fields = row(labelled(self.attitude), labelled(self.status), level, (labelled(self.alias), 1), ties)
        self.setLayout(column(self._marks, fields, self.problem, gap=6))

    def _set(self, field: str, value: object, merge: str = "") -> None:
        member = self._own()
        operations.edit(
            self._workspace, f"change {member.name}’s {field}", member.but(**{field: value}), merge
        )

    def _ties(self) -> list[MenuItem]:
        workspace = self._workspace
        bonds = people.bonds(workspace).get(self._member.id, []) if self._member else []
        held = {(each.character.id, each.relationship) for each in bonds}
        items: list[MenuItem] = []
        for character in people.party(workspace)[:_CHARACTERS_OFFERED]:
            for each in Relationship:
                ticked = (character.id, each) in held
                change = partial(self._tie, character.id, None if ticked else each)
                items.append((f"{'✓ ' if ticked else ''}{character.name}’s {each}", change))
            items.append(None)
        return items[:-1] or [("The party is empty", lambda: None)]

    def _tie(self, character: str, relationship: Relationship | None) -> None:
        people.tie(self._workspace, character, self._own().id, relationship)

    def show_person(self, member: CastMember) -> None:
        if self._member is None or member.marks() != self._member.marks():
            refill(self._marks, [Chip(words, tone) for words, tone in member.marks()])
        self._member = member
        self.attitude.show_value(member.attitude)
        self.status.show_value(member.status)
        self.level.show_value(member.level)
        self.alias.show_text(member.alias)
