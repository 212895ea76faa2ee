"""Each system's icon files, drawn from resources/icons/app.svg."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from installer.product import ROOT

SIZES = (16, 24, 32, 48, 64, 128, 256)
APPLE_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int, margin: float = 0) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        place = QRectF(size * margin, size * margin, size * (1 - 2 * margin), size * (1 - 2 * margin))
        QSvgRenderer(str(ROOT / "resources/icons/app.svg")).render(painter, place)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    pictures = [png(size) for size in SIZES]
    index, offset = struct.pack("<3H", 0, 1, len(SIZES)), 6 + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return index + b"".join(pictures)


def icns() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", len(data) + 8) + data

    # Icons in the Dock fill four fifths of their square.
    return chunk(b"icns", b"".join(chunk(kind, png(size, 0.07)) for kind, size in APPLE_SIZES.items()))


def draw(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "app.ico").write_bytes(ico())
    (folder / "app.icns").write_bytes(icns())
    for size in SIZES:
        (folder / f"{size}.png").write_bytes(png(size))
