"""A Starpunk table for tests of the rules."""

import itertools

from in_memory import sources

from starguild_desktop.rules.documents import named
from starguild_desktop.rules.games.starpunk.actions import roster, rounds
from starguild_desktop.rules.games.starpunk.house_rules import HouseRules, StarpunkCampaign
from starguild_desktop.rules.games.starpunk.people.persons import Hero
from starguild_desktop.rules.games.starpunk.rolls import asking, resolve
from starguild_desktop.rules.games.starpunk.scene_kinds import Chase
from starguild_desktop.rules.games.starpunk.scenes import attacks, movement
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.play.scene import Side
from starguild_desktop.services.games.starpunk.game import GAME
from starguild_desktop.services.library import starter_pack
from starguild_desktop.services.system.dice import RandomDice

PACK = starter_pack(GAME)
HERO = Hero(id="ada", name="Ada", bennies=3, traits={"piloting": "d8", "Vigor": "d8"})


class Play(StarpunkTable):
    """Every die is typed. The crew's tokens are a, b… and the foes' are z, y…"""

    def __init__(self, crew, foes, kind=Chase, cards="", at=(), house=None, **scene):
        ids = map(str, itertools.count())
        house = HouseRules(**{"referee_types": True} | (house or {}))
        super().__init__(
            kind(id="s", name="s", **scene),
            sources(
                StarpunkCampaign(id="c", name="C", house=house),
                {"ada": HERO},
                RandomDice(1),
                PACK,
                ids.__next__,
            ),
        )
        for names, side, letters in ((crew, Side.PARTY, "abcdef"), (foes, Side.FOES, "zyxwvu")):
            for name, letter in zip(names.split(", "), letters, strict=False):
                roster.add(self, named([HERO, *PACK.documents()], name), side)
                setattr(self, letter, self.scene.units[-1].id)
        for unit, position in zip(self.scene.units, at, strict=False):
            roster.place(self, unit.id, position)
        if cards:
            self.deal(cards)

    def deal(self, cards):
        rounds.set_cards(self, dict(zip((unit.id for unit in self.scene.units), cards.split(), strict=False)))

    def roll(self, *each):
        for faces in each:
            resolve.answer(self, [int(face) for face in str(faces).split()])

    def skip(self):
        while resolve.awaited(self):
            resolve.drop(self)

    def plan(self, key, weapon, *targets):
        return attacks.plan(self, key, named(attacks.choices(self, self.scene.unit(key)), weapon), targets)

    def manoeuvre(self, key, words):
        return next(each for each in movement.manoeuvres(self, key) if each.name.startswith(words))

    def at_(self, key):
        return self.scene.unit(key).position

    @property
    def asked(self):
        return asking.asked(self, resolve.awaited(self))
