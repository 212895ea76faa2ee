"""The `starguild` command. Subcommands import late, so that a roll does not wait for SQL or Qt."""

import argparse
import io
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, NoReturn

from starguild_desktop import __version__
from starguild_desktop.errors import Refusal

if TYPE_CHECKING:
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


def _self_test(_args: argparse.Namespace) -> Answer:
    from starguild_desktop.ui.self_test import self_test

    passed = self_test()
    return "\n".join(f"ok  {each}" for each in passed), {"ok": True, "passed": passed}


def _parser() -> argparse.ArgumentParser:
    where = "the folder that holds the library (or set STARGUILD_DATA_DIR)"
    parser = _Parser(
        prog="starguild", description="An offline table companion. With no command, opens the window."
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
    command("self-test", _self_test, "try every page on a temporary library")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        args = _parser().parse_args(argv)
        if args.command is None:
            from starguild_desktop.ui.app import run

            return run(args.data_dir)
        text, data = args.run(args)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    print(json.dumps(data) if args.json else text)
    return 0
