"""What an import proposes for each document, so that accepting it loses nothing that was done here."""

from collections.abc import Sequence

from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.story.secrets import only_secrets
from starguild_desktop.services.sharing.exports import lineage
from starguild_desktop.services.sharing.exports.departures import words_of
from starguild_desktop.services.sharing.exports.lineage import Form
from starguild_desktop.services.sharing.imports.import_plan import (
    BOTH,
    CHANGED,
    OLDER,
    SECRET,
    SHORTER,
    UNKNOWN,
    Arrival,
    ImportPlan,
)
from starguild_desktop.store.passages import Passage


def _by_lineage(arrival: Arrival) -> str:
    ours = lineage.present(arrival.passages, arrival.held)
    if ours[-1] in arrival.stamps:
        return ""
    sent = (lineage.stamps_of(each)[-1] for each in arrival.passages if each.form == Form.ADVENTURE)
    if arrival.stamps[-1] in (*ours, *sent):
        return OLDER
    return BOTH if set(ours) & set(arrival.stamps) else UNKNOWN


def _by_passages(plan: ImportPlan, arrival: Arrival, passages: Sequence[Passage], held: str) -> str:
    """Return why to keep the version here, or an empty string, for a file that holds no lineage.

    The answer goes by what has passed between the library and files of that sort.
    """
    alike = [each for each in passages if each.form == plan.bundle.form]
    if not alike:
        return UNKNOWN
    if any(each.content == arrival.content or each.digest == arrival.digest for each in alike):
        return OLDER
    times = [each.time for each in alike if each.digest == held]
    if not times:
        return CHANGED
    if arrival.time < min(times):
        return OLDER
    if same_file := [each for each in alike if each.place == plan.place]:
        return "" if same_file[-1].digest == held else CHANGED
    # Another file may have been made from any of those versions, so none may have been a change made here.
    harmless = {each.digest for each in alike if each.came_in or each.digest == passages[0].digest}
    return "" if all(each.digest in harmless for each in passages) else CHANGED


def lines_lost(ours: Document, theirs: Document) -> int:
    return len(set(ours.prose().splitlines()) - {*theirs.prose().splitlines(), ""})


def _for_a_note(plan: ImportPlan, arrival: Arrival, ours: Document) -> str:
    """Return why to keep the version here rather than a note's, or an empty string.

    A note changes only the words, so only they count. It may be the players' version of them.
    """
    passages = [each._replace(digest=each.content) for each in arrival.passages if each.form == Form.NOTES]
    if why := _by_passages(plan, arrival, passages, words_of(ours)):
        return why
    if len(only_secrets(arrival.document.prose())) < len(only_secrets(ours.prose())):
        return SECRET
    if lines_lost(ours, arrival.document) and not any(each.place == plan.place for each in passages):
        return SHORTER
    return ""


def why_kept(plan: ImportPlan, arrival: Arrival) -> str:
    """Return why to keep a document that differs from the file's.

    Return an empty string if the file's version may take its place.
    """
    if arrival.ours is None:
        return ""  # the one here is damaged
    if arrival.stamps:
        return _by_lineage(arrival)
    if plan.bundle.form is Form.NOTES:
        return _for_a_note(plan, arrival, arrival.ours)
    return _by_passages(plan, arrival, [each for each in arrival.passages if each.digest], arrival.held)


def passages_of(plan: ImportPlan, arrival: Arrival, stored: str, *, merged: bool = False) -> list[Passage]:
    """Return the passages to note for a document that is taken, or is here already.

    `stored` is the document's digest afterwards.
    """
    key = arrival.document.id
    earlier = arrival.passages
    ours = lineage.present(earlier, arrival.held) if arrival.held else ()
    body = arrival.document.model_dump_json() if arrival.is_character and arrival.stamps else ""
    came = Passage(key, plan.bundle.form, True, stored, arrival.content, "", plan.place, arrival.time, body)
    found = []
    if ours and ours != lineage.stamps_of(lineage.latest(earlier)) and stored != arrival.held:
        found.append(Passage(key, "", False, arrival.held, "", " ".join(ours)))
    if not arrival.stamps:
        stamps = ours if stored == arrival.held else lineage.followed_by(ours, stored)
        return [*found, came._replace(lineage=" ".join(stamps))]
    if merged:
        stamps = lineage.followed_by(lineage.joined(ours, arrival.stamps), stored)
        theirs = came._replace(digest="", lineage=" ".join(arrival.stamps))
        return [*found, theirs, came._replace(content="", lineage=" ".join(stamps), body="")]
    stamps = lineage.joined(ours, arrival.stamps) if stored == arrival.held else arrival.stamps
    return [*found, came._replace(lineage=" ".join(stamps))]


def passages_of_the_same(plan: ImportPlan, arrival: Arrival) -> list[Passage]:
    """Return the passages to note for a document on which the file and the library agree.

    Such a file is a starting point for the next one.
    """
    earlier = arrival.passages
    if plan.bundle.form is Form.SHEET:
        return []  # it agrees about every column that it lacks
    if arrival.stamps and arrival.stamps[-1] in lineage.present(earlier, arrival.held):
        return []
    if not arrival.stamps and any(
        (each.place, each.content) == (plan.place, arrival.content) for each in earlier[-1:]
    ):
        return []
    step = lineage.last_import(earlier)
    return [each._replace(step=step) for each in passages_of(plan, arrival, arrival.held)]
