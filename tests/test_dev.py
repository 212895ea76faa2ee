"""dev.py's decisions, with everything that would install or download replaced by a recorder."""

import ast
import re
import shutil
import tomllib
from pathlib import Path

import pytest

import dev

CHECKOUT = Path(dev.__file__).parent


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """Point dev.py at an empty checkout, and list what it does there."""
    done = []

    def create(path, **options):
        path.mkdir()
        done.append("venv")

    def step(*command):
        done.append(f"pip {command[-1]}" if "pip" in command else " ".join(command))
        return True

    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_text("")
    monkeypatch.setattr(dev, "ROOT", tmp_path)
    monkeypatch.setattr(dev, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(dev, "STAMP", tmp_path / ".venv" / "installed.txt")
    monkeypatch.setattr(dev.venv, "create", create)
    monkeypatch.setattr(dev, "set_up_step", step)
    monkeypatch.setattr(dev, "succeeds", lambda *command: True)
    return done


def on_system(monkeypatch, *, tool, root=False, sudo=False):
    monkeypatch.setattr(shutil, "which", lambda name: name if name == tool else None)
    monkeypatch.setattr(dev, "is_root", lambda: root)
    monkeypatch.setattr(dev, "succeeds", lambda *command: sudo or command[0] != "sudo")


def test_installs_once_and_adds_the_tools_only_when_needed(steps):
    for tools in (False, False, True, True, False):
        dev.install_project(tools)
    assert steps == ["venv", "pip .", "pip .[dev]"]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_installs_again_when_the_recipe_changes(steps, name):
    dev.install_project(False)
    (dev.ROOT / name).write_text("# changed")
    dev.install_project(False)
    assert steps == ["venv", "pip .", "pip ."]


@pytest.mark.parametrize("damage", ["half made", "moved", "its Python is gone"])
def test_a_damaged_venv_is_made_afresh(steps, monkeypatch, damage):
    dev.install_project(False)
    if damage == "half made":
        dev.STAMP.unlink()
    elif damage == "moved":
        dev.STAMP.write_text("elsewhere" + dev.STAMP.read_text("utf-8"), "utf-8")
    else:
        monkeypatch.setattr(dev, "succeeds", lambda *command: False)
    dev.install_project(False)
    assert steps == ["venv", "pip ."] * 2


def test_failing_to_fetch_the_tools_leaves_the_app_working(steps, monkeypatch):
    dev.install_project(False)
    monkeypatch.setattr(dev, "set_up_step", lambda *command: False)
    with pytest.raises(SystemExit, match="could not be installed"):
        dev.install_project(True)
    dev.install_project(False)
    assert steps == ["venv", "pip ."]


@pytest.mark.parametrize(("root", "prefix"), [(True, ""), (False, "sudo -n ")])
def test_apt_is_used_where_it_needs_no_password(steps, monkeypatch, root, prefix):
    on_system(monkeypatch, tool="apt-get", root=root, sudo=not root)
    assert dev.install_system_packages([dev.QT_LIBRARIES["libEGL.so.1"]]) is None
    assert steps == [f"{prefix}apt-get update", f"{prefix}apt-get install -y --no-install-recommends libegl1"]


@pytest.mark.parametrize(
    ("tool", "command"),
    [
        ("apt-get", "sudo apt-get install -y --no-install-recommends libegl1"),
        ("dnf", "sudo dnf install -y libglvnd-egl"),
        ("pacman", "sudo pacman -S --needed libglvnd"),
    ],
)
@pytest.mark.parametrize("recognised", [True, False])
def test_otherwise_the_exact_command_is_given(steps, monkeypatch, tool, command, recognised):
    on_system(monkeypatch, tool=tool if recognised else None)
    assert f"  {command}" in dev.install_system_packages([dev.QT_LIBRARIES["libEGL.so.1"]]).splitlines()
    assert steps == []


def test_missing_ensurepip_names_the_debian_package(steps, monkeypatch):
    on_system(monkeypatch, tool="apt-get")
    monkeypatch.setattr(dev.importlib.util, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=r"sudo apt-get install .* python3\.\d+-venv$"):
        dev.make_venv()


def test_only_a_window_needs_the_display_libraries(monkeypatch):
    monkeypatch.setenv("DISPLAY", ":1")
    monkeypatch.setattr(dev, "loads", lambda library: library != "libxcb-cursor.so.0")
    monkeypatch.setattr(dev, "has_font", lambda: False)
    assert dev.missing_for_qt(window=False) == [dev.FONT_PACKAGES]
    assert dev.missing_for_qt(window=True) == [dev.X11_LIBRARIES["libxcb-cursor.so.0"], dev.FONT_PACKAGES]


@pytest.mark.parametrize(("prefix", "python"), [("/usr", 1), ("/opt/python", 0)])
def test_packaging_needs_every_display_library_even_with_no_display(monkeypatch, prefix, python):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(dev.sys, "base_prefix", prefix)
    monkeypatch.setattr(dev, "loads", lambda library: False)
    on_system(monkeypatch, tool="objdump")
    debian = [packages.split()[0] for packages in dev.missing_for_packaging()]
    assert {"libxcb-cursor0", "libwayland-cursor0", "libcups2", "dpkg-dev"} <= set(debian)
    assert "binutils" not in debian
    assert sum(name.startswith("libpython3.") for name in debian) == python


def test_package_hands_its_arguments_to_the_installer(monkeypatch):
    called = []
    monkeypatch.setattr(dev.subprocess, "call", lambda command, cwd: called.append(command) or 3)
    assert dev.perform("package", ["--only", "freeze"]) == 3
    assert called == [[dev.PYTHON, "-m", "installer", "--only", "freeze"]]


@pytest.mark.parametrize(
    ("words", "parallel"),
    [
        ("", True),
        ("tests/rules", True),
        ("-x -k dice", True),
        ("-n 0", True),  # which comes last, and so wins
        ("--pdb", False),
        ("--trace", False),
        ("-p no:xdist", False),
        ("-pno:xdist", False),
        ("tests/installer/try_linux.py -x", False),
    ],
)
def test_tests_run_on_every_core_unless_they_cannot(monkeypatch, words, parallel):
    called = []
    monkeypatch.setattr(dev.subprocess, "call", lambda command, cwd, env: called.append(command))
    dev.perform("test", words.split())
    options = ["-n", "auto", "--dist", "worksteal"] if parallel else []
    assert called == [[dev.PYTHON, "-m", "pytest", *options, *words.split()]]


def test_every_library_has_a_package_for_each_installer():
    for_packaging = dev.PACKAGING_LIBRARIES | dev.PACKAGING_TOOLS
    for packages in (dev.QT_LIBRARIES | dev.X11_LIBRARIES | dev.WAYLAND_LIBRARIES | for_packaging).values():
        assert len(packages.split()) == len(dev.INSTALLERS)


@pytest.mark.parametrize(("words", "status"), [([], 2), (["dance"], 2), (["--help"], 0)])
def test_usage_installs_nothing(steps, capsys, words, status):
    assert dev.main(words) == status
    assert "usage:" in "".join(capsys.readouterr())
    assert steps == []


def test_an_old_python_can_parse_the_script_and_so_reach_its_message():
    ast.parse((CHECKOUT / "dev.py").read_text("utf-8"), feature_version=(3, 7))


def test_every_dependency_is_pinned():
    def name(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = [
        line for line in (CHECKOUT / "constraints.txt").read_text("utf-8").splitlines() if line[:1] != "#"
    ]
    assert all(re.fullmatch(r"[\w-]+==[\w.]+", pin) for pin in pins)
    needed = project["dependencies"] + project["optional-dependencies"]["dev"]
    assert set(map(name, needed)) <= set(map(name, pins))
