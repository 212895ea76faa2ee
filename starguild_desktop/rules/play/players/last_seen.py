"""What happens to an NPC out of the players' sight. They keep what they last saw."""

from collections.abc import Callable, Iterable, Sequence

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Campaign, Entry
from starguild_desktop.rules.documents.entries import Chips, Unseen
from starguild_desktop.rules.play.ruleset import Ruleset
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.play.table import AnyTable, T
from starguild_desktop.rules.story.cast import CastMember

TableAt = Callable[[Scene], T]
BeforeAndAfter = tuple[Chips, Chips]


def _onstage(table: AnyTable) -> set[str]:
    if not (table.in_scene and table.scene.begun):
        return set()
    return {*table.scene.disguises(), *table.opening.disguises()}


def keep_offstage_secret(table: AnyTable) -> None:
    """Make secret whatever one of the cast does away from the party, such as healing."""
    aimed_at = table.action.terms.targets if table.action else ()
    everyone = {*aimed_at, *(who for entry in table.entries for who in entry.people())}
    absent = {who for who in everyone if table.document(CastMember, who)}
    if absent and table.in_scene:
        absent -= {*table.scene.disguises(), *table.opening.disguises()}
    if not absent or table.answers or (table.rolled and any(map(table.is_players, everyone))):
        return
    if table.rolled:
        table.secret = True  # with every die that it goes on to call for
    for place, entry in enumerate(table.entries):
        with_the_party = any(map(table.is_players, entry.people())) or entry.spans[0].tone == "heading"
        if entry.people() & absent and not with_the_party:
            table.entries[place] = entry.but(secret=True)


def _on_view(entry: Entry) -> Iterable[str]:
    """Return those whom an open entry gives the players a good look at."""
    named = [span.who for span in entry.spans if span.who]
    if entry.is_outcome and not entry.ledger:
        return named
    return named[:1] if entry.ref else ()


def _conditions(table: T, rules: Ruleset[T]) -> dict[str, Chips]:
    """Return each NPC's chips. Plain ones, such as a card in the turn order, are no effect of a roll."""
    disguises = table.scene.disguises()
    return {
        row.who: tuple(each for each in (*row.lane_chips, *row.shown.conditions) if each[1] != "plain")
        for row in rules.sheets.public_rows(table, disguises)
        if disguises.get(row.who) is not None and not table.is_players(row.who)
    }


def _cast_out_of_sight(table: AnyTable) -> list[tuple[CastMember, CastMember]]:
    """Return each of the cast whom this action changed offstage or by a secret roll, before and after."""
    secret_roll = table.secret and table.rolled
    pairs = ((table.as_found(each.id), each) for each in table.changed() if isinstance(each, CastMember))
    return [
        (before, after)
        for before, after in pairs
        if isinstance(before, CastMember) and (secret_roll or after.id not in _onstage(table))
    ]


def _rows_out_of_sight(
    table: T, rules: Ruleset[T], stored: TableAt[T], at: TableAt[T]
) -> dict[str, BeforeAndAfter]:
    """Return the chips of each NPC in a running scene whom this action dealt with in secret."""
    found = {}
    secret_roll = table.secret and table.rolled
    in_secret = {who for entry in table.entries if entry.secret for who in entry.people()}
    scenes = {each.id: each for each in (*table.changed(), table.scene) if isinstance(each, Scene)}
    for scene in scenes.values():
        if scene.begun and scene.listed_as and (secret_roll or in_secret & scene.disguises().keys()):
            was = _conditions(stored(scene), rules)
            now = _conditions(table if scene is table.scene else at(scene), rules)
            for who in was:
                if who in now and (secret_roll or who in in_secret) and was[who] != now[who]:
                    found[who] = (was[who], now[who])
    return found


def note_changes(table: T, rules: Ruleset[T], stored: TableAt[T], at: TableAt[T]) -> None:
    """Bring the campaign's record of unseen changes up to date with this action.

    `stored` gives a table at a scene as the library still has it, and `at` gives one at that very value.
    """
    campaign: Campaign = table.campaign
    unseen = {each.who: each for each in campaign.unseen}
    told = [entry for entry in table.entries if not entry.secret]
    named = {who for entry in told for who in entry.people()}
    rows: dict[str, BeforeAndAfter] = {}
    for before, after in _cast_out_of_sight(table):
        if after.id not in named:
            rows[after.id] = (rules.sheets.row_chips(table, before), rules.sheets.row_chips(table, after))
            record = campaign.unseen_of(after.id)
            seen = before.marks() if record.marks is None else record.marks
            unseen[after.id] = record.but(marks=None if seen == after.marks() else seen)
    for who, (was, now) in (rows | _rows_out_of_sight(table, rules, stored, at)).items():
        if who not in named:
            record = unseen.get(who) or Unseen(who=who)
            seen = record.as_seen(was)
            gained = [each for each in now if each not in seen]
            unseen[who] = record.but(gained=gained, lost=[each for each in seen if each not in now])
    looked_at = {who for entry in told for who in _on_view(entry)}
    kept = tuple(
        each
        for who, each in unseen.items()
        if each != Unseen(who=who)
        and who not in looked_at
        and not (table.scene.holds(who) and rules.story.person_of(table, who) in looked_at)
    )
    if kept != campaign.unseen:
        table.campaign = campaign.but(unseen=kept)


def reveal(table: AnyTable, people: Sequence[str]) -> str:
    """Let the players see those people as they are now."""
    kept = [each for each in table.campaign.unseen if each.who not in people]
    if len(kept) == len(table.campaign.unseen):
        raise Refusal("The players already see them as they are.")
    table.campaign = table.campaign.but(unseen=kept)
    return f"show how {table.name(people[0]) + ' is' if len(people) == 1 else 'they are'}"
