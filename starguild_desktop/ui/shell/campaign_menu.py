"""What can be done to campaigns."""

from functools import partial

from starguild_desktop.services import campaigns, operations
from starguild_desktop.services.games import TITLES
from starguild_desktop.ui.commands import catalogue
from starguild_desktop.ui.commands.command import About, Command, Handler
from starguild_desktop.ui.page import Shell
from starguild_desktop.ui.widgets.boxes.fields import Combo, labelled
from starguild_desktop.ui.widgets.boxes.forms import Form, ask
from starguild_desktop.ui.widgets.buttons import MenuItem
from starguild_desktop.ui.widgets.labels import remark


def _new(shell: Shell) -> None:
    workspace = shell.workspace
    game = Combo("Game", ((title, key) for key, title in TITLES.items()))
    game.show_value(workspace.game.key)

    def keep(name: str) -> None:
        campaigns.create(workspace, workspace.games[game.value], name)

    shell.float_over(ask("New campaign", "Create", "Campaign name", keep, "", labelled(game)))


def make_my_character(shell: Shell) -> None:
    """Ask for a game and start a character in it, for a player who has no campaign."""
    workspace = shell.workspace
    game = Combo("Game", ((title, key) for key, title in TITLES.items()))
    game.show_value(workspace.game.key)

    def keep() -> None:
        campaigns.open_players_own(workspace, workspace.games[game.value])
        shell.go(shell.game_pages.pages[0].title).perform(catalogue.NEW)

    about = remark("If your referee has sent you a file, drop that on the window instead.")
    shell.float_over(Form("Make a character of your own", "Begin", keep, game, labelled(game), about))


def _rename(shell: Shell) -> None:
    keep = partial(operations.rename, shell.workspace, shell.workspace.campaign)
    shell.float_over(
        ask("Rename the campaign", "Rename", "Campaign name", keep, shell.workspace.campaign.name)
    )


def _delete(shell: Shell) -> None:
    name = shell.workspace.campaign.name
    campaigns.delete(shell.workspace)
    shell.tell(f"Deleted {name}. Undo brings it back.")


def _sample(shell: Shell, game: str) -> None:
    campaigns.open_sample(shell.workspace, shell.workspace.games[game])


def campaign_commands(shell: Shell) -> list[Handler | None]:
    return [
        catalogue.NEW_CAMPAIGN.does(partial(_new, shell)),
        Command("Make a character, as a player…", About.APP).does(partial(make_my_character, shell)),
        Command("Rename campaign…", About.APP).does(partial(_rename, shell)),
        Command("Delete campaign", About.APP).does(partial(_delete, shell)),
        None,
        *(
            Command(f"Open the {title} sample", About.APP).does(partial(_sample, shell, key))
            for key, title in TITLES.items()
        ),
    ]


def switches(shell: Shell) -> list[Handler]:
    workspace = shell.workspace
    return [
        Command(f"{each.name} · {TITLES.get(each.game, each.game)}", About.APP).does(
            partial(campaigns.switch, workspace, each.id)
        )
        for each in campaigns.campaigns(workspace)
        if each.id != workspace.campaign_id
    ]


def switcher_items(shell: Shell) -> list[MenuItem]:
    commands = (*switches(shell), None, *campaign_commands(shell))
    return [(each.label, each.run) if each else None for each in commands]
