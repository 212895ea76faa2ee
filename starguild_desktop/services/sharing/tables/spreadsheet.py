"""Spreadsheets, as they are really saved. The game's `RowCodec` gives the columns their meaning."""

import csv
import io
import logging
import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.names import name_key
from starguild_desktop.services import library, packs
from starguild_desktop.services.game import RowCodec
from starguild_desktop.services.play import AnyPlay
from starguild_desktop.services.sharing.exports.bundle import DOCUMENT_LIMIT, Bundle
from starguild_desktop.services.sharing.tables import workbooks
from starguild_desktop.services.sharing.tables.card_rows import CardRows
from starguild_desktop.services.sharing.tables.cells import error_words, guarded, is_error, unguarded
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


def _find_header(text: str, known: Collection[str]) -> tuple[str, int, list[str]]:
    """Find the delimiter and the row that between them name the most columns."""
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


def _rows(text: str, codec: RowCodec, remarks: list[str]) -> Work[tuple[list[Row], dict[int, list[str]]]]:
    """Return the rows and, by row number, what to say of each cell that holds an error."""
    known = {_key(each): each for each in (*codec.columns, ID)}
    delimiter, number, header = _find_header(text, known)
    columns = _columns(header, known, codec.aliases, remarks)
    short = []
    rows: list[Row] = []
    errors = {}
    first = number + 1
    reader = _reader(text, delimiter, strict=False)
    for number, cells in enumerate(islice(reader, first - 1, None), first):
        if cells == header or cells == ["```"]:
            continue
        if wrong := [at for at, cell in enumerate(cells) if is_error(cell)]:
            errors[number] = [f"{columns[at]}: {error_words(cells[at])}" for at in wrong if at in columns]
            for at in wrong:
                cells[at] = ""
        if not any(map(str.strip, cells)) and not errors.get(number):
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
        yield 0.0
    if rows and _is_total(rows[-1][1]):
        remarks.append(f"Row {rows.pop()[0]} is a total, and is left out.")
    if not rows:
        raise Refusal("It has a header, but no rows under it.")
    _check_ending(text, delimiter, rows[-1][0], lone_short=short == [rows[-1][0]] and len(rows) > 1)
    return rows, errors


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


def _ids(workspace: Workspace, kind: type[Document], rows: list[Row]) -> list[str]:
    """Return an id for each row.

    A row is the document with its Id, or else one of the user's own with its name, or else new.
    """
    own = [each for each in workspace.summaries(kind) if each.kind == kind.kind]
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


def codecs_of(workspace: Workspace) -> list[RowCodec]:
    """Return a row codec for each kind of card, the NPCs' first."""
    game = workspace.game
    if game.rows:
        return [game.rows(library.packs(workspace), packs.every(workspace))]
    play = AnyPlay(workspace)
    return [CardRows(game, each, play.content, play.house) for each in game.readers()]


def _keys(codec: RowCodec) -> set[str]:
    return set(map(_key, (*codec.columns, *codec.aliases)))


def has_header(text: str) -> bool:
    with suppress(Refusal):
        return bool(_find_header(text, ()))
    return False


def _codec_for(workspace: Workspace, text: str) -> RowCodec:
    """Return the codec that has the most columns in common with the text's header."""
    codecs = codecs_of(workspace)
    if not codecs:
        raise Refusal(f"{workspace.game.title} has no spreadsheet form. Use a .starguild file.")
    return max(codecs, key=lambda each: len(_keys(each) & set(map(_key, _find_header(text, _keys(each))[2]))))


def _texts(path: Path, encoding: str, remarks: list[str]) -> dict[str, str]:
    """Return a file's tables as CSV, keyed by the place to name in a refusal.

    A workbook gives every sheet that has a header, or else its first sheet.
    """
    if path.suffix.casefold() not in workbooks.ENDINGS:
        content = files.read_as(path, "CSV text. Give it its own ending, or save it as CSV")
        with files.within(path.name):
            return {path.name: decoded_text(content, encoding, remarks)}
    sheets = workbooks.as_csv(path)
    headed = {name: text for name, text in sheets.items() if has_header(text)} or dict(
        islice(sheets.items(), 1)
    )
    if others := [files.quoted(name) for name in sheets if name not in headed]:
        remarks.append(f"Sheets left out, having no Name column: {', '.join(others[:10])}.")
    return {
        f"{path.name}, sheet {files.quoted(name)}" if len(sheets) > 1 else path.name: text
        for name, text in headed.items()
    }


def _read_sheet(workspace: Workspace, text: str, found: Bundle) -> Work[None]:
    faults: list[str] = []
    codec = _codec_for(workspace, text)
    rows, errors = yield from _rows(text, codec, found.remarks)
    yield 0.0
    packed = library.pack_documents(workspace)
    own = {each.id for each in workspace.summaries(codec.kind)}
    earlier = {each.id for each in found.documents}  # from another sheet
    for done, ((number, cells), key) in enumerate(zip(rows, _ids(workspace, codec.kind, rows), strict=True)):
        key = new_id() if key in earlier else key
        wrong = errors.get(number) or ([] if cells["Name"] else ["Name: It is empty."])
        if not wrong:
            cells.pop(ID, None)
            try:
                base = (workspace.find(codec.kind, key) if key in own else None) or packed.get(key)
                found.documents.append(codec.read(cells, base if type(base) is codec.kind else None, key))
            except Refusal as refusal:
                wrong = [str(refusal)]
        name = f" ({files.quoted(cells['Name'])})" if wrong and cells["Name"] else ""
        faults += [f"Row {number}{name}, {each}" for each in wrong]
        if len(faults) > _FAULTS_TOLD:
            faults[_FAULTS_TOLD:] = ["There are more after these."]
            break
        yield done / len(rows)
    if faults:
        raise Refusal("\n".join(faults))
    found.remarks += codec.guesses[:_FAULTS_TOLD]
    if more := len(codec.guesses[_FAULTS_TOLD:]):
        found.remarks.append(f"{more:,} more things were supplied in the same way.")


def read(workspace: Workspace, path: Path, encoding: str = "") -> Work[Bundle]:
    found = Bundle(workspace.game, [])
    for place, text in _texts(path, encoding, found.remarks).items():
        with files.within(place):
            yield from _read_sheet(workspace, text, found)
    return found


def ids_by_name(workspace: Workspace, kind: type[Document], names: Sequence[str]) -> list[str]:
    """Return for each name the id of the user's own document with that name, or else a new id."""
    return _ids(workspace, kind, [(number, {"Name": name}) for number, name in enumerate(names)])
