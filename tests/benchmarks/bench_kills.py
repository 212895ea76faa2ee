"""A process killed at 1,000 random moments. The suite does the same a few times."""

from harness import scratch
from killer import kill_repeatedly, kill_restores, kill_upgrades

IN_PLAY = 600
IN_UPGRADES = 200
IN_RESTORES = 200


def run():
    actions = kill_repeatedly(scratch(), IN_PLAY)
    upgrades = kill_upgrades(scratch(), IN_UPGRADES)
    restores = kill_restores(scratch(), IN_RESTORES)
    return [
        f"{IN_PLAY} kills over {actions:,} acknowledged actions: none lost, none half written",
        f"{IN_UPGRADES} kills while upgrading ({upgrades['opening']} before the migration, "
        f"{upgrades['migrating']} in it, {upgrades['upgraded']} after): every library upgraded whole",
        f"{IN_RESTORES} kills while restoring ({restores['later']} after one was acknowledged): "
        "every library whole, and what it replaced still in a backup",
    ]
