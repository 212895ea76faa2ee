"""An attack among 40 combatants, committed and repainted, beside a bare commit and a repaint of the page."""

from contextlib import contextmanager
from time import perf_counter

from harness import beside, interleaved, scratch, window_on
from PySide6.QtWidgets import QApplication
from sqlmodel import Session, SQLModel, create_engine

from starguild_desktop.rules.games.starguild.actions import resolve, roster
from starguild_desktop.rules.games.starguild.exchange import Strike
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.services import library
from starguild_desktop.store.tables import SettingRow


@contextmanager
def crowded(size):
    with window_on(size) as referee:
        context = referee.page.context
        context.act(
            roster.add_npcs,
            library.find(context.workspace, Npc, "starguild-starter/guard"),
            3,
            40 - len(context.scene.members),
        )
        referee.settle()
        yield referee


def attack(referee, number):
    """One NPC shoots another, so that no die is waited for."""
    context = referee.page.context
    npcs = [member for member in context.scene.members if member.npc]
    attacker, target = npcs[number % len(npcs)], npcs[(number + 1) % len(npcs)]
    strike = Strike(attacker=attacker.id, targets=(target.id,), attack=attacker.npc.attacks[-1], dc=10)
    start = perf_counter()
    context.act(resolve.strike, strike)
    QApplication.processEvents()
    return perf_counter() - start


def run():
    engine = create_engine(f"sqlite:///{scratch() / 'bare.sqlite3'}")
    SQLModel.metadata.create_all(engine)
    times = {"sample": [], "large": [], "bare": []}
    for size in ("sample", "large") * 2:
        with crowded(size) as referee:

            def bare(number, referee=referee):
                with Session(engine) as session:
                    session.merge(SettingRow(key="scene", value=str(number)))
                    session.commit()
                referee.page.repaint()

            ours, theirs = interleaved(40, lambda number, referee=referee: attack(referee, number), bare)
            times[size] += ours
            if size == "sample":  # only those that took turns with it, since the machine's speed drifts
                times["bare"] += theirs
    engine.dispose()
    return [
        beside("attack against bare", times["sample"], times["bare"], 1.4),
        beside("large against sample", times["large"], times["sample"], 1.2),
    ]
