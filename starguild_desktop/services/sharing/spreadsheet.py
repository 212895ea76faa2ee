"""CSV files, as spreadsheets really save them. The game's `RowCodec` gives the columns their meaning."""

import csv
import io
import logging
import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.names import name_key
from starguild_desktop.services import library, packs
from starguild_desktop.services.game import RowCodec
from starguild_desktop.services.sharing.bundle import DOCUMENT_LIMIT, Bundle
from starguild_desktop.services.spelling import did_you_mean
from starguild_desktop.services.system import files
from starguild_desktop.services.system.work import Work
from starguild_desktop.services.workspace import Workspace, new_id

ENCODINGS = {
    "utf-8-sig": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (MS-DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
ID = "Id"
_HEADER_WITHIN = 50  # rows
_FAULTS_TOLD = 5
_SPELLINGS = (("armor", "armour"), ("speciality", "specialty"), ("specialit", "specialt"))

Row = tuple[int, dict[str, str]]


def whole(text: str) -> int:
    """A whole number as it is typed or formatted: +2, −1, 3.0, 3,0, (1), 1E+00. An empty cell is 0."""
    plain = re.sub(r"[−–—‐]", "-", unicodedata.normalize("NFKC", text)).strip().lstrip("'")
    found = re.fullmatch(
        r"([-+]?)\s*(\d{1,9})(?:[.,]0{1,2})?(?:[eE]\+?00?)?|\((\d{1,9})\)|(\d{1,9})-|-?", plain
    )
    if found is None:
        raise Refusal(f"“{files.quoted(text)}” is not a whole number.")
    return int(found[1] + found[2]) if found[2] else -int(found[3] or found[4] or 0)


def _needs_guard(text: str) -> bool:
    """Whether a spreadsheet would run it as a formula, or reading would trim it."""
    text = text.lstrip("'")
    formula = text.startswith(tuple("=+-@＝＋－＠")) and not re.fullmatch(r"-[1-9]\d*", text)
    return formula or text != text.strip() or "\r" in text


def guarded(text: str) -> str:
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    if cell.startswith("'") and _needs_guard(cell):
        return cell[1:]
    return cell.replace("\r\n", "\n").replace("\r", "\n").strip()


def encode(codec: RowCodec, documents: Sequence[Document], delimiter: str = ",") -> Work[bytes]:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    columns = [each for each in codec.columns if each != ID]
    writer.writerow((*columns, ID))
    for number, document in enumerate(documents):
        yield number / len(documents)
        cells = codec.write(document)
        writer.writerow((*(guarded(cells.get(column, "")) for column in columns), guarded(document.id)))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for its own code page


def decoded_text(content: bytes, encoding: str, remarks: list[str]) -> str:
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise Refusal(f"It is not {ENCODINGS.get(encoding, encoding)} text.") from error
    from bs4 import UnicodeDammit

    logging.getLogger("bs4").setLevel(logging.ERROR)  # its warning would stand before the refusal below
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    read_as = str(decoded.original_encoding)
    if decoded.contains_replacement_characters:
        raise Refusal(
            "It is not text in UTF-8, UTF-16 or Windows-1252. Choose its encoding, or save it as UTF-8."
        )
    if not read_as.startswith("utf"):
        name = ENCODINGS.get(read_as, read_as)
        remarks.append(f"It was read as {name}. If letters look wrong, choose its encoding.")
    return str(decoded.unicode_markup)


def _key(heading: str) -> str:
    key = "".join(filter(str.isalnum, heading[:200].casefold()))
    for other, ours in _SPELLINGS:
        key = key.replace(other, ours)
    return re.sub(r"ies$", "y", key).removesuffix("s")


def _reader(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    csv.field_size_limit(files.SIZE_LIMIT)
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _find_header(text: str, known: dict[str, str]) -> tuple[str, int, list[str]]:
    """The delimiter and row that between them name the most columns."""
    found = []
    for rank, delimiter in enumerate(",;\t|"):
        with suppress(csv.Error):
            for number, cells in enumerate(
                islice(_reader(text[:200_000], delimiter, strict=False), _HEADER_WITHIN)
            ):
                if "name" in (keys := set(map(_key, cells))):
                    found.append((-len(keys & set(known)), number, -len(cells), rank, delimiter, cells))
    if not found:
        raise Refusal(f"None of its first {_HEADER_WITHIN} rows is a header with a Name column.")
    _, number, _, _, delimiter, cells = min(found)
    return delimiter, number + 1, cells


def _columns(
    header: list[str], known: dict[str, str], aliases: Mapping[str, str], remarks: list[str]
) -> dict[int, str]:
    columns: dict[int, str] = {}
    for place, heading in enumerate(header):
        if column := known.get(_key(heading)):
            if column in columns.values():
                raise Refusal(f"It has two {column} columns.")
            columns[place] = column
    others = {_key(alias): column for alias, column in aliases.items()}
    for place, heading in enumerate(header):
        if (column := others.get(_key(heading))) and column not in columns.values():
            columns[place] = column
    lacking = [each for each in known.values() if each not in columns.values()]
    strange = [
        each.strip()[:40] for place, each in enumerate(header) if place not in columns and each.strip()
    ]
    for heading in strange[:100]:
        if hint := did_you_mean(heading, [each for each in lacking if abs(len(each) - len(heading)) < 3], 80):
            raise Refusal(f"There is no column “{heading}”.{hint}")
    if strange:
        remarks.append(f"Columns left out: {', '.join(strange[:10])}{'…' if len(strange) > 10 else ''}.")
    return columns


def _rows(text: str, codec: RowCodec, remarks: list[str]) -> list[Row]:
    known = {_key(each): each for each in (*codec.columns, ID)}
    delimiter, number, header = _find_header(text, known)
    columns = _columns(header, known, codec.aliases, remarks)
    short = []
    rows: list[Row] = []
    first = number + 1
    reader = _reader(text, delimiter, strict=False)
    for number, cells in enumerate(islice(reader, first - 1, None), first):
        if not any(map(str.strip, cells)) or cells == header or cells == ["```"]:
            continue
        if any(map(str.strip, cells[len(header) :])):
            raise Refusal(
                f"Row {number} has more cells than the header. Put a cell that holds “{delimiter}” in quotes."
            )
        if len(rows) == DOCUMENT_LIMIT:
            raise Refusal(f"It is over the limit of {DOCUMENT_LIMIT:,} rows.")
        if len(cells) <= max(columns):
            short.append(number)
        rows.append((number, {name: unguarded("".join(cells[at : at + 1])) for at, name in columns.items()}))
    if rows and _is_total(rows[-1][1]):
        remarks.append(f"Row {rows.pop()[0]} is a total, and is left out.")
    if not rows:
        raise Refusal("It has a header, but no rows under it.")
    _check_ending(text, delimiter, rows[-1][0], lone_short=short == [rows[-1][0]] and len(rows) > 1)
    return rows


def _is_total(cells: dict[str, str]) -> bool:
    words = [cell.casefold().rstrip(":") for cell in cells.values() if any(map(str.isalpha, cell))]
    return len(words) == 1 and words[0] in ("total", "totals", "grand total", "sum")


def _check_ending(text: str, delimiter: str, last: int, *, lone_short: bool) -> None:
    try:
        deque(_reader(text, delimiter, strict=True), maxlen=0)
    except csv.Error as error:
        if "end of data" in str(error):
            raise Refusal(
                f"Row {last} opens a quote that is never closed. The file may be cut short."
            ) from error
    if lone_short and not text.endswith(("\n", "\r")):
        raise Refusal(
            f"It stops in the middle of row {last}. If nothing is missing, end that row with a new line."
        )


def _ids(workspace: Workspace, codec: RowCodec, rows: list[Row]) -> list[str]:
    """A row is the document with its Id, or else one of the user's own with its name, or else new."""
    own = workspace.summaries(codec.kind)
    names = {each.id: each.name for each in own}
    owners: dict[str, int] = {}
    for number, cells in rows:
        # A row copied in the spreadsheet brings its Id along. The one that kept the name keeps the Id.
        if (key := cells.get(ID)) and (key not in owners or names.get(key) == cells["Name"]):
            owners[key] = number
            if names.get(key) == cells["Name"]:
                del names[key]
    given = {number: key for key, number in owners.items()}
    # Exact names are paired first, so that "Jose" cannot take the place of a "José" further down.
    for spelling in (str, str.casefold, name_key):
        taken = set(given.values())
        free: dict[str, deque[str]] = defaultdict(deque)
        for each in own:
            if each.id not in taken:
                free[spelling(each.name)].append(each.id)
        for number, cells in rows:
            if number not in given and (same := free[spelling(cells["Name"])]):
                given[number] = same.popleft()
    return [given.get(number) or new_id() for number, _cells in rows]


def codec_of(workspace: Workspace) -> RowCodec:
    if workspace.game.rows is None:
        raise Refusal(f"{workspace.game.title} has no spreadsheet form. Use a .starguild file.")
    return workspace.game.rows(library.packs(workspace), packs.every(workspace))


def read(workspace: Workspace, path: Path, encoding: str = "") -> Work[Bundle]:
    content = files.read_as(path, "CSV text. Save it as CSV")
    found = Bundle(workspace.game, [])
    faults: list[str] = []
    with files.within(path.name):
        codec = codec_of(workspace)
        rows = _rows(decoded_text(content, encoding, found.remarks), codec, found.remarks)
        packed = library.pack_documents(workspace)
        for done, ((number, cells), key) in enumerate(zip(rows, _ids(workspace, codec, rows), strict=True)):
            try:
                if not cells["Name"]:
                    raise Refusal("Name: It is empty.")
                cells.pop(ID, None)
                found.documents.append(
                    codec.read(cells, workspace.find(codec.kind, key) or packed.get(key), key)
                )
            except Refusal as refusal:
                if len(faults) == _FAULTS_TOLD:
                    faults.append("There are more after these.")
                    break
                name = f" ({files.quoted(cells['Name'])})" if cells["Name"] else ""
                faults.append(f"Row {number}{name}, {refusal}")
            yield done / len(rows)
        if faults:
            raise Refusal("\n".join(faults))
    return found
