"""A library page's ways into the story."""

from functools import partial

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.story.cast import CastMember
from starguild_desktop.services import operations
from starguild_desktop.ui.page import STORY, Command, Page
from starguild_desktop.ui.play.context import AnyContext


def _keep_in_cast(page: Page, context: AnyContext) -> None:
    workspace = page.workspace
    shown = context.person
    if isinstance(shown, CastMember):
        if not shown.walk_on:
            raise Refusal(f"{shown.name} is in the cast already.")
        operations.edit(workspace, f"keep {shown.name} in the cast", shown.but(walk_on=False))
    elif issubclass(workspace.game.rules.cast, type(shown)):
        page.open(operations.cast(workspace, page.on_show() or shown, page.level))
        page.shell.tell(f"{context.person.name} is in the cast, and keeps their marks. E names them.")
    else:
        raise Refusal("Only an NPC can be kept in the cast.")


def story_commands(page: Page, context: AnyContext) -> list[Command]:
    def open_in_story() -> None:
        if context.person.game_wide:
            raise Refusal("A stock card has no story. Shift+K keeps one in the cast.")
        page.shell.go(STORY, context.who)

    commands = [Command("Contacts, notes and mentions", open_in_story)]
    if CastMember.kind in page.kinds:
        commands.append(Command("Keep in the cast", partial(_keep_in_cast, page, context), "Shift+K"))
    return commands
