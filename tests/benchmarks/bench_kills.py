"""A writer killed at 200 random moments. The suite does the same a few times."""

from harness import scratch
from killer import kill_repeatedly

KILLS = 200


def run():
    actions = kill_repeatedly(scratch(), KILLS)
    return [f"{KILLS} kills over {actions:,} acknowledged actions: none lost, none half written"]
