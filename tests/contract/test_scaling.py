"""The level slider and the forecast, in every game, from the window and from the command line."""

import json

import pytest

from starguild_desktop.cli import main
from starguild_desktop.rules.documents.document import STORED
from starguild_desktop.rules.play import forecast_grid, tuning
from starguild_desktop.rules.play.tuning import Fight
from starguild_desktop.services import campaigns, library, operations
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.party import new_characters
from starguild_desktop.services.play import AnyPlay
from starguild_desktop.services.system.dice import RandomDice

every_game = pytest.mark.parametrize("anyone", GAMES, indirect=True)
FOES = {"starguild": "Posse hand", "starpunk": "Station guard", "spurg": "Guard", "scattered-stars": "Guard"}
BOSSES = {
    "starguild": "Marshal",
    "starpunk": "Marshal",
    "spurg": "Gang boss",
    "scattered-stars": "Pirate captain",
}
TALKERS = {
    "starguild": "Diplomat",
    "starpunk": "Port doctor",
    "spurg": "Archivist",
    "scattered-stars": "Station governor",
}


@pytest.fixture(autouse=True)
def quick_grids(monkeypatch):
    monkeypatch.setattr(forecast_grid, "MARGIN", 0.07)
    monkeypatch.setattr(forecast_grid, "FIGHTS", 400)


@pytest.fixture
def fresh(anyone):
    """With an unhurt party of three."""
    workspace = anyone.workspace
    dice, workspace.dice = workspace.dice, RandomDice(2)
    campaigns.create(workspace, workspace.game, "Fresh")
    new_characters.random_party(AnyPlay(workspace), 3)
    workspace.dice = dice
    anyone.settle()
    anyone.key = workspace.game.key
    return anyone


def open_card(referee, name):
    referee.window.go("NPCs", library.by_name(referee.workspace, name).id)
    referee.page.take_keys()
    referee.settle()
    return referee.page


def prepare(referee, *orders):
    referee.window.go("Combat")
    referee.press("Ctrl+N")
    for each in orders:
        referee.find(each)
    referee.finish_thinking()
    return referee.page


def foes(page):
    return sorted((each.kind, each.level) for each in tuning.foes_of(page.context.table(), page.rules))


def click_cell(referee, view, level, number):
    referee.click(view, view.rect_of(Fight(level, number)).center().toPoint())


def explanations(sheet):
    lines = (
        *(line for each in sheet.columns for line in each),
        *(line for each in sheet.sections for line in each.lines if line.key),
    )
    return {line.label: (line.value, line.explanation) for line in lines}


@every_game
@pytest.mark.forecast
def test_it_slides_forecasts_adds_and_changes_level(fresh):
    name = FOES[fresh.key]
    page = open_card(fresh, name)
    stored = page.context.person
    fresh.press("1")
    fresh.finish_thinking()
    weak = page.sheet_of(stored), [bar.shares for bar in page.odds.bars]
    fresh.press("5", "Right", "]", "]")
    fresh.finish_thinking()
    strong = page.sheet_of(stored), [bar.shares for bar in page.odds.bars]
    assert "Level 6 · Elite" in page.rank.text()
    assert len(strong[1]) == 3 and all(
        ours != theirs for ours, theirs in zip(weak[1], strong[1], strict=True)
    )
    assert page.context.person == stored

    points = page.forecast.view.points
    assert len(points) == 80
    assert points[Fight(0, 1)] > 90 and points[Fight(9, 8)] < 10
    assert points[Fight(1, 3)] > points[Fight(6, 3)] >= points[Fight(6, 5)]
    assert "Going down" in page.forecast.cost.text()
    grid = page.forecast.grid
    fresh.press("F")
    fresh.finish_thinking()
    assert page.forecast.grid is grid
    assert abs(points[Fight(page.level, page.count.value())] - 50) <= 15

    click_cell(fresh, page.forecast.view, 4, 2)
    fresh.click("Add to the fight" if fresh.key in ("starguild", "starpunk") else "Add to the scene")
    scene = fresh.window.go("Combat")
    fresh.find(f"1 {name.lower()} 2")
    assert foes(scene) == [(name, 2), (name, 4), (name, 4)]

    fresh.press("N")
    while scene.action_panel.prompt.prompt:
        fresh.press("Return")
    fresh.finish_thinking()
    before = scene.live.tally.chance
    scene.roster.setFocus()
    for foe in tuning.foes_of(scene.context.table(), scene.rules):
        fresh.press(
            str(1 + scene.roster.number_of(lambda seat, foe=foe: seat.id == foe.id)),
            *["]"] * 4,
        )
    fresh.finish_thinking()
    assert foes(scene) == [(name, 6), (name, 8), (name, 8)]
    assert scene.live.tally.chance < before - 0.05
    fresh.press(*["Ctrl+Z"] * 12)
    assert foes(scene) == [(name, 2), (name, 4), (name, 4)]


