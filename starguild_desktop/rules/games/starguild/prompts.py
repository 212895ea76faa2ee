"""The d20 that is awaited, and the d6 of conviction, as the shared prompt shows them."""

from starguild_desktop.rules.dice import parse_face
from starguild_desktop.rules.documents.totals import number
from starguild_desktop.rules.games.starguild import resolve, shares
from starguild_desktop.rules.games.starguild.exchange import Exchange, Roll, Strike
from starguild_desktop.rules.games.starguild.table import S, StarguildTable
from starguild_desktop.rules.play.prompt import Prompt, Reply


def caption(roll: Roll) -> str:
    return ", ".join(filter(None, (roll.title, roll.against)))


def awaited(table: StarguildTable[S], modifier: int = 0) -> Prompt | None:
    exchange = table.scene.exchange
    if exchange is None or exchange.awaiting is None:
        return None
    roll = exchange.awaiting
    working = f"{roll.bonus.explained()}."
    if roll.track and roll.target:
        working += f"  TN {roll.target.explained(sign=False)}."
    odds = shares.roll_shares(roll, attack=isinstance(exchange.declared, Strike))
    key = (exchange.id, roll.key)
    return Prompt(
        caption(roll), roll.name, "d20 face", working, odds, shares.EXACT, key=key, scene=table.scene_id
    )


def conviction(exchange: Exchange, roll: Roll) -> Prompt:
    return Prompt(
        f"Conviction on {caption(roll)}",
        roll.name,
        "d6 face",
        f"Adds a d6 to {number(roll.total)}.",
        shares.conviction_shares(roll, attack=isinstance(exchange.declared, Strike)),
        key=(exchange.id, roll.key, "conviction"),
        drop="Keep the point",
    )


def answer(table: StarguildTable[S], reply: Reply) -> str:
    return resolve.answer(table, typed_face(reply, 20), hurry=reply.the_rest)


def typed_face(reply: Reply, sides: int) -> int | None:
    """None asks the app to roll."""
    return parse_face(reply.typed, sides) if reply.typed.strip() else None
