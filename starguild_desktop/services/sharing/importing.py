"""Importing a file: a plan that writes nothing, then one undo step."""

import time
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import NAME_LIMIT, Campaign, Document, Entry, Span
from starguild_desktop.rules.documents.refs import remapped
from starguild_desktop.rules.documents.totals import counted
from starguild_desktop.rules.names import free_label, name_key
from starguild_desktop.rules.party import homecoming
from starguild_desktop.rules.play.party_member import PartyMember
from starguild_desktop.rules.story import links
from starguild_desktop.rules.story.pages import Adventure, Leaf, Picture
from starguild_desktop.services import campaigns, library, packs
from starguild_desktop.services.operations import copy_name
from starguild_desktop.services.records import from_record, to_log_row, to_record
from starguild_desktop.services.sharing import (
    archive,
    block_files,
    bundle,
    characters,
    long_write,
    notes,
    pack_files,
    spreadsheet,
    workbooks,
)
from starguild_desktop.services.sharing.bundle import Bundle, Note
from starguild_desktop.services.sharing.characters import Homecoming
from starguild_desktop.services.sharing.ids import derived_id
from starguild_desktop.services.sharing.import_plan import Action as Action
from starguild_desktop.services.sharing.import_plan import Arrival as Arrival
from starguild_desktop.services.sharing.import_plan import ImportPlan as ImportPlan
from starguild_desktop.services.system import files
from starguild_desktop.services.system.work import Work, part
from starguild_desktop.services.workspace import Workspace, new_id
from starguild_desktop.store import documents, log, trash
from starguild_desktop.store.documents import Record
from starguild_desktop.store.log import OldEntry

EXPORTS = (".starguild", ".json")
SPREADSHEETS = (".csv", ".tsv", ".txt")
PACKS = (".toml",)
_BATCH = 200  # records read between two looks at the keyboard


def is_notes(path: Path) -> bool:
    return path.is_dir() or path.suffix.casefold() in (*notes.MARKDOWN, *links.PICTURE_ENDINGS)


def _read(workspace: Workspace, path: Path, encoding: str) -> Work[Bundle]:
    suffix = path.suffix.casefold()
    if is_notes(path):
        with files.within(path.name):
            return (yield from notes.read(workspace, path, encoding))
    if suffix == ".zip":
        with files.within(path.name):
            opened = archive.opened(path)
            if archive.is_ours(opened):
                return (yield from archive.read(opened, workspace.games))
            return (yield from notes.read(workspace, zipfile.Path(opened), encoding))
    if suffix in EXPORTS:
        return (yield from bundle.read(path, workspace.games))
    remarks: list[str] = []
    if (text := block_files.text_of(path, encoding, remarks)) is not None:
        with files.within(path.name):
            return (yield from block_files.read(workspace, text, remarks))
    if suffix in (*SPREADSHEETS, *workbooks.ENDINGS):
        return (yield from spreadsheet.read(workspace, path, encoding))
    if suffix in PACKS:
        return pack_files.read(workspace, path)
    advice = {
        ".numbers": "Export it to Excel or CSV.",
        ".pdf": "Copy a stat block from it, and paste that.",
    }.get(suffix)
    kinds = (
        "The app reads .zip, .starguild and .json exports, .csv, .xlsx and .ods spreadsheets, "
        ".txt stat blocks, .toml packs and .md notes."
    )
    raise Refusal(f"{path.name} cannot be imported. {advice or kinds}")


def _destination(workspace: Workspace, found: Bundle, *, window: bool) -> tuple[str, str]:
    """Another game's things go to that game's newest campaign, or to a new one."""
    character = found.character
    if character and found.campaign is None and (window or character.players_copy):
        home = characters.players_home(workspace, found.game, character)
        if isinstance(home, Campaign):
            found.documents.append(home)
            found.remarks.append(
                "You have no campaign of your own, so this makes one to keep your character in."
            )
        elif known := [each for each in campaigns.campaigns(workspace) if each.id == home]:
            return known[0].id, known[0].name
    if found.campaign is None:
        if found.game is workspace.game:
            return workspace.campaign_id, workspace.campaign.name
        if ours := [each for each in campaigns.campaigns(workspace) if each.game == found.game.key]:
            return ours[-1].id, ours[-1].name
        found.documents.append(found.game.campaign.of(id=new_id(), name=f"{found.game.title} campaign"))
    assert found.campaign
    return found.campaign.id, found.campaign.name


def _differences(plan: ImportPlan, document: Document, record: Record) -> tuple[str, ...]:
    if to_record(document, plan.bundle.game.key, plan.home).body == record.body:
        return ()
    try:
        old = from_record(record, plan.bundle.game.kinds())
    except Refusal:
        return ("everything, as the one here is damaged",)
    names = (name for name in type(document).model_fields if getattr(old, name) != getattr(document, name))
    return tuple(name.replace("_", " ") for name in names if name != "versions")


