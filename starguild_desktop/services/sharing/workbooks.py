"""Excel and OpenDocument workbooks, turned into the CSV that the rest of importing reads."""

import csv
import io
import zipfile
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.services.system import files

ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods")
_UNPACKED_LIMIT = 4 * files.SIZE_LIMIT


def _text(cell: object) -> str:
    """A whole number is stored as a float."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def as_csv(path: Path) -> dict[str, str]:
    """Each sheet that is on show and has anything in it, by name. A formula gives its last result."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content = io.BytesIO(files.read(path))
    sheets = {}
    try:
        if (
            zipfile.is_zipfile(content)
            and sum(each.file_size for each in zipfile.ZipFile(content).infolist()) > _UNPACKED_LIMIT
        ):
            raise Refusal(f"{path.name} unpacks to over {_UNPACKED_LIMIT // 1_000_000} MB.")
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        for each in workbook.sheets_metadata:
            if each.visible == SheetVisibleEnum.Visible and (
                rows := workbook.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
            ):
                text = io.StringIO()
                csv.writer(text).writerows([_text(cell) for cell in row] for row in rows)
                sheets[each.name] = text.getvalue()
    except (CalamineError, zipfile.BadZipFile) as error:
        raise Refusal(
            f"{path.name} cannot be read as a workbook. It may be damaged, or have a password."
        ) from error
    if not sheets:
        raise Refusal(f"{path.name} is empty.")
    return sheets
