"""The campaign's damage lab, and its table as a spreadsheet."""

import csv
import io
from fractions import Fraction

from starguild_desktop.rules.games.starpunk.odds.lab import Lab, Measure, presets
from starguild_desktop.rules.games.starpunk.stats import read_toughness
from starguild_desktop.services.workspace import Workspace

_COLUMNS = ("Weapon", "Dice", "AP", "Target", "Toughness", "Armour", "Multiplier")


def current(workspace: Workspace) -> Lab:
    """Return the campaign's lab, which shows the rule text's laser table until it is first changed."""
    found = workspace.every(Lab)
    return found[0] if found else Lab(id=f"lab-{workspace.campaign_id}", **dict(presets()[1]))


def _text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would otherwise run as a formula."""
    return f"'{name}" if name.startswith(tuple("=+-@＝＋－＠")) else name


def as_csv(lab: Lab) -> bytes:
    """Return the lab as CSV: a row for each weapon and Toughness, with all three chances as percentages."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow((*_COLUMNS, *(f"{measure.label} %" for measure in Measure)))
    tables = [lab.chances(measure) for measure in Measure]
    for column, gun in enumerate(lab.guns):
        for row, hull in enumerate(lab.hulls):
            hit = lab.hit(gun, read_toughness(hull.toughness))
            figures = (_text(gun.name), hit.damage, gun.ap, _text(hull.name), *hit.toughness, hit.multiplier)
            writer.writerow((*figures, *(_percentage(table[row][column]) for table in tables)))
    # The mark tells a spreadsheet that this is UTF-8.
    return out.getvalue().encode("utf-8-sig")


def _percentage(chance: Fraction) -> str:
    """Format a chance as a percentage to four places, never rounding it to a false 0 or 100."""
    value = float(chance * 100)
    return f"{min(max(value, 0.0001), 99.9999) if 0 < chance < 1 else value:.4f}"
