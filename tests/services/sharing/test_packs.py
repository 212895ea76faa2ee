from typing import Annotated, Literal, NamedTuple

import pytest
from pydantic import Field
from PySide6.QtWidgets import QLineEdit, QWidget
from sharing_kit import FORMAT_1, everything, load

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Frozen
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.services import campaigns, library, operations, packs
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.packs import form_schema
from starguild_desktop.services.play import Play
from starguild_desktop.services.sharing import sheets
from starguild_desktop.services.sharing.exporting import export
from starguild_desktop.ui.packs.form import FormMaker
from starguild_desktop.ui.panels.task_panel import TaskPanel

TYPED = (FORMAT_1 / "typed-pack.toml").read_text(encoding="utf-8")


@pytest.fixture
def editor(referee):
    referee.press("Ctrl+Shift+P")
    return referee.named("Content packs", TaskPanel)


def table(referee, editor, name):
    referee.click(editor.tables.buttons[name])


def test_a_books_profession_is_typed_in_and_waits_until_it_is_whole(referee, editor):
    referee.click("New pack")
    referee.type("Core book")
    table(referee, editor, "Professions")
    referee.click("New entry")
    referee.type("Tinker")
    assert "The skills must be four different skills." in referee.text
    referee.restart()
    referee.press("Ctrl+Shift+P")
    editor = referee.named("Content packs", TaskPanel)
    table(referee, editor, "Professions")
    for skill in ("Craft", "Aim", "Technical", "Sneak"):
        referee.click(skill)
    assert (editor.pack.name, Play(referee.workspace).content.professions[-1].name) == ("Core book", "Tinker")
    referee.fill("Name", "Smith")
    referee.press("Ctrl+Z")
    assert referee.named("Name", QLineEdit).text() == editor.pack.professions[0].name == "Tinker"


def test_the_starter_pack_is_copied_from_and_the_copy_takes_its_place(referee, editor):
    table(referee, editor, "Talents")
    first = editor.pack.talents[0]
    assert not referee.named("Name", QLineEdit).isEnabled()
    referee.click("Copy to")
    referee.choose("A new pack")
    referee.click("Add to Advances")
    assert "Not in the pack yet" in referee.text
    referee.fill(f"Advances {len(first.advances) + 1} subject", "passion")
    referee.click("Remove Advances 1")
    assert Play(referee.workspace).content.talents[0].advances[:-1] == first.advances[1:]
    assert str(editor.pack.talents[0].advances[-1]) == "+1 Passion"
    referee.click("Delete entry")
    assert Play(referee.workspace).content.talents[0] == first
    for _ in range(40):
        referee.press("Tab")
        assert editor.isAncestorOf(referee.focus)


@pytest.mark.parametrize("game", GAMES)
def test_every_table_of_every_game_has_a_form_that_changes_nothing_by_itself(referee, game):
    workspace = referee.workspace
    campaigns.open_sample(workspace, GAMES[game])
    pack = operations.duplicate(workspace, packs.every(workspace)[0])
    referee.press("Ctrl+Shift+P")
    editor = referee.named("Content packs", TaskPanel)
    for slot in form_schema.tables(workspace.game.pack):
        table(referee, editor, slot.label)
        if getattr(pack, slot.name):
            editor.edited()
            assert (editor.unsaved.text(), editor.pack) == ("", pack)
        referee.click("New entry")
        assert "Unfinished" in referee.text
        referee.click("Delete entry")
    assert editor.pack == pack


class Range(NamedTuple):
    low: int
    high: int


class Beam(Frozen):
    type: Literal["beam"] = "beam"
    power: Annotated[int, Field(gt=0, lt=7)]


class Shell(Frozen):
    type: Literal["shell"] = "shell"


class Odd(Frozen):
    weight: float = 0.5
    reach: Range = Range(1, 2)
    crew: Annotated[int, Field(ge=1, le=9)] | None = None
    costs: dict[str, int] = Field(default_factory=dict)
    gun: Shell | Beam = Shell()
    parts: tuple["Odd", ...] = ()


def test_a_form_is_drawn_for_shapes_that_no_game_uses_yet(qtbot):
    class Owner:
        def edited(self, spell="", *, reshaped=False, focus=""):
            pass

        def known(self, _wanted):
            return ()

        names = known

    value = form_schema.fresh(form_schema.shape(Odd))

    def control(name):
        qtbot.addWidget(form := FormMaker(Owner()).fields(form_schema.slots(Odd), value))
        forms.append(form)
        return next(each for each in form.findChildren(QWidget) if each.accessibleName() == name)

    forms = []
    for button in ("Set Crew", "Add to Costs", "Add to Parts"):
        control(button).click()
    qtbot.keyClicks(control("Costs 1 name"), "fuel")
    qtbot.keyClicks(control("Gun kind"), "B")
    weight = control("Weight")
    weight.selectAll()
    qtbot.keyClicks(weight, "1.25")
    for name, number in (("Reach high", 8), ("Costs 1 value", 3), ("Gun power", 99)):
        control(name).setValue(number)
    assert Odd(**value) == Odd(
        weight=1.25, reach=(1, 8), crew=1, costs={"fuel": 3}, gun=Beam(power=6), parts=[Odd()]
    )


