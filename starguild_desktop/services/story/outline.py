"""The story as one tree: last time, the running order, the people, the notebook, scenes and evenings."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from starguild_desktop.rules.documents import DocumentState
from starguild_desktop.rules.names import sort_key
from starguild_desktop.rules.play.public import aliases
from starguild_desktop.rules.play.scene import Scene
from starguild_desktop.rules.story.cast import HURT, WALK_ON
from starguild_desktop.rules.story.evenings import Evening
from starguild_desktop.rules.story.given import SHOWN
from starguild_desktop.rules.story.pages import Adventure, Page, Picture
from starguild_desktop.services import library, log
from starguild_desktop.services.story import LAST_TIME, last_time
from starguild_desktop.services.workspace import Summary, Workspace

EVENING = "evening:"  # and then a time within it
FOLDER = "folder:"  # and then its path
ORDER, CAST, PARTY, NOTEBOOK, SCENES, EVENINGS = (
    f"group:{name}" for name in ("Running order", "Cast", "Party", "Notebook", "Other scenes", "Evenings")
)
IN = " in "  # between the ids of a part and its adventure
_OPEN_UP_TO = 12  # a group with more starts folded


class Branch(NamedTuple):
    """One row of the tree."""

    key: str
    name: str
    depth: int = 0
    note: str = ""  # at its right: a count, or a state
    tone: str = ""  # if the note is a chip
    unfolded: bool | None = None  # None where there is nothing to fold
    mark: str = ""
    faint: bool = False

    @property
    def subject(self) -> str:
        return self.key.partition(IN)[0] if not self.key.startswith(FOLDER) else self.key


class Contents(NamedTuple):
    """All that the tree is made from. It is quick to compare with the last."""

    leaves: list[Summary]
    adventures: list[Adventure]
    cast: list[Summary]
    party: list[Summary]
    scenes: list[Summary]
    evenings: list[tuple[int, float]]
    last: int
    aliases: dict[str, str]  # of the cast, by id


def contents(workspace: Workspace) -> Contents:
    game = workspace.game
    last = last_time.last(workspace)
    return Contents(
        workspace.summaries(Page, Picture),
        workspace.every(Adventure),
        library.cast(workspace),
        workspace.summaries(game.rules.character),
        workspace.summaries(*(kind for kind in game.documents if issubclass(kind, Scene) and kind.listed_as)),
        [(each.number, each.start) for each in workspace.evenings()],
        last.number if last else 0,
        {each.who: each.alias for each in aliases(workspace.campaign, workspace)},
    )


def evening_key(evening: Evening) -> str:
    return f"{EVENING}{evening.start}"


def _by_name(summaries: Sequence[Summary]) -> list[Summary]:
    return sorted(summaries, key=lambda each: sort_key(each.name))


class Outline:
    """The rows of some `Contents`. `toggled` holds the keys that the user has folded, or unfolded."""

    def __init__(self, found: Contents) -> None:
        self.found = found
        self._toggled: Container[str] = ()
        self._by_id = {each.id: each for each in (*found.leaves, *found.scenes)}
        self._in_folder: dict[str, list[Summary]] = defaultdict(list)
        for each in found.leaves:
            self._in_folder[each.summary].append(each)
        self._folders: dict[str, set[str]] = defaultdict(set)
        self._counts: dict[str, int] = defaultdict(int)
        for folder, leaves in self._in_folder.items():
            while folder:
                self._counts[folder] += len(leaves)
                parent = folder.rpartition("/")[0]
                self._folders[parent].add(folder)
                folder = parent
        parts = {part.id for adventure in found.adventures for part in adventure.parts}
        self._loose = [each for each in reversed(found.scenes) if each.id not in parts]
        self._kept = [
            each for each in found.cast if WALK_ON not in each.tags and each.state == DocumentState.ACTIVE
        ]

    def _starts_open(self, key: str) -> bool:
        if key in (CAST, SCENES):
            return len(self._kept if key == CAST else self._to_play()) <= _OPEN_UP_TO
        playing = (each.id for each in self.found.adventures if each.state() is DocumentState.ACTIVE)
        return key in (ORDER, NOTEBOOK, *playing)

    def is_open(self, key: str, toggled: Container[str]) -> bool:
        return self._starts_open(key) != (key in toggled)

    def _group(
        self, key: str, depth: int, note: object, inside: Iterator[Branch], name: str = ""
    ) -> Iterator[Branch]:
        unfolded = self.is_open(key, self._toggled)
        name = name or key.rpartition("/")[2].removeprefix("group:").removeprefix(FOLDER)
        yield Branch(key, name, depth, "" if unfolded and not depth else str(note), unfolded=unfolded)
        yield from inside if unfolded else ()

    def _parts(self, adventure: Adventure, depth: int) -> Iterator[Branch]:
        for part in adventure.parts:
            if found := self._by_id.get(part.id):
                branch = Branch(
                    f"{part.id}{IN}{adventure.id}",
                    found.name,
                    depth,
                    mark="✓" if part.done else "○",
                    faint=part.done,
                )
                if part.id == adventure.now:
                    branch = branch._replace(mark="▸", note="Now", tone="dazed")
                elif found.kind != Page.kind:
                    branch = branch._replace(note=found.kind.capitalize(), tone="plain")
                yield branch

    def _adventures(self, state: DocumentState, depth: int) -> Iterator[Branch]:
        for each in self.found.adventures:
            if each.state() is state:
                yield from self._group(
                    each.id, depth, each.summary(), self._parts(each, depth + 1), each.name
                )

    def _order(self) -> Iterator[Branch]:
        yield from self._adventures(DocumentState.ACTIVE, 1)
        if finished := sum(each.state() is DocumentState.ENDED for each in self.found.adventures):
            yield from self._group(f"{ORDER}/Finished", 1, finished, self._adventures(DocumentState.ENDED, 2))

    def _people(self, people: Sequence[Summary], depth: int) -> Iterator[Branch]:
        for each in _by_name(people):
            marked = each.tags.startswith(HURT) and each.state == DocumentState.ACTIVE
            mark = each.tags.splitlines()[1] if marked else ""
            name = each.name or "Unnamed"
            if alias := self.found.aliases.get(each.id):
                name += f" (“{alias}”)"
            yield Branch(each.id, name, depth, mark, "harm" if mark else "")

    def _cast(self) -> Iterator[Branch]:
        yield from self._people(self._kept, 1)
        gone = [each for each in self.found.cast if each.state != DocumentState.ACTIVE]
        passing = [
            each for each in self.found.cast if WALK_ON in each.tags and each.state == DocumentState.ACTIVE
        ]
        for name, people in (("Walk-ons", passing), ("Gone or dead", gone)):
            if people:
                yield from self._group(f"{CAST}/{name}", 1, len(people), self._people(people, 2))

    def _folder(self, path: str, depth: int) -> Iterator[Branch]:
        for each in sorted(self._folders.get(path, ()), key=sort_key):
            yield from self._group(FOLDER + each, depth, self._counts[each], self._folder(each, depth + 1))
        for leaf in _by_name(self._in_folder.get(path, ())):
            yield Branch(leaf.id, leaf.name, depth, SHOWN if SHOWN in leaf.tags else "")

    def _to_play(self) -> list[Summary]:
        return [each for each in self._loose if each.state != DocumentState.ENDED]

    def _scenes(self) -> Iterator[Branch]:
        yield from (
            Branch(each.id, each.name, 1, each.kind.capitalize(), "plain") for each in self._to_play()
        )
        if ended := [each for each in self._loose if each.state == DocumentState.ENDED]:
            rows = (Branch(each.id, each.name, 2, each.kind.capitalize(), faint=True) for each in ended)
            yield from self._group(f"{SCENES}/Finished", 1, len(ended), rows)

    def _evenings(self) -> Iterator[Branch]:
        for number, start in reversed(self.found.evenings):
            day = log.local_time(start)
            yield Branch(f"{EVENING}{start}", f"Evening {number}", 1, f"{day.day} {day:%b %Y}")

    def branches(self, toggled: Container[str]) -> list[Branch]:
        self._toggled = toggled
        found = self.found
        rows = [Branch(LAST_TIME, "Last time", note=f"evening {found.last}" if found.last else "")]
        rows += self._group(ORDER, 0, len(found.adventures), self._order())
        rows += self._group(CAST, 0, len(found.cast), self._cast())
        rows += self._group(NOTEBOOK, 0, len(found.leaves), self._folder("", 1))
        rows += self._group(SCENES, 0, len(self._loose), self._scenes())
        rows += self._group(PARTY, 0, len(found.party), self._people(found.party, 1))
        rows += self._group(EVENINGS, 0, len(found.evenings), self._evenings())
        return rows

    def way_to(self, subject: str) -> tuple[list[str], str]:
        """The groups that hold it, outermost first, and the key of its row."""
        found = self.found
        for each in sorted(found.adventures, key=lambda each: each.state() is DocumentState.ENDED):
            above = [ORDER, f"{ORDER}/Finished"] if each.state() is DocumentState.ENDED else [ORDER]
            if subject == each.id:
                return above, subject
            if each.holds(subject):
                return [*above, each.id], f"{subject}{IN}{each.id}"
        if subject.startswith(EVENING):
            return [EVENINGS], subject
        summary = self._by_id.get(subject)
        if summary and summary.kind in (Page.kind, Picture.kind):
            parts = summary.summary.split("/") if summary.summary else []
            return [
                NOTEBOOK,
                *(FOLDER + "/".join(parts[: depth + 1]) for depth in range(len(parts))),
            ], subject
        if summary:
            return [SCENES, f"{SCENES}/Finished"] if summary.state == DocumentState.ENDED else [
                SCENES
            ], subject
        if person := next((each for each in found.cast if each.id == subject), None):
            if person.state != DocumentState.ACTIVE:
                return [CAST, f"{CAST}/Gone or dead"], subject
            return [CAST, f"{CAST}/Walk-ons"] if WALK_ON in person.tags else [CAST], subject
        return [PARTY] if any(each.id == subject for each in found.party) else [], subject

    def everything(self) -> list[Summary]:
        """What a search looks through, but for the adventures."""
        return [*self.found.cast, *self.found.party, *self.found.leaves, *self.found.scenes]
