"""What a person's numbers are made from: abilities, training, advances and gear."""

from enum import auto
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Frozen, Name, Short, Text, named
from starguild_desktop.rules.documents.word import Word
from starguild_desktop.rules.games.starguild.skills import Ability, Skill
from starguild_desktop.rules.games.starguild.tracks import DAMAGE, PERSONAL, Track

Bonus = Annotated[int, Field(ge=-99, le=99)]
Target = Annotated[int, Field(ge=0, le=99)]


def _personal(track: Track) -> Track:
    if track not in PERSONAL:
        raise ValueError("must be stun, lethal, horror or social")
    return track


class Abilities(Frozen):
    """A score for each ability."""

    passion: Bonus = 0
    intellect: Bonus = 0
    physique: Bonus = 0

    def __getitem__(self, ability: Ability) -> int:
        score: int = getattr(self, ability.value)
        return score

    def raised(self, ability: Ability, amount: int) -> Self:
        return self.but(**{ability.value: self[ability] + amount})


class Specialty(Frozen):
    """A narrow field within a skill."""

    skill: Skill
    name: Name

    def __str__(self) -> str:
        return f"{self.skill.label} ({self.name})"


class SaveSpecialty(Frozen):
    """A bonus to saves against one kind of danger."""

    against: Name  # a skill, an attack, or any other danger
    track: Track | None = None  # None where `against` says it: a skill, or a social attack

    @model_validator(mode="before")
    @classmethod
    def _from_word(cls, value: object) -> object:
        return {"against": value} if isinstance(value, str) else value

    def __str__(self) -> str:
        skill = Skill.read(self.against)
        return skill.label if skill else self.against

    @property
    def tracks(self) -> tuple[Track, ...]:
        """Return the tracks whose saves carry this specialty’s * on a card."""
        skill = Skill.read(self.against)
        if self.track:
            return (self.track,)
        if skill is Skill.COERCION:
            return (Track.SOCIAL, Track.HORROR)
        if self.against.casefold() == "frighten":  # the one social attack that strikes another track
            return (Track.HORROR,)
        if skill is None or skill.ability is Ability.PASSION:
            return (Track.SOCIAL,)
        return DAMAGE


class Attack(Frozen):
    """A weapon or a social attack."""

    name: Name
    description: Text = ""
    skill: Skill
    track: Annotated[Track, AfterValidator(_personal)]
    tn: Target
    dc: Target = 10
    specialty: Short = ""
    several: bool = Field(default=False, title="Strikes several targets")

    @property
    def social(self) -> bool:
        """Return whether the attack is made with words, even where it strikes the horror track."""
        return self.track is Track.SOCIAL or (
            self.track is Track.HORROR and self.skill.ability is Ability.PASSION
        )


UNARMED = Attack(name="Unarmed", skill=Skill.BRAWL, track=Track.STUN, tn=10)


class Armour(Frozen):
    """Armour, and its bonus to saves against damage."""

    name: Name
    description: Text = ""
    bonus: Annotated[int, Field(ge=0, le=20)]


class AdvanceKind(Word):
    """What an advance improves."""

    ABILITY = auto()
    TRAINING = auto()
    SPECIALTY = auto()
    SAVE_SPECIALTY = auto()
    EDGE = auto()


class Advance(Frozen):
    """One improvement, from a talent or a level."""

    kind: AdvanceKind
    subject: Name = Field(
        description="The ability, skill, danger or social attack",
        examples=[word.label for word in (*Ability, *Skill)],
    )
    detail: Short = Field(default="", description="A specialty's name, or a save specialty's track")

    @model_validator(mode="after")
    def _subject_fits(self) -> Self:
        if self.kind is AdvanceKind.ABILITY and not Ability.read(self.subject):
            raise ValueError(f"names “{self.subject}”, which is not an ability")
        if self.kind in (AdvanceKind.TRAINING, AdvanceKind.SPECIALTY) and not Skill.read(self.subject):
            raise ValueError(f"names “{self.subject}”, which is not a skill")
        if self.kind is AdvanceKind.SPECIALTY and not self.detail:
            raise ValueError("a specialty needs a name")
        if self.kind is AdvanceKind.SAVE_SPECIALTY and self.detail and not Track.read(self.detail):
            raise ValueError(f"names “{self.detail}”, which is not a track")
        return self

    @classmethod
    def training(cls, skill: Skill) -> Self:
        return cls(kind=AdvanceKind.TRAINING, subject=skill.value)

    @classmethod
    def specialty(cls, specialty: Specialty) -> Self:
        return cls(kind=AdvanceKind.SPECIALTY, subject=specialty.skill.value, detail=specialty.name)

    def same(self, other: "Advance") -> bool:
        return str(self).casefold() == str(other).casefold()

    def __str__(self) -> str:
        match self.kind:
            case AdvanceKind.ABILITY:
                return f"+1 {Ability(self.subject).label}"
            case AdvanceKind.TRAINING:
                return f"Trained in {Skill(self.subject).label}"
            case AdvanceKind.SPECIALTY:
                return f"{Skill(self.subject).label} ({self.detail})"
            case AdvanceKind.SAVE_SPECIALTY:
                return f"Saves against {SaveSpecialty(against=self.subject)}"
            case AdvanceKind.EDGE:
                return f"{self.subject} edge"


