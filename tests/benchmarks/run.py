"""Run every benchmark, or those named: `python3 dev.py bench slider`."""

import os
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main(names):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sys.path[:0] = [str(HERE.parents[1]), str(HERE.parent)]
    known = sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py"))
    if unknown := set(names) - set(known):
        sys.exit(f"There is no benchmark {', '.join(sorted(unknown))}. Choose from: {', '.join(known)}.")
    for name in names or known:
        print(name, *import_module(f"bench_{name}").run(), sep="\n  ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
