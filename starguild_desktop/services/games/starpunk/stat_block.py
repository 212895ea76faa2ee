"""A Starpunk NPC or craft, as a book prints one."""

import re
from collections.abc import Sequence
from typing import ClassVar

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.games.starpunk.people.content import Content
from starguild_desktop.rules.games.starpunk.people.craft import Craft
from starguild_desktop.rules.games.starpunk.people.edges import PARRY, Bonus, Edge, read_bonuses
from starguild_desktop.rules.games.starpunk.people.persons import (
    ATTRIBUTES,
    WILD_BENNIES,
    Npc,
    Suit,
    trait_name,
)
from starguild_desktop.rules.games.starpunk.stats import Die, Scale, read_toughness
from starguild_desktop.rules.games.starpunk.weapons import FISTS, PILOT, Mount, Weapon
from starguild_desktop.rules.play import levels
from starguild_desktop.rules.play.levels import AS_WRITTEN
from starguild_desktop.services.stat_blocks.layout import NOTES, SUBTITLE
from starguild_desktop.services.stat_blocks.reader import (
    BULLET,
    DIGITS,
    NUMBER,
    REST,
    CardReader,
    Cells,
    Doubts,
    bracketed,
    each_entry,
    is_a_name,
    known,
    listed,
    misspelt,
    number,
    plain,
    tidy_name,
    with_entry,
)

_DIE = r"1?d ?(?:4|6|8|10|12)(?: ?[-+] ?\d)?"
_TOUGHNESS = r"\d{1,3}(?: ?\( ?\d{1,3} ?\))?"
_YES = "yes|no|true|false|x|y|n|1|0"
_DAMAGE = re.compile(
    r"(?:damage:? ?)?(\bstr(?:ength)?\b(?: ?\+ ?\d?d\d{1,2})*(?: "
    r"?[-+] ?\d{1,2})?|\b\d{0,2}d\d{1,2}(?: ?\+ ?\d{0,2}d\d{1,2})*(?: ?[-+] ?\d{1,3})?)",
    re.IGNORECASE,
)
_FIGURES = {
    "ap": re.compile(r"\bAP:? ?(\d{1,3})", re.IGNORECASE),
    "rof": re.compile(r"\b(?:RoF|rate of fire):? ?(\d)", re.IGNORECASE),
    "count": re.compile(r"(?:\d{1,2} of )?(\d{1,2}) (?:left|fitted|missiles|emitters)", re.IGNORECASE),
}
_MOUNTS = re.compile(rf"\b({'|'.join(each.label for each in Mount)})s?\b", re.IGNORECASE)
_GOES_ON = re.compile(
    r"[,;]\s*(?=(?:AP|RoF|Range|Damage|Shots|Heavy Weapon|HW)\b|\d+[d/]\d|\d[\dof "
    r"]* \w+ ?(?:[,;)\n]|$))|\n(?=(?:AP|RoF|Range|Damage)\b)",
    re.IGNORECASE,
)
_SEVERAL = re.compile(r"(\d{1,2})(?: ?×| ?x | ) ?(?=[^\W\d])", re.IGNORECASE)
_PRINTED = "As printed"


def _die(text: str, steps: int) -> Die:
    """Return the die as a card holds it, given text that prints it `steps` die types higher."""
    sides, sign, amount = re.fullmatch(r"1?d(\d+)([-+]?)(\d?)", text.replace(" ", "").casefold()).groups()  # type: ignore[union-attr]
    if (sides, sign) == ("4", "-") and steps < 0:
        return Die.D4.stepped(-steps - int(amount))[0] if amount == "1" else Die.UNSKILLED
    if (sides, sign, amount) == ("4", "-", "2"):
        return Die.UNSKILLED
    if sign and (sides, sign) != ("12", "+"):
        raise Refusal(f"“{text}” is not a die. Only a d12 takes a plus.")
    return Die(f"d{sides}{sign}{amount}".removesuffix("+0")).stepped(-steps)[0]


