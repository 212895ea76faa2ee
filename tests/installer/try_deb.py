"""The .deb in dist/, in a minimal Debian 12 made by debootstrap. Run by name, as root, after packaging."""

import re
import shutil
from contextlib import contextmanager

from desktop import output, passes_self_test, running, until, x11

from installer.product import DIST, PACKAGE, VERSION
from starguild_desktop.store.database import FILE_NAME

STALE = f"usr/lib/{PACKAGE}/_internal/stale.txt"


def older(deb, folder):
    """The same package under a lower version, with a file that the real one lacks."""
    output("dpkg-deb", "--raw-extract", deb, folder)
    control = folder / "DEBIAN/control"
    control.write_text(re.sub("Version: .*", "Version: 0.0.1", control.read_text("utf-8")), "utf-8")
    (folder / STALE).touch()
    output("dpkg-deb", "-Znone", "--build", folder)
    return folder.with_suffix(".deb")


@contextmanager
def proc(root):
    output("mount", "-t", "proc", "proc", root / "proc")
    try:
        yield
    finally:
        output("umount", "--lazy", root / "proc")


def test_install_use_upgrade_and_remove(tmp_path):
    root, (deb,) = tmp_path / "root", DIST.glob(f"{PACKAGE}_{VERSION}_*.deb")
    output("debootstrap", "--variant=minbase", "bookworm", root)
    shutil.copy(older(deb, tmp_path / "older"), root / "old.deb")
    shutil.copy(deb, root / "new.deb")
    admin = ("chroot", root, "env", "-i", "PATH=/usr/sbin:/usr/bin", "DEBIAN_FRONTEND=noninteractive")
    install = (*admin, "apt-get", "install", "-y", "--no-install-recommends")
    output(*admin, "useradd", "--create-home", "--uid", "1000", "player")
    output(*admin, "apt-get", "update")
    output(*install, "/old.deb")
    assert not list(root.glob("usr/bin/python*"))

    def saved():
        return {path: path.read_bytes() for path in (root / "home/player").rglob("*") if path.is_file()}

    with x11() as screen, proc(root):
        player = ("chroot", "--userspec=1000:1000", root, "env", "-i", "HOME=/home/player", "PATH=/usr/bin")
        player += ("LANG=C.UTF-8", f"DISPLAY={screen.display}")
        assert passes_self_test(*player, "QT_QPA_PLATFORM=xcb", "starguild")
        with running(*player, "starguild") as app:
            until(screen.windows)
            assert screen.quit(app) == 0
        # Wayland and printing are not used here, but must find their libraries too.
        everything = f"cd /usr/lib/{PACKAGE}/_internal; LD_LIBRARY_PATH=. ldd $(find . -name '*.so*' -type f)"
        assert set(re.findall(r"(\S+) => not found", output(*admin, "sh", "-c", everything))) <= {
            "libcups.so.2"
        }
        listing, before = output(*player, "starguild", "list", "--json"), saved()
        assert any(path.name == FILE_NAME for path in before)

        output(*install, "/new.deb", "desktop-file-utils", "shared-mime-info")
        assert saved() == before
        assert not (root / STALE).exists()
        assert output(*admin, "dpkg", "--verify", PACKAGE) == ""
        assert output(*player, "starguild", "list", "--json") == listing

    handlers, kinds = root / "usr/share/applications/mimeinfo.cache", root / "usr/share/mime/globs"
    assert "application/x-starguild:*.starguild" in kinds.read_text("utf-8")
    assert f"application/x-starguild={PACKAGE}.desktop" in handlers.read_text("utf-8")
    output(*admin, "desktop-file-validate", f"/usr/share/applications/{PACKAGE}.desktop")

    before = saved()
    output(*admin, "apt-get", "purge", "-y", PACKAGE)
    assert saved() == before
    assert not list(root.glob("usr/**/*starguild*"))
    shutil.rmtree(root)