def _own_id(workspace: Workspace, plan: ImportPlan, document: Document) -> str:
    """That of a character who left this campaign, though they may have had another since."""
    versions = document.versions if isinstance(document, PartyMember) and not plan.bundle.campaign else ()
    ids = [str(each.character["id"]) for each in versions if each.made_in == plan.home]
    homes = documents.homes(workspace.database, ids) if ids else {}
    return next((key for key in homes if homes[key] == (plan.bundle.game.key, plan.home, document.kind)), "")


def _move_aside(workspace: Workspace, plan: ImportPlan, packed: dict[str, Document]) -> Work[None]:
    """An import never takes an id from another campaign, another kind or a pack."""
    game = plan.bundle.game
    found = plan.bundle.documents
    homes: dict[str, tuple[str, str, str]] = {}
    for start in range(0, len(found), _BATCH):
        homes |= documents.homes(workspace.database, [each.id for each in found[start : start + _BATCH]])
        yield 0.7
    if plan.bundle.campaign and homes.get(plan.home, (game.key,) * 3)[0] != game.key:
        plan.moved[plan.home] = plan.home = derived_id(game.key, plan.home)
    for document in found:
        yield 0.7
        if own := _own_id(workspace, plan, document):
            plan.moved |= {} if own == document.id else {document.id: own}
            continue
        place = (game.key, "" if document.game_wide else plan.home, document.kind)
        if homes.get(document.id, place) != place or packed.get(document.id, document) != document:
            plan.moved.setdefault(document.id, derived_id(*place, document.id))
            plan.moved |= _inner_ids(plan, document, plan.moved[document.id])


def _inner_ids(plan: ImportPlan, document: Document, new: str) -> dict[str, str]:
    game = plan.bundle.game
    inner = game.pack_documents(document)
    return {each.id: derived_id(new, each.id) for each in inner}


def _renamed(found: Sequence[Document], names: Mapping[str, str]) -> list[Document]:
    """With those names, by id, and with the links among them following."""
    if not names:
        return list(found)
    by_old = {name_key(each.name): names[each.id] for each in found if each.id in names and each.listed_as}
    renamed = (each.but(name=names[each.id]) if each.id in names else each for each in found)
    return [
        each.with_prose(links.renamed(each.prose(), by_old)) if each.prose() else each for each in renamed
    ]


def _apart_from_ours(workspace: Workspace, plan: ImportPlan) -> None:
    """An adventure's links must lead to its own pages and people, where this campaign has the same names."""
    found = plan.bundle.documents
    if not any(isinstance(each, Adventure) for each in found):
        return
    arriving = {plan.moved.get(each.id, each.id) for each in found}
    game = plan.bundle.game
    here = documents.summaries(
        workspace.database, [each.kind for each in game.documents if each.listed_as], game.key, plan.home
    )
    ours = [each.name for each in here if each.campaign and each.id not in arriving]
    keys = set(map(name_key, ours))
    names = {}
    for each in found:
        if name_key(each.name) in keys and not each.game_wide:
            stem, ending = notes.split_ending(each.name)
            taken = (notes.split_ending(name)[0] for name in (*ours, *(other.name for other in found)))
            names[each.id] = free_label(stem[: NAME_LIMIT - 12], taken) + ending
    plan.bundle.documents = _renamed(found, names)
    if names:
        plan.bundle.remarks.append(
            f"To keep them apart from yours, these are numbered: {', '.join(names.values())}."
        )


def _meet(workspace: Workspace, plan: ImportPlan, arrival: Arrival, record: Record | None) -> None:
    """A character who is here too may be merged. One from another campaign here is pointed out."""
    theirs = arrival.document
    if not isinstance(theirs, PartyMember) or plan.bundle.campaign:
        return
    if record and arrival.differences:
        with suppress(Refusal):  # the one here is damaged
            ours = from_record(record, plan.bundle.game.kinds())
            assert isinstance(ours, PartyMember)
            arrival.homecoming = Homecoming.of(
                workspace, plan.bundle.game, plan.home, ours, theirs, plan.moved
            )
        try:
            arrival.mergeable = bool(arrival.homecoming and arrival.homecoming.merge())
        except Refusal as cause:
            plan.bundle.remarks.append(str(cause))
    elif not record:
        origins = {each.made_in for each in theirs.versions[1:]} - {plan.home}
        for other in (each for each in campaigns.campaigns(workspace) if each.id in origins):
            plan.bundle.remarks.append(f"{theirs.name} came from {other.name}. To merge, import this there.")


