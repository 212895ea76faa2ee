"""The `starguild` command. Subcommands import late, so that a roll does not wait for SQL or Qt."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from starguild_desktop import __version__
from starguild_desktop.errors import Refusal

if TYPE_CHECKING:
    from starguild_desktop.rules.documents import Document
    from starguild_desktop.services.workspace import Workspace

Answer = tuple[str, Any]
"""What to print, and what to print for --json."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message[0].upper()}{message[1:]}. See “{self.prog} --help”.")

    def _parse_optional(self, arg_string: str) -> Any:
        # Dice may start with a minus, as in -1+2d6.
        return (
            None
            if arg_string[1:2].isdigit() or arg_string[:2] == "-d"
            else super()._parse_optional(arg_string)
        )


def _whole(text: str) -> int:
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text[:40]}” is not a whole number") from None


@contextmanager
def _library(args: argparse.Namespace, *, writing: bool = False) -> Iterator["Workspace"]:
    from starguild_desktop.services.games import open_workspace
    from starguild_desktop.services.locations import data_folder

    folder = data_folder(args.data_dir)
    lock: Any = nullcontext()
    if writing:
        from starguild_desktop.ui.instance import sole_writer

        lock = sole_writer(folder)
    with lock, closing(open_workspace(folder)) as workspace:
        yield workspace


