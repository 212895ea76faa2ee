"""What the linters hold, and the limits on the package's folders."""

import re
from pathlib import Path

import pytest

import starguild_desktop
from tools import lint_pages

PACKAGE = Path(__file__).parents[1] / "starguild_desktop"


@pytest.mark.parametrize(
    ("line", "caught"),
    [
        ("self.workspace.commit(change)", ["commit"]),
        ("shell.workspace.put('rename', scene)", ["put"]),
        ("made = Change('delete', remove=(npc.id,))", ["Change"]),
        ("self.context.table().change('label')", ["change"]),
        ("operations.edit(self.workspace, 'rename', scene)", []),
    ],
)
def test_the_linter_catches_a_page_that_writes_by_itself(line, caught):
    assert [name for _, name in lint_pages.faults(line)] == caught


@pytest.mark.parametrize(("folder", "most"), [("ui", 10), ("services", 12)])
def test_few_files_lie_loose(folder, most):
    assert 0 < len(list((PACKAGE / folder).glob("*.py"))) <= most


def test_each_folder_of_tests_mirrors_one_of_the_package():
    tests = Path(__file__).parent
    layers = (
        path
        for layer in ("rules", "store", "services", "ui", "cli")
        for path in (tests / layer).rglob("test_*.py")
    )
    assert [path for path in layers if not (PACKAGE / path.parent.relative_to(tests)).is_dir()] == []


def test_no_keyboard_modifier_is_inverted():
    """On Windows, PySide6's ~ShiftModifier holds none of the other modifiers."""
    sources = Path(starguild_desktop.__file__).parent.rglob("*.py")
    inverted = re.compile(r"~\(?[\w.]*Modifier\b")
    assert [each.name for each in sources if inverted.search(each.read_text("utf-8"))] == []
