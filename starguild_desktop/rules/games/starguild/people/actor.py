"""A character or a scaled NPC, ready to roll. Every total in the game is worked out here."""

from dataclasses import dataclass, field
from typing import Self

from starguild_desktop.rules.documents.holdings import Item, gear_bonus
from starguild_desktop.rules.documents.totals import Term, Total
from starguild_desktop.rules.games.starguild.checks import CRITICAL_TN
from starguild_desktop.rules.games.starguild.house_rules import HouseRules
from starguild_desktop.rules.games.starguild.people.character import BY_HAND, Character
from starguild_desktop.rules.games.starguild.people.condition import Condition
from starguild_desktop.rules.games.starguild.people.npc import Cast, Npc
from starguild_desktop.rules.games.starguild.people.stats import UNARMED, Attack, Specialty, Stats
from starguild_desktop.rules.games.starguild.skills import SPECIALTY_BONUS, TRAINED_BONUS, Ability, Skill
from starguild_desktop.rules.games.starguild.tracks import DAMAGE, Track


@dataclass(frozen=True)
class Actor:
    """A character, or an NPC at some level, with every total that they roll."""

    id: str
    name: str
    level: int
    stats: Stats
    house: HouseRules
    player: bool = False
    condition: Condition = field(default_factory=Condition)
    conviction: int = 0
    hidden: bool = False
    check_terms: tuple[Term, ...] = ()  # from timed effects
    save_terms: tuple[Term, ...] = ()
    carried: tuple[Item, ...] = ()

    @classmethod
    def of_character(cls, character: Character, house: HouseRules) -> Self:
        return cls(
            character.id,
            character.title,
            character.level,
            character.stats,
            house,
            player=True,
            condition=character.condition,
            conviction=character.conviction(house),
            carried=character.carried,
        )

    @classmethod
    def of_npc(cls, npc: Npc, level: int, house: HouseRules) -> Self:
        return cls(npc.id, npc.name, level, npc, house)

    @classmethod
    def of_cast(cls, member: Cast, house: HouseRules) -> Self:
        return cls(
            member.id,
            member.name,
            member.level,
            member,
            house,
            condition=member.condition,
            carried=member.carried,
        )

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return self.stats.attacks or (UNARMED,)

    def _score(self, ability: Ability) -> tuple[int, str]:
        return self.stats.abilities[ability], ability.label

    def _by_hand(self, key: str) -> tuple[int, str]:
        return self.stats.adjustment(key), BY_HAND

    def ability(self, ability: Ability) -> Total:
        """Return the ability as an NPC’s card prints it, with the level.

        A character’s score is printed bare.
        """
        return Total.sum(self._score(ability), (0 if self.player else self.level, "level"))

    def specialty(self, skill: Skill, name: str) -> Specialty | None:
        wanted = name.casefold()
        return next(
            (s for s in self.stats.specialties if s.skill is skill and s.name.casefold() == wanted), None
        )

    def check(self, skill: Skill, specialty: str = "") -> Total:
        """Return the bonus to a skill check. A specialty counts only if it is held."""
        halved = self.player and self.house.half_level
        held = self.specialty(skill, specialty)
        total = Total.sum(
            self._score(skill.ability),
            (self.level // 2, "half level") if halved else (self.level, "level"),
            (TRAINED_BONUS if skill in self.stats.trained else 0, "trained"),
            self._by_hand(f"skill:{skill}"),
            gear_bonus(self.carried, skill),
            *self.check_terms,
        )
        if held is None:
            return total
        return total.plus((SPECIALTY_BONUS, held.name), self._by_hand(f"specialty:{skill}:{held.name}"))

    def save(self, track: Track, *against: str) -> Total:
        """Return the bonus to a save.

        `against` names the danger, such as an attack or a skill, for save specialties.
        """
        dangers = {danger.casefold() for danger in against}
        held = (each for each in self.stats.save_specialties if each.track in (None, track))
        specialty = next((each for each in held if each.against.casefold() in dangers), None)
        armour = self.stats.armour
        return Total.sum(
            self._score(track.ability),
            (self.level, "level"),
            (self.stats.save_bonus, "general"),
            (armour.bonus if armour and track in DAMAGE else 0, "armour"),
            self._by_hand(f"save:{track}"),
            (SPECIALTY_BONUS if specialty else 0, f"against {specialty}"),
            *self.save_terms,
            (-self.house.dazed_penalty if self.condition.dazed else 0, "Dazed"),
        )

    def save_against(self, attack: Attack) -> Total:
        return self.save(attack.track, attack.name, attack.skill)

    def attack_bonus(self, attack: Attack) -> Total:
        return self.check(attack.skill, attack.specialty).plus(self._by_hand(f"attack:{attack.name}"))

    def tn(self, attack: Attack, *, critical: bool = False) -> Total:
        edge = attack.social and attack.name.casefold() in map(str.casefold, self.stats.edges)
        sharper = critical and (attack.social or self.house.weapon_criticals)
        return Total.sum(
            (attack.tn, attack.name),
            self._score(attack.skill.ability),
            (self.level, "level"),
            (self.house.edge_bonus if edge else 0, "edge"),
            self._by_hand(f"tn:{attack.name}"),
            (CRITICAL_TN if sharper else 0, "critical"),
        )

    def dc(self, attack: Attack, base: int | None = None) -> Total:
        """Return the DC to land the attack on this actor."""
        harder = self.house.dc_adds_level and not attack.social
        return Total.sum(
            (attack.dc if base is None else base, "base"), (self.level if harder else 0, "level")
        )

    def initiative(self) -> Total:
        return Total.sum(self._score(self.house.turn_order_ability), (self.level, "level"))
