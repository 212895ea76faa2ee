"""Drawing a handout to be read from across a room: as large as fits, or else a screenful at a time."""

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter

from starguild_desktop.rules.play.public import Handout
from starguild_desktop.rules.story.prose import Block, Piece, Shape
from starguild_desktop.ui import theme
from starguild_desktop.ui.drawing.prose import Ink, ProseDocument
from starguild_desktop.ui.widgets import paint

_LINES = (13, 16, 20, 24, 28)  # of type to the screen's height, tried in turn


class HandoutView:
    """One handout, laid out for one size of screen."""

    def __init__(self, handout: Handout, screen: QSize, sharpness: float) -> None:
        self.handout = handout
        self.screen = screen
        margin = screen.height() * 0.05
        self._room = QRectF(0, 0, screen.width(), screen.height()).adjusted(
            2 * margin, margin, -2 * margin, -margin
        )
        self.document = ProseDocument(handout.images.get)
        title = (Block(Shape.HEADING, (Piece(handout.title),), level=1),) if handout.title else ()
        pieces = [piece for block in handout.prose for piece in block.pieces or (Piece(" "),)]
        self._centred = all(piece.picture for piece in pieces)  # a picture, a portrait or only a name
        for lines in _LINES:
            em = min(screen.height(), screen.width() * 0.6) / lines
            tallest = (
                self._room.height() - em * (3.2 if title else 0.8)
                if self._centred
                else self._room.height() * 0.6
            )
            ink = Ink(em, tallest, enlarge=True, sharpness=sharpness, centred=self._centred)
            self.document.show_prose((*title, *handout.prose), ink, self._room.width())
            self.document.setTextWidth(self._room.width())
            self._height = self.document.size().height()
            if self._height <= self._room.height():
                break
        self.document.setPageSize(QSizeF(self._room.width(), self._room.height()))
        self.screenfuls = self.document.pageCount()

    def paint(self, painter: QPainter, screenful: int) -> None:
        room = self._room
        if self.screenfuls > 1:
            foot = QRectF(room.left(), room.bottom(), room.width(), room.top())
            paint.words(
                painter,
                foot,
                f"{screenful + 1} of {self.screenfuls}",
                "muted",
                theme.LARGE,
                align=paint.RIGHT,
            )
        painter.translate(room.left(), room.top() + max(0, room.height() - self._height) / 2)
        self.document.paint_page(painter, screenful)
