"""Excel and OpenDocument workbooks, turned into the CSV that the rest of importing reads."""

import csv
import io
import zipfile
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.services.sharing.tables import error_cells
from starguild_desktop.services.system import files

ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods")
_UNPACKED_LIMIT = 4 * files.SIZE_LIMIT


def _text(cell: object) -> str:
    """Return a cell as text, dropping the “.0” of a whole number, which a workbook stores as a float."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _sheets(content: bytes, name: str) -> dict[str, str]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    errors = {}
    # By its start, since an .xls may hold a zip further in, such as its theme.
    if content.startswith(b"PK"):
        book = zipfile.ZipFile(io.BytesIO(content))
        if sum(each.file_size for each in book.infolist()) > _UNPACKED_LIMIT:
            raise Refusal(f"{name} unpacks to over {_UNPACKED_LIMIT // 1_000_000} MB.")
        content = error_cells.spelt_out(book) or content
    else:
        errors = error_cells.in_xls(content)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = {}
    for each in workbook.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible and (
            rows := workbook.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
        ):
            for (row, column), error in errors.get(each.name, {}).items():
                rows[row][column] = error
            text = io.StringIO()
            csv.writer(text).writerows([_text(cell) for cell in row] for row in rows)
            sheets[each.name] = text.getvalue()
    return sheets


def as_csv(path: Path) -> dict[str, str]:
    """Return as CSV, by name, each sheet that is on show and has anything in it.

    A formula gives its last result, an error its own text, and a formula with no result `NO_RESULT`.
    """
    content = files.read(path)
    try:
        sheets = _sheets(content, path.name)
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception, and xlrd raises every kind
        raise Refusal(
            f"{path.name} cannot be read as a workbook. It may be damaged, or have a password."
        ) from error
    if not sheets:
        raise Refusal(f"{path.name} is empty.")
    return sheets
