"""Excel and OpenDocument workbooks, turned into the CSV that the rest of importing reads."""

import csv
import io
import re
import zipfile
import zlib
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.services.system import files

ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods")
_UNPACKED_LIMIT = 4 * files.SIZE_LIMIT
# Scripts write such cells, which would otherwise read as empty.
_NO_RESULT = re.compile(rb'<c r="(\w{1,12})"(?: s="\d+"| t="n")*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def _text(cell: object) -> str:
    """A whole number is stored as a float."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _check(archive: zipfile.ZipFile, name: str) -> None:
    if sum(each.file_size for each in archive.infolist()) > _UNPACKED_LIMIT:
        raise Refusal(f"{name} unpacks to over {_UNPACKED_LIMIT // 1_000_000} MB.")
    for part in archive.namelist():
        if part.startswith("xl/worksheets/") and (found := _NO_RESULT.search(archive.read(part))):
            raise Refusal(
                f"{name}: the formula in {found[1].decode()} has no result stored. "
                "Open the workbook in a spreadsheet program, and save it again."
            )


def as_csv(path: Path) -> dict[str, str]:
    """Each sheet that is on show and has anything in it, by name. A formula gives its last result."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content = io.BytesIO(files.read(path))
    sheets = {}
    try:
        if zipfile.is_zipfile(content):
            _check(zipfile.ZipFile(content), path.name)
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        for each in workbook.sheets_metadata:
            if each.visible == SheetVisibleEnum.Visible and (
                rows := workbook.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
            ):
                text = io.StringIO()
                csv.writer(text).writerows([_text(cell) for cell in row] for row in rows)
                sheets[each.name] = text.getvalue()
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise Refusal(
            f"{path.name} cannot be read as a workbook. It may be damaged, or have a password."
        ) from error
    if not sheets:
        raise Refusal(f"{path.name} is empty.")
    return sheets
