"""Reading any file that can be imported, by its extension."""

import zipfile
from dataclasses import replace
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.story import links
from starguild_desktop.services.sharing import block_files, notes, pack_files
from starguild_desktop.services.sharing.exports import archive, bundle
from starguild_desktop.services.sharing.exports.bundle import Bundle
from starguild_desktop.services.sharing.exports.lineage import Form
from starguild_desktop.services.sharing.tables import spreadsheet, workbooks
from starguild_desktop.services.system import files
from starguild_desktop.services.system.work import Work
from starguild_desktop.services.workspace import Workspace

EXPORTS = (".starguild", ".json")
SPREADSHEETS = (".csv", ".tsv", ".txt")
PACKS = (".toml",)


def _is_notes(path: Path) -> bool:
    return path.is_dir() or path.suffix.casefold() in (*notes.MARKDOWN, *links.PICTURE_ENDINGS)


def read(workspace: Workspace, path: Path, encoding: str) -> Work[Bundle]:
    suffix = path.suffix.casefold()
    if _is_notes(path):
        with files.within(path.name):
            return (yield from notes.read(workspace, path, encoding))
    if suffix == ".zip":
        with files.within(path.name):
            opened = archive.opened(path)
            if archive.is_ours(opened):
                return (yield from archive.read(opened, workspace.games))
            return (yield from notes.read(workspace, zipfile.Path(opened), encoding))
    if suffix in EXPORTS:
        return (yield from bundle.read(path, workspace.games))
    remarks: list[str] = []
    if (text := block_files.text_of(path, encoding, remarks)) is not None:
        with files.within(path.name):
            return replace((yield from block_files.read(workspace, text, remarks)), form=Form.BLOCKS)
    if suffix in (*SPREADSHEETS, *workbooks.ENDINGS):
        return replace((yield from spreadsheet.read(workspace, path, encoding)), form=Form.SHEET)
    if suffix in PACKS:
        return replace(pack_files.read(workspace, path), form=Form.PACK)
    advice = {
        ".numbers": "Export it to Excel or CSV.",
        ".pdf": "Copy a stat block from it, and paste that.",
    }.get(suffix)
    kinds = (
        "The app reads .zip, .starguild and .json exports, .csv, .xlsx and .ods spreadsheets, "
        ".txt stat blocks, .toml packs and .md notes."
    )
    raise Refusal(f"{path.name} cannot be imported. {advice or kinds}")
