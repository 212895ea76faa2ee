"""Finding a workbook's errors, and its formulas that have no result. Calamine reads both as empty."""

import io
import re
import zipfile
from collections.abc import Callable
from functools import partial
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from starguild_desktop.services.sharing.tables.cells import NO_RESULT, is_error

_ODF = "urn:oasis:names:tc:opendocument:xmlns:{}:1.0"
_OFFICE, _TABLE, _TEXT = (f"{{{_ODF.format(prefix)}}}" for prefix in ("office", "table", "text"))
_RESULTS = ("value", "string-value", "boolean-value", "date-value", "time-value")
# Most sheets have no formula and no error, and need not be parsed twice.
_MAY_HOLD_ONE = re.compile(rb"""[<:]f[\s/>]|t=["']e["']|:formula=|value-type=["']error""")
# Scripts ask for this, since they store 0 or nothing for each formula. A spreadsheet program drops it.
_NEVER_WORKED_OUT = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")


def _error_text(shown: str) -> str:
    return shown if is_error(shown) else "#ERROR!"


def _has_result(cell: Element, space: str, *, worked_out: bool) -> bool:
    result = cell.findtext(f"{space}v")
    if cell.find(f"{space}is") is not None:
        return True
    if not worked_out:
        return bool(result) and (result != "0" or cell.get("t", "n") != "n")
    return bool(result) or (result == "" and cell.get("t") == "str")  # empty text is a result too


def _spell_out_in_xlsx(sheet: Element, *, worked_out: bool) -> bool:
    """Turn each error or formula without a result into text, and return whether the sheet had any."""
    space = sheet.tag.removesuffix("worksheet")
    found = False
    for cell in sheet.iter(f"{space}c"):
        if cell.get("t") == "e":
            text = _error_text(cell.findtext(f"{space}v", ""))
        elif cell.find(f"{space}f") is not None and not _has_result(cell, space, worked_out=worked_out):
            text = NO_RESULT
        else:
            continue
        del cell[:]
        cell.set("t", "str")
        ElementTree.SubElement(cell, f"{space}v").text = text
        found = True
    return found


def _spell_out_in_ods(content: Element) -> bool:
    """Turn each error or formula without a result into text, and return whether the content had any."""
    for prefix in ("office", "style", "table", "text"):  # calamine knows an element by its usual prefix
        ElementTree.register_namespace(prefix, _ODF.format(prefix))
    found = False
    for cell in content.iter(f"{_TABLE}table-cell"):
        shown = cell.findtext(f"{_TEXT}p")
        formula = f"{_TABLE}formula" in cell.attrib
        marked = any(name.endswith("}value-type") and kind == "error" for name, kind in cell.items())
        if marked or (formula and is_error(shown or "")):
            text = _error_text(shown or "")
        elif formula and shown is None and not any(_OFFICE + each in cell.attrib for each in _RESULTS):
            text = NO_RESULT
        else:
            continue
        cell.attrib = {name: value for name, value in cell.items() if name.startswith(_TABLE)}
        cell.attrib |= {f"{_OFFICE}value-type": "string", f"{_OFFICE}string-value": text}
        found = True
    return found


def spelt_out(book: zipfile.ZipFile) -> bytes | None:
    """Return the .xlsx or .ods with each error or formula without a result turned into text that says so.

    Return None if the workbook has no such cell.
    """
    names = book.namelist()
    worked_out = not ("xl/workbook.xml" in names and _NEVER_WORKED_OUT.search(book.read("xl/workbook.xml")))
    changed = {}
    for name in names:
        spell_out: Callable[[Element], bool] = _spell_out_in_ods
        if name.casefold().startswith("xl/worksheets/") and name.endswith(".xml"):
            spell_out = partial(_spell_out_in_xlsx, worked_out=worked_out)
        elif name != "content.xml":
            continue
        if _MAY_HOLD_ONE.search(xml := book.read(name)) and spell_out(root := ElementTree.fromstring(xml)):
            changed[name] = ElementTree.tostring(root, "utf-8")
    if not changed:
        return None
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as copy:
        for name in dict.fromkeys(names):
            copy.writestr(name, changed.get(name) or book.read(name))
    return content.getvalue()


def in_xls(content: bytes) -> dict[str, dict[tuple[int, int], str]]:
    """Return the text of each error in an .xls, by sheet and then by row and column counted from 0."""
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, logfile=io.StringIO(), ragged_rows=True, ignore_workbook_corruption=True
    )
    return {
        sheet.name: {
            (row, column): _error_text(xlrd.error_text_from_code.get(sheet.cell_value(row, column), ""))
            for row in range(sheet.nrows)
            for column, kind in enumerate(sheet.row_types(row))
            if kind == xlrd.XL_CELL_ERROR
        }
        for sheet in book.sheets()
    }
