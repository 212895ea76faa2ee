"""The notes beside a scene, a scene's menu, and playing a scene again, in every game."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from starguild_desktop.rules.story.pages import Page


def write(referee, text):
    referee.workspace.put("write", referee.page.document().but(notes=text))
    referee.finish_thinking()
    referee.settle()
    return referee.page.card.notes


def click_on(referee, reader, words):
    cursor = QTextCursor(reader.document())
    cursor.setPosition(reader.toPlainText().index(words) + 1)
    referee.click(reader.viewport(), reader.cursorRect(cursor).center() + QPoint(2, 0))


def test_notes_are_read_without_their_markup_and_a_click_writes(anyone):
    notes = write(anyone, "The **floor** gives way")
    assert notes.reader.isVisible() and notes.reader.toPlainText() == "The floor gives way"
    click_on(anyone, notes.reader, "floor")
    anyone.type(", slowly")
    anyone.press("Escape")
    anyone.settle()
    assert notes.reader.isVisible() and notes.reader.toPlainText() == "The floor gives way, slowly"
    assert anyone.page.document().notes == "The **floor** gives way, slowly"


def test_dice_in_the_notes_roll_without_leaving_the_scene(anyone):
    page = anyone.page
    click_on(anyone, write(anyone, "Roll `2d6` now").reader, "2d6")
    assert anyone.page is page and anyone.message.startswith("2d6 rolls")
    assert anyone.log[0].startswith("2d6 rolls")


def test_a_link_in_the_notes_opens_its_page(anyone):
    anyone.workspace.put("write", Page(id="vault", name="The vault"))
    click_on(anyone, write(anyone, "See [[The vault]]").reader, "The vault")
    assert (anyone.page.title, anyone.page.subject) == ("Story", "vault")


def test_the_menu_fits_a_small_screen_and_its_submenus_work(anyone):
    anyone.click("More")
    assert QApplication.activePopupWidget().height() < 700
    anyone.choose("Hide or reveal")
    assert sum(each.hidden for each in anyone.page.document().participants) == 1


def test_a_played_scene_is_duplicated_ready_to_play_again(anyone):
    played = anyone.page.document()
    anyone.press("Ctrl+D")
    copy = anyone.page.document()
    assert (played.begun, copy.begun) == (True, False)
    assert len(copy.participants) == len(played.participants)
    assert anyone.workspace.find(type(played), played.id) == played