def _is_yes(text: str) -> bool:
    return text.casefold() in ("yes", "true", "x", "y", "1")


def _weapons_text(cell: str) -> str:
    """Join each weapon's figures to it with slashes, where commas alone would part them."""
    return _GOES_ON.sub(" / ", cell)


def _weapon(entry: str, stock: Sequence[Weapon], doubts: Doubts, *, mounted: bool) -> Weapon | None:
    several = None if known(bracketed(entry)[0], stock) else _SEVERAL.match(entry)
    entry = entry[several.end() :] if several else entry
    first = re.search(r"[(:]| (?=damage|str\b|\d*d\d)", entry, re.IGNORECASE)
    name, text = (
        (tidy_name(entry[: first.start()]), entry[first.start() :]) if first else (tidy_name(entry), "")
    )
    weapon = known(name, (each for each in stock if each.mount.personal != mounted))
    damage = _DAMAGE.search(text)
    if not ((weapon or damage) and is_a_name(name)):
        return None
    fields: dict[str, object] = {}
    if damage:
        fields = {"damage": damage[1], "ap": 0, "rof": 1}
        text = text.replace(damage[0], "", 1)
    if station := re.search(r"· ([^()/]+)", text):
        fields["station"] = station[1].strip()
        text = text.replace(station[0], "", 1)
    for field, pattern in _FIGURES.items():
        if found := pattern.search(text):
            fields[field] = int(found[1])
            text = text.replace(found[0], "", 1)
    if heavy := re.search(r"\b(heavy weapon|HW)\b", text, re.IGNORECASE):
        fields["heavy"] = not mounted
        text = text.replace(heavy[0], "", 1)
    if said := _MOUNTS.search(text):
        fields["mount"] = Mount(said[1])
        text = text.replace(said[0], "", 1)
    if weapon is None and not said:
        called = _MOUNTS.search(name) if mounted else None
        melee = str(fields["damage"]).casefold().startswith("str")
        fields["mount"] = (
            Mount(called[1]) if called else Mount.FIXED if mounted else Mount.MELEE if melee else Mount.HAND
        )
        if mounted and not called:
            doubts.guesses.append(f"Nothing says how {name} is mounted, so it is taken as fixed.")
    if weapon is None and mounted and fields["mount"] not in (Mount.FIXED, Mount.MISSILE):
        fields.setdefault("station", "Gunner")
    weapon = weapon.but(**fields) if weapon else Weapon.of(name=name, **fields)
    if several and weapon.mount in (Mount.MISSILE, Mount.CIDS):
        weapon = weapon.but(count=int(several[1]))
    elif several and int(several[1]) > 1:
        doubts.guesses.append(
            f"{weapon.name} is on the card once, and the notes say that there are {several[1]}."
        )
        doubts.unread.append(f"{several[0]}{weapon.name}")
    if any(map(str.isalnum, text)):
        doubts.unread.append(f"{weapon.name}: {plain(re.sub(r'[():]| / |,', ' ', text)).strip(' /')}")
    return weapon


def _written(weapon: Weapon, *, mounted: bool) -> str:
    where = (
        f"{weapon.mount.label} · {weapon.station}) ("
        if mounted
        else "melee, " * (weapon.mount is Mount.MELEE and not weapon.damage.startswith("Str"))
    )
    return f"{weapon.name} ({where}{weapon.figures()})"


