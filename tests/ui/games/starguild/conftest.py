import pytest

from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.services.games.starguild.game import StarguildPlay


class Seen:
    """What is stored, looked up by name."""

    def __init__(self, referee):
        self._referee = referee

    @property
    def play(self):
        return StarguildPlay(self._referee.workspace)

    @property
    def scene(self):
        return self._referee.page.context.scene

    def character(self, name):
        return next(each for each in self._referee.workspace.every(Character) if each.name.startswith(name))

    def actor(self, name):
        return next(each for each in self._referee.page.context.people() if each.name.startswith(name))

    def marks(self, name):
        return [word for word, _ in self.actor(name).condition.words()]

    @property
    def order(self):
        return [each.name for each in self._referee.page.context.people()]

    @property
    def turn(self):
        return self.play.table(self.scene).actor(self.scene.turn).name


@pytest.fixture
def seen(referee):
    return Seen(referee)
