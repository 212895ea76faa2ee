"""Check that no page writes by itself. It names an operation, or hands a verb to `Play`."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

PAGES = Path(__file__).resolve().parents[1] / "starguild_desktop" / "ui"
WRITES = {"commit", "commit_records", "batch", "writing"}


def faults(source: str) -> Iterator[tuple[int, str]]:
    """Each line that writes, and the name that it does so by."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Name) and node.id == "Change":
            yield node.lineno, node.id
        elif isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value).lower()
            if (
                node.attr in WRITES
                or (node.attr == "put" and owner.endswith("workspace"))
                or (node.attr == "change" and "table" in owner)
            ):
                yield node.lineno, node.attr


def main() -> int:
    found = [
        f"{path}:{line}: a page must not use `{name}`. Call Play.act, or services/operations.py."
        for path in sorted(PAGES.rglob("*.py"))
        for line, name in faults(path.read_text(encoding="utf-8"))
    ]
    print("\n".join(found) or "No page writes by itself.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
