"""Rows in folders, in a real QTreeView with the lists' delegate."""

from random import Random

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTreeView

from starguild_desktop.ui.models.roles import ROOT, SPOKEN, Role
from starguild_desktop.ui.models.tree import TreeModel
from starguild_desktop.ui.widgets.item_delegates import ItemDelegate
from starguild_desktop.ui.widgets.lists import ITEM_ROLES, Item

MARS = ("Places", "Mars")
PAGES = {"Welcome": (), "Dome": MARS, "Canal": MARS, "Earth": ("Places",), "Ann": ("people",)}


def filed(pages):
    return [(Item(name.lower(), name), folder) for name, folder in pages.items()]


def outline(model, parent=ROOT):
    lines = []
    for row in range(model.rowCount(parent)):
        index = model.index(row, 0, parent)
        lines += [index.data(Role.NAME), *(f" {line}" for line in outline(model, index))]
    return lines


@pytest.fixture
def moves():
    return []


@pytest.fixture
def model(qapp, qtmodeltester, moves):
    model = TreeModel(ITEM_ROLES, lambda *move: moves.append(move))
    model.set_rows(filed(PAGES), [("Spare",)])
    qtmodeltester.check(model)
    return model


@pytest.fixture
def view(qtbot, model):
    view = QTreeView(headerHidden=True, dragDropMode=QTreeView.DragDropMode.DragDrop)
    qtbot.addWidget(view)
    view.setModel(model)
    view.setItemDelegate(ItemDelegate(view))
    view.resize(300, 500)
    view.show()
    return view


def drop(view, data, at):
    how = (Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(view.viewport(), kind(at.toPointF(), *how))


def test_folders_come_first_by_name_and_rows_keep_their_order(model):
    assert outline(model) == [
        *("people", " Ann"),
        *("Places", " Mars", "  Dome", "  Canal", " Earth"),
        *("Spare", "Welcome"),
    ]
    assert model.index_of("dome").parent() == model.index_of(MARS)
    assert model.index_of("dome").data(Role.FOLDER) == model.index_of(MARS).data(Role.FOLDER) == MARS
    assert model.index_of(MARS).data(SPOKEN) == "Mars, folder"
    assert not model.index_of("nowhere").isValid()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("CANAL", ["Places", " Mars", "  Canal"]),
        ("mars", ["Places", " Mars", "  Dome", "  Canal"]),
        ("spare", ["Spare"]),
        ("nothing", []),
    ],
)
def test_a_filter_keeps_the_way_to_each_match(model, text, shown):
    whole = outline(model)
    model.set_filter(text)
    assert outline(model) == shown
    model.set_filter("")
    assert outline(model) == whole


def test_keys_open_folders_and_reach_a_row(view, model):
    view.setCurrentIndex(model.index(0, 0))
    closed = view.grab().toImage()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Down):
        QTest.keyClick(view, key)
    assert view.currentIndex().data(Role.ID) == "dome"
    assert view.visualRect(view.currentIndex()).left() == 3 * view.indentation()
    assert view.grab().toImage() != closed


def test_an_update_keeps_open_folders_and_the_selection_follows_a_move(view, model):
    view.expand(model.index_of(("Places",)))
    view.expand(model.index_of(MARS))
    view.setCurrentIndex(model.index_of("canal"))
    model.set_rows(filed({"Zoo": ("Animals",), **PAGES, "Canal": ("Places",)}))
    assert view.isExpanded(model.index_of(MARS))
    assert not view.isExpanded(model.index_of(("Animals",)))
    assert view.selectedIndexes() == [view.currentIndex()] == [model.index_of("canal")]
    model.set_rows(filed({"Dome": MARS}))
    assert view.selectedIndexes() == []
    assert view.isExpanded(model.index_of(MARS))


def test_a_renamed_row_is_told_of(qtbot, model):
    with qtbot.waitSignal(model.dataChanged) as told:
        model.set_rows([(Item("dome", "Great dome"), MARS)])
    assert told.args[0].data(Role.NAME) == "Great dome"


def test_a_view_survives_any_run_of_changes(view, model):
    random = Random(1)
    for _ in range(100):
        names = random.sample("abcdefgh", random.randrange(9))
        model.set_rows(filed({name: tuple(random.choices("xy", k=random.randrange(4))) for name in names}))
        model.set_filter(random.choice(("", "", "x", "a")))
        view.expandAll()
        view.setCurrentIndex(model.index_of(random.choice("abcdefgh")))
        view.grab()
    model.set_filter("")
    assert all(model.index_of(name).data(Role.ID) == name for name in names)


def test_a_drop_is_reported_and_changes_nothing(view, model, moves):
    view.expandAll()
    before = outline(model)
    dome = model.mimeData([model.index_of("dome")])
    for target in (("Spare",), "ann", MARS):  # a folder, a row in another, and where it already is
        drop(view, dome, view.visualRect(model.index_of(target)).center())
    drop(view, dome, QPoint(100, 480))
    assert moves == [("dome", ("Spare",)), ("dome", ("people",)), ("dome", ())]
    assert not model.removeRow(0, model.index_of(MARS))  # as a view asks after a move
    assert outline(model) == before


def test_only_its_own_rows_can_be_dropped(view, model, moves):
    text = QMimeData()
    text.setText("dome")
    stranger = QMimeData()
    stranger.setData(model.mimeTypes()[0], b"\xffelsewhere")
    for data in (text, stranger):
        drop(view, data, view.visualRect(model.index_of(("Spare",))).center())
    assert moves == []