@every_game
def test_every_rolled_number_that_a_level_moves_says_so(anyone):
    play = AnyPlay(anyone.workspace)
    card = library.by_name(anyone.workspace, BOSSES[anyone.workspace.game.key])
    usual, high = (explanations(play.sheet(card, level)) for level in (None, 9))
    moved = {
        label: why
        for label, (value, why) in high.items()
        if value != usual[label][0] and label not in ("Worth",)
    }
    assert len(moved) > 4
    assert all(why and why != usual[label][1] for label, why in moved.items())
    assert sum("level" in why for why in moved.values()) > 3


@every_game
@pytest.mark.forecast
def test_a_mixed_scene_is_tuned_as_a_whole_around_its_villain(fresh):
    name, boss = FOES[fresh.key], BOSSES[fresh.key]
    page = prepare(fresh, f"2 {name} 2", f"1 {boss} 4")
    panel = page.forecast.panel
    assert panel.heading.text() == f"2 × {name} at level 2, {boss} at 4"
    grid = panel.grid
    click_cell(fresh, panel.view, 5, 3)
    assert foes(page) == sorted([(name, 3)] * 3 + [(boss, 5)])
    assert panel.grid is grid
    promised = grid.cells[Fight(5, 3)].chance

    fresh.click(boss)
    fresh.finish_thinking()
    assert panel.grid.cells[Fight(3, 3)].chance == pytest.approx(promised, abs=0.1)
    fresh.press("F", "Left", "Left", "Up", "Up")
    assert foes(page) == sorted([(name, 3)] * 3 + [(boss, 5)])
    fresh.press("Return")
    assert foes(page) == sorted([(name, 1), (boss, 5)])
    fresh.press("Ctrl+Z")
    assert foes(page) == sorted([(name, 3)] * 3 + [(boss, 5)])


@every_game
@pytest.mark.forecast
def test_the_cast_are_held_fixed_unless_let_go(fresh):
    name, boss = FOES[fresh.key], BOSSES[fresh.key]
    villain = operations.cast(fresh.workspace, library.by_name(fresh.workspace, boss), 1)
    page = prepare(fresh, f"2 {name} 2")
    page.reinforce(library.find(fresh.workspace, fresh.workspace.game.rules.cast, villain))
    fresh.click("Deadly")
    fresh.finish_thinking()
    assert (boss, 1) in foes(page)
    grid = page.forecast.panel.grid
    assert grid.chosen != Fight(2, 2) or grid.cells[grid.chosen].chance == pytest.approx(0.25, abs=0.1)
    assert foes(page).count((name, grid.chosen.level)) == grid.chosen.number


@every_game
@pytest.mark.forecast
@pytest.mark.one_game
def test_the_course_of_a_fight_is_kept_follows_undo_and_is_not_for_the_players(fresh):
    page = prepare(fresh, f"3 {FOES[fresh.key]} 3")
    assert page.live.tally is None
    for _ in range(3):
        fresh.press("N")
        while page.action_panel.prompt.prompt:
            fresh.press("Return")
        fresh.finish_thinking()
    course = page.live.course
    assert len(course) == 3
    assert "wins" not in str(page.context.play.public_view(page.subject))
    title = page.title
    fresh.restart()
    page = fresh.window.go(title)
    fresh.finish_thinking()
    assert page.live.course == course
    fresh.press("Ctrl+Z")
    fresh.finish_thinking()
    assert page.live.course == course[:2]

    fresh.press("F")
    fresh.finish_thinking()
    assert len(page.action_panel.form.forecast.panel.view.points) == 10  # levels only, once it has begun