class _Person:
    """An NPC as it is read. Entries that it had already keep what their text does not say."""

    def __init__(self, reader: "NpcReader", npc: Npc, doubts: Doubts) -> None:
        self.npc = self._before = npc
        self._content = reader.content
        self._doubts = doubts

    def train(self, name: str, printed: str) -> None:
        die = _die(printed, self.npc.steps(name))
        if die is not Die.UNSKILLED and (name in self.npc.traits or die is not self.npc.written(name)):
            self.npc = self.npc.but(traits=self.npc.traits | {name: die})

    def skill(self, entry: str) -> bool:
        found = re.fullmatch(rf"(.+?):? ({_DIE})", entry, re.IGNORECASE)
        if not (found and is_a_name(name := trait_name(tidy_name(found[1])))):
            return False
        name = kind.name if (kind := known(name, self._content.skills)) else name
        if name in self.npc.traits:
            return False
        self.train(name, found[2])
        if kind is None and name not in self._before.traits:
            misspelt(name, self._content.skills, self._doubts)
        return True

    def edge(self, entry: str) -> bool:
        name, inside, after = bracketed(entry)
        if not is_a_name(name):
            return False
        edge = known(name, self._before.edges) or Edge.of(name=name)
        try:
            edge = edge.but(bonuses=read_bonuses(inside), description=after or edge.description)
        except Refusal:
            edge = edge.but(description=f"{inside} {after}".strip())
        self.npc = self.npc.but(edges=with_entry(self.npc.edges, edge))
        return True

    def gear(self, entry: str) -> bool:
        name, inside, after = bracketed(entry)
        worn = re.fullmatch(r"(?:armou?r )?\+ ?(\d{1,2})(?: armou?r)?", inside or after, re.IGNORECASE)
        suit = known(name, filter(None, [self._before.suit]), self._content.armour)
        if (worn or (suit and not inside)) and self.npc.suit is None and is_a_name(name):
            suit = suit or Suit.of(name=name)
            self.npc = self.npc.but(suit=suit.but(armour=int(worn[1])) if worn else suit)
            return True
        weapon = _weapon(entry, (*self._before.weapons, *self._content.weapons), self._doubts, mounted=False)
        if weapon and weapon != FISTS:
            self.npc = self.npc.but(weapons=with_entry(self.npc.weapons, weapon))
        return weapon is not None

    def abilities(self, cell: str) -> None:
        """Read the abilities that open with their damage as a creature's weapons, and note the rest as
        unread.
        """
        for entry in filter(None, map(plain, cell.split(BULLET))):
            name, _, words = entry.partition(": ")
            try:
                armed = is_a_name(name) and _DAMAGE.match(words) and self.gear(entry.removesuffix("."))
            except Refusal:
                armed = False
            if not armed:
                self._doubts.unread.append(entry)

    def toughness(self, printed: str) -> None:
        total, armour = read_toughness(printed)
        worn = self.npc.suit.armour if self.npc.suit else 0
        npc = self.npc.but(armour=max(0, armour - worn), hardiness=0)
        self.npc = npc.but(hardiness=total - npc.toughness_total().value)
        if self.npc.hardiness != self._before.hardiness:
            self._doubts.guesses.append(
                f"Toughness is kept as printed, {self.npc.hardiness:+d} from the rules’ total."
            )

    def parry(self, printed: int) -> None:
        npc = self.npc.but(edges=[each for each in self.npc.edges if each.name != _PRINTED])
        if more := printed - npc.parry().value:
            npc = npc.but(edges=(*npc.edges, Edge(name=_PRINTED, bonuses=(Bonus.of(to=PARRY, amount=more),))))
            if npc != self.npc:
                self._doubts.guesses.append(f"Parry is kept as printed, {more:+d} from the rules’ total.")
        self.npc = npc


