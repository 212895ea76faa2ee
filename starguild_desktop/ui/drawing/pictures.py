"""Decoding the library's pictures, and keeping the last few."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader

from starguild_desktop.errors import Refusal
from starguild_desktop.services.system import files
from starguild_desktop.ui.drawing.portrait import PIXEL_LIMIT

_KEPT = 24
_decoded: dict[tuple[str, int], Future[QImage]] = {}


def _reader(content: bytes) -> tuple[QImageReader, QBuffer]:
    """Return a reader for the picture, and its buffer.

    It reads only the formats that cannot name another file, as an SVG can.
    """
    source = QBuffer()
    ending = files.picture_ending(content)
    source.setData(QByteArray(content if ending else b""))
    reader = QImageReader(source, QByteArray(ending[1:].encode() or b"png"))
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(True)
    return reader, source  # the reader does not keep its source alive


def size_of(content: bytes) -> QSize | None:
    """Return a picture's size the right way up, from its header alone, or None if it cannot be shown."""
    reader, _source = _reader(content)
    size = reader.size()
    if size.isEmpty() or size.width() * size.height() > PIXEL_LIMIT:
        return None
    turned = reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90
    return size.transposed() if turned else size


def require_readable(name: str, content: bytes) -> None:
    if len(content) > files.SIZE_LIMIT:
        raise Refusal(f"{name} is over the limit of {files.SIZE_LIMIT // 1_000_000} MB.")
    if size_of(content) is None:
        raise Refusal(f"{name} cannot be read as a picture. Try a PNG or JPEG.")


def _decode(content: bytes, side: int) -> QImage:
    reader, _source = _reader(content)
    size = reader.size()
    if max(size.width(), size.height()) > side:
        reader.setScaledSize(
            size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
    return reader.read()


@cache
def _worker() -> ThreadPoolExecutor:
    # Qt lets go of the interpreter's lock while it decodes, so this thread does not stall the window.
    return ThreadPoolExecutor(1, "pictures")


def decoded(key: str, content: bytes, side: int) -> Future[QImage]:
    """Return a future of the picture, decoded to about `side` pixels along its longer side.

    The image is null if the picture is damaged.
    """
    wanted = (key, -(-side // 256) * 256)
    known = _decoded.pop(wanted, None)
    _decoded[wanted] = known or _worker().submit(_decode, content, wanted[1])
    if len(_decoded) > _KEPT:
        del _decoded[next(iter(_decoded))]
    return _decoded[wanted]
