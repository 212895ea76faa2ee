"""Asking for a file, without stopping the window's event loop."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from starguild_desktop.services.system.files import file_name
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.widgets.problems import attempt


class FileKind(NamedTuple):
    """One entry in a save dialog's list of file types."""

    extension: str
    words: str
    delimiter: str = ","  # between the cells of a .csv file
    players: bool = False  # without what is the referee's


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


def choose_kind(
    shell: Shell, title: str, name: str, kinds: Sequence[FileKind], save: Callable[[Path, FileKind], object]
) -> None:
    """Ask where to save, and as which of those kinds."""
    filters = {f"{kind.words} (*.{kind.extension})": kind for kind in kinds}
    dialog: QFileDialog = _dialog(
        shell, title, lambda path: save(path, filters.get(dialog.selectedNameFilter(), kinds[0]))
    )
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(kinds[0].extension)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen].extension))
    dialog.selectFile(f"{file_name(name)}.{kinds[0].extension}")
    dialog.open()


def choose_where(
    shell: Shell, title: str, name: str, kinds: Mapping[str, str], save: Callable[[Path], object]
) -> None:
    """Ask where to save a file, and pass the path to `save`. `kinds` gives each extension's name."""
    offered = [FileKind(extension, words) for extension, words in kinds.items()]
    choose_kind(shell, title, name, offered, lambda path, _kind: save(path))


def choose_file(shell: Shell, title: str, pattern: str, read: Callable[[Path], object]) -> None:
    dialog = _dialog(shell, title, read)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([pattern, "All files (*)"])
    dialog.open()


def choose_folder(shell: Shell, title: str, use: Callable[[Path], object]) -> None:
    dialog = _dialog(shell, title, use)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()