def preview(
    workspace: Workspace, path: Path, encoding: str = "", *, window: bool = False
) -> Work[ImportPlan]:
    """The `window` proposes to merge characters, and makes a place for a player's own."""
    found = yield from part(_read(workspace, path, encoding), 0, 0.7)
    with files.within(path.name):
        for character in (each for each in found.documents if isinstance(each, PartyMember)):
            characters.check_versions(found.game, character)
            yield 0.7
    plan = ImportPlan(path.name, found, *_destination(workspace, found, window=window), window=window)
    found.documents.sort(key=lambda each: not isinstance(each, Campaign))
    starter = library.starter_pack(found.game)
    sources = packs.every(workspace) if found.game is workspace.game else [starter]
    packed = {each.id: each for pack in sources for each in found.game.pack_documents(pack)}
    packed[starter.id] = starter
    yield from _move_aside(workspace, plan, packed)
    shown = library.pack_documents(workspace) if found.game is workspace.game else packed
    for document in found.documents:
        if (
            document.id in packed
            and document.id not in (*plan.moved, starter.id)
            and document.id not in shown
        ):
            plan.moved[document.id] = derived_id(found.game.key, "", document.kind, document.id)
    if found.campaign is None and not found.by_path:
        _apart_from_ours(workspace, plan)
    for start in range(0, len(found.documents), _BATCH):
        batch = [remapped(each, plan.moved) for each in found.documents[start : start + _BATCH]]
        records = documents.records(workspace.database, [each.id for each in batch])
        trashed = trash.among(workspace.database, [each.id for each in batch])
        for document in batch:
            here = document.id in records or document.id in packed
            differences = _differences(plan, document, records[document.id]) if document.id in records else ()
            action = Action.REPLACE if differences else Action.SKIP if here else Action.ADD
            arrival = Arrival(document, action, here, differences)
            if document.id in trashed and _differences(plan, document, trashed[document.id]):
                arrival.trashed = trashed[document.id]
            _meet(workspace, plan, arrival, records.get(document.id))
            plan.arrivals.append(arrival)
        yield 0.7 + 0.3 * start / len(found.documents)
    _remark_on_the_trash(plan)
    if window and any(each.homecoming for each in plan.arrivals):
        plan.choose(Action.MERGE)
    if found.by_path:
        _spare_our_words(workspace, plan)
    if plan.campaign and plan.campaign.here:
        _compare_contents(workspace, plan, plan.campaign)
    elif plan.campaign and any(
        name_key(each.name) == name_key(plan.home_name) for each in campaigns.campaigns(workspace)
    ):
        found.remarks.append(f"A different campaign here is also called {plan.home_name}. Both are kept.")
    return plan


def _spare_our_words(workspace: Workspace, plan: ImportPlan) -> None:
    """A note that lacks lines of the page here may be an older one, or the players' version."""
    spared = False
    for arrival in (each for each in plan.arrivals if each.differences):
        ours = workspace.find(Document, arrival.document.id)
        lost = set(ours.prose().splitlines() if ours else ()) - {*arrival.document.prose().splitlines(), ""}
        if lost:
            arrival.differences = (f"text: Replace would lose {counted(len(lost), 'line')}",)
            arrival.action = Action.SKIP
            spared = True
    if spared:
        plan.bundle.remarks.append("Some pages here have lines that the files lack.")


def _remark_on_the_trash(plan: ImportPlan) -> None:
    names = [
        each.trashed.name or "Unnamed" for each in plan.arrivals if each.trashed and each is not plan.campaign
    ]
    if names:
        which = ", ".join(names) if len(names) <= 3 else counted(len(names), "item")
        plan.bundle.remarks.append(f"The trash has a different version of {which}, and keeps it.")
    lead = plan.campaign
    if (
        lead
        and not lead.here
        and (lead.trashed or any(each.differences for each in plan.arrivals if plan.follows(each)))
    ):
        plan.bundle.remarks.append(
            f"A different version of {plan.home_name} is in the trash, and this replaces it. "
            "To keep both, put that back first, and import this as a copy."
        )


def _out_of_the_way(plan: ImportPlan, record: Record) -> Record:
    """The trashed version under an id of its own, since the file's takes the one that they share."""
    game = plan.bundle.game
    try:
        document = from_record(record, game.kinds())
    except Refusal:
        return record._replace(id=new_id())
    ids = {document.id: new_id()}
    ids |= _inner_ids(plan, document, ids[document.id])
    return to_record(remapped(document, ids), game.key, record.campaign)


def _compare_contents(workspace: Workspace, plan: ImportPlan, campaign: Arrival) -> None:
    game = plan.bundle.game
    arriving = {each.document.id for each in plan.arrivals}
    present = documents.summaries(workspace.database, list(game.kinds()), game.key, plan.home)
    plan.absent = [each for each in present if each.campaign and each.id not in arriving]
    if plan.absent or any(plan.follows(each) and each.action is not Action.SKIP for each in plan.arrivals):
        campaign.differences += ("contents",)
    logged = {row.time for row in log.page(workspace.database, plan.home) if not row.undone}
    if any(each.time not in logged for each in plan.bundle.log):
        campaign.differences += ("log",)
    if campaign.differences:
        campaign.action = Action.REPLACE