class NpcReader(CardReader):
    """Reads a Starpunk NPC."""

    content: Content
    kind = Npc
    scores: ClassVar = {
        **{each: ("Vigor|Vigour" if each == "Vigor" else each, _DIE) for each in ATTRIBUTES},
        **{each: (each, NUMBER) for each in ("Pace", "Parry", "Bennies")},
        "Toughness": ("Toughness", _TOUGHNESS),
        "Wild Card": ("Wild Card", _YES),
    }
    leading = ATTRIBUTES
    lists: ClassVar = {
        REST: "attributes",
        "Skills": "skills?",
        "Edges": "edges and hindrances|edges?|hindrances?",
        "Gear": "gear|weapons?|equipment",
        "Abilities": "special abilities",
    }
    columns = ("Wild Card", *ATTRIBUTES, "Skills", "Pace", "Parry", "Toughness", "Bennies", "Edges", "Gear")
    derived = ("Toughness",)
    example = "Agility d8, Smarts d6, Spirit d8"

    def read(self, cells: Cells, card: Npc, doubts: Doubts, level: int) -> Npc:
        made = _Person(self, card.but(level=level), doubts)
        if re.search(r"wild card|\bwc\b", cells.get(SUBTITLE, "")) or _is_yes(cells.get("Wild Card", "")):
            made.npc = made.npc.but(wild=True, bennies=card.bennies if card.wild else WILD_BENNIES)
        elif "Wild Card" in cells:
            made.npc = made.npc.switched(wild=False)
        changes: dict[str, object] = {
            name.lower(): number(cells[name]) for name in ("Pace", "Bennies") if name in cells
        }
        if "Skills" in cells:
            changes["traits"] = {name: die for name, die in card.traits.items() if name in ATTRIBUTES}
        changes |= {"edges": ()} if "Edges" in cells else {}
        changes |= {"weapons": (), "suit": None} if "Gear" in cells else {}
        made.npc = made.npc.but(**changes)
        for name in ATTRIBUTES:
            if name in cells:
                made.train(name, cells[name])
        each_entry(cells.get("Skills", ""), doubts.unread, made.skill)
        each_entry(cells.get(REST, ""), doubts.unread, made.skill)
        each_entry(cells.get("Edges", ""), doubts.unread, made.edge)
        each_entry(_weapons_text(cells.get("Gear", "")), doubts.unread, made.gear)
        made.abilities(cells.get("Abilities", ""))
        if "Toughness" in cells:
            made.toughness(cells["Toughness"])
        if "Parry" in cells:
            made.parry(number(cells["Parry"]))
        return made.npc.but(level=AS_WRITTEN)

    def write(self, card: Npc) -> dict[str, str]:
        npc = card.but(level=AS_WRITTEN)
        gear = [_written(each, mounted=False) for each in npc.weapons]
        gear += [f"{npc.suit.name} (+{npc.suit.armour})"] if npc.suit else []
        # Parry and Toughness are left empty while they only follow the dice, so that they go on doing so.
        return {name: npc.written(name).value for name in ATTRIBUTES} | {
            "Wild Card": "yes" if npc.wild else "no",
            "Skills": listed(
                f"{name} {die.label}" for name, die in npc.traits.items() if name not in ATTRIBUTES
            ),
            "Pace": str(npc.pace),
            "Parry": "",
            "Toughness": str(npc.toughness) if npc.armour or npc.hardiness else "",
            "Bennies": str(npc.bennies),
            "Edges": listed(
                f"{each.name} ({each.effect()})" if each.bonuses else each.name for each in npc.edges
            ),
            "Gear": listed(gear),
        }


