"""Opening the print preview. Its panel is imported when it is first wanted."""

from starguild_desktop.ui.page import Shell


def print_preview(shell: Shell) -> None:
    """Open the print panel on the document on show, or else on the party."""
    from starguild_desktop.services.sharing import sheets
    from starguild_desktop.ui.printing.panel import PARTY, PrintPanel

    shown = shell.current.on_show()
    party = [PARTY] if sheets.listed(shell.workspace, "character") else []
    shell.float_over(
        PrintPanel(shell, [shown.id] if shown and shown.listed_as else party, shell.current.level, shown)
    )
