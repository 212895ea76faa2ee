"""Freeze the app, then wrap it in this system's packages."""

import argparse
import shutil
import subprocess
import sys
from importlib import import_module

from installer.product import DIST, NAME, ROOT, SYSTEM, bundle, filled, work


def freeze() -> None:
    shutil.rmtree(work(), ignore_errors=True)
    places = ("--distpath", work(), "--workpath", work() / "pyinstaller")
    options = ("--noconfirm", "--log-level", "ERROR", *places)
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", *options, "installer/starguild.spec"], cwd=ROOT, check=True
    )
    if SYSTEM != "macos":  # a file added to a signed app would break its seal
        shutil.copytree(work() / "legal", bundle(), dirs_exist_ok=True)
        program = f'"{NAME}.exe"' if SYSTEM == "windows" else '"starguild"'
        (bundle() / "README.txt").write_text(filled(ROOT / "installer/README.txt", PROGRAM=program), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py package", description=__doc__)
    parser.add_argument("--only", choices=("freeze", "pack"), help="do just that step")
    parser.add_argument(
        "--system", choices=("windows",), help="with --only pack: wrap an app frozen under Wine"
    )
    args = parser.parse_args()
    system = args.system or SYSTEM
    if system != SYSTEM and args.only != "pack":
        parser.error("an app can be frozen only on its own system: see docs/packaging.md for Wine")
    if args.only == "pack" and not bundle(system).exists():
        parser.error(f"there is no frozen app in {work(system)}")
    steps = import_module(f"installer.{system}.package")
    needed = () if args.only == "freeze" and system != "linux" else steps.TOOLS
    if missing := [tool for tool in needed if not shutil.which(tool)]:
        sys.exit(f"Packaging needs {', '.join(missing)}. {steps.ADVICE}")
    if args.only != "pack":
        print(f"Freezing the app into {bundle()}", flush=True)
        freeze()
    if args.only != "freeze":
        DIST.mkdir(exist_ok=True)
        for package in steps.pack():
            print(f"{package}  {package.stat().st_size / 1e6:.1f} MB", flush=True)


try:
    main()
except subprocess.CalledProcessError as error:
    sys.exit(f"{error.cmd[0]} failed with status {error.returncode}: see its message above.")