@every_game
def test_it_says_when_it_does_not_apply(fresh):
    page = open_card(fresh, TALKERS[fresh.key])
    fresh.finish_thinking()
    assert f"{TALKERS[fresh.key]} has nothing to fight with" in fresh.text
    assert not page.forecast.view.isVisible()
    fresh.press("F")
    assert "No forecast applies" in fresh.message
    open_card(fresh, FOES[fresh.key])
    fresh.finish_thinking()
    assert page.forecast.view.isVisible()


@every_game
@pytest.mark.one_game
def test_the_add_form_takes_a_number_and_a_level(fresh):
    page = prepare(fresh)
    fresh.press("J")
    fresh.enter(f"2 {FOES[fresh.key]} 7")
    assert foes(page) == [(FOES[fresh.key], 7)] * 2


@every_game
@pytest.mark.forecast
def test_one_of_the_cast_keeps_a_level_of_their_own(fresh):
    page = open_card(fresh, FOES[fresh.key])
    fresh.press("7", "Shift+K", "Return", "Left")
    assert (page.context.person.kind, page.context.person.level) == ("cast", 6)
    fresh.finish_thinking()
    assert len(page.forecast.view.points) == 10


@pytest.mark.parametrize("key", [each for each in GAMES if each != "starguild"])
def test_cast_stored_before_their_game_had_levels_are_as_written(key):
    stored = {"format": 1, "id": "old", "name": "Old", "level": 0}
    cast = GAMES[key].rules.cast
    assert cast.model_validate(stored, context=STORED).level == 3
    assert cast.model_validate(stored | {"format": 2}, context=STORED).level == 0


@pytest.mark.parametrize("anyone", ["starpunk"], indirect=True)
def test_in_starpunk_a_switch_makes_a_wild_card_and_a_crafts_crew_scales(anyone):
    page = open_card(anyone, "Pirate")
    anyone.click(page.wild)
    anyone.press("0")
    assert page.rank.text() == "Level 0 · Novice · Wild Card"
    assert explanations(page.sheet_of(page.card()))["Shooting"][0] == "d4−2"
    anyone.click("Add to the fight")
    (pirate,) = anyone.window.go("Combat").context.table().scene.cast
    assert (pirate.wild, pirate.bennies, pirate.level, page.context.person.wild) == (True, 2, 0, False)

    hangar = anyone.window.go("Hangar", library.by_name(anyone.workspace, "Gnat interceptor").id)
    hangar.take_keys()
    anyone.press("7")
    anyone.click("Add to the battle")
    assert explanations(hangar.sheet_of(hangar.card()))["Piloting"][0] == "d12+1"
    assert anyone.window.go("Combat").context.table().scene.cast[-1].level == 7


@pytest.mark.parametrize("key", GAMES)
def test_the_command_line_follows(key, folder, capsys, tmp_path, qapp):
    def run(*words):
        code = main([*words, "--json"])
        out, err = capsys.readouterr()
        return err if code else json.loads(out)

    name = FOES[key]
    run("new", key, "Trial", "--party", "3", "--seed", "2")
    usual, high = run("npc", name), run("npc", name, "--level", "8")
    assert (usual["level"], high["rank"]) == (GAMES[key].rules.usual_level, "Legendary")
    assert usual["traits"] != high["traits"]
    easy, hard = (run("forecast", name, "--count", "3", "--level", level) for level in "09")
    assert easy["win"] > hard["win"] + 0.3 and len(hard["down"]) == 3
    assert run("forecast", name, "--find", "even")["win"] == pytest.approx(0.5, abs=0.15)
    assert "Levels run from 0 to 9" in run("forecast", name, "--level", "10")
    assert "nothing to fight with" in run("forecast", TALKERS[key])
    run("export", str(tmp_path / "card.md"), name, "--level", "7")
    assert "Level 7 · Elite" in (tmp_path / "card.md").read_text(encoding="utf-8")
    assert run("print", str(tmp_path / "card.pdf"), f"{name}@5", "--level", "1")["pages"] == 1