def test_with_the_starter_pack_off_characters_stay_whole_and_other_campaigns_keep_it(referee, editor):
    workspace = referee.workspace
    before = [sheets.sheet_of(workspace, each) for each in workspace.every(Character)]
    referee.click("Use in this campaign")
    referee.press("Escape", *(f"Ctrl+{page}" for page in range(7, 0, -1)))
    assert not library.pack_documents(workspace)
    assert [sheets.sheet_of(workspace, each) for each in workspace.every(Character)] == before
    workspace.put("edit", workspace.every(Character)[0].but(level=4))
    campaigns.create(workspace, workspace.game, "Second")
    assert library.pack_documents(workspace)


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_comes_back_from_toml_and_a_copy_has_ids_of_its_own(workspace, tmp_path, game):
    campaigns.open_sample(workspace, GAMES[game])
    pack = operations.duplicate(workspace, packs.every(workspace)[0])
    export(workspace, tmp_path / "pack.toml")
    assert load(workspace, tmp_path / "pack.toml", "copy").arrivals[0].document == pack
    assert len(library.pack_documents(workspace)) == 3 * len(workspace.game.pack_documents(pack))


BAD = {
    r"“Glass cutter”\), the skills 3 cannot be “comerce”. Did you mean commerce": TYPED.replace(
        '"commerce", "ath', '"comerce", "ath'
    ),
    r"attacks 1 \(“Shard”\), the tn is missing": TYPED.replace("tn = 13", ""),
    r"worlds 1 \(“Brûlé”\), the colour is not a known field": TYPED.replace(
        "regime =", 'colour = "red"\nregime ='
    ),
    "“Claim agent” names “Sharp”": TYPED.replace('["Shard"]', '["Sharp"]'),
    "not valid TOML: .*line 4": TYPED.replace('frontier"', "frontier"),
    "cut short": TYPED[:-6],
    "newer": TYPED.replace("format = 1", "format = 2"),
    "nested too deeply": "a = " + "[" * 50_000,
    "too deeply": "a." * 200_000 + "a = 1",
    "limit of 2 MB": "#" * 2_000_001,
    "project is not a known field": '[project]\nname = "x"',
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_pack_is_refused_by_file_entry_and_field(workspace, tmp_path, cause):
    (file := tmp_path / "book.toml").write_text(BAD[cause], encoding="utf-8")
    before = everything(workspace)
    with pytest.raises(Refusal, match=f"^book.toml.*{cause}"):
        load(workspace, file)
    assert everything(workspace) == before


def test_a_packs_text_is_never_run(workspace, tmp_path):
    (file := tmp_path / "book.toml").write_text(
        '[[regimes]]\nname = "R"\ngiven = ["A"]\nfamily = ["B"]\npatterns = ["{given.__class__} {family}"]'
    )
    load(workspace, file)
    assert Play(workspace).content.make_name("R", workspace.dice) == "{given.__class__} B"


def test_entry_after_entry_is_typed_without_the_mouse(referee, editor):
    scenes = library.listing(referee.workspace)
    referee.press("Ctrl+N")
    referee.click("New pack")
    table(referee, editor, "Armour")
    for name in ("Mesh", "Plate"):
        referee.press("Ctrl+N")
        referee.type(name)
    assert [each.name for each in editor.pack.armour] == ["Mesh", "Plate"]
    assert library.listing(referee.workspace) == scenes


def test_an_unfinished_entry_shows_from_any_table_and_a_regime_is_picked_from_a_list(referee, editor):
    referee.click("New pack")
    table(referee, editor, "Worlds")
    referee.click("New entry")
    referee.type("Nova")
    referee.click("Choose the regime")
    referee.choose("Holy Republic")
    table(referee, editor, "Attacks")
    assert editor.packs.rows[1].below == ("Unfinished in Worlds",)
    table(referee, editor, "Worlds")
    referee.fill("Specialty name", "ice")
    assert (editor.pack.worlds[0].regime, editor.packs.rows[1].below) == ("Holy Republic", ("1 entry",))


def test_a_regime_that_only_a_world_names_is_offered_for_the_next(referee, editor):
    referee.click("New pack")
    table(referee, editor, "Worlds")
    referee.click("New entry")
    for name, text in (("Name", "Nova"), ("Regime", "Outer Rim"), ("Specialty name", "ice")):
        referee.fill(name, text)
    referee.click("New entry")
    referee.click("Choose the regime")
    referee.choose("Outer Rim")
    assert editor.value["regime"] == "Outer Rim"