def _roll(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services.dice import roll

    rolled = roll(" ".join(args.dice), args.faces)
    return rolled.working, {"total": rolled.total, "faces": rolled.faces, "working": rolled.working}


def _odds(args: argparse.Namespace) -> Answer:
    from starguild_desktop.rules import dice, odds

    expression = dice.parse(" ".join(args.dice))
    at_least = args.at_least is not None
    chance = odds.at_least(expression, args.at_least) if at_least else odds.at_most(expression, args.at_most)
    question = f"at least {args.at_least}" if at_least else f"at most {args.at_most}"
    sys.set_int_max_str_digits(0)  # large acing pools have exact odds longer than Python's default limit
    exact = f"{chance.numerator}/{chance.denominator}"
    return f"{expression}, {question}: {odds.percent(chance)} ({exact})", {"probability": exact}


def _save(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services.starguild.answers import save_answer

    return save_answer(args.track, args.bonus, args.tn, args.face, args.marked)


def _npc(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services.starguild.answers import npc_answer

    with _library(args) as workspace:
        return npc_answer(workspace, " ".join(args.name), args.level)


def _list(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import library

    with _library(args) as workspace:
        kinds = workspace.game.kinds()
        rows = [
            {"id": each.id, "kind": kinds[each.kind].listed_as, "game": each.game, "name": each.name}
            for each in library.listing(workspace)
        ]
    return "\n".join(f"{row['kind']:<10} {row['name'] or 'Unnamed'}" for row in rows), rows


def _sample(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import campaigns
    from starguild_desktop.services.games import GAMES

    game = GAMES.get("-".join(args.game).casefold().replace(" ", "-").replace("_", "-"))
    if game is None:
        raise Refusal(f"There is no game “{' '.join(args.game)}”. Choose from: {', '.join(GAMES)}.")
    with _library(args, writing=True) as workspace, workspace.batch():
        campaigns.open_sample(workspace, game)
        name = workspace.campaign.name
        return f"{name} is the current campaign.", {
            "id": workspace.campaign_id,
            "game": game.key,
            "name": name,
        }


def _chosen(workspace: "Workspace", names: Sequence[str]) -> list["Document"]:
    from starguild_desktop.rules.documents import named
    from starguild_desktop.services import library, packs

    def one(name: str) -> "Document":
        try:
            return library.by_name(workspace, name)
        except Refusal:
            if pack := named(reversed(packs.every(workspace)), name):
                return pack
            raise

    return list(map(one, names))


def _import(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import importing, safety
    from starguild_desktop.services.work import finish

    with _library(args, writing=not args.dry_run) as workspace:
        plan = finish(importing.preview(workspace, args.file, args.encoding))
        plan.choose(importing.Action(args.existing))
        rows = [
            {"action": plan.action(each), "kind": each.document.kind, "name": each.document.name}
            for each in plan.arrivals
        ]
        rows += [{"action": "trash", "kind": each.kind, "name": each.name} for each in plan.removed]
        if args.dry_run:
            said = "\n".join(f"{row['action']:<8} {row['kind']:<10} {row['name']}" for row in rows)
        else:
            said = finish(importing.carry_out(workspace, plan))
            try:
                safety.back_up(workspace)
            except Refusal as refusal:  # the import itself is safely written
                plan.bundle.remarks.append(str(refusal))
    remarks = plan.bundle.remarks
    return "\n".join((said, *remarks)), plan.counts() | {"items": rows, "remarks": remarks}


def _export(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services.exporting import export

    with _library(args) as workspace:
        whole = [name.strip().casefold() for name in args.names] == [workspace.campaign.name.casefold()]
        said, found = export(
            workspace, args.file, [] if whole else _chosen(workspace, args.names), args.level
        )
    return said, {
        "file": str(args.file),
        "names": [each.name for each in found.documents],
        "remarks": found.remarks,
    }


def _print(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import sheets
    from starguild_desktop.ui.app import start_qt

    if args.file.suffix.casefold() != ".pdf":
        raise Refusal(f"Printing makes a PDF, so {args.file.name} should end in .pdf.")
    with _library(args) as workspace:
        sheets.check_level(workspace, args.level)
        chosen, everyone = _chosen(workspace, args.names), not (args.names or args.party or args.blank)
        items = [sheets.party(workspace)] if args.party or everyone else []
        chosen += sheets.listed(workspace, "character") * everyone
        items += [sheets.printable(workspace, each, args.level) for each in chosen]
        items += [sheets.blank(workspace)] if args.blank else []
        footer = workspace.campaign.name
    start_qt(windowless=True)
    from starguild_desktop.ui.printing.output import print_pdf

    pages, warning = print_pdf(args.file, items, args.paper, footer)
    said = f"Printed {pages} page{'s' * (pages != 1)} to {args.file}. {warning}".strip()
    return said, {"file": str(args.file), "pages": pages, "warning": warning}


def _backups(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import safety
    from starguild_desktop.services.locations import data_folder

    if args.now:
        with _library(args, writing=True) as workspace:
            safety.back_up(workspace, "by hand")
    found = list(enumerate(safety.listing(data_folder(args.data_dir)), 1))
    lines = [f"{n:>3}  {safety.when(each)}  {each.reason}: {safety.contents(each)}" for n, each in found]
    rows = [
        {"number": n, "time": each.time.isoformat(), "reason": each.reason, "file": str(each.path)}
        for n, each in found
    ]
    return "\n".join(lines) or "There are no backups yet.", rows


def _restore(args: argparse.Namespace) -> Answer:
    from starguild_desktop.services import safety
    from starguild_desktop.services.locations import data_folder
    from starguild_desktop.ui.instance import sole_writer

    folder = data_folder(args.data_dir)
    with sole_writer(folder):
        backup = safety.numbered(folder, args.number)
        with closing(safety.open_or_set_aside(folder, thorough=True)) as workspace:
            kept = workspace.recall(safety.SET_ASIDE)
            # Setting a library aside renames its last good backup.
            safety.restore(
                workspace, next(each for each in safety.listing(folder) if each.time == backup.time)
            )
    before = (
        f"The damaged library is kept at {kept}" if kept else "What it replaced is now the newest backup."
    )
    return f"Restored the backup of {safety.when(backup)}. {before}", {
        "time": backup.time.isoformat(),
        "set_aside": kept,
    }


def _self_test(_args: argparse.Namespace) -> Answer:
    from starguild_desktop.ui.self_test import self_test

    passed = self_test()
    return "\n".join(f"ok  {each}" for each in passed), {"ok": True, "passed": passed}


def _file_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    load = command("import", _import, "import a .starguild, .json, .csv or .toml file")
    load.add_argument("file", type=Path)
    load.add_argument(
        "--existing",
        choices=("replace", "copy", "skip"),
        default="replace",
        help="what to do with what is here already (default: replace, which the window can undo)",
    )
    load.add_argument("--encoding", default="", help="a spreadsheet's encoding, such as cp1251")
    load.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")

    export = command("export", _export, "write a .starguild, .json, .csv, .toml or .md file")
    paper = command("print", _print, "print sheets, cards and scenes to a PDF")
    for sub, default in ((export, "the whole campaign"), (paper, "the party and each character")):
        sub.add_argument("file", type=Path)
        sub.add_argument("names", nargs="*", metavar="NAME", help=f"default: {default}")
        sub.add_argument("--level", type=_whole, default=0, help="for NPC cards")
    paper.add_argument("--paper", type=str.capitalize, choices=("A4", "Letter"), default="A4")
    paper.add_argument("--party", action="store_true", help="the party summary")
    paper.add_argument("--blank", action="store_true", help="a blank character sheet")

    command("backups", _backups, "list the backups").add_argument(
        "--now", action="store_true", help="make one first"
    )
    restore = command("restore", _restore, "go back to a backup, setting a damaged library aside")
    restore.add_argument(
        "number", type=_whole, nargs="?", help="from “starguild backups” (default: the newest sound one)"
    )


def _parser() -> argparse.ArgumentParser:
    where = "the folder that holds the library (or set STARGUILD_DATA_DIR)"
    parser = _Parser(
        prog="starguild",
        description="An offline table companion. Alone, opens the window; given a file, offers to import it.",
    )
    parser.add_argument("--version", action="version", version=f"Starguild Desktop {__version__}")
    parser.add_argument("--data-dir", metavar="FOLDER", help=where)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], Answer], purpose: str
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose)
        sub.add_argument("--json", action="store_true", help="print JSON")
        sub.add_argument("--data-dir", metavar="FOLDER", default=argparse.SUPPRESS, help=where)
        sub.set_defaults(run=run)
        return sub

    roll = command("roll", _roll, "roll dice")
    roll.add_argument("dice", nargs="+", help="such as 2d6!+1 or 4d6kh3")
    roll.add_argument("--faces", default="", help="faces from real dice, in order, such as 6,3,2")

    odds = command("odds", _odds, "the exact chance of a total")
    odds.add_argument("dice", nargs="+")
    threshold = odds.add_mutually_exclusive_group(required=True)
    threshold.add_argument("--at-least", type=_whole, metavar="N")
    threshold.add_argument("--at-most", type=_whole, metavar="N")

    save = command("save", _save, "make a Starguild save")
    save.add_argument("track", help="social, horror, chase, drama, stun or lethal")
    save.add_argument("--bonus", type=_whole, default=0)
    save.add_argument("--tn", type=_whole, required=True)
    save.add_argument("--face", type=_whole, help="the face of a real d20")
    save.add_argument("--marked", default="", help="boxes already marked, such as Staggered,Stunned")

    npc = command("npc", _npc, "show a Starguild NPC's card")
    npc.add_argument("name", nargs="+")
    npc.add_argument("--level", type=_whole, default=0, help="0 to 9")

    command("list", _list, "list the current campaign's characters, NPCs and scenes")
    command("sample", _sample, "open a game's sample campaign").add_argument("game", nargs="+")
    _file_commands(command)
    command("self-test", _self_test, "try every page on a temporary library")
    return parser


def _arguments(words: list[str]) -> argparse.Namespace:
    """A file in place of a command, as a file manager gives it, is for the window to import."""
    file = None
    place = 2 if words[:1] == ["--data-dir"] else int(bool(words) and words[0].startswith("--data-dir="))
    if words[place:] and not words[place].startswith("-") and Path(words[place]).suffix:
        file = Path(words.pop(place))
    args, extra = (parser := _parser()).parse_known_args(words)
    if hasattr(args, "names") and not any(word.startswith("-") for word in extra):
        args.names += extra  # argparse stops collecting names at the first option
    elif extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if args.command is None:
        args.file = file
    elif file:
        parser.error(f"{file.name} should come after the command")
    return args


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        args = _arguments(list(sys.argv[1:] if argv is None else argv))
        if args.command is None:
            from starguild_desktop.ui.app import run

            return run(args.data_dir, args.file)
        text, data = args.run(args)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    try:
        print(json.dumps(data) if args.json else text, flush=True)
    except BrokenPipeError:  # the reader has all it wants, as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
