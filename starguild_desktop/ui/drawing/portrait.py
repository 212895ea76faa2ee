"""A portrait, or initials where there is none."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter, QPainterPath, QPaintEvent

from starguild_desktop.errors import Refusal
from starguild_desktop.services.system import files
from starguild_desktop.ui import theme
from starguild_desktop.ui.widgets import paint
from starguild_desktop.ui.widgets.buttons import Button
from starguild_desktop.ui.widgets.labels import explain

SIDE = 512  # pixels kept along the longer side
PIXEL_LIMIT = 250_000_000  # beyond any phone's camera
PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp *.heic *.gif *.bmp)"


def read_portrait(path: Path) -> bytes:
    """Read a picture file, and return it as a small PNG, the right way up."""
    source = QBuffer()
    source.setData(QByteArray(files.read(path)))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > PIXEL_LIMIT:
        raise Refusal(f"{path.name} is {size.width():,} by {size.height():,}, over {PIXEL_LIMIT:,} pixels.")
    if max(size.width(), size.height()) > 4 * SIDE:
        # A JPEG is then decoded at this size, and never held whole.
        smaller = size.scaled(4 * SIDE, 4 * SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise Refusal(
            f"{path.name} cannot be read as a picture ({reader.errorString().lower()}). Try a PNG or JPEG."
        )
    if max(image.width(), image.height()) > SIDE:
        image = image.scaled(
            SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
    kept = QBuffer()
    QImageWriter(kept, QByteArray(b"png")).write(image)
    return bytes(kept.data().data())


def initials(name: str) -> str:
    return "".join(word[0] for word in (*name.split()[:1], *name.split()[1:][-1:])).upper()


def paint_portrait(painter: QPainter, rect: QRectF, image: QImage, name: str, size: float) -> None:
    """Paint a portrait, or the name's initials if the image is null. `size` is the size of the initials."""
    outline = QPainterPath()
    outline.addRoundedRect(rect, 8, 8)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.fillRect(rect, theme.colour("selected"))
    if image.isNull():
        paint.words(painter, rect, initials(name), "muted", size, True, paint.CENTRE)
    else:
        side = min(image.width(), image.height())
        painter.drawImage(rect, image, QRectF((image.width() - side) / 2, 0, side, side))
    painter.restore()


class Portrait(Button):
    """A button that shows someone's picture, or their initials."""

    def __init__(self, choose: Callable[[], object]) -> None:
        super().__init__("Portrait", choose)
        self.setFixedSize(theme.em(4.6), theme.em(4.6))
        explain(self, "Choose a portrait")
        self.image = QImage()
        self._name = ""
        self._source = b""

    def show_person(self, name: str, picture: bytes | None) -> None:
        self._name = name
        if (picture or b"") != self._source:
            self._source = picture or b""
            self.image = QImage.fromData(self._source)
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        with paint.painting(self) as painter:
            paint_portrait(painter, rect, self.image, self._name, theme.TITLE)
            if self.hasFocus() or self.underMouse():
                paint.focus_ring(painter, rect, 8)
