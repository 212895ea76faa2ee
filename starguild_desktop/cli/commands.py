"""What each subcommand does. They import late, so that a roll does not wait for SQL or Qt."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from starguild_desktop.errors import Refusal

if TYPE_CHECKING:
    from starguild_desktop.rules.documents import Document
    from starguild_desktop.services.game import Game
    from starguild_desktop.services.sharing.imports.importing import ImportPlan
    from starguild_desktop.services.workspace import Workspace

Answer = tuple[str, object]
"""What to print, and what to print for --json."""


def _existing_folder(args: argparse.Namespace) -> Path:
    """Return the data folder, or refuse if one was chosen that does not exist.

    This is for a command that only reads, which would otherwise answer from a new sample.
    """
    from starguild_desktop.services.system.locations import data_folder

    folder = data_folder(args.data_dir)
    if (args.data_dir or os.environ.get("STARGUILD_DATA_DIR")) and not folder.exists():
        source = "--data-dir" if args.data_dir else "STARGUILD_DATA_DIR"
        raise Refusal(f"The data folder {folder} does not exist. Check {source}.")
    return folder


@contextmanager
def opened_library(args: argparse.Namespace, *, writing: bool = False) -> Iterator["Workspace"]:
    from starguild_desktop.services import safety
    from starguild_desktop.services.games import open_workspace
    from starguild_desktop.services.system.locations import data_folder

    folder = data_folder(args.data_dir) if writing else _existing_folder(args)
    safety.refuse_if_vanished(folder)
    lock: AbstractContextManager[object] = nullcontext()
    if writing:
        from starguild_desktop.ui.shell.instance import sole_writer

        lock = sole_writer(folder)
    with lock, closing(open_workspace(folder)) as workspace:
        yield workspace


def make_save(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services.games.starguild.answers import save_answer

    return save_answer(args.track, args.bonus, args.tn, args.face, args.marked)


def list_campaign(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import library

    with opened_library(args) as workspace:
        kinds = workspace.game.kinds()
        known = dict.fromkeys(kind.listed_as for kind in workspace.game.documents if kind.listed_as)
        if args.kind is not None and args.kind not in known:
            raise Refusal(
                f"{workspace.game.title} has no kind “{args.kind[:40]}”. Choose from: {', '.join(known)}."
            )
        wanted = (
            [args.kind] if args.kind else [each for each in known if each not in ("cast", "page", "picture")]
        )
        found = library.in_order(
            workspace, *(kind for kind in workspace.game.documents if kind.listed_as in wanted)
        )
        rows = [
            {"id": each.id, "kind": kinds[each.kind].listed_as, "game": each.game, "name": each.name}
            for each in found
        ]
    return "\n".join(f"{row['kind']:<10} {row['name'] or 'Unnamed'}" for row in rows), rows


def _game(name: str) -> "Game":
    from starguild_desktop.services.games import GAMES

    game = GAMES.get(name.strip().casefold().replace(" ", "-").replace("_", "-"))
    if game is None:
        raise Refusal(f"There is no game “{name}”. Choose from: {', '.join(GAMES)}.")
    return game


def new_campaign(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import campaigns
    from starguild_desktop.services.party import new_characters
    from starguild_desktop.services.play import AnyPlay
    from starguild_desktop.services.system.dice import RandomDice

    words = [args.game, *args.names]
    split = 2 if " ".join(words[:2]).casefold() == "scattered stars" else 1
    game = _game(" ".join(words[:split]))
    name = game.campaign.of(id="new", name=" ".join(words[split:])).name
    new_characters.require_party_size(args.party)
    with opened_library(args, writing=True) as workspace, workspace.batch():
        workspace.dice = RandomDice(args.seed)
        campaigns.create(workspace, game, name)
        party = new_characters.random_party(AnyPlay(workspace), args.party)
        answer = {"id": workspace.campaign_id, "game": game.key, "name": name, "party": party}
    return "\n".join((f"{name} is the current campaign.", *party)), answer


def open_sample(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import campaigns

    game = _game(" ".join(args.game))
    with opened_library(args, writing=True) as workspace, workspace.batch():
        campaigns.open_sample(workspace, game)
        name = workspace.campaign.name
        return f"{name} is the current campaign.", {
            "id": workspace.campaign_id,
            "game": game.key,
            "name": name,
        }


def _named(workspace: "Workspace", name: str, *also: "Document") -> "Document":
    from starguild_desktop.services import library, packs

    return library.by_name(workspace, name, also=(*packs.every(workspace), *also))


def _copy_to_second(workspace: "Workspace") -> str:
    """Copy the backups to the second folder. Return why it could not be reached, or an empty string."""
    from starguild_desktop.services import safety

    if folder := safety.second(workspace):
        try:
            safety.copy_to_second(workspace, folder)
        except Refusal as refusal:
            return str(refusal)
        safety.note_second_reached(workspace)
    return ""


def _conflicts(plan: "ImportPlan") -> list[dict[str, str]]:
    """List the conflicts in the characters who are merged."""
    kept = {"OURS": "here", "THEIRS": "file", "BOTH": "both"}
    return [
        {
            "name": each.document.name,
            "field": row.label,
            "here": row.ours,
            "file": row.theirs,
            "kept": kept[row.take.name],
        }
        for each in plan.arrivals
        if each.homecoming and plan.action(each) == "merge"
        for row in each.homecoming.rows()
        if row.conflict
    ]


def _after_the_import(fault: str) -> str:
    """Rewrite a backup's failure to say that the import before it is saved.

    The usual message says that nothing was changed, which is not true of the import.
    """
    return f"The import itself is saved. {fault.replace(' Nothing was changed.', '')}"


def import_file(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import safety
    from starguild_desktop.services.sharing.imports import importing
    from starguild_desktop.services.system.work import finish

    with opened_library(args, writing=not args.dry_run) as workspace:
        plan = finish(importing.preview(workspace, args.file, args.encoding))
        if args.existing:
            plan.choose(importing.Action(args.existing))
        remarks = plan.remarks()
        rows = [
            {"action": plan.action(each), "kind": each.document.kind, "name": each.document.name}
            for each in plan.arrivals
        ]
        rows += [{"action": "trash", "kind": each.kind, "name": each.name} for each in plan.removed]
        conflicts = _conflicts(plan)
        if args.dry_run:
            said = "\n".join(f"{row['action']:<8} {row['kind']:<10} {row['name']}" for row in rows)
        else:
            said = finish(importing.carry_out(workspace, plan))
            try:
                safety.back_up(workspace)
            except Refusal as refusal:
                remarks.append(_after_the_import(str(refusal)))
            if fault := _copy_to_second(workspace):
                remarks.append(_after_the_import(fault))
    answer = plan.counts() | {"items": rows, "remarks": remarks}
    if args.existing in (None, "merge"):
        answer = {"merged": 0} | answer | {"conflicts": conflicts}
    told = [
        "{name}, {field}: here {here}; in the file {file}. Kept: {kept}.".format(**each) for each in conflicts
    ]
    if not args.existing and any(map(plan.why_kept, plan.arrivals)):
        told.append("To take the file’s versions, add --existing replace. To have both, add --existing copy.")
    return "\n".join((said, *remarks, *told)), answer


def export_file(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services.sharing import notes
    from starguild_desktop.services.sharing.exporting import export
    from starguild_desktop.services.system.work import finish

    if args.players and not (args.story or args.names):
        raise Refusal(
            "--players goes with --story, or with a character’s name. A campaign holds its secrets too."
        )
    if args.story and args.names:
        raise Refusal("--story exports the whole notebook, so it takes no names.")
    with opened_library(args) as workspace:
        if args.story:
            said, found = finish(
                notes.write(workspace, args.file, players=args.players, overwrite=args.overwrite)
            )
        else:
            # By itself, the campaign's name or id stands for all of it.
            whole = [workspace.campaign] if len(args.names) == 1 and not args.players else []
            named = (_named(workspace, name, *whole) for name in args.names)
            chosen = [each for each in named if each not in whole]
            said, found = export(
                workspace, args.file, chosen, args.level, players=args.players, overwrite=args.overwrite
            )
    return said, {
        "file": str(args.file),
        "names": [*(each.name for each in found.documents), *found.passed],
        "remarks": found.remarks,
    }


def _with_level(workspace: "Workspace", name: str, usual: int | None) -> tuple["Document", int | None]:
    """Return the named document and its level.

    “Guard@3” is a Guard of level 3, unless something has that very name.
    """
    from starguild_desktop.services.library import Ambiguous

    try:
        return _named(workspace, name), usual
    except Ambiguous:
        raise
    except Refusal:
        stem, _, level = name.rpartition("@")
        if not (stem and level.isdecimal() and len(level) < 4):
            raise
        return _named(workspace, stem), int(level)


def print_file(args: argparse.Namespace) -> Answer:
    from starguild_desktop.rules.play import levels
    from starguild_desktop.services.sharing import sheets
    from starguild_desktop.ui.app import start_qt

    if args.file.suffix.casefold() != ".pdf":
        raise Refusal(f"Printing makes a PDF, so {args.file.name} should end in .pdf.")
    with opened_library(args) as workspace:
        levels.require(args.level)
        levelled = [_with_level(workspace, name, args.level) for name in args.names]
        everyone = not (args.names or args.party or args.blank)
        items = [sheets.party(workspace)] if args.party or everyone else []
        if everyone:
            levelled += [(each, None) for each in sheets.listed(workspace, "character")]
        items += [
            sheets.printable(workspace, each, level, players=args.players)
            for whole, level in levelled
            for each in sheets.in_full(workspace, whole, players=args.players)
        ]
        items += [sheets.blank(workspace)] if args.blank else []
        footer = workspace.campaign.name
    start_qt(windowless=True)
    from starguild_desktop.ui.printing.output import print_pdf

    pages, warning = print_pdf(args.file, items, args.paper, footer)
    said = f"Printed {pages} page{'s' if pages != 1 else ''} to {args.file}. {warning}".strip()
    return said, {"file": str(args.file), "pages": pages, "warning": warning}


def list_backups(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import safety

    if args.now:
        with opened_library(args, writing=True) as workspace:
            safety.back_up(workspace, "by hand")
            if fault := _copy_to_second(workspace):
                print(fault, file=sys.stderr)
    found = list(enumerate(safety.listing(_existing_folder(args)), 1))
    lines = [f"{n:>3}  {safety.when(each)}  {each.reason}: {safety.contents(each)}" for n, each in found]
    rows = [
        {"number": n, "time": each.time.isoformat(), "reason": each.reason, "file": str(each.path)}
        for n, each in found
    ]
    return "\n".join(lines) or "There are no backups yet.", rows


def restore_backup(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import safety
    from starguild_desktop.services.system.locations import data_folder
    from starguild_desktop.ui.shell.instance import sole_writer

    folder = data_folder(args.data_dir)
    with sole_writer(folder):
        backup = safety.numbered(folder, args.number)
        with closing(safety.open_or_set_aside(folder, thorough=True)) as workspace:
            kept = workspace.recall(safety.SET_ASIDE)
            # Setting a library aside renames its last good backup.
            safety.restore(
                workspace, next(each for each in safety.listing(folder) if each.time == backup.time)
            )
    before = "What it replaced is now the newest backup."
    if kept == safety.MISSING:
        kept = ""
        before = "The library was missing."
    elif kept:
        before = f"The damaged library is kept at {kept}"
    return f"Restored the backup of {safety.when(backup)}. {before}", {
        "time": backup.time.isoformat(),
        "set_aside": kept,
    }


def run_self_test(_args: argparse.Namespace) -> Answer:
    from starguild_desktop.ui.self_test import self_test

    passed = self_test()
    return "\n".join(f"ok  {each}" for each in passed), {"ok": True, "passed": passed}
