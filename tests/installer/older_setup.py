"""Make the installer that try_windows.py upgrades from. It holds a file that the real one lacks."""

from installer.product import NAME, work
from installer.windows.package import setup

scratch = work("windows") / "older"
(scratch / "files/_internal/gone").mkdir(parents=True, exist_ok=True)
for name in (f"{NAME}.exe", "_internal/gone/stale.dll"):
    (scratch / "files" / name).write_text("old")
setup(scratch / "files", work("windows") / "icons/app.ico", scratch / "older.exe", scratch)
