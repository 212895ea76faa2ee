"""The story's tree: its model, folding, renaming in place and dragging."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QApplication
from referee import rows_on_show
from story_kit import png

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.games.starguild.people.npc import Cast
from starguild_desktop.rules.story.pages import Adventure, Page, Picture
from starguild_desktop.services.story import notebook, running_order

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tree(referee):
    """Salt has the parts One, Two and Three, which are filed in Acts. The Inn is on show."""
    workspace = referee.workspace
    salt = notebook.new_adventure(workspace, "Salt")
    notebook.new_adventure(workspace, "Pepper")
    for name in ("One", "Two", "Three"):
        part = notebook.new_page(workspace, f"Acts/{name}", text="At the [[Inn]].")
        running_order.add_part(workspace, workspace.get(Adventure, salt.id), part)
    notebook.new_page(workspace, "Places/Coast/Forge")
    referee.window.go("Story", notebook.new_page(workspace, "Places/Coast/Inn").id)
    referee.settle()
    return referee.page.tree.list


def names(referee):
    return [each.data(Qt.ItemDataRole.ToolTipRole) for each in rows_on_show(referee.page.tree.list)]


def row(referee, name):
    index = list(rows_on_show(referee.page.tree.list))[names(referee).index(name)]
    referee.page.tree.list.scrollTo(index)
    return index


def click(referee, name):
    view = referee.page.tree.list
    referee.click(view.viewport(), view.visualRect(row(referee, name)).center())


def stored(referee, kind, name):
    return next(each for each in referee.workspace.every(kind) if each.name == name)


def parts(referee, name):
    return [referee.workspace.get(Document, each.id).name for each in stored(referee, Adventure, name).parts]


def drag(referee, name, to, edge="on"):
    """Send what the system does, since the offscreen platform has no drags. Returns whether it was taken."""
    view = referee.page.tree.list
    data = view.model().mimeData([row(referee, name)])
    rect = view.visualRect(row(referee, to))
    at = QPointF(60, {"above": rect.top(), "on": rect.center().y(), "below": rect.bottom()}[edge])
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(at, Qt.DropAction.MoveAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(view.viewport(), event)
        if not event.isAccepted():
            return False
    referee.settle()
    return True


def test_the_model_passes_qts_checks_through_every_change(referee, tree):
    # It reports by warnings, and any warning from Qt fails a test.
    QAbstractItemModelTester(tree.model(), QAbstractItemModelTester.FailureReportingMode.Warning, tree)
    referee.press("F2")
    referee.enter("Alehouse")
    assert drag(referee, "Alehouse", "Salt")
    referee.press("Ctrl+Z", "Ctrl+F")
    referee.type("for")
    referee.press("Escape", "Del")
    referee.finish_thinking()
    assert "Alehouse" not in names(referee)


def test_a_row_has_parents_and_says_how_deep_it_is(referee, tree):
    index = tree.currentIndex()
    assert (index.data(), index.parent().data(), index.parent().parent().data()) == (
        "Inn",
        "Coast. 2",
        "Places. 2",
    )
    assert (
        index.data(Qt.ItemDataRole.AccessibleDescriptionRole) == "Level 4, in Coast, in Places, in Notebook"
    )


def test_folds_are_remembered_unless_they_only_showed_the_page(referee, tree):
    referee.page.open(stored(referee, Page, "One").id)
    assert "Coast" not in names(referee)
    click(referee, "Places")
    click(referee, "Running order")
    referee.restart()
    assert [name in names(referee) for name in ("Coast", "Inn", "Salt")] == [True, False, False]


def test_a_name_is_typed_over_in_its_row_and_links_follow(referee, tree):
    referee.press("F2")
    assert tree.visualRect(tree.currentIndex()).contains(referee.focus.geometry())
    referee.enter("Alehouse")
    assert (tree.currentIndex().data(), referee.focus) == ("Alehouse", tree)
    assert stored(referee, Page, "One").text == "At the [[Alehouse]]."
    referee.press("Ctrl+Z")
    assert (tree.currentIndex().data(), referee.window.drafts.left) == ("Inn", [])


def test_a_refused_name_stays_in_its_box_whatever_is_pressed(referee, tree):
    referee.press("F2")
    referee.type("Forge")
    box = referee.focus
    for key in ("Return", "Down", "Tab", "Ctrl+1"):
        referee.press(key)
        assert (referee.focus, box.text(), referee.message[:16]) == (box, "Forge", "There is already")
    click(referee, "Places")
    assert (referee.focus, referee.page.name.text(), "Coast" in names(referee)) == (box, "Inn", True)
    referee.press("End")
    referee.enter(" Inn")
    assert (referee.page.name.text(), referee.problems) == ("Forge Inn", [])


def test_a_name_is_kept_by_a_click_elsewhere_and_given_up_by_escape(referee, tree):
    referee.press("F2")
    referee.type("Nothing")
    referee.press("Escape", "F2")
    assert referee.focus.text() == "Inn"
    referee.type("Mill")
    place = tree.mapTo(referee.window, tree.visualRect(row(referee, "Forge")).center())
    QTest.mouseClick(referee.window.windowHandle(), LEFT, pos=place)
    referee.settle()
    assert (stored(referee, Page, "Mill").folder, referee.page.name.text()) == ("Places/Coast", "Forge")
    assert referee.window.drafts.left == []


def test_a_refused_name_is_in_its_box_again_after_closing(referee, tree):
    referee.press("F2")
    referee.enter("Inn [old]")
    referee.restart()
    assert "Not stored" in referee.text
    referee.press("F2")
    assert (referee.focus.text(), "Not stored" in referee.text) == ("Inn [old]", False)


def test_one_of_the_cast_is_renamed_though_a_search_was_still_reading(referee, tree):
    referee.press("Ctrl+F")
    referee.type("pe")
    click(referee, "Old Pell")
    referee.press("F2")
    assert referee.page.tree.search.text() == ""
    referee.enter("Young Pell")
    assert stored(referee, Cast, "Young Pell").name == referee.page.name.text()


@pytest.mark.parametrize(
    ("to", "path"), [("Acts", "Acts"), ("Notebook", ""), ("Places", "Places"), ("Forge", "Places/Coast")]
)
def test_a_page_is_dragged_into_a_folder_as_one_step(referee, tree, to, path):
    assert drag(referee, "Inn", to)
    assert (stored(referee, Page, "Inn").folder, tree.currentIndex().data()) == (path, "Inn")
    if to != "Forge":
        referee.press("Ctrl+Z")
    assert stored(referee, Page, "Inn").folder == "Places/Coast"
    assert referee.workspace.step_label(back=True) == "new page"


def test_pages_scenes_and_parts_are_dragged_into_place_each_as_one_step(referee, tree):
    for name, to, edge, order in (
        ("Inn", "Salt", "on", "One Two Three Inn"),
        ("Inn", "One", "above", "Inn One Two Three"),
        ("Stockyard ambush", "One", "below", "One Stockyard ambush Two Three"),
        ("One", "Two", "below", "Two One Three"),
        ("One", "Three", "on", "Two Three One"),
        ("Three", "Two", "on", "One Three Two"),
        ("Three", "Pepper", "on", "One Two"),
    ):
        assert drag(referee, name, to, edge)
        assert (" ".join(parts(referee, "Salt")), referee.page.name.text()) == (order, name)
        assert parts(referee, "Pepper") == (["Three"] if to == "Pepper" else [])
        referee.press("Ctrl+Z")
        assert (parts(referee, "Salt"), parts(referee, "Pepper")) == (["One", "Two", "Three"], [])
        referee.page.open(stored(referee, Page, "Inn").id)


def test_what_has_no_place_there_is_not_taken(referee, tree):
    picture = notebook.add_picture(referee.workspace, "reef.png", png())
    referee.page.open(picture.id)
    for name, to in (
        ("reef.png", "Salt"),
        ("Stockyard ambush", "Places"),
        ("Old Pell", "Salt"),
        ("Pepper", "Salt"),
        ("One", "Cast"),
    ):
        assert not drag(referee, name, to)
    assert drag(referee, "reef.png", "Places")
    assert stored(referee, Picture, "reef.png").folder == "Places"


def test_a_drop_on_a_name_that_is_taken_is_refused_in_words(referee, tree):
    notebook.new_page(referee.workspace, "Acts/Inn")
    drag(referee, "Inn", "Acts")
    assert referee.problems == ["There is already a page called Inn there."]
