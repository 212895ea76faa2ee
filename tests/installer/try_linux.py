"""The .tar.gz in dist/, unpacked outside the checkout and used on X11. Run by name, after packaging."""

import json
import re

import pytest
from desktop import output, passes_self_test, plain_environment, renamed, running, until, x11

from installer.product import DIST, PACKAGE, ROOT, VERSION, stem
from starguild_desktop.store.database import FILE_NAME


@pytest.fixture(scope="module")
def screen():
    with x11() as screen:
        yield screen


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Señor’s games")
    output("tar", "-xf", DIST / f"{stem('linux')}.tar.gz", "-C", folder)
    assert not folder.is_relative_to(ROOT)
    return folder / PACKAGE / "starguild"


@pytest.fixture
def user(screen, tmp_path):
    return {"env": plain_environment(DISPLAY=screen.display, HOME=tmp_path), "cwd": tmp_path}


def test_the_self_test_passes_on_x11(program, user):
    user["env"]["QT_QPA_PLATFORM"] = "xcb"
    assert passes_self_test(program, **user)


def test_nothing_in_it_needs_a_newer_glibc_than_ubuntu_22_04_has(program):
    needs = output("objdump", "-p", program, *program.parent.rglob("*.so*"))
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", needs))) <= 35


def test_commands_need_no_display_and_no_locale(program, tmp_path):
    bare = {"env": {"HOME": str(tmp_path)}, "cwd": tmp_path}
    assert output(program, "--version", **bare) == f"Starguild Desktop {VERSION}"
    assert json.loads(output(program, "odds", "2d6!", "--at-least", "9", "--json", **bare)) == {
        "probability": "41/108"
    }
    assert "Dax Harrow" in output(program, "list", **bare)
    assert (tmp_path / ".local/share/Starguild Desktop").is_dir()


def test_a_second_launch_raises_the_first(program, user, screen):
    with running(program, **user) as first:
        (window,) = until(screen.windows)
        until(lambda: screen.active() == window)
        screen.do("windowminimize", window)
        until(lambda: not screen.windows())
        output(program, **user)
        until(lambda: screen.active() == window)
        assert screen.windows() == [window]
        assert screen.quit(first) == 0


def test_an_export_given_to_a_second_launch_is_imported_by_the_first(program, user, screen):
    (user["cwd"] / "friend").mkdir(exist_ok=True)
    output(program, "export", "Señor.starguild", "Dax Harrow", "--data-dir", "friend", **user)
    with running(program, **user) as first:
        until(screen.windows)
        output(program, renamed(user["cwd"] / "Señor.starguild", "Dax Harrow", "Zed Newcomer"), **user)
        until(lambda: screen.do("key", "Return") or "Zed Newcomer" in output(program, "list", **user))
        assert screen.quit(first) == 0


def test_portable_mode_leaves_nothing_in_the_home_folder(program, user, tmp_path):
    data = program.with_name("Starguild data")
    data.mkdir()
    output(program, "list", **user)
    assert not any(tmp_path.iterdir())
    assert list(data.rename(tmp_path / "moved").glob(FILE_NAME))


def test_it_carries_the_manual_the_licences_and_the_picture_formats(program):
    inside = program.with_name("_internal")
    manual = inside / "starguild_desktop/resources/docs"
    assert sorted(path.relative_to(manual) for path in manual.rglob("*")) == sorted(
        path.relative_to(ROOT / "docs") for path in (ROOT / "docs").rglob("*")
    )
    notices = program.with_name("THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    for words in (
        "GNU LESSER GENERAL PUBLIC LICENSE",
        "PYTHON SOFTWARE FOUNDATION",
        "SQLAlchemy",
        "libxcb-cursor0",
    ):
        assert words in notices
    assert program.with_name("LICENSE.txt").read_text("utf-8").startswith("MIT License")
    plugins = {path.stem for path in inside.glob("PySide6/Qt/plugins/*/*.so")}
    assert {"libqgif", "libqjpeg", "libqwebp", "libqsvg", "libqsvgicon", "libqwayland"} <= plugins
