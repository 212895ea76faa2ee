"""The .zip file: what a .starguild file holds, a line or a picture at a time, so that any size fits."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from pydantic_core import to_json

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.services.game import Game
from starguild_desktop.services.sharing.exports import bundle
from starguild_desktop.services.sharing.exports.bundle import Bundle, Happening
from starguild_desktop.services.sharing.exports.lineage import Lineage
from starguild_desktop.services.system import files
from starguild_desktop.services.system.work import Work

HEADER = "starguild.json"
DOCUMENTS = "documents.jsonl"
LOG = "log.jsonl"
PICTURES = "pictures/"
SIZE_LIMIT = 50_000_000_000  # unpacked
TEXT_LIMIT = 4_000_000_000  # of that, documents and log
LINE_LIMIT = 64_000_000  # one document, or one entry with its notes
FILE_LIMIT = 200_000


def _member(name: str, *, packed: bool = True) -> zipfile.ZipInfo:
    """Describe a zip member with no date of its own, so that the same contents always give the same bytes."""
    info = zipfile.ZipInfo(name)
    info.compress_type = zipfile.ZIP_DEFLATED if packed else zipfile.ZIP_STORED
    info.external_attr = 0o644 << 16
    return info


def _check_limits(members: list[zipfile.ZipInfo]) -> None:
    if len(members) > FILE_LIMIT:
        raise Refusal(f"It holds {len(members):,} files, over the limit of {FILE_LIMIT:,}.")
    if sum(each.file_size for each in members) > SIZE_LIMIT:
        raise Refusal(f"Unpacked, it is over the limit of {SIZE_LIMIT // 10**9} GB.")
    if sum(each.file_size for each in members if each.filename in (DOCUMENTS, LOG)) > TEXT_LIMIT:
        raise Refusal(f"Its documents and log are over the limit of {TEXT_LIMIT // 10**9} GB.")


def write(
    path: Path,
    game: Game,
    documents: Iterable[Document],
    lineages: Mapping[str, Lineage],
    log: Iterable[Happening],
    picture: Callable[[str], bytes | None],
    steps: int,
) -> Work[None]:
    """Write the documents, log and pictures as a zip archive.

    `steps` is about how many documents and entries there are. Dropping the work leaves no file.
    """
    pictures: dict[str, None] = {}
    done = 0
    with files.replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        with archive.open(_member(DOCUMENTS), "w", force_zip64=True) as lines:
            for done, document in enumerate(documents, 1):
                lines.write(to_json(bundle.item_of(document, lineages)) + b"\n")
                pictures |= dict.fromkeys(document.pictures())
                yield 0.7 * min(1, done / steps)
        with archive.open(_member(LOG), "w", force_zip64=True) as lines:
            for happening in log:
                lines.write(happening.model_dump_json(exclude_defaults=True).encode() + b"\n")
                done += 1
                yield 0.7 * min(1, done / steps)
        for number, key in enumerate(pictures):
            if image := picture(key):
                archive.writestr(_member(PICTURES + key, packed=False), image)
            yield 0.7 + 0.3 * number / len(pictures)
        header = {"app": bundle.APP, "format": bundle.FORMAT, "game": game.key, "lines": done}
        archive.writestr(_member(HEADER), to_json(header, indent=2))
        with files.within(path.name):
            _check_limits(archive.infolist())


@contextmanager
def unpacking() -> Iterator[None]:
    """Turn the errors of reading an archive into refusals. Use this around anything that reads from one."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror or 'it is damaged'}.") from error
    except RuntimeError as error:  # which includes a way of packing that Python lacks
        raise Refusal(
            "It has a password, or is packed in an unusual way. Unpack it, and zip it again."
        ) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError) as error:
        raise Refusal(
            "It is damaged or cut short, or is not a zip archive. Export or download it again."
        ) from error


def opened(path: Path) -> zipfile.ZipFile:
    """Open an archive and check its limits.

    It stays open while its pictures may yet be read, and closes when the last of them is let go.
    """
    with unpacking():
        archive = zipfile.ZipFile(path)
    _check_limits(archive.infolist())
    return archive


def _content(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > files.SIZE_LIMIT:
        raise Refusal(f"{files.quoted(name)} is over the limit of {files.SIZE_LIMIT // 1_000_000} MB.")
    with unpacking():
        return archive.read(name)


def _lines(archive: zipfile.ZipFile, name: str) -> Iterator[object]:
    if name not in archive.namelist():
        raise Refusal(f"It has no {name}. Export it again.")
    with unpacking(), archive.open(name) as file:
        for number, line in enumerate(iter(partial(file.readline, LINE_LIMIT), b""), 1):
            with files.within(f"{name}, line {number}"):
                if len(line) == LINE_LIMIT:
                    raise Refusal(f"It is over the limit of {LINE_LIMIT // 1_000_000} MB.")
                parsed = bundle.parsed_json(line)
            yield parsed


def is_ours(archive: zipfile.ZipFile) -> bool:
    return HEADER in archive.namelist()


def read(archive: zipfile.ZipFile, games: Mapping[str, Game]) -> Work[Bundle]:
    header = bundle.check_header(bundle.parsed_json(_content(archive, HEADER)))
    found = Bundle(bundle.game_named(games, header.get("game")), [])
    names = (name for name in archive.namelist() if name.startswith(PICTURES))
    pictures = {name.removeprefix(PICTURES): partial(_content, archive, name) for name in names}
    steps = lines if type(lines := header.get("lines")) is int else 0
    yield from bundle.fill(found, _lines(archive, DOCUMENTS), pictures, _lines(archive, LOG), max(1, steps))
    return found
