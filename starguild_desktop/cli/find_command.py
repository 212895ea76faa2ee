"""`find`: what Ctrl+K finds, in its order."""

import argparse

from starguild_desktop.cli.commands import Answer, opened_library
from starguild_desktop.errors import Refusal


def find_text(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import finding

    query = " ".join(args.text)
    if not query.strip():
        raise Refusal("Type a name, or some words to look for.")
    if any("\ud800" <= each <= "\udfff" for each in query):
        raise Refusal("Those words are not in this terminal’s encoding.")
    with opened_library(args) as workspace:
        listed_as = {key: kind.listed_as for key, kind in workspace.game.kinds().items()}
        found = finding.find(workspace, query)
    rows = []
    lines = []
    for each in found:
        kind = listed_as.get(each.kind) or each.kind
        rows.append({"kind": kind, "name": each.name})
        lines.append(f"{kind:<10} {each.name}  {' '.join(each.detail.split())[:90]}".rstrip())
    return "\n".join(lines) or "Nothing matches.", rows