def _old_entry(note: Note, ids: dict[str, str], notes: tuple[Note, ...] = ()) -> OldEntry:
    entry = remapped(note.entry, ids)
    if entry.about is not None:
        entry = entry.but(about=None)
    return OldEntry(note.time, to_log_row(entry), tuple(_old_entry(each, ids) for each in notes))


def _merge_entry(arrival: Arrival) -> OldEntry:
    """It is the referee's, and so starts no evening."""
    assert arrival.homecoming
    taken = (each for each in arrival.homecoming.rows() if each.take is not homecoming.Take.OURS)
    detail = "; ".join(f"{each.label}: {' '.join(each.theirs.split())[:60]}" for each in taken)
    name = Span(text=arrival.document.name, tone="name", who=arrival.document.id)
    entry = Entry(
        spans=(name, Span(text=" is merged with a file")), detail=detail, public_detail="", secret=True
    )
    return OldEntry(time.time(), to_log_row(entry), ())


def _copy_name(document: Document, taken: set[str]) -> str:
    stem, ending = notes.split_ending(document.name) if isinstance(document, Picture) else (document.name, "")
    return (
        copy_name(stem[: NAME_LIMIT - 12] if ending else stem, (each.removesuffix(ending) for each in taken))
        + ending
    )


def carry_out(workspace: Workspace, plan: ImportPlan) -> Work[str]:
    """Dropped, it leaves only pictures, which nothing uses. Returns what happened."""
    game = plan.bundle.game
    lead = plan.campaign
    taken = [each for each in plan.arrivals if plan.action(each) is not Action.SKIP]
    if not taken:
        if lead and lead.here:
            campaigns.switch(workspace, plan.home)
        return f"Nothing was changed: {counted(len(plan.arrivals), 'item')} of {plan.name} skipped."
    copies: dict[str, str] = {}
    for arrival in (each for each in taken if plan.action(each) is Action.COPY):
        copies[arrival.document.id] = new_id()
        copies |= _inner_ids(plan, arrival.document, copies[arrival.document.id])
    home = copies.get(plan.home, plan.home)
    if lead and not lead.here and lead.action is Action.SKIP:
        home = workspace.campaign_id
    after: dict[str, Record | None] = dict.fromkeys(each.id for each in plan.removed)
    happenings = plan.bundle.log if lead and lead.action is not Action.SKIP else []
    pictures: set[str] = set()
    neighbours = documents.summaries(workspace.database, list(game.kinds()), game.key, home) if copies else []
    names = {each.name for each in (*neighbours, *campaigns.campaigns(workspace))}
    twins = (each.document for each in taken if each.action is Action.COPY and not plan.follows(each))
    new_names = {each.id: _copy_name(each, names) for each in twins}
    arriving = _renamed([each.result() for each in taken], new_names)
    for number, document in enumerate(arriving):
        if document.id in new_names and isinstance(document, Leaf | PartyMember):
            document = document.duplicated(document.id, document.name)
        document = remapped(document, copies)
        after[document.id] = to_record(document, game.key, home)
        pictures.update(document.pictures())
        yield 0.5 * number / (len(taken) + len(happenings))
    ids = copies | {old: copies.get(new, new) for old, new in plan.moved.items()}
    entries = []
    for happening in happenings:
        entries.append(_old_entry(happening, ids, happening.notes))
        yield 0.5 * (len(taken) + len(entries)) / (len(taken) + len(happenings))
    entries += [_merge_entry(each) for each in taken if each.action is Action.MERGE and each.homecoming]
    for key in pictures & plan.bundle.portraits.keys():
        if workspace.add_portrait(plan.bundle.portraits[key]()) != key:
            raise Refusal(f"A picture in {plan.name} has changed since it was read. Read it again.")
        yield 0.5
    opens = workspace.game if home == workspace.campaign_id else game
    displaced = [
        each.trashed for each in taken if each.trashed and each is not lead and each.trashed.id in after
    ]
    kept = [_out_of_the_way(plan, each) for each in displaced]
    character = plan.bundle.character
    if character and home == workspace.campaign_id:
        following = characters.following_the_referee(workspace.campaign, character)
        after |= {} if following == workspace.campaign else {home: to_record(following, game.key, home)}
    if character and (home != workspace.campaign_id or not plan.window):
        workspace.remember(campaigns.ARRIVED, ids.get(character.id, character.id))
    writing = long_write.committing(workspace, f"import {plan.name}", opens, home, after, entries, kept)
    yield from part(writing, 0.5, 1)
    return f"Imported {plan.name}: {plan.summary()}."
