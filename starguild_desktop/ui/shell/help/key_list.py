"""The list of keys that ? opens."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt

from starguild_desktop.rules.documents.sheet import Line
from starguild_desktop.ui import theme
from starguild_desktop.ui.commands.catalogue import KeyGroup
from starguild_desktop.ui.drawing.lines import LinesView
from starguild_desktop.ui.widgets.boxes.forms import Panel
from starguild_desktop.ui.widgets.key_names import with_native_keys
from starguild_desktop.ui.widgets.labels import Label, heading, remark
from starguild_desktop.ui.widgets.layout import column, row, scrolling


class KeyList(Panel):
    """A panel that lists every key."""

    def __init__(self, groups: Sequence[KeyGroup]) -> None:
        super().__init__()
        self.setAccessibleName("Keys")
        columns = [column(gap=4) for _ in range(3)]
        lengths = [0, 0, 0]
        for group in (each for each in groups if each.commands):
            title, keys = group.title, group.rows()
            view = LinesView(f"{title} keys")
            shortest = lengths.index(min(lengths))
            view.show_lines([Line(what, with_native_keys(key)) for key, what in keys])
            columns[shortest].addWidget(heading(title))
            columns[shortest].addWidget(view)
            columns[shortest].addSpacing(theme.em())
            lengths[shortest] += len(keys) + 2
        for each in columns:
            each.addStretch()
        area = scrolling(row(*((each, 1) for each in columns), gap=theme.em(2)))
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        note = remark(
            "Letters work outside text boxes, and in an empty die box. ↓ scrolls, and Esc closes this."
        )
        self.setLayout(
            column(row(Label("Keys", size=theme.LARGE, bold=True), (note, 1), gap=16), area, margin=14)
        )
        self.setMinimumSize(theme.em(74), theme.em(44))
        self.setFocusProxy(area)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(102), theme.em(60))
