"""What the storage, sharing and printing tests have in common."""

import hashlib
import json
import struct
import zlib
from pathlib import Path

from starguild_desktop.cli import main
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.services.sharing.imports import importing
from starguild_desktop.services.system.work import finish
from starguild_desktop.services.workspace import new_id

ROOT = Path(__file__).parents[1]
FORMAT_1 = ROOT / "tests" / "formats" / "1"
AWKWARD = ("<b>bold</b> & co", "=1+1", "'=SUM(A1)", "-2", "@home", "a, b; (c) \\n", 'say "hi"', "Señor 星 🚀")


def load(workspace, path, choice=None, encoding=""):
    plan = finish(importing.preview(workspace, path, encoding))
    if choice:
        plan.choose(importing.Action(choice))
    finish(importing.carry_out(workspace, plan))
    return plan


def as_format_1(path):
    """As a release wrote it whose files had no lineage."""
    whole = json.loads(path.read_text(encoding="utf-8"))
    items = [{key: each[key] for key in ("kind", "document")} for each in whole["documents"]]
    path.write_text(json.dumps(whole | {"format": 1, "documents": items}), encoding="utf-8")


def arriving(workspace, path, encoding=""):
    """What the file holds, without its ids."""
    plan = finish(importing.preview(workspace, path, encoding))
    return [each.document.but(id="x") for each in plan.arrivals]


def add_npc(workspace, name="Guard", **fields):
    npc = Npc.of(id=new_id(), name=name, **fields)
    workspace.put(f"add {name}", npc)
    return npc


def everything(workspace):
    """A digest of every table but the settings."""
    rows = (row for row in workspace.database.raw.iterdump() if '"setting"' not in row)
    return hashlib.sha256("\n".join(rows).encode()).hexdigest()


def png(width=2, height=2, claims=None):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = struct.pack(">IIBBBBB", *(claims or (width, height)), 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\xc0\x40\x40" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def command(capsys, *words):
    """The exit code, and what was printed."""
    code = main(list(map(str, words)))
    out, err = capsys.readouterr()
    return code, out + err


def unstamped(document):
    """Without the record that an exported character takes of how they were."""
    return document.but(versions=()) if hasattr(document, "versions") else document