class CraftReader(CardReader):
    """Reads a Starpunk vehicle or ship."""

    content: Content
    kind = Craft
    scores: ClassVar = {
        "Speeds": ("Acc(?:eleration)? ?/ ?(?:Top Speed|TS)", rf"{DIGITS} ?/ ?{DIGITS}"),
        "Speed": ("Top Speed|Speed", NUMBER),
        "Acceleration": ("Acceleration|Acc", NUMBER),
        "Handling": ("Handling", NUMBER),
        "Evasion": ("Evasion", NUMBER),
        "Toughness": ("Toughness", _TOUGHNESS),
        "Shields": ("Shields", rf"{NUMBER}(?: of \d{{1,3}})?|None"),
        "Heavy armour": ("Heavy armou?r", _YES),
        "Scale": ("Scale", "vehicle|capital"),
        **{each: (each, _DIE) for each in ("Piloting", "Driving", "Boating", "Shooting")},
    }
    leading = ("Speeds", "Speed", "Acceleration", "Handling", "Toughness")
    lists: ClassVar = {"Weapons": "weapons?|armament", "Stations": "stations?"}
    columns = (
        *("Scale", "Acceleration", "Speed", "Handling", "Toughness", "Heavy armour", "Shields"),
        *("Piloting", "Driving", "Boating", "Shooting", "Weapons", "Stations"),
    )
    example = "Acc/Top Speed: 50/700; Handling: +1; Toughness: 16 (4)"

    def _figures(self, cells: Cells, steps: int) -> dict[str, object]:
        fields: dict[str, object] = {
            name.lower(): number(cells[name])
            for name in ("Speed", "Acceleration", "Handling")
            if name in cells
        }
        fields |= {name.lower(): cells[name] for name in ("Toughness", "Scale") if name in cells}
        if "Speeds" in cells:
            fields["acceleration"], fields["speed"] = map(number, cells["Speeds"].split("/"))
        if "Shields" in cells:
            fields["shields"] = (
                0 if cells["Shields"].casefold() == "none" else number(cells["Shields"].rpartition("of")[2])
            )
        if "Heavy armour" in cells:
            fields["heavy"] = _is_yes(cells["Heavy armour"])
        elif re.search(
            r"(?<!no )heavy armou?r", plain(cells.get(NOTES, "") + cells.get(REST, "")), re.IGNORECASE
        ):
            fields["heavy"] = True
        for skill in ("Piloting", "Driving", "Boating"):
            if skill in cells:
                fields |= {"skill": skill, "crew_piloting": _die(cells[skill], steps)}
        return fields | ({"crew_shooting": _die(cells["Shooting"], steps)} if "Shooting" in cells else {})

    def read(self, cells: Cells, card: Craft, doubts: Doubts, level: int) -> Craft:
        craft = card.but(
            **self._figures(cells, levels.steps(level)), weapons=() if "Weapons" in cells else card.weapons
        )
        stations: list[str] = []

        def arm(entry: str) -> bool:
            nonlocal craft
            if weapon := _weapon(entry, (*card.weapons, *self.content.weapons), doubts, mounted=True):
                craft = craft.but(weapons=with_entry(craft.weapons, weapon))
            return weapon is not None

        def station(entry: str) -> bool:
            name = tidy_name(entry.removesuffix(": Stock crew"))
            if is_a_name(name) and name not in (PILOT, *(each.station for each in craft.weapons)):
                stations.append(name)
            return is_a_name(name)

        each_entry(_weapons_text(cells.get("Weapons", "")), doubts.unread, arm)
        each_entry(cells.get("Stations", ""), doubts.unread, station)
        each_entry(
            cells.get(REST, ""),
            doubts.unread,
            lambda entry: re.fullmatch("heavy armou?r", entry, re.IGNORECASE),
        )
        if (
            "Scale" not in cells
            and craft.scale is not Scale.CAPITAL
            and any(each.mount.battery for each in craft.weapons)
        ):
            craft = craft.but(scale=Scale.CAPITAL)
            doubts.guesses.append("It has batteries, so it is taken for a capital ship.")
        if (
            "Evasion" in cells
            and number(cells["Evasion"]) != craft.evasion(craft.stock_crew("stock", level)).value
        ):
            doubts.unread.append(f"Evasion {cells['Evasion']}")
        return craft.but(stations=stations) if "Stations" in cells else craft

    def write(self, card: Craft) -> dict[str, str]:
        return dict.fromkeys(self.columns, "") | {
            "Scale": card.scale.label,
            "Acceleration": str(card.acceleration),
            "Speed": str(card.speed),
            "Handling": str(card.handling),
            "Toughness": card.toughness,
            "Heavy armour": "yes" if card.heavy else "no",
            "Shields": str(card.shields),
            card.skill: card.crew_piloting.label,
            "Shooting": card.crew_shooting.label,
            "Weapons": listed(_written(each, mounted=True) for each in card.weapons),
            "Stations": listed(card.stations),
        }
