"""What the story's tests share: some notes, a picture, and a clock that can be put forward."""

import time

from PySide6.QtCore import QBuffer, QByteArray, QPoint
from PySide6.QtGui import QColor, QImage, QImageWriter, QTextCursor

from starguild_desktop.rules.story.prose import walk

HOUSE = """---
tags: [place]
---
> [!read]
> Gulls, and a smell of tar.

Home of [[Captain Orr|the Captain]]. %%She is broke.%%

> [!secret]
> The charts are forged.

- [ ] Who cut the rope?

| d6 | Talk |
|---|---|
| 1–3 | She owes `2d6x100` marks |
| 4-5 | The gulls are trained |
| 6 | [[Blind Tam]] was here |
"""
CAPTAIN = "Drinks at [[harbour house]].\r\nAlways has.\r\n"


def png(colour="teal", width=40, height=30, kind=b"png"):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    kept = QBuffer()
    QImageWriter(kept, QByteArray(kind)).write(image)
    return bytes(kept.data().data())


def write_notes(folder):
    """A folder as an editor keeps it. Returns the files that are notes, by their paths."""
    notes = {
        "Places/Harbour House.md": HOUSE.encode(),
        "People/Captain Orr.md": CAPTAIN.encode(),
        "Places/Charts/reef.png": png(),
        "Empty.md": b"",
    }
    for name, content in {**notes, ".obsidian/app.md": b"{}"}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return notes


def files_in(folder):
    return {
        each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*") if each.is_file()
    }


def hours_pass(monkeypatch, hours):
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + hours * 3600)


def words_of(prose):
    return "\n".join(filter(None, (block.words for block in walk(prose))))


def click_words(referee, words, view=None):
    """Where those words first stand in the page that is being read."""
    referee.finish_thinking()
    view = view or referee.page.reader
    text = view.document().toRawText().replace("\N{NO-BREAK SPACE}", " ")
    assert words in text, text
    cursor = QTextCursor(view.document())
    cursor.setPosition(text.index(words))
    view.setTextCursor(cursor)
    view.ensureCursorVisible()
    referee.click(view.viewport(), view.cursorRect(cursor).center() + QPoint(3, 0))