class Adjustment(Frozen):
    """The difference between a total typed by hand and the one that the rules give."""

    key: str  # a sheet line's key, such as "skill:aim", "save:stun" or "tn:Revolver"
    amount: Annotated[int, Field(ge=-999, le=999)]

    known_by = ("key",)

    def __str__(self) -> str:
        return f"{self.key.replace(':', ' ')} {self.amount:+d}"


class Kit(Frozen):
    """The part of the stats that characters and NPCs both store as it is."""

    armour: Armour | None = None
    attacks: Annotated[tuple[Attack, ...], Field(max_length=50)] = ()
    save_bonus: Bonus = 0
    adjustments: tuple[Adjustment, ...] = ()

    def adjustment(self, key: str) -> int:
        return sum(each.amount for each in self.adjustments if each.key == key)

    def adjusted(self, key: str, by: int) -> Self:
        amount = self.adjustment(key) + by
        others = tuple(each for each in self.adjustments if each.key != key)
        return self.but(adjustments=(*others, Adjustment.of(key=key, amount=amount)) if amount else others)

    def with_attack(self, attack: Attack, place: int | None = None) -> Self:
        """Add it, or put it in that place. Totals set by hand follow a change of name."""
        place = len(self.attacks) if place is None else place
        before, after = self.attacks[:place], self.attacks[place + 1 :]
        if named((*before, *after), attack.name):
            raise Refusal(f"There is already an attack called {attack.name}.")
        keys = {
            f"{part}:{old.name}": f"{part}:{attack.name}"
            for old in self.attacks[place : place + 1]
            for part in ("attack", "tn")
        }
        adjustments = [each.but(key=keys.get(each.key, each.key)) for each in self.adjustments]
        return self.but(attacks=(*before, attack, *after), adjustments=adjustments)

    def attack_earlier(self, place: int) -> Self:
        attacks = list(self.attacks)
        attacks.insert(max(0, place - 1), attacks.pop(place))
        return self.but(attacks=attacks)

    def without_attack(self, name: str) -> Self:
        keys = (f"attack:{name}", f"tn:{name}")
        return self.but(
            attacks=tuple(attack for attack in self.attacks if attack.name != name),
            adjustments=tuple(each for each in self.adjustments if each.key not in keys),
        )


class Stats(Kit):
    """All that a person's totals are worked out from, but for their level."""

    abilities: Abilities = Abilities()
    trained: tuple[Skill, ...] = ()
    specialties: tuple[Specialty, ...] = ()
    save_specialties: tuple[SaveSpecialty, ...] = ()
    edges: tuple[Name, ...] = ()

    def advances(self) -> tuple[Advance, ...]:
        """List everything held, except ability scores, as advances."""
        return (
            *map(Advance.training, self.trained),
            *map(Advance.specialty, self.specialties),
            *(
                Advance(kind=AdvanceKind.SAVE_SPECIALTY, subject=each.against, detail=each.track or "")
                for each in self.save_specialties
            ),
            *(Advance(kind=AdvanceKind.EDGE, subject=edge) for edge in self.edges),
        )

    def has(self, advance: Advance) -> bool:
        return any(advance.same(held) for held in self.advances())

    def with_advances(self, advances: tuple[Advance, ...]) -> Self:
        """Hold just these advances, each once. Those to abilities add to the present scores."""
        abilities = self.abilities
        held: dict[AdvanceKind, dict[str, Advance]] = {kind: {} for kind in AdvanceKind}
        for advance in advances:
            held[advance.kind].setdefault(str(advance).casefold(), advance)
            if advance.kind is AdvanceKind.ABILITY:
                abilities = abilities.raised(Ability(advance.subject), 1)
        return self.but(
            abilities=abilities,
            trained=[each.subject for each in held[AdvanceKind.TRAINING].values()],
            specialties=[
                {"skill": each.subject, "name": each.detail} for each in held[AdvanceKind.SPECIALTY].values()
            ],
            save_specialties=[
                {"against": each.subject, "track": each.detail or None}
                for each in held[AdvanceKind.SAVE_SPECIALTY].values()
            ],
            edges=[each.subject for each in held[AdvanceKind.EDGE].values()],
        )

    def granted(self, advance: Advance) -> Self:
        return self.with_advances((*self.advances(), advance))

    def revoked(self, advance: Advance) -> Self:
        return self.with_advances(tuple(held for held in self.advances() if not held.same(advance)))
