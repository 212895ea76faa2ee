"""NPCs as a spreadsheet's rows."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document, named
from starguild_desktop.rules.documents.word import Word
from starguild_desktop.rules.games.starguild.people.content import Content, Pack
from starguild_desktop.rules.games.starguild.people.npc import Npc
from starguild_desktop.rules.games.starguild.people.stats import (
    UNARMED,
    Abilities,
    Adjustment,
    Armour,
    Attack,
    SaveSpecialty,
    Specialty,
)
from starguild_desktop.rules.games.starguild.skills import Ability, Skill
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.services.sharing.tables.cells import whole
from starguild_desktop.services.spelling import did_you_mean
from starguild_desktop.services.system.files import within

W = TypeVar("W", bound=Word)
_ITEM = re.compile(r"(?:\\.|\((?:\\.|[^\\()])*+\)|[^,;\n])++", re.DOTALL)
_QUALIFIED = re.compile(r"((?:\\.|[^\\(])*+)\(((?:\\.|[^\\()])*+)\)", re.DOTALL)
_ESCAPES = {"n": "\n", "r": "\r"}


def _escaped(text: str) -> str:
    return re.sub(r"([\\,;()])", r"\\\1", text).replace("\n", r"\n").replace("\r", r"\r")


def _plain(text: str) -> str:
    return re.sub(r"\\([\\,;()nr])", lambda found: _ESCAPES.get(found[1], found[1]), text)


def _items(cell: str) -> list[str]:
    """Split at commas, semicolons and new lines, but not inside brackets. Each is still escaped."""
    return [item for each in _ITEM.findall(cell) if (item := each.strip())]


def _qualified(item: str) -> tuple[str, str]:
    """Split an item such as "Aim (rifles)" into "Aim" and "rifles". The second part is still escaped."""
    found = _QUALIFIED.fullmatch(item)
    return (_plain(found[1].strip()), found[2]) if found else (_plain(item), "")


def _names(cell: str) -> list[str]:
    return [_plain(each) for each in _items(cell)]


def _word(kind: type[W], text: str) -> W:
    word = kind.read(text)
    if word is None:
        hint = did_you_mean(text, [each.label for each in kind], cutoff=0)
        raise Refusal(f"“{text[:40]}” is not a {kind.__name__.lower()}.{hint}")
    return word


def _skills(cell: str) -> list[Skill]:
    words = (word.strip() for each in _names(cell) for word in re.split(r"[/|&]|\band\b", each))
    return list(dict.fromkeys(_word(Skill, word) for word in words if word))


def _specialties(cell: str) -> list[Specialty]:
    found = []
    for item in _items(cell):
        skill, names = _qualified(item)
        if not names:
            skill, _, names = map(str.strip, item.partition(":"))
        if not names.strip():
            raise Refusal(f"Write “{skill[:40]}” as a skill and its specialty, such as Aim (rifles).")
        found += [Specialty.of(skill=_word(Skill, skill), name=name) for name in _names(names)]
    return found


def _save_specialty(item: str) -> SaveSpecialty:
    against, track = _qualified(item)
    if Track.read(track):
        return SaveSpecialty.of(against=against, track=track)
    return SaveSpecialty.of(against=_plain(item))


def _adjustment(item: str) -> Adjustment:
    key, amount = _qualified(item)
    if not amount:
        raise Refusal(f"Write “{key[:40]}” with its amount, such as skill:aim (+2).")
    return Adjustment.of(key=key, amount=whole(amount))


def _attack(name: str, details: str) -> Attack:
    # The description comes last and runs to the end, so that the spaces around it are kept.
    details, _, description = details.partition(", description: ")
    skill, track, *rest = (*_names(details), "", "")
    fields: dict[str, object] = {"skill": _word(Skill, skill), "track": _word(Track, track)}
    for detail in filter(None, rest):
        if found := re.fullmatch(r"(tn|dc|specialty)(?![a-z]):?(.+)", detail, re.IGNORECASE):
            key = found[1].lower()
            fields[key] = found[2] if key == "specialty" else whole(found[2])
        elif detail.casefold() == "several":
            fields["several"] = True
        else:
            raise Refusal(f"“{detail[:40]}” is not understood. Write it as {name[:40]} (Aim, lethal, TN 15).")
    return Attack.of(name=name, description=_plain(description), **fields)


def _attack_details(attack: Attack) -> str:
    details = [attack.skill.label, attack.track.value, f"TN {attack.tn}", f"DC {attack.dc}"]
    if attack.several:
        details.append("several")
    if attack.specialty:
        details.append(f"specialty: {_escaped(attack.specialty)}")
    if attack.description:
        details.append(f"description: {_escaped(attack.description)}")
    return f"{_escaped(attack.name)} ({', '.join(details)})"


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(_escaped, names))


_FIELDS: dict[str, tuple[str, Callable[[str], object]]] = {
    "Name": ("name", lambda cell: re.sub(r"\s*[\n\t]\s*", " ", cell)),
    "Description": ("description", str),
    "Tags": ("tags", _names),
    "Skills": ("trained", _skills),
    "Specialties": ("specialties", _specialties),
    "Save specialties": ("save_specialties", lambda cell: list(map(_save_specialty, _items(cell)))),
    "Edges": ("edges", _names),
    "Save bonus": ("save_bonus", whole),
    "Adjustments": ("adjustments", lambda cell: list(map(_adjustment, _items(cell)))),
    "Notes": ("notes", str),
}


class NpcRows:
    """Starguild's NPCs as the rows of a spreadsheet."""

    kind = Npc
    columns = (
        *("Name", "Description", "Tags", "Passion", "Intellect", "Physique", "Armour", "Skills"),
        *("Specialties", "Save specialties", "Conflicts", "Edges", "Save bonus", "Adjustments", "Notes"),
        *("Armour name", "Armour description", "Conflict details"),
    )
    guesses: Sequence[str] = ()
    aliases: Mapping[str, str] = {"Attacks": "Conflicts", "Weapons": "Conflicts", "Trained": "Skills"}

    def __init__(self, packs_on: Sequence[Pack], every_pack: Sequence[Pack]) -> None:
        self._content = Content.merged(packs_on)
        self._every_pack = every_pack

    def read(self, cells: Mapping[str, str], base: Document | None, document_id: str) -> Document:
        old = base if isinstance(base, Npc) else Npc.of(id=document_id, name="NPC")
        fields: dict[str, object] = {}
        for column, (name, parse) in _FIELDS.items():
            if column in cells:
                with within(column):
                    fields[name] = parse(cells[column])
        scores = old.abilities.model_dump()
        for ability in (each for each in Ability if each.label in cells):
            with within(ability.label):
                scores[ability.value] = Abilities.of(**{ability.value: whole(cells[ability.label])})[ability]
        with within("Armour"):
            fields["armour"] = self._armour(cells, old.armour)
        fields["attacks"] = self._attacks(cells, old.attacks)
        try:
            return old.but(abilities=scores, **fields)
        except Refusal:
            # Tried a column at a time only now, since that is ten times the work.
            for column, (name, _) in (*_FIELDS.items(), ("Conflicts", ("attacks", None))):
                with within(column):
                    old.but(**{name: fields.get(name, getattr(old, name))})
            raise

    def _switched_off(self, table: str, name: str) -> str:
        """Return a sentence to add to a refusal, if a pack that is switched off has the entry."""
        having = (each for each in self._every_pack if named(getattr(each, table), name))
        return next((f" {each.name} has it, but is switched off." for each in having), "")

    def _armour(self, cells: Mapping[str, str], old: Armour | None) -> Armour | None:
        cell = cells.get("Armour")
        if cell and cell.casefold() == "none":
            return None
        if cell and any(map(str.isalpha, cell)):
            choices = (*filter(None, [old]), *self._content.armour)
            if found := named(choices, cell):
                return found
            hint = self._switched_off("armour", cell) or did_you_mean(
                cell, [each.name for each in choices], 75
            )
            raise Refusal(f"“{cell[:40]}” is neither a number nor armour in the packs that are on.{hint}")
        bonus = whole(cell) if cell is not None else old.bonus if old else 0
        kept = old if old and (bonus or not old.bonus) else None
        name = cells.get("Armour name", kept.name if kept else "")
        description = cells.get("Armour description", kept.description if kept else "")
        return (
            Armour.of(name=name or "Armour", description=description, bonus=bonus) if bonus or name else None
        )

    def _attacks(self, cells: Mapping[str, str], old: tuple[Attack, ...]) -> list[Attack]:
        with within("Conflict details"):
            defined = [_attack(*_qualified(each)) for each in _items(cells.get("Conflict details", ""))]
        if "Conflicts" not in cells:
            return defined if "Conflict details" in cells else list(old)
        attacks: list[Attack] = []
        with within("Conflicts"):
            for item in _items(cells["Conflicts"]):
                choices = (*defined, *old, *self._content.attacks, UNARMED)
                name, details = _qualified(item)
                attack = named(choices, _plain(item)) or (_attack(name, details) if details else None)
                if attack is None:
                    hint = self._switched_off("attacks", name) or did_you_mean(
                        name, [each.name for each in choices]
                    )
                    advice = f" To define your own, write it like {name[:40]} (Aim, lethal, TN 15)."
                    raise Refusal(f"“{name[:40]}” is not an attack in the packs that are on.{hint}{advice}")
                if attack in defined:
                    defined.remove(attack)  # so that a second attack of that name finds its own details
                attacks.append(attack)
        return attacks

    def write(self, document: Document) -> Mapping[str, str]:
        assert isinstance(document, Npc)
        npc = document
        armour = document.armour
        saves = (
            _escaped(each.against) + (f" ({each.track})" if each.track else "")
            for each in npc.save_specialties
        )
        return {
            "Name": npc.name,
            "Description": npc.description,
            "Tags": _listed(npc.tags),
            **{ability.label: str(npc.abilities[ability]) for ability in Ability},
            "Armour": str(armour.bonus if armour else 0),
            "Skills": ", ".join(skill.label for skill in npc.trained),
            "Specialties": ", ".join(
                f"{each.skill.label} ({_escaped(each.name)})" for each in npc.specialties
            ),
            "Save specialties": ", ".join(saves),
            "Conflicts": _listed(attack.name for attack in npc.attacks),
            "Edges": _listed(npc.edges),
            "Save bonus": str(npc.save_bonus),
            "Adjustments": ", ".join(f"{_escaped(each.key)} ({each.amount:+d})" for each in npc.adjustments),
            "Notes": npc.notes,
            "Armour name": armour.name if armour else "",
            "Armour description": armour.description if armour else "",
            "Conflict details": "; ".join(map(_attack_details, npc.attacks)),
        }
