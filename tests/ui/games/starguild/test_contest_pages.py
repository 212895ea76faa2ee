from PySide6.QtCore import QPoint


def test_a_collision_hurts_everyone_aboard_and_the_quarry_can_be_caught(referee, seen, dice):
    referee.press("Ctrl+4", "V")
    referee.choose("Freight yard")
    dice.load(20)
    referee.enter(1)
    referee.enter(16)
    referee.press("Shift+Return")
    assert seen.scene.lanes[0].boxes == (1,)
    assert (
        sum(
            "Lethal save" in entry and f"TN {seen.scene.environment.tn}" in entry for entry in referee.log[:4]
        )
        == 4
    )
    while not seen.scene.over:
        dice.load(20)
        referee.enter(1)
        referee.enter(20)
    assert (seen.scene.lanes[1].wins, "The quarry is caught" in referee.text) == (4, True)
    referee.press("Return")
    assert referee.page.title == "Chase"


def test_several_pursuers_each_have_a_lane_and_the_ending_is_simulated(referee, seen):
    referee.press("Ctrl+4")
    referee.find("2 guard 1")
    referee.finish_thinking()
    assert len(referee.page.round.dice.boxes) == 4
    assert "How it ends from here (simulated, ±1)" in referee.text


def test_a_passenger_assists_and_a_tally_is_set_by_hand(referee, seen):
    referee.press("Ctrl+4", "Alt+1", "Tab")
    referee.enter("dax")
    assert referee.named("Dax Harrow’s d20 face")
    rounds_lost = referee.page.board.rows[seen.scene.lanes[1].id].tallies[0]
    referee.click(rounds_lost, QPoint(rounds_lost.width() * 3 // 8, 10))
    assert seen.scene.lanes[1].losses == 2


def test_a_task_runs_to_its_degree_and_an_opposed_one_to_its_winner(referee, seen, dice):
    referee.press("Ctrl+5", "Ctrl+N", "Return")
    for face in (1, 20, 20):
        referee.enter(face)
    assert "The task succeeds decisively (degree 3)" in referee.text
    referee.press("Ctrl+N", "Return", "J")
    referee.enter("mechanic")
    for _ in range(2):
        dice.load(1)
        referee.enter(20)
    assert "Dax Harrow wins comprehensively (degree 4)" in referee.text
