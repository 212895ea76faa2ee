"""Asking for a file, without stopping the window's event loop."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from starguild_desktop.services.system.files import file_name
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.widgets.problems import attempt


def _dialog(shell: Shell, title: str, chosen: Callable[[Path], object]) -> QFileDialog:
    assert isinstance(shell, QWidget)
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(shell, title, shell.workspace.recall("folder", documents))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def selected(path: str) -> None:
        shell.workspace.remember("folder", str(Path(path).parent))
        attempt(shell, partial(chosen, Path(path)))

    dialog.fileSelected.connect(selected)
    return dialog


def choose_where(
    shell: Shell, title: str, name: str, kinds: Mapping[str, str], save: Callable[[Path], object]
) -> None:
    """`kinds` gives each extension's name."""
    dialog = _dialog(shell, title, save)
    filters = {f"{words} (*.{extension})": extension for extension, words in kinds.items()}
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(f"{file_name(name)}.{next(iter(kinds))}")
    dialog.open()


def choose_file(shell: Shell, title: str, pattern: str, read: Callable[[Path], object]) -> None:
    dialog = _dialog(shell, title, read)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([pattern, "All files (*)"])
    dialog.open()
